/* The kernels behind cairn::map and cairn::set. None overlaps a user's kernel. */
#include "structures/common/bulk_keys.cl"
#include "structures/map/bulk_rebuild.cl"
#include "structures/map/bulk_upkeep.cl"

cairn_insert_result insert_key(cairn_heap heap, __global void *root, cairn__key key,
                               const value *own) {
    return cairn__chained_bulk ? cairn__enter_in_bulk(heap, root, key, own).result
                               : fill_slot(heap, root, code_of(heap, key), own);
}

__global const value *find_key(cairn_heap heap, __global void *root, cairn__key key) {
    return look_up(heap, root, key);
}

bool erase_key(cairn_heap heap, __global void *root, cairn__key key) {
    return cairn__erase_in_bulk(heap, root, key);
}

/* Copies each share's entries out, from its place on. */
__kernel void copy_entries(cairn_heap heap, __global cairn__map *map, SHARES,
                           __global const uint *places, __global cairn__key *keys,
                           __global value *values) {
    share own = own_share(parts, leaves, shares);
    uint place = get_global_id(0) < shares ? places[get_global_id(0)] : 0;
    cairn__key key;
    for (__global const value *found; (found = next_entry(heap, map, &own, &key)); ++place) {
        keys[place] = key;
        if (values) {
            values[place] = *found;
        }
    }
}
