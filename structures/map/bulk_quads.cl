/* Passes over the buckets of a hash map, a level at a time. A work-item has one bucket: of the
 * table where the list of quads is null, or else of a listed quad. */
#ifndef CAIRN__MAP_BULK_QUADS_CL
#define CAIRN__MAP_BULK_QUADS_CL

#include "structures/common/bulk_levels.cl"
#include "structures/map/bulk_searches.cl"

__global uint *own_bucket(cairn_heap heap, __global cairn__map *map,
                          __global const cairn_ref *quads) {
    const size_t index = get_global_id(0);
    return quads ? cairn__map_bucket(heap, slot_type(), quads[index / CAIRN__MAP_QUAD_BUCKETS],
                                     index % CAIRN__MAP_QUAD_BUCKETS)
                 : cairn__map_bucket(heap, slot_type(), map->table, (uint)index);
}

uint fault_of_bucket(cairn_heap heap, __global uint *bucket) {
    const cairn__entry_type type = slot_type();
    bool full = true;
    for (uint slot = 0; slot < cairn__map_slots(type); ++slot) {
        const ulong code = cairn__map_slot_code(type, bucket, slot, CAIRN__MAP_LOOK);
        const bool taken = cairn__map_hash(code) != 0;
        const bool pending =
            cairn__map_slot_state(bucket[CAIRN__MAP_STATE_WORD], slot) == CAIRN__MAP_PENDING;
        if (taken == pending || (taken && (!full || (uint)code == 0))) {
            return CAIRN__LEVEL_BAD_SLOT;
        }
        full = taken;
    }
    const cairn_ref link = bucket[CAIRN__MAP_LINK_WORD];
    if (link && !holds(heap, link, cairn__map_quad_bytes(type))) {
        return CAIRN__LEVEL_BAD_LINK;
    }
    return link && !full ? CAIRN__LEVEL_EARLY_LINK : CAIRN__LEVEL_SOUND;
}

__kernel void list_quads(cairn_heap heap, __global cairn__map *map, __global const cairn_ref *quads,
                         uint count, __global cairn_ref *list, uint checks,
                         __global cairn__level_report *report) {
    const size_t index = get_global_id(0);
    if (index / CAIRN__MAP_QUAD_BUCKETS >= count) {
        return;
    }
    if (!quads && !holds(heap, map->table, (ulong)count * cairn__map_quad_bytes(slot_type()))) {
        cairn__fetch_max(&report->fault, CAIRN__LEVEL_BAD_LINK);
        return;
    }
    __global uint *bucket = own_bucket(heap, map, quads);
    const uint fault = checks ? fault_of_bucket(heap, bucket) : CAIRN__LEVEL_SOUND;
    if (fault) {
        cairn__fetch_max(&report->fault, fault);
    }
    const cairn_ref link = bucket[CAIRN__MAP_LINK_WORD];
    const uint place = add_together(&report->listed, link != 0);
    if (list && link) {
        list[place] = link;
    }
}

#endif
