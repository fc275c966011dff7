/* The buckets of the hash map, a trie whose every node holds entries. In a launch no entry moves:
 * when a bucket is full, later keys go on to a quad of four buckets below it, chosen by the next
 * two bits of their hash. So the map grows by small blocks, everywhere at once, and nobody
 * rehashes. The top level, the table, is one quad, or as many as a size hint reserved. In a
 * reserved table a key tries the other buckets of its quad before it goes down.
 *
 * A key is stored as its code, two words from which it can be recovered. The first is its hash; the
 * second is the same for all 32-bit keys, which do not store it. A bucket begins with two rows of
 * four words:
 *   link,  hashes 0 to 2
 *   state, second words 0 to 2 (64-bit keys), hashes 3 to 5 (32-bit set) or the first values
 * The state word has two bits a slot: [2s] live, [2s + 1] spilled. With neither it is pending.
 *
 * What cannot be done in place is left to the spill, a radix tree on codes: a code with a zero
 * word, a key beneath 16 full buckets, a key inserted again after an erase (its old value may still
 * have readers), and a key whose first writer is too slow for another who wants to insert it.
 *
 * M1  In a launch, links and code words are written once, by CAS from zero, and state bits are only
 *     ever set. Between launches the host rebuilds or trims the map: see map_upkeep.cpp.
 * M2  A key's slot is the first on its path with its code; all slots before it have other codes.
 * M3  Only the caller that completed a slot's code writes its value, and before the slot is live.
 * M4  A key is in the map if its slot is live and not spilled, or if the spill has it.
 * M5  The spill has only keys whose slot is spilled, and keys that can have no slot. */
#ifndef CAIRN__MAP_BUCKET_CL
#define CAIRN__MAP_BUCKET_CL

#include "structures/common/key.cl"
#include "structures/map/layout.h"
#include "structures/tree/node.cl"

/* What a search may do. It is a constant in every call. */
typedef enum {
    CAIRN__MAP_LOOK,  /* read through any cache, as no change overlaps it */
    CAIRN__MAP_READ,  /* read what others may be changing */
    CAIRN__MAP_CLAIM, /* and take an empty slot for the key */
} cairn__map_access;

/* Acquire: the partner of the releases in cairn__settle and cairn__map_publish. */
CAIRN__INLINE uint cairn__map_word(const __global uint *word, cairn__map_access access) {
    return access == CAIRN__MAP_LOOK ? *word : cairn_load_acquire(word);
}

/* MurmurHash3's finaliser, a bijection that keeps 0. */
CAIRN__INLINE uint cairn__map_mix(uint word) {
    word = (word ^ word >> 16) * 0x85ebca6bU;
    word = (word ^ word >> 13) * 0xc2b2ae35U;
    return word ^ word >> 16;
}

CAIRN__INLINE uint cairn__map_unmix(uint word) {
    word = (word ^ word >> 16) * 0x7ed1b41dU;
    word = (word ^ word >> 13 ^ word >> 26) * 0xa5cb9243U;
    return word ^ word >> 16;
}

/* [63:32] hash, [31:0] second word. */
CAIRN__INLINE ulong cairn__map_code(cairn__entry_type type, ulong key) {
    const uint high = type.key_bytes == 8 ? (uint)(key >> 32) : 0;
    return upsample(cairn__map_mix((uint)key ^ cairn__map_mix(high) ^ CAIRN__MAP_SALT),
                    high ^ CAIRN__MAP_SALT);
}

CAIRN__INLINE uint cairn__map_hash(ulong code) { return (uint)(code >> 32); }

CAIRN__INLINE ulong cairn__map_key(ulong code) {
    const uint high = (uint)code ^ CAIRN__MAP_SALT;
    return upsample(high, cairn__map_unmix(cairn__map_hash(code)) ^ cairn__map_mix(high) ^
                              CAIRN__MAP_SALT);
}

/* The spill's keys are codes. */
CAIRN__INLINE cairn__entry_type cairn__map_spill_type(cairn__entry_type type) {
    return cairn__entry_type_of(sizeof(ulong), 0, type.value_bytes);
}

CAIRN__INLINE uint cairn__map_hash_rows(cairn__entry_type type) {
    return type.key_bytes == 4 && type.value_bytes == 0 ? 2 : 1;
}

CAIRN__INLINE uint cairn__map_slots(cairn__entry_type type) {
    return cairn__map_hash_rows(type) * CAIRN__MAP_ROW_SLOTS;
}

CAIRN__INLINE uint cairn__map_values_offset(cairn__entry_type type) {
    return cairn__align_up(type.key_bytes == 4 && type.value_bytes ? 20 : 32,
                           cairn__value_alignment(type));
}

CAIRN__INLINE uint cairn__map_bucket_bytes(cairn__entry_type type) {
    return cairn__align_up(
        cairn__map_values_offset(type) + cairn__map_slots(type) * type.value_bytes, 16);
}

CAIRN__INLINE uint cairn__map_quad_bytes(cairn__entry_type type) {
    return CAIRN__MAP_QUAD_BUCKETS * cairn__map_bucket_bytes(type);
}

CAIRN__INLINE __global uint *cairn__map_bucket(cairn_heap heap, cairn__entry_type type,
                                               cairn_ref buckets, uint index) {
    return (__global uint *)((__global uchar *)cairn_ptr(heap, buckets) +
                             (size_t)index * cairn__map_bucket_bytes(type));
}

CAIRN__INLINE __global uint *cairn__map_hash_word(__global uint *bucket, uint slot) {
    return bucket + 1 + slot + slot / CAIRN__MAP_ROW_SLOTS;
}

/* For 64-bit keys only. */
CAIRN__INLINE __global uint *cairn__map_second_word(__global uint *bucket, uint slot) {
    return bucket + CAIRN__MAP_STATE_WORD + 1 + slot;
}

/* In a set, an address that says only "present". */
CAIRN__INLINE __global void *cairn__map_value(cairn__entry_type type, __global uint *bucket,
                                              uint slot) {
    return (__global uchar *)bucket + cairn__map_values_offset(type) +
           (size_t)slot * type.value_bytes;
}

CAIRN__INLINE uint cairn__map_slot_state(uint state_word, uint slot) {
    return state_word >> 2 * slot & 3;
}

CAIRN__INLINE uint cairn__map_code_word(__global uint *word, cairn__map_access access) {
    return access == CAIRN__MAP_LOOK ? *word : cairn__load(word);
}

CAIRN__INLINE ulong cairn__map_slot_code(cairn__entry_type type, __global uint *bucket, uint slot,
                                         cairn__map_access access) {
    return upsample(cairn__map_code_word(cairn__map_hash_word(bucket, slot), access),
                    type.key_bytes == 8
                        ? cairn__map_code_word(cairn__map_second_word(bucket, slot), access)
                        : CAIRN__MAP_SALT);
}

/* Empties buckets that no other work-item can reach. Values need no clearing. */
CAIRN__INLINE void cairn__map_clear_buckets(cairn_heap heap, cairn__entry_type type,
                                            cairn_ref buckets, uint first, uint count) {
    for (uint index = 0; index < count; ++index) {
        __global uint4 *rows =
            (__global uint4 *)cairn__map_bucket(heap, type, buckets, first + index);
        rows[0] = (uint4)0;
        rows[1] = (uint4)0;
    }
}

CAIRN__INLINE uint cairn__map_table_buckets(__global const cairn__map *map) {
    return CAIRN__MAP_QUAD_BUCKETS * max(map->reserved_quads, 1U);
}

/* A position names a path: [63:32] a bucket of the table, [31:0] two bits for each level below. It
 * grows with the hash, so a range of hashes is a range of positions. */
CAIRN__INLINE ulong cairn__map_position(__global const cairn__map *map, ulong hash) {
    return hash * cairn__map_table_buckets(map);
}

/* The bucket that a position chooses in the table (level 0) or in a quad. */
CAIRN__INLINE uint cairn__map_index(ulong position, uint level) {
    return level ? (uint)position >> (32 - 2 * level) & 3 : (uint)(position >> 32);
}

/* A reserved table is fixed while calls overlap, so its ref may come from the nearest cache. */
CAIRN__INLINE cairn_ref cairn__map_table(__global cairn__map *map, cairn__map_access access) {
    return map->reserved_quads ? map->table : cairn__map_word(&map->table, access);
}

#endif
