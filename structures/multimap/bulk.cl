/* The kernels behind cairn::multimap, beside those that keep up its map of heads. None overlaps a
 * user's kernel. */
#define CAIRN__VALUES_IN_CHAINS
#include "allocator/tallied.cl"
#include "structures/map/bulk_rebuild.cl"
#include "structures/map/bulk_upkeep.cl"

#define ELEMENT_BYTES ((uint)sizeof(cairn__element))
#define KEYS __global const cairn__key *keys, ulong first, ulong count

cairn_values values_at(__global const cairn_ref *head) {
    const cairn_values values = {head ? *head : 0};
    return values;
}

__kernel void append_keys(cairn_heap heap, __global cairn__map *map, KEYS,
                          __global cairn__tally_line *tallies,
                          __global const cairn__element *values, ulong first_value, uint is_retry) {
    const size_t index = get_global_id(0);
    if (index < count && is_due(tallies, index, is_retry)) {
        const cairn_ref no_chain = 0;
        const cairn__element own = values[first_value + index];
        __global cairn_ref *head =
            cairn__enter_in_bulk(heap, map, keys[first + index], &no_chain).value;
        if (!cairn__multimap_push(heap, head, &own, ELEMENT_BYTES)) {
            refuse_until_retry(tallies, index);
        }
    }
}

__kernel void erase_values(cairn_heap heap, __global cairn__map *map, KEYS,
                           __global cairn__tally_line *tallies) {
    const size_t index = get_global_id(0);
    __global cairn_ref *head = index < count ? look_up(heap, map, keys[first + index]) : 0;
    add_together(&own_line(tallies)->done, cairn__multimap_erase(heap, head, ELEMENT_BYTES));
}

/* As a map's, but only for flags. A key whose values were all erased is absent. */
__kernel void find_keys(cairn_heap heap, __global cairn__map *map, KEYS,
                        __global cairn__tally_line *tallies, __global uchar *flags,
                        __global const void *no_values, __global const void *no_missing) {
    (void)no_values;
    (void)no_missing;
    const size_t index = get_global_id(0);
    __global const cairn_ref *head = index < count ? look_up(heap, map, keys[first + index]) : 0;
    if (index < count) {
        flags[index] = head && *head != 0;
    }
    add_together(&own_line(tallies)->done, head && *head != 0);
}

/* Also keeps each key's cursor, which spares a join the second search. */
__kernel void count_matches(cairn_heap heap, __global cairn__map *map, KEYS, __global uint *counts,
                            __global cairn_values *cursors) {
    const size_t index = get_global_id(0);
    if (index < count) {
        cursors[index] = values_at(look_up(heap, map, keys[first + index]));
        counts[index] = cairn__multimap_count(heap, cursors[index], ELEMENT_BYTES);
    }
}

/* Returns how many. */
uint copy_chain(cairn_heap heap, cairn_values rest, __global cairn__element *to) {
    uint count = 0;
    for (__global const cairn__element *found;
         (found = cairn__multimap_next(heap, &rest, ELEMENT_BYTES));) {
        to[count++] = *found;
    }
    return count;
}

__kernel void copy_matches(cairn_heap heap, __global cairn__map *map, uint count,
                           __global const cairn_values *cursors, __global const uint *offsets,
                           __global cairn__element *values) {
    (void)map;
    const size_t index = get_global_id(0);
    if (index < count) {
        copy_chain(heap, cursors[index], values + offsets[index]);
    }
}

__kernel void count_values(cairn_heap heap, __global cairn__map *map, SHARES,
                           __global uint *counts) {
    share own = own_share(parts, leaves, shares);
    uint count = 0;
    cairn__key key;
    for (__global const cairn_ref *head; (head = next_entry(heap, map, &own, &key));) {
        count += cairn__multimap_count(heap, values_at(head), ELEMENT_BYTES);
    }
    note_count(shares, counts, count);
}

__kernel void copy_values(cairn_heap heap, __global cairn__map *map, SHARES,
                          __global const uint *places, __global cairn__key *keys,
                          __global cairn__element *values) {
    share own = own_share(parts, leaves, shares);
    uint place = get_global_id(0) < shares ? places[get_global_id(0)] : 0;
    cairn__key key;
    for (__global const cairn_ref *head; (head = next_entry(heap, map, &own, &key));) {
        for (uint left = copy_chain(heap, values_at(head), values + place); left != 0; --left) {
            keys[place++] = key;
        }
    }
}

__kernel void check_values(cairn_heap heap, __global cairn__map *map, SHARES,
                           __global cairn__level_report *report) {
    share own = own_share(parts, leaves, shares);
    cairn__key key;
    for (__global const cairn_ref *head; (head = next_entry(heap, map, &own, &key));) {
        if (!is_sound_chain(heap, *head, CAIRN__MULTIMAP_NODE_BYTES(ELEMENT_BYTES),
                            CAIRN__MULTIMAP_NEXT_OFFSET(ELEMENT_BYTES))) {
            cairn__fetch_max(&report->fault, CAIRN__LEVEL_BAD_LINK);
        }
    }
}

__kernel void erase_empty_keys(cairn_heap heap, __global cairn__map *map, SHARES) {
    share own = own_share(parts, leaves, shares);
    cairn__key key;
    for (__global const cairn_ref *head; (head = next_entry(heap, map, &own, &key));) {
        if (*head == 0) {
            cairn__erase_in_bulk(heap, map, key);
        }
    }
}

__kernel void free_values(cairn_heap heap, __global cairn__map *map, SHARES,
                          __global uint *tallies) {
    share own = own_share(parts, leaves, shares);
    cairn__key key;
    for (__global const cairn_ref *head; (head = next_entry(heap, map, &own, &key));) {
        cairn_values rest = values_at(head);
        for (__global void *node; (node = cairn__multimap_next(heap, &rest, ELEMENT_BYTES));) {
            cairn__free_tallied(heap, tallies, node);
        }
    }
}

__kernel void drop_tallied(cairn_heap heap, __global cairn__map *map,
                           __global const uint *tallies) {
    (void)map;
    cairn__drop_tallied(heap, tallies);
}
