/* The baseline: the same row algorithm run twice, to count with no values and then to fill. */
#include "casestudy/spgemm/long_rows.cl"
#include "casestudy/spgemm/short_rows.cl"

/* long_rows[0] counts the long rows, and their numbers follow. */
__kernel void count_short_rows(__global const uint *a_words, uint4 a_size,
                               __global const uint *b_words, uint4 b_size, __global uint *lengths,
                               __global uint *long_rows) {
    __local short_pattern pattern;
    const matrix a = matrix_in(a_words, a_size);
    const uint row = get_group_id(0);
    sum_short_row(a, a.offsets[row], a.offsets[row + 1], matrix_in(b_words, b_size), &pattern, 0,
                  false);
    if (get_local_id(0) == 0) {
        lengths[row] = pattern.length;
        if (!is_short(&pattern)) {
            long_rows[1 + atomic_inc(long_rows)] = row;
        }
    }
}

LONG_KERNEL void size_long_tables(__global const uint *a_words, uint4 a_size,
                                  __global const uint *b_words, uint4 b_size,
                                  __global const uint *long_rows, __global uint *table_sizes) {
    __local uint terms;
    const uint slots = slots_for(matrix_in(a_words, a_size), long_rows[1 + get_group_id(0)],
                                 matrix_in(b_words, b_size), &terms);
    if (get_local_id(0) == 0) {
        table_sizes[get_group_id(0)] = slots;
    }
}

static long_table own_table(__global const uint *table_starts, __global uint *columns,
                            __global real *values) {
    const uint start = table_starts[get_group_id(0)];
    const long_table table = {{columns + start, values + start},
                              table_starts[get_group_id(0) + 1] - start};
    return table;
}

LONG_KERNEL void count_long_rows(__global const uint *a_words, uint4 a_size,
                                 __global const uint *b_words, uint4 b_size,
                                 __global const uint *long_rows, __global const uint *table_starts,
                                 __global uint *table_columns, __global uint *lengths) {
    __local long_pattern pattern;
    const uint row = long_rows[1 + get_group_id(0)];
    sum_long_row(matrix_in(a_words, a_size), row, matrix_in(b_words, b_size),
                 own_table(table_starts, table_columns, 0), &pattern, 0, false);
    if (get_local_id(0) == 0) {
        lengths[row] = pattern.length;
    }
}

__kernel void fill_short_rows(__global const uint *a_words, uint4 a_size,
                              __global const uint *b_words, uint4 b_size,
                              __global const uint *offsets, __global uint *columns,
                              __global real *values) {
    __local short_pattern pattern;
    __local short_sums sums;
    const matrix a = matrix_in(a_words, a_size);
    const uint row = get_group_id(0);
    const uint end = offsets[row + 1] - offsets[row] > LONGEST_SHORT_ROW ? 0 : a.offsets[row + 1];
    sum_short_row(a, a.offsets[row], end, matrix_in(b_words, b_size), &pattern, &sums, true);
    const row_entries out = {columns + offsets[row], values + offsets[row]};
    write_short_row(&pattern, &sums, out);
}

/* The row's length is known by now, so it uses only as much of its table as it needs. */
LONG_KERNEL void fill_long_rows(__global const uint *a_words, uint4 a_size,
                                __global const uint *b_words, uint4 b_size,
                                __global const uint *long_rows, __global const uint *table_starts,
                                __global uint *table_columns, __global real *table_values,
                                __global const uint *offsets, __global uint *columns,
                                __global real *values) {
    __local long_pattern pattern;
    __local long_sums sums;
    const uint row = long_rows[1 + get_group_id(0)];
    long_table table = own_table(table_starts, table_columns, table_values);
    table.slot_count = min(table.slot_count, 2 * (offsets[row + 1] - offsets[row]));
    sum_long_row(matrix_in(a_words, a_size), row, matrix_in(b_words, b_size), table, &pattern,
                 &sums, true);
    const row_entries out = {columns + offsets[row], values + offsets[row]};
    write_long_row(table, &pattern.length, out);
}
