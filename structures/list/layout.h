/* What the device and the host both know of a list. Snapshots hold the root and the blocks. */
#ifndef CAIRN__LIST_LAYOUT_H
#define CAIRN__LIST_LAYOUT_H

#include "structures/common/layout.h"

/* L1  While no kernel runs, size is the number of linked nodes that have not been removed.
 * L2  While no kernel runs, a node is frozen exactly if it has been removed. */
typedef struct {
    cairn_ref first;
    uint size;
} cairn__list;

/* A ref has no spare bit, so a node's own ref, which is never its successor, serves as the mark. */
typedef struct {
    cairn_ref next;  /* the successor; its own ref once frozen */
    cairn_ref after; /* null until removed; once frozen, the successor, or its own ref for none */
} cairn__list_node;

/* The host's passes cut a long list into stretches, and give each a work-item. To find the cuts
 * without walking to them, each window of so many refs has a fixed ref as its landmark, and a node
 * that happens to lie at one begins a stretch. */
#define CAIRN__LIST_WINDOW 256U
#define CAIRN__LIST_STRETCH_NODES 4096U

typedef struct {
    cairn_ref first;
    cairn_ref next;       /* where the next stretch begins; null at the end */
    cairn_ref first_kept; /* its first node that has not been removed, or null */
    uint nodes;
    uint elements;
    uint fault; /* one of the following */
} cairn__list_stretch;

enum { CAIRN__LIST_SOUND, CAIRN__LIST_NO_BLOCK, CAIRN__LIST_HALF_REMOVED, CAIRN__LIST_CYCLE };

#define CAIRN__LIST_FAULT_TEXT(fault)                                                              \
    ((fault) == CAIRN__LIST_NO_BLOCK ? CAIRN__NO_BLOCK_TEXT                                        \
     : (fault) == CAIRN__LIST_CYCLE  ? "its links form a cycle"                                    \
                                     : "a node is half removed")

#endif
