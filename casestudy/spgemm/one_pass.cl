/* A sparse product in one pass: each row is summed, and then allocates a block of its exact size.
 * A row that finds the heap full keeps a null block, and is taken up by the next launch. */
#include "cairn.cl"
#include "casestudy/spgemm/long_rows.cl"
#include "casestudy/spgemm/short_rows.cl"

/* One block for the whole work-group, with room for `count` values and then their columns. */
GROUP_FUNCTION cairn_ref allocate_entries(cairn_heap heap, uint count, __local cairn_ref *shared) {
    if (get_local_id(0) == 0) {
        *shared = cairn_ref_of(heap, cairn_malloc(heap, count * (sizeof(real) + sizeof(uint))));
    }
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    return *shared;
}

static row_entries entries_in(cairn_heap heap, cairn_ref block, uint count) {
    __global real *values = cairn_ptr(heap, block);
    const row_entries entries = {(__global uint *)(values + count), values};
    return entries;
}

/* Long rows are left to the next kernel: long_rows[0] counts them, and their numbers follow. */
__kernel void multiply_short_rows(cairn_heap heap, __global const uint *a_words, uint4 a_size,
                                  __global const uint *b_words, uint4 b_size, uint first_row,
                                  __global cairn_ref *blocks, __global uint *lengths,
                                  __global uint *long_rows) {
    __local short_pattern pattern;
    __local short_sums sums;
    __local cairn_ref shared;
    const matrix a = matrix_in(a_words, a_size);
    const uint row = first_row + get_group_id(0);
    const uint end = blocks[row] ? 0 : a.offsets[row + 1];
    sum_short_row(a, a.offsets[row], end, matrix_in(b_words, b_size), &pattern, &sums, true);
    const uint length = is_short(&pattern) ? pattern.length : 0;
    const cairn_ref block = allocate_entries(heap, length, &shared);
    if (block) {
        write_short_row(&pattern, &sums, entries_in(heap, block, length));
    }
    if (get_local_id(0) == 0 && block) {
        blocks[row] = block;
        lengths[row] = length;
    } else if (get_local_id(0) == 0 && !is_short(&pattern) && lengths[row] == 0) {
        lengths[row] = 1; /* so that another run does not list it again */
        long_rows[1 + atomic_inc(long_rows)] = row;
    }
}

/* The table goes back before the work-group ends. It comes from a heap of its own, because blocks
 * that come and go would leave holes between the rows, and slow their allocation. */
LONG_KERNEL void multiply_long_rows(cairn_heap heap, cairn_heap tables,
                                    __global const uint *a_words, uint4 a_size,
                                    __global const uint *b_words, uint4 b_size,
                                    __global cairn_ref *blocks, __global uint *lengths,
                                    __global const uint *long_rows) {
    __local long_pattern pattern;
    __local long_sums sums;
    __local cairn_ref shared[2];
    const matrix a = matrix_in(a_words, a_size);
    const matrix b = matrix_in(b_words, b_size);
    const uint row = long_rows[1 + get_group_id(0)];
    const uint slots = slots_for(a, row, b, &pattern.length);
    const cairn_ref scratch = allocate_entries(tables, blocks[row] ? 0 : slots, &shared[0]);
    const long_table table = {entries_in(tables, scratch, slots), scratch ? slots : 0};
    sum_long_row(a, row, b, table, &pattern, &sums, true);
    const uint length = pattern.length;
    const cairn_ref block = allocate_entries(heap, length, &shared[1]);
    if (block) {
        write_long_row(table, &pattern.length, entries_in(heap, block, length));
    }
    barrier(CLK_GLOBAL_MEM_FENCE);
    if (get_local_id(0) == 0 && scratch) {
        blocks[row] = block;
        lengths[row] = length;
        cairn_free(tables, cairn_ptr(tables, scratch));
    }
}

/* Copies the rows into one array, with 2^width_bits work-items to a row. */
__kernel void gather_rows(cairn_heap heap, __global const cairn_ref *blocks,
                          __global const uint *offsets, __global uint *columns,
                          __global real *values, uint width_bits, uint rows) {
    const size_t row = get_global_id(0) >> width_bits;
    const uint width = 1U << width_bits;
    const uint length = row < rows ? offsets[row + 1] - offsets[row] : 0;
    for (uint i = get_global_id(0) & (width - 1); i < length; i += width) {
        const row_entries entries = entries_in(heap, blocks[row], length);
        columns[offsets[row] + i] = entries.columns[i];
        values[offsets[row] + i] = entries.values[i];
    }
}

__kernel void free_rows(cairn_heap heap, __global cairn_ref *blocks, __global uint *lengths,
                        uint rows) {
    const size_t row = get_global_id(0);
    if (row < rows) {
        cairn_free(heap, cairn_ptr(heap, blocks[row]));
        blocks[row] = 0;
        lengths[row] = 0;
    }
}
