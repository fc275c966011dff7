/* What the baselines of the graph and the cloud do for each batch: sort it, and merge it into a
 * sorted array of 64-bit keys. The old keys are read and written once. No key is ULONG_MAX. */
#include "casestudy/common/lower_bound.cl"

#define GROUP 256
#define KEYS_PER_ITEM 4
#define TILE (GROUP * KEYS_PER_ITEM)
#define WAYS 4

/* A bitonic sort of each tile, in local memory. */
__kernel void sort_tiles(__global ulong *keys, uint count) {
    __local ulong tile[TILE];
    const size_t first = get_group_id(0) * TILE;
    for (uint i = get_local_id(0); i < TILE; i += GROUP) {
        tile[i] = first + i < count ? keys[first + i] : ULONG_MAX;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint run = 2; run <= TILE; run *= 2) {
        for (uint gap = run / 2; gap > 0; gap /= 2) {
#pragma unroll
            for (uint k = 0; k < KEYS_PER_ITEM / 2; ++k) {
                const uint pair = k * GROUP + get_local_id(0);
                const uint low = 2 * pair - (pair & (gap - 1));
                const ulong a = tile[low];
                const ulong b = tile[low + gap];
                if ((a > b) == ((low & run) == 0)) {
                    tile[low] = b;
                    tile[low + gap] = a;
                }
            }
            barrier(CLK_LOCAL_MEM_FENCE);
        }
    }
    for (uint i = get_local_id(0); i < TILE && first + i < count; i += GROUP) {
        keys[first + i] = tile[i];
    }
}

/* Merges sorted runs of `width` keys, WAYS at a time. A work-item counts the keys that come before
 * its own, by binary searches that advance together. Equal keys keep the order of their runs. */
__kernel void merge_runs(__global const ulong *keys, uint width, __global ulong *merged,
                         uint count) {
    const uint own = get_global_id(0);
    if (own >= count) {
        return;
    }
    const ulong key = keys[own];
    const uint own_run = own / width % WAYS;
    const uint begin = own - own % width - own_run * width;
    uint before[WAYS - 1] = {0};
    for (uint turn = width; turn > 0; turn /= 2) {
        const uint step = max(turn / 2, 1U);
#pragma unroll
        for (uint k = 0; k < WAYS - 1; ++k) {
            const bool is_earlier = k < own_run;
            const ulong probe = begin + (ulong)(k + !is_earlier) * width + before[k] + step - 1;
            const ulong other = probe < count ? keys[probe] : ULONG_MAX;
            before[k] += other < key + is_earlier ? step : 0;
        }
    }
    merged[begin + own % width + before[0] + before[1] + before[2]] = key;
}

/* In a set, an odd key of the batch deletes the even key below it, and repeats add nothing. */
static int change_at(__global const ulong *batch, uint count, uint i, bool is_present) {
    if (i + 1 < count && batch[i + 1] / 2 == batch[i] / 2) {
        return 0;
    }
    return (batch[i] % 2 == 0) - is_present;
}

/* For a set: finds each key's place among the old ones, and what it adds to their number. */
__kernel void place_batch(__global const ulong *old, uint old_count, __global const ulong *batch,
                          __global uint *places, __global int *changes, uint count) {
    const uint i = get_global_id(0);
    if (i < count) {
        const ulong key = batch[i] & ~1UL;
        const uint place = lower_bound(old, 0, old_count, key);
        places[i] = place;
        changes[i] = change_at(batch, count, i, place < old_count && old[place] == key);
    }
}

/* Writes the batch's new keys, and finds where each tile of old keys begins in the batch. In a set,
 * `shifts` has the prefix sums of the changes. Otherwise it is null, and every key is new. */
__kernel void move_batch(__global const ulong *old, uint old_count, __global const ulong *batch,
                         uint batch_count, __global const uint *places, __global const uint *shifts,
                         __global uint *tile_starts, __global ulong *merged, uint count) {
    const uint i = get_global_id(0);
    if (i < batch_count && !shifts) {
        merged[lower_bound(old, 0, old_count, batch[i]) + i] = batch[i];
    } else if (i < batch_count && shifts[i + 1] - shifts[i] == 1) {
        merged[places[i] + shifts[i]] = batch[i];
    } else if (i >= batch_count && i < count) {
        const ulong first = (ulong)(i - batch_count) * TILE;
        tile_starts[i - batch_count] =
            first < old_count ? lower_bound(batch, 0, batch_count, old[first]) : batch_count;
    }
}

__kernel void move_old(__global const ulong *old, uint old_count, __global const ulong *batch,
                       __global const uint *shifts, __global const uint *tile_starts,
                       __global ulong *merged) {
    const size_t first = get_group_id(0) * TILE + get_local_id(0);
    ulong keys[KEYS_PER_ITEM];
#pragma unroll
    for (uint k = 0; k < KEYS_PER_ITEM; ++k) {
        keys[k] = first + k * GROUP < old_count ? old[first + k * GROUP] : ULONG_MAX;
    }
    const uint begin = tile_starts[get_group_id(0)];
    const uint end = tile_starts[get_group_id(0) + 1];
#pragma unroll
    for (uint k = 0; k < KEYS_PER_ITEM; ++k) {
        const uint next = lower_bound(batch, begin, end, keys[k] + 1);
        const bool is_deleted = shifts && next < end && batch[next] == keys[k] + 1;
        if (keys[k] != ULONG_MAX && !is_deleted) {
            merged[(uint)first + k * GROUP + (shifts ? shifts[next] : next)] = keys[k];
        }
    }
}
