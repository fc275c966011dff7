/* What the device and the host both know of a map, whose invariants are in bucket.cl. Snapshots
 * hold the root and the blocks. */
#ifndef CAIRN__MAP_LAYOUT_H
#define CAIRN__MAP_LAYOUT_H

#include "structures/tree/layout.h"

#define CAIRN__MAP_QUAD_BUCKETS 4U
#define CAIRN__MAP_LEVELS 16U
#define CAIRN__MAP_ROW_SLOTS 3U
#define CAIRN__MAP_ROW_WORDS 4U
#define CAIRN__MAP_LINK_WORD 0U
#define CAIRN__MAP_STATE_WORD 4U
#define CAIRN__MAP_PENDING 0U
#define CAIRN__MAP_LIVE 1U
#define CAIRN__MAP_SPILLED 2U
/* Keeps common keys, such as 0, from having a code with a zero word. */
#define CAIRN__MAP_SALT 0x9e3779b9U

typedef struct {
    cairn_ref table;
    uint reserved_quads; /* the table's size; 0 for a single quad, made by the first insert */
    cairn__tree spill;
} cairn__map;

/* Whether a map keeps its entries in chains, as its keys do not fit a slot. See chain.cl. */
#define CAIRN__MAP_IS_CHAINED(key_bytes, key_form)                                                 \
    ((key_bytes) > 8 || (key_form) == CAIRN__KEY_CUSTOM)

/* Whether a ref can name a slot's value, which upkeep must then leave where it is. */
#define CAIRN__MAP_IS_PINNED(value_bytes)                                                          \
    ((value_bytes) != 0 && (value_bytes) % CAIRN__GRANULE_BYTES == 0)

/* What an update does to a value, and how it reads the value's bits. */
enum { CAIRN__MAP_ADD, CAIRN__MAP_ASSIGN, CAIRN__MAP_MIN, CAIRN__MAP_MAX };
enum { CAIRN__MAP_UNSIGNED, CAIRN__MAP_SIGNED, CAIRN__MAP_FLOAT };

/* A survey follows this many paths through a map. */
#define CAIRN__MAP_SAMPLES 512U

/* What a map would hold if all its paths were like one of them. */
typedef struct {
    uint reserved_quads;
    float slots;  /* of the table */
    float placed; /* entries in the table */
    float strays; /* entries below it, or in the spill */
    float dead;   /* slots whose key was erased */
} cairn__map_sample;

/* The new keys of a range are counted by a HyperLogLog sketch, of one hash in so many. */
#define CAIRN__MAP_SKETCH_STRIDE 8U
#define CAIRN__MAP_SKETCH_WORDS CAIRN__MAP_SAMPLES

typedef struct {
    cairn__map_sample paths[CAIRN__MAP_SAMPLES];
    uint sketch[CAIRN__MAP_SKETCH_WORDS];
} cairn__map_survey;

/* The local memory in which a work-group adds up sums for few keys. */
#define CAIRN__MAP_SUBTOTAL_WORDS 7680U

/* The other half of a rebuild. */
typedef struct {
    cairn__map map;
    uint is_refused;
    uint listed; /* see walk_level */
} cairn__map_successor;

#endif
