/* What the device and the host both know of an array. Snapshots hold the root and the blocks. */
#ifndef CAIRN__ARRAY_LAYOUT_H
#define CAIRN__ARRAY_LAYOUT_H

#include "structures/common/layout.h"

/* claims: [31] closed, [30:0] elements appended, plus those of appends in flight.
 * room:   [31] frozen, [30:0] elements.
 * A1  Every index below room has its chunk.
 * A2  While no kernel runs, neither flag is set and claims <= room <= CAIRN_ARRAY_MAX_SIZE.
 * A3  A chunk that is marked in its directory is installed. */
typedef struct {
    uint claims;
    uint room;
    cairn_ref spine;
    cairn_ref first;
} cairn__array;

#define CAIRN_ARRAY_MAX_SIZE (1U << 30)

#define CAIRN__FIRST_CHUNK_BYTES 64U
#define CAIRN__DOUBLINGS 6U
#define CAIRN__MAX_DEPTH 3U
#define CAIRN__SPINE_LINKS (CAIRN__DOUBLINGS - 1 + CAIRN__MAX_DEPTH)

/* A directory is its links, then a mark for each. */
#define CAIRN__DIRECTORY_SHIFT 8U
#define CAIRN__DIRECTORY_LINKS 256U
#define CAIRN__MARK_WORDS 8U
#define CAIRN__MAX_CHUNKS (1U << 24)

/* Blocks have a height: 0 for a chunk, 1 to CAIRN__MAX_DEPTH for a directory, and this for the
 * spine. */
#define CAIRN__SPINE_HEIGHT (CAIRN__MAX_DEPTH + 1)

#endif
