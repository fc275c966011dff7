/* The baseline keeps every edge in both directions as a key, from the top bit down
 *   [from] [to] [1 if it is a deletion]
 * Sorted, and with each edge once, the keys are the columns of a CSR. */
#include "casestudy/common/lower_bound.cl"

#define NO_VERTEX UINT_MAX

static uint number_of(__global const ulong *all_ids, uint vertex_count, ulong id) {
    const uint number = lower_bound(all_ids, 0, vertex_count, id);
    return number < vertex_count && all_ids[number] == id ? number : NO_VERTEX;
}

/* What is no edge becomes the deletion of a self-loop. */
__kernel void make_keys(__global const ulong *all_ids, uint vertex_count, uint vertex_bits,
                        __global const ulong *ids, uint is_deletion, __global ulong *keys,
                        uint first, uint count) {
    const size_t i = get_global_id(0);
    if (i < count) {
        const ulong from = number_of(all_ids, vertex_count, ids[i]);
        const ulong to = number_of(all_ids, vertex_count, ids[i ^ 1]);
        const bool is_edge = from != to && from != NO_VERTEX && to != NO_VERTEX;
        keys[first + i] = is_edge ? (from << vertex_bits | to) << 1 | is_deletion : 1;
    }
}

/* Moves each row's offset by what the batch has added to the rows before it. */
__kernel void shift_offsets(__global const ulong *batch, uint batch_count,
                            __global const uint *shifts, uint vertex_bits, __global uint *offsets,
                            uint count) {
    const ulong from = get_global_id(0);
    if (from < count) {
        offsets[from] += shifts[lower_bound(batch, 0, batch_count, from << (vertex_bits + 1))];
    }
}
