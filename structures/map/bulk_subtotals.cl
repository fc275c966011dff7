/* Shortens a range of sums that has few different keys, without touching the map. A GPU serves the
 * atomics on one line one after another, so such sums would queue up there. Instead each work-group
 * adds up its stretch of the range in local memory, and lists the subtotals.
 *
 * For sums of integers and of 32-bit floats, by keys that lie in the slots. */
#include "structures/map/bulk_searches.cl"

#define CODE_WORDS (sizeof(cairn__key) == 8 ? 2 : 1)
#define SUM_WORDS (sizeof(value) == 8 ? 2 : 1)
#define PLACES ((uint)(CAIRN__MAP_SUBTOTAL_WORDS / (CODE_WORDS + SUM_WORDS)))
#define PROBES 32U
#define GLANCES 8U

/* A work-group gives up when more sums than this have found no place. */
#define MOST_STRAYS (PLACES / 4)

/* Keys that a work-item reads together, so that their latencies overlap. */
#define BATCH 8U

/* As in a bucket, the words of a code are written once, by CAS from zero. */
typedef struct {
    uint code[CODE_WORDS][PLACES];
    uint sum[SUM_WORDS][PLACES];
    uint strays; /* sums that found no place, and were listed as they were */
} subtotals;

/* A value of `*listed` above the capacity tells the host that the list is of no use. */
typedef struct {
    __global cairn__key *keys;
    __global value *amounts;
    __global uint *listed;
    uint capacity;
} sum_list;

void list_sum(sum_list list, ulong code, ulong amount) {
    const uint place = cairn__fetch_add(list.listed, 1);
    if (place < list.capacity) {
        const ulong key = cairn__map_key(code);
        cairn__put_element(list.keys + place, &key, min((uint)sizeof(cairn__key), 8U));
        cairn__put_element(list.amounts + place, &amount, min(VALUE_BYTES, 8U));
    }
}

CAIRN__GROUP_INLINE bool take_word(volatile __local uint *word, uint wanted) {
    uint seen = *word;
    if (seen == 0) {
        seen = cairn__local_cas(word, 0, wanted);
    }
    return seen == 0 || seen == wanted;
}

/* The place of a code, or PLACES if it can have none. Most codes have one of their first few
 * places already, and are found with no branch, so that the lanes stay together. */
CAIRN__GROUP_INLINE uint place_of(volatile __local subtotals *own, ulong code) {
    const uint hash = cairn__map_hash(code);
    const uint first = mul_hi(hash, PLACES - PROBES);
    uint found = PLACES;
#pragma unroll
    for (uint place = 0; place < GLANCES; ++place) {
        const bool has_hash = own->code[0][first + place] == hash;
        const bool has_rest =
            CODE_WORDS == 1 ? true : own->code[CODE_WORDS - 1][first + place] == (uint)code;
        found = (has_hash & has_rest) ? first + place : found;
    }
    if (hash == 0 || (uint)code == 0) {
        return PLACES;
    }
    CAIRN__ROLLED
    for (uint place = first; found == PLACES && place < first + PROBES; ++place) {
        if (take_word(&own->code[0][place], hash) &&
            (CODE_WORDS == 1 ? true : take_word(&own->code[CODE_WORDS - 1][place], (uint)code))) {
            found = place;
        }
    }
    return found;
}

CAIRN__GROUP_INLINE void add_at(__local subtotals *own, uint place, uint number, ulong amount) {
    volatile __local uint *low = &own->sum[0][place];
    if (number == CAIRN__MAP_FLOAT) {
        /* Retries only when another work-item's sum won. */
        for (uint seen = *low, expected = ~seen; seen != expected;) {
            expected = seen;
            seen = cairn__local_cas(low, expected, (uint)cairn__map_float_sum(4, expected, amount));
        }
        return;
    }
    const uint before = cairn__local_fetch_add(low, (uint)amount);
    const uint high = SUM_WORDS == 2 ? (uint)(amount >> 32) + (before > ~(uint)amount) : 0;
    if (high != 0) {
        cairn__local_fetch_add(&own->sum[SUM_WORDS - 1][place], high);
    }
}

/* The keys of the list come first in `out`, and its amounts begin 8 x `capacity` bytes in. */
__kernel void list_subtotals(cairn_heap heap, __global cairn__map *map,
                             __global const cairn__key *keys, ulong first, ulong count,
                             __global const value *amounts, ulong first_amount, uint stride,
                             uint number, __global ulong *out, uint capacity,
                             __global uint *listed) {
    (void)map;
    __local subtotals own;
    const sum_list list = {(__global cairn__key *)out, (__global value *)(out + capacity), listed,
                           capacity};
    const uint size = (uint)get_local_size(0);
    for (uint place = (uint)get_local_id(0); place < PLACES; place += size) {
        own.code[0][place] = own.code[CODE_WORDS - 1][place] = 0;
        own.sum[0][place] = own.sum[SUM_WORDS - 1][place] =
            number == CAIRN__MAP_FLOAT ? as_uint(-0.0F) : 0;
    }
    if (get_local_id(0) == 0) {
        own.strays = 0;
    }
    cairn__sync_group();
    const stretch part = own_stretch(count);
    const uint end = (uint)part.end;
    keys += first;
    amounts += first_amount;
    const cairn__lanes active = cairn__active_lanes();
    /* All make the same turns, since lanes that part in a loop of atomics do not meet by
     * themselves. They give up together if the keys turn out to be many. */
    for (uint at = (uint)part.first;
         at < end + get_local_id(0) &&
         cairn__ballot(active, *(volatile __local uint *)&own.strays > MOST_STRAYS) == 0;
         at += BATCH * size) {
        ulong codes[BATCH];
        ulong terms[BATCH];
#pragma unroll
        for (uint i = 0; i < BATCH; ++i) {
            const uint index = min(at + i * size, end - 1);
            const value amount = amounts[index * stride];
            codes[i] = code_of(heap, keys[index]);
            terms[i] = cairn__bits_at(&amount, sizeof amount);
        }
#pragma unroll
        for (uint i = 0; i < BATCH; ++i) {
            const bool exists = at + i * size < end;
            const uint place = exists ? place_of(&own, codes[i]) : PLACES;
            cairn__sync_lanes(active);
            if (place != PLACES) {
                add_at(&own, place, number, terms[i]);
            } else if (exists) {
                cairn__local_fetch_add(&own.strays, 1);
                list_sum(list, codes[i], terms[i]);
            }
            cairn__sync_lanes(active);
        }
    }
    cairn__sync_group();
    if (own.strays > MOST_STRAYS) {
        cairn__fetch_max(listed, capacity + 1);
        return;
    }
    for (uint place = (uint)get_local_id(0); place < PLACES; place += size) {
        if (own.code[0][place] != 0) {
            list_sum(list,
                     upsample(own.code[0][place],
                              CODE_WORDS == 2 ? own.code[CODE_WORDS - 1][place] : CAIRN__MAP_SALT),
                     upsample(own.sum[SUM_WORDS - 1][place], own.sum[0][place]));
        }
    }
}
