/* What the host needs to decide on a hash map's upkeep, and the upkeep that moves no value. */
#include "structures/map/bulk_quads.cl"

uint state_of(__global const uint *bucket, uint slot) {
    return cairn__map_slot_state(bucket[CAIRN__MAP_STATE_WORD], slot);
}

/* Whether a slot has a key that is no longer in the map. */
bool is_dead(cairn_heap heap, __global cairn__map *map, __global uint *bucket, uint slot) {
    return (state_of(bucket, slot) & CAIRN__MAP_SPILLED) &&
           !cairn__tree_find(heap, &map->spill, cairn__map_spill_type(slot_type()),
                             cairn__map_slot_code(slot_type(), bucket, slot, CAIRN__MAP_LOOK));
}

/* Each work-item follows one path down, on which a quad stands for all that its level could have.
 * Steps of the golden ratio spread the paths evenly on every level. It also clears the sketch. */
__kernel void survey(cairn_heap heap, __global cairn__map *map, __global cairn__map_survey *found) {
    const uint index = (uint)get_global_id(0);
    if (index >= CAIRN__MAP_SAMPLES) {
        return;
    }
    found->sketch[index] = 0;
    const cairn__entry_type type = slot_type();
    const ulong position = cairn__map_position(map, (index + 1) * 0x9e3779b9U);
    float weight =
        map->table ? (float)cairn__map_table_buckets(map) / CAIRN__MAP_QUAD_BUCKETS : 0.0F;
    cairn__map_sample seen = {map->reserved_quads,
                              weight * (float)(CAIRN__MAP_QUAD_BUCKETS * cairn__map_slots(type)), 0,
                              0, 0};
    cairn_ref buckets = map->table;
    for (uint level = 0; buckets && level < CAIRN__MAP_LEVELS; ++level) {
        const uint own = cairn__map_index(position, level);
        for (uint other = 0; other < CAIRN__MAP_QUAD_BUCKETS; ++other) {
            __global uint *bucket = cairn__map_bucket(heap, type, buckets, own ^ other);
            for (uint slot = 0; slot < cairn__map_slots(type); ++slot) {
                if (is_dead(heap, map, bucket, slot)) {
                    seen.dead += weight;
                } else if (level == 0 && state_of(bucket, slot) == CAIRN__MAP_LIVE) {
                    seen.placed += weight;
                } else if (state_of(bucket, slot) != CAIRN__MAP_PENDING) {
                    seen.strays += weight;
                }
            }
        }
        buckets = cairn__map_bucket(heap, type, buckets, own)[CAIRN__MAP_LINK_WORD];
        weight *= CAIRN__MAP_QUAD_BUCKETS;
    }
    found->paths[index] = seen;
}

/* The low bits of an absent key's hash choose a word, which keeps the most leading zeros. */
__kernel void sketch_keys(cairn_heap heap, __global cairn__map *map,
                          __global const cairn__key *keys, ulong first, ulong count,
                          __global cairn__map_survey *found) {
    const stretch own = own_stretch(count);
    for (size_t index = own.first; index < own.end; index += get_local_size(0)) {
        const cairn__key key = keys[first + index];
        const uint hash = cairn__map_hash(code_of(heap, key));
        __global uint *word =
            found->sketch + hash / CAIRN__MAP_SKETCH_STRIDE % CAIRN__MAP_SKETCH_WORDS;
        const uint rank = clz(hash | (CAIRN__MAP_SKETCH_STRIDE * CAIRN__MAP_SKETCH_WORDS - 1)) + 1;
        if (hash % CAIRN__MAP_SKETCH_STRIDE == 0 && cairn__load_hint(word) < rank &&
            !look_up(heap, map, key)) {
            cairn__fetch_max(word, rank);
        }
    }
}

/* Frees the quad below a bucket if that is empty. Then, if nothing lies below and `frees_slots`,
 * empties the dead slots at the bucket's end, which are on the path of no other key (M2). Runs on
 * the lowest level first. */
__kernel void trim_quads(cairn_heap heap, __global cairn__map *map, __global const cairn_ref *quads,
                         uint count, uint frees_slots) {
    if (get_global_id(0) / CAIRN__MAP_QUAD_BUCKETS >= count) {
        return;
    }
    const cairn__entry_type type = slot_type();
    __global uint *bucket = own_bucket(heap, map, quads);
    const cairn_ref below = bucket[CAIRN__MAP_LINK_WORD];
    for (uint index = 0; below && index < CAIRN__MAP_QUAD_BUCKETS; ++index) {
        if (cairn__map_bucket(heap, type, below, index)[CAIRN__MAP_STATE_WORD] != 0) {
            return;
        }
    }
    cairn_free(heap, cairn_ptr(heap, below));
    bucket[CAIRN__MAP_LINK_WORD] = 0;
    for (uint slot = frees_slots ? cairn__map_slots(type) : 0; slot-- > 0;) {
        if (state_of(bucket, slot) != CAIRN__MAP_PENDING && !is_dead(heap, map, bucket, slot)) {
            return;
        }
        bucket[CAIRN__MAP_STATE_WORD] &= ~(3U << 2 * slot);
        *cairn__map_hash_word(bucket, slot) = 0;
        if (type.key_bytes == 8) {
            *cairn__map_second_word(bucket, slot) = 0;
        }
    }
}
