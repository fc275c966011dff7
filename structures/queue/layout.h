/* What the device and the host both know of a queue. Snapshots hold the root and the blocks. */
#ifndef CAIRN__QUEUE_LAYOUT_H
#define CAIRN__QUEUE_LAYOUT_H

#include "structures/common/layout.h"

/* While no kernel runs:
 * Q1  head and tail are both null, or tail is the last segment of the list that head begins.
 * Q2  In each segment, pops <= pushes unless both have reached its number of tickets.
 * Q3  Only the head has given tickets to consumers, and only the tail has any left for producers.
 * Q4  The elements are those of the tickets from pops on that are 0 or whose bit is set.
 * Q5  A chunk has been given back exactly if consumers have taken all its tickets. */
typedef struct {
    cairn_ref head;
    cairn_ref tail;
    uint bid_for; /* a hint, which may hold anything: ~tail once a caller bids for its successor */
    uint poppers; /* if not zero, only so many work-items of a launch get an element */
} cairn__queue;

typedef struct {
    uint pushes; /* tickets given to producers */
    uint pops;   /* tickets given to consumers */
    cairn_ref next;
    uint order; /* log2 of its chunks; constant */
} cairn__segment;

/* In place of a chunk that a consumer reached before any producer. No chunk can begin there. */
#define CAIRN__SEALED 0xFFFFFFFFU

/* Segments grow, so that a short queue is small and a busy one seldom races for a segment. Those of
 * the last order count who has left each chunk, so that it can be freed at once. */
#define CAIRN__FIRST_ORDER 3U
#define CAIRN__ORDER_STEP 2U
#define CAIRN__LAST_SMALL_ORDER 7U
#define CAIRN__LAST_ORDER 10U
#define CAIRN__QUEUE_CHUNK_BYTES 2048U

#define CAIRN__QUEUE_MOST_CHUNKS (1U << CAIRN__LAST_ORDER)

/* The state of a queue between launches. */
typedef struct {
    cairn_ref head; /* with pops, where the front is */
    uint pops;
    uint heap_has_refusals;
    uint padding;
    ulong counts[CAIRN__QUEUE_MOST_CHUNKS]; /* the elements under each chunk index */
} cairn__queue_survey;

/* A bulk push goes a segment at a time. One ordinary push finds or makes a tail with room, and then
 * a run of elements fills the rest of it side by side. */
typedef struct {
    uint pushed; /* whether the ordinary push succeeded */
    uint length;
    uint first_ticket;
} cairn__queue_run;

#endif
