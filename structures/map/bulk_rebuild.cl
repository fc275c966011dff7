/* Moves a hash map's entries to a new table, and frees the old one. */
#include "allocator/together.cl"
#include "structures/map/bulk_quads.cl"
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
        const cairn__map_successor empty = {{table, table ? quads : 0, {0}}, !table, 0};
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

/* The new table then shares the old one's chains. To copy a slot twice does no harm. */
void copy_slot(cairn_heap heap, __global cairn__map_successor *next, ulong code,
               __global const void *slot) {
    union {
        value held;
        cairn_ref chain;
    } copy;
    cairn__get_element(&copy, slot, slot_type().value_bytes);
    if (!fill_slot(heap, &next->map, code, &copy)) {
        cairn__store(&next->is_refused, 1);
    }
}

/* Takes the `count` quads of a level, which end at `end` in the list, or the table if that is 0.
 * Appends the quads below them, and copies the entries to the successor if that has a table.
 * `next->listed` was `listed` at the start, and counts on past the capacity.
 *
 * Further work-items copy a leaf of the spill each. A kernel of their own would hold another
 * insert, which takes a compiler seconds. */
__kernel void walk_level(cairn_heap heap, __global cairn__map *map, __global cairn_ref *list,
                         uint capacity, uint end, uint count, uint listed,
                         __global const cairn_ref *leaves, uint leaf_count,
                         __global cairn__map_successor *next) {
    const size_t buckets = (size_t)count * CAIRN__MAP_QUAD_BUCKETS;
    if (get_global_id(0) >= buckets + leaf_count) {
        return;
    }
    const cairn__entry_type type = slot_type();
    __global cairn__tree_node *leaf = cairn__tree_node_at(
        heap, get_global_id(0) < buckets ? 0 : leaves[get_global_id(0) - buckets]);
    __global uint *bucket = leaf ? 0 : own_bucket(heap, map, end ? list + (end - count) : 0);
    const cairn_ref link = leaf ? 0 : bucket[CAIRN__MAP_LINK_WORD];
    const uint state = !next->map.table ? 0
                       : leaf           ? CAIRN__MAP_LIVE
                                        : bucket[CAIRN__MAP_STATE_WORD];
    const uint place = end + (add_together(&next->listed, link != 0) - listed);
    if (link && place < capacity) {
        list[place] = link;
    }
    const cairn__lanes active = cairn__active_lanes();
    CAIRN__ROLLED
    for (uint slot = 0; slot < cairn__map_slots(type); ++slot) {
        if (cairn__map_slot_state(state, slot) == CAIRN__MAP_LIVE) {
            copy_slot(heap, next,
                      leaf ? leaf->prefix
                           : cairn__map_slot_code(type, bucket, slot, CAIRN__MAP_LOOK),
                      leaf ? cairn__tree_value(type, leaf) : cairn__map_value(type, bucket, slot));
        }
        cairn__sync_lanes(active); /* Keeps their atomics in flight together. */
    }
}

__kernel void swap_maps(cairn_heap heap, __global cairn__map *map,
                        __global cairn__map_successor *next) {
    (void)heap;
    const cairn__map old = *map;
    *map = next->map;
    next->map = old;
}

__kernel void free_quads(cairn_heap heap, __global cairn__map *map, __global const cairn_ref *list,
                         uint count) {
    (void)map;
    if (get_global_id(0) < count) {
        cairn_free(heap, cairn_ptr(heap, list[get_global_id(0)]));
    }
}

__kernel void free_table(cairn_heap heap, __global cairn__map *map) {
    __local uint word;
    cairn__free_together(heap, &word, map->table);
}
