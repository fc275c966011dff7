/* What the device and the host both know of a tree, whose invariants are in node.cl. Snapshots hold
 * the root and the blocks. */
#ifndef CAIRN__TREE_LAYOUT_H
#define CAIRN__TREE_LAYOUT_H

#include "structures/common/layout.h"

#define CAIRN__TREE_DIGIT_BITS 4U
#define CAIRN__TREE_FANOUT 16U
#define CAIRN__TREE_MAX_FORK_DEPTH 16U
#define CAIRN__TREE_HEADER_BYTES 12U

/* In a link: no node, and none may be hung there. As a ref it would lie in the heap's header. */
#define CAIRN__TREE_SEALED 1U

/* The status of a fork: this, or else [31:22] rescues so far and [21:0] the callers in one. */
#define CAIRN__TREE_DEAD 0xFFFFFFFEU
#define CAIRN__TREE_RESCUE (1U << 22)
#define CAIRN__TREE_MOST_RESCUES 1022U

typedef struct {
    ulong prefix;
    uint height;
    uint scratch; /* only in a fork: its status, which the host overwrites as it copies out */
    cairn_ref links[CAIRN__TREE_FANOUT]; /* only in a fork */
} cairn__tree_node;

typedef struct {
    cairn_ref root;
} cairn__tree;

#endif
