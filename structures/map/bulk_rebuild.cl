/* Moves a hash map's entries to a new table, and frees the old one. */
#include "allocator/together.cl"
#include "structures/map/bulk_shares.cl"

/* This and free_table are launched as one work-group. */
__kernel void allocate_table(cairn_heap heap, __global cairn__map *map,
                             __global cairn__map_successor *next, ulong entries) {
    (void)map;
    __local uint word;
    const uint quads = cairn__map_quads_for(slot_type(), entries);
    const cairn_ref table =
        cairn__allocate_together(heap, &word, cairn__value_alignment(slot_type()),
                                 (ulong)quads * cairn__map_quad_bytes(slot_type()));
    if (get_local_id(0) == 0) {
        const cairn__map_successor empty = {{table, table ? quads : 0, {0}}, !table};
        *next = empty;
    }
}

__kernel void clear_table(cairn_heap heap, __global cairn__map *map,
                          __global const cairn__map_successor *next) {
    (void)map;
    __global uint4 *rows = cairn_ptr(heap, next->map.table);
    const stretch own =
        own_stretch((ulong)next->map.reserved_quads * cairn__map_quad_bytes(slot_type()) / 16);
    for (size_t row = own.first; row < own.end; row += get_local_size(0)) {
        rows[row] = (uint4)0;
    }
}

/* The new table then shares the old one's chains. */
__kernel void copy_slots(cairn_heap heap, __global cairn__map *map, SHARES,
                         __global cairn__map_successor *next) {
    share own = own_share(parts, leaves, shares);
    ulong code = 0;
    /* Each turn moves to a later slot. The ballot keeps the lanes' atomics in flight together. */
    for (cairn__lanes active = cairn__active_lanes(); next->map.table;) {
        __global const void *slot = next_slot(heap, map, &own, &code);
        active = cairn__ballot(active, slot != 0);
        if (!slot) {
            return;
        }
        union {
            value held;
            cairn_ref chain;
        } copy;
        cairn__get_element(&copy, slot, slot_type().value_bytes);
        if (!fill_slot(heap, &next->map, code, &copy)) {
            cairn__store(&next->is_refused, 1);
            own = own_share(0, 0, 0);
        }
    }
}

__kernel void swap_maps(cairn_heap heap, __global cairn__map *map,
                        __global cairn__map_successor *next) {
    (void)heap;
    const cairn__map old = *map;
    *map = next->map;
    next->map = old;
}

__global cairn_ref *next_doomed(cairn_heap heap, cairn_ref quad) {
    return cairn__map_bucket(heap, slot_type(), quad, 0) + CAIRN__MAP_STATE_WORD;
}

/* Other parts pass through a part's quads, so those cannot be freed yet. Each part strings them
 * together by a state word, which this pass does not read. */
__kernel void doom_quads(cairn_heap heap, __global cairn__map *map, uint parts,
                         __global cairn_ref *lists) {
    cairn_map_cursor cursor = cairn_map_part(get_global_id(0), parts);
    cairn_ref list = 0;
    /* Each turn moves to a later bucket. */
    while (cursor.cairn__stage < CAIRN__MAP_IN_SPILL) {
        const cairn_ref quad =
            cursor.cairn__bucket ? cursor.cairn__bucket[CAIRN__MAP_LINK_WORD] : 0;
        if (quad) {
            *next_doomed(heap, quad) = list;
            list = quad;
        }
        cairn__map_next_bucket(heap, map, slot_type(), &cursor, CAIRN__MAP_LOOK);
    }
    note_count(parts, lists, list);
}

__kernel void free_quads(cairn_heap heap, __global cairn__map *map, uint parts,
                         __global const cairn_ref *lists) {
    (void)map;
    for (cairn_ref quad = get_global_id(0) < parts ? lists[get_global_id(0)] : 0; quad;) {
        __global void *block = cairn_ptr(heap, quad);
        quad = *next_doomed(heap, quad);
        cairn_free(heap, block);
    }
}

__kernel void free_table(cairn_heap heap, __global cairn__map *map) {
    __local uint word;
    cairn__free_together(heap, &word, map->table);
}
