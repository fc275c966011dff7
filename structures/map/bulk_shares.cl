/* Passes over all the entries of a hash map. The first work-items have a part of the buckets each.
 * The others have one leaf of the spill, whose keys may all lie in one part. */
#include "structures/map/bulk_searches.cl"
#include "structures/tree/bulk_forks.cl"

__global cairn__tree *tree_of(__global void *root) { return &((__global cairn__map *)root)->spill; }
cairn__entry_type tree_type(void) { return cairn__map_spill_type(slot_type()); }

#define SHARES uint parts, __global const cairn_ref *leaves, uint shares

typedef struct {
    cairn_map_cursor cursor;
    cairn_ref leaf;
} share;

share own_share(SHARES) {
    const size_t index = get_global_id(0);
    const share own = {cairn_map_part(index, parts),
                       index >= parts && index < shares ? leaves[index - parts] : 0};
    return own;
}

/* What a share's next slot holds, with its code; null at the end. */
__global void *next_slot(cairn_heap heap, __global cairn__map *map, share *own, ulong *code) {
    __global cairn__tree_node *leaf = cairn__tree_node_at(heap, own->leaf);
    if (!leaf) {
        return cairn__map_next_in_place(heap, map, slot_type(), &own->cursor, code,
                                        CAIRN__MAP_LOOK);
    }
    own->leaf = 0;
    *code = leaf->prefix;
    return cairn__tree_value(slot_type(), leaf);
}

/* The value of a share's next entry, with its key; null at the end. */
__global value *next_entry(cairn_heap heap, __global cairn__map *map, share *own, cairn__key *key) {
    cairn_ref *rest = &own->cursor.cairn__node;
    __global void *found =
        cairn__chained_bulk ? cairn__map_next_in_chain(heap, entry_type(), rest, key) : 0;
    ulong code = 0;
    for (__global void *slot; !found && (slot = next_slot(heap, map, own, &code));) {
        found = cairn__map_open_slot(heap, entry_type(), slot, code, rest, key);
    }
    return found;
}

void note_count(uint shares, __global uint *counts, uint count) {
    if (get_global_id(0) < shares) {
        counts[get_global_id(0)] = count;
    }
}

/* Lists the leaves that hang from a level of the spill. */
__kernel void list_leaves(cairn_heap heap, __global void *root, __global const cairn_ref *forks,
                          uint count, __global cairn_ref *list, __global uint *listed) {
    const family own = family_at(heap, root, forks, count);
    uint leaf_digits = 0;
    for (uint digit = 0; digit < own.count; ++digit) {
        __global const cairn__tree_node *node = child_of(heap, own, digit);
        leaf_digits |= node && node->height == 0 ? 1U << digit : 0;
    }
    for (uint place = add_together(listed, popcount(leaf_digits)); leaf_digits;
         leaf_digits &= leaf_digits - 1) {
        list[place++] = own.links[cairn__first_bit(leaf_digits)];
    }
}

__kernel void count_slots(cairn_heap heap, __global cairn__map *map, SHARES,
                          __global uint *counts) {
    share own = own_share(parts, leaves, shares);
    uint count = 0;
    for (ulong code; next_slot(heap, map, &own, &code);) {
        ++count;
    }
    note_count(shares, counts, count);
}

__kernel void count_entries(cairn_heap heap, __global cairn__map *map, SHARES,
                            __global uint *counts) {
    share own = own_share(parts, leaves, shares);
    uint count = 0;
    for (cairn__key key; next_entry(heap, map, &own, &key);) {
        ++count;
    }
    note_count(shares, counts, count);
}

__kernel void check_chains(cairn_heap heap, __global cairn__map *map, SHARES,
                           __global cairn__level_report *report) {
    const uint bytes = cairn__map_node_bytes(entry_type());
    share own = own_share(parts, leaves, shares);
    ulong code = 0;
    for (__global const cairn_ref *head; (head = next_slot(heap, map, &own, &code));) {
        if (!is_sound_chain(heap, *head, bytes, bytes - (uint)sizeof(cairn__map_tail))) {
            cairn__fetch_max(&report->fault, CAIRN__LEVEL_BAD_LINK);
        }
    }
}

__kernel void check_entries(cairn_heap heap, __global cairn__map *map, SHARES,
                            __global cairn__level_report *report) {
    share own = own_share(parts, leaves, shares);
    cairn__key key;
    for (__global void *found; (found = next_entry(heap, map, &own, &key));) {
        if (look_up(heap, map, key) != found) {
            cairn__fetch_max(&report->fault, CAIRN__LEVEL_LOST_ENTRY);
        }
    }
}

__kernel void sweep_chains(cairn_heap heap, __global cairn__map *map, SHARES, uint keep_entries) {
    share own = own_share(parts, leaves, shares);
    ulong code = 0;
    for (__global void *slot; cairn__chained_bulk && (slot = next_slot(heap, map, &own, &code));) {
        cairn__map_sweep_slot(heap, map, entry_type(), slot, code, keep_entries);
    }
}
