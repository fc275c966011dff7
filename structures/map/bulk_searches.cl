/* The searches of a map's bulk kernels. For custom keys the host names the user's functions. */
#ifndef CAIRN__MAP_BULK_SEARCHES_CL
#define CAIRN__MAP_BULK_SEARCHES_CL

#include "structures/common/bulk_entries.cl"

CAIRN__ENTRY_TYPE(bulk, cairn__key, CAIRN__KEY_FORM, VALUE_BYTES)
#ifdef CAIRN__KEY_HASH
CAIRN__MAP_SEARCHES(bulk, cairn__key, CAIRN__KEY_HASH, CAIRN__KEY_EQUAL)
#else
CAIRN__MAP_BUILT_IN_KEY(bulk, cairn__key)
CAIRN__MAP_SEARCHES(bulk, cairn__key, cairn__hash_of_bulk, cairn__equal_in_bulk)
#endif

cairn__entry_type slot_type(void) { return cairn__slots_of_bulk(); }

ulong code_of(cairn_heap heap, cairn__key key) {
    return cairn__map_code(slot_type(), cairn__slot_key_bulk(heap, key));
}

/* An insert for launches that do nothing else. As nobody reads a value, there is no release, and a
 * slot that is pending can be left to its writer. */
cairn_insert_result fill_slot(cairn_heap heap, __global cairn__map *map, ulong code,
                              const void *own) {
    const cairn__entry_type type = slot_type();
    const cairn__map_search search = cairn__map_claim(heap, map, type, code);
    if (search.outcome == CAIRN__MAP_CLAIMED) {
        cairn__put_element(cairn__map_value(type, search.bucket, search.slot), own,
                           type.value_bytes);
        cairn__map_mark(search, CAIRN__MAP_LIVE);
        return CAIRN_INSERTED;
    }
    if (cairn__map_state(search, CAIRN__MAP_READ) & CAIRN__MAP_SPILLED) {
        return cairn__map_spill(heap, map, type, search, code, own).result;
    }
    return search.outcome == CAIRN__MAP_FOUND ? CAIRN_PRESENT : CAIRN_HEAP_FULL;
}

__global void *look_up(cairn_heap heap, __global cairn__map *map, cairn__key key) {
    return cairn__find_in_bulk(heap, map, key, CAIRN__MAP_LOOK);
}

#endif
