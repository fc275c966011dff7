/* Iteration over the hash map. A cursor covers a range of hashes: it visits the buckets whose first
 * position lies in that range, parents before children, and then the spill's keys in that range. */
#ifndef CAIRN__MAP_CURSOR_CL
#define CAIRN__MAP_CURSOR_CL

#include "structures/map/bucket.cl"
#include "structures/tree/order.cl"

typedef enum {
    CAIRN__MAP_AT_START,
    CAIRN__MAP_IN_BUCKETS,
    CAIRN__MAP_IN_SPILL,
    CAIRN__MAP_AT_END
} cairn__map_stage;

/* Private state of one work-item; make it with cairn_map_part. */
typedef struct {
    ulong cairn__first_hash;
    ulong cairn__end_hash;
    cairn__map_stage cairn__stage;
    ulong cairn__position; /* where the bucket begins; in the spill, the next code */
    __global uint *cairn__bucket;
    uint cairn__level;
    uint cairn__slot;      /* the next to be read */
    cairn_ref cairn__node; /* the rest of a chain */
} cairn_map_cursor;

/* A cursor over part `part` of a map or set that is cut into `parts` (at most 2^32 - 1) of about
 * equal size. Every entry is in exactly one part. cairn_map_part(0, 1) is the whole. */
CAIRN__INLINE cairn_map_cursor cairn_map_part(size_t part, size_t parts) {
    const bool exists = part < parts;
    const ulong first = exists ? ((ulong)part << 32) / parts : 0;
    const ulong end = exists ? ((ulong)(part + 1) << 32) / parts : 0;
    const cairn_map_cursor cursor = {
        first, end, exists ? CAIRN__MAP_AT_START : CAIRN__MAP_AT_END, 0, 0, 0, 0, 0};
    return cursor;
}

/* The bits of a position that a bucket at this level leaves to the levels below. */
CAIRN__INLINE ulong cairn__map_open_bits(uint level) { return UINT_MAX >> 2 * level; }

/* Moves to the bucket's child on the path of the cursor's position; false if it has no children. */
CAIRN__INLINE bool cairn__map_step_down(cairn_heap heap, cairn__entry_type type,
                                        cairn_map_cursor *cursor, cairn__map_access access) {
    const cairn_ref quad = cairn__map_word(cursor->cairn__bucket + CAIRN__MAP_LINK_WORD, access);
    if (quad) {
        const uint index = cairn__map_index(cursor->cairn__position, ++cursor->cairn__level);
        cursor->cairn__bucket = cairn__map_bucket(heap, type, quad, index);
    }
    return quad != 0;
}

/* Moves to the first bucket that begins at `position` or later, or else on to the spill. */
CAIRN__INLINE void cairn__map_move_to(cairn_heap heap, __global cairn__map *map,
                                      cairn__entry_type type, cairn_map_cursor *cursor,
                                      ulong position, cairn__map_access access) {
    const cairn_ref table = cairn__map_table(map, access);
    /* Each turn moves the position to the end of a bucket. */
    while (table && position < cairn__map_position(map, cursor->cairn__end_hash)) {
        cursor->cairn__position = position;
        cursor->cairn__level = 0;
        cursor->cairn__bucket = cairn__map_bucket(heap, type, table, cairn__map_index(position, 0));
        do {
            if (!(position & cairn__map_open_bits(cursor->cairn__level))) {
                cursor->cairn__stage = CAIRN__MAP_IN_BUCKETS;
                return;
            }
        } while (cairn__map_step_down(heap, type, cursor, access));
        position = (position | cairn__map_open_bits(cursor->cairn__level)) + 1;
    }
    cursor->cairn__stage = CAIRN__MAP_IN_SPILL;
    cursor->cairn__position = cursor->cairn__first_hash << 32;
}

CAIRN__INLINE void cairn__map_next_bucket(cairn_heap heap, __global cairn__map *map,
                                          cairn__entry_type type, cairn_map_cursor *cursor,
                                          cairn__map_access access) {
    cursor->cairn__slot = 0;
    if (cursor->cairn__stage == CAIRN__MAP_AT_START) {
        cairn__map_move_to(heap, map, type, cursor,
                           cairn__map_position(map, cursor->cairn__first_hash), access);
    } else if (!cairn__map_step_down(heap, type, cursor, access)) {
        cairn__map_move_to(heap, map, type, cursor,
                           cursor->cairn__position + cairn__map_open_bits(cursor->cairn__level) + 1,
                           access);
    }
}

/* The value of the bucket's next entry, with its code; null if the bucket has no more. */
CAIRN__INLINE __global void *cairn__map_next_in_bucket(cairn__entry_type type,
                                                       cairn_map_cursor *cursor, ulong *code,
                                                       cairn__map_access access) {
    const uint state = cairn__map_word(cursor->cairn__bucket + CAIRN__MAP_STATE_WORD, access);
    while (cursor->cairn__slot < cairn__map_slots(type)) {
        const uint slot = cursor->cairn__slot++;
        if (cairn__map_slot_state(state, slot) == CAIRN__MAP_LIVE) {
            *code = cairn__map_slot_code(type, cursor->cairn__bucket, slot, access);
            /* A set publishes without a release, so an insert still under way may show no code yet.
             */
            if (cairn__map_hash(*code) && (uint)*code) {
                return cairn__map_value(type, cursor->cairn__bucket, slot);
            }
        }
    }
    return 0;
}

CAIRN__INLINE __global void *cairn__map_next_in_spill(cairn_heap heap, __global cairn__map *map,
                                                      cairn__entry_type type,
                                                      cairn_map_cursor *cursor, ulong *code) {
    __global cairn__tree_node *leaf =
        cairn__tree_seek_until(heap, &map->spill, cursor->cairn__position, CAIRN__TREE_UP,
                               (cursor->cairn__end_hash << 32) - 1);
    if (!leaf || cairn__map_hash(leaf->prefix) >= cursor->cairn__end_hash) {
        cursor->cairn__stage = CAIRN__MAP_AT_END;
        return 0;
    }
    *code = leaf->prefix;
    cursor->cairn__position = *code + 1;
    cursor->cairn__stage = *code == ULONG_MAX ? CAIRN__MAP_AT_END : CAIRN__MAP_IN_SPILL;
    return cairn__tree_value(type, leaf);
}

/* The value of the cursor's next entry, with its code; null once only the spill is left. */
CAIRN__INLINE __global void *cairn__map_next_in_place(cairn_heap heap, __global cairn__map *map,
                                                      cairn__entry_type type,
                                                      cairn_map_cursor *cursor, ulong *code,
                                                      cairn__map_access access) {
    /* Each turn moves to a later bucket. */
    while (cursor->cairn__stage < CAIRN__MAP_IN_SPILL) {
        __global void *value = cursor->cairn__stage == CAIRN__MAP_IN_BUCKETS
                                   ? cairn__map_next_in_bucket(type, cursor, code, access)
                                   : 0;
        if (value) {
            return value;
        }
        cairn__map_next_bucket(heap, map, type, cursor, access);
    }
    return 0;
}

/* The same, and on through the spill; null at the end. */
CAIRN__INLINE __global void *cairn__map_next_code(cairn_heap heap, __global cairn__map *map,
                                                  cairn__entry_type type, cairn_map_cursor *cursor,
                                                  ulong *code) {
    __global void *value = cairn__map_next_in_place(heap, map, type, cursor, code, CAIRN__MAP_READ);
    return !value && cursor->cairn__stage == CAIRN__MAP_IN_SPILL
               ? cairn__map_next_in_spill(heap, map, type, cursor, code)
               : value;
}

/* The number of slots that a cursor has still to visit. */
CAIRN__INLINE ulong cairn__map_count(cairn_heap heap, __global cairn__map *map,
                                     cairn__entry_type type, cairn_map_cursor cursor) {
    ulong count = 0;
    for (ulong code = 0; cairn__map_next_code(heap, map, type, &cursor, &code);) {
        ++count;
    }
    return count;
}

#endif
