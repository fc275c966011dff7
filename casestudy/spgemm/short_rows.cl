/* A small work-group sums one row of the product in a hash table in local memory. The whole group
 * calls each function. */
#ifndef CASESTUDY_SHORT_ROWS_CL
#define CASESTUDY_SHORT_ROWS_CL

#include "casestudy/common/group_function.cl"
#include "casestudy/spgemm/matrix.cl"

#define SHORT_GROUP 32
#define SHORT_SLOTS 512
#define LONGEST_SHORT_ROW 384

typedef struct {
    uint length; /* above LONGEST_SHORT_ROW, only says that the row is long */
    uint columns[SHORT_SLOTS];
    ushort used_slots[LONGEST_SHORT_ROW + SHORT_GROUP];
    uint b_first[SHORT_GROUP]; /* the rows of B that the next entries of A pick */
    uint b_end[SHORT_GROUP];
} short_pattern;

typedef struct {
    real sums[SHORT_SLOTS];
    real a_values[SHORT_GROUP];
} short_sums;

GROUP_FUNCTION bool is_short(volatile __local short_pattern *pattern) {
    return pattern->length <= LONGEST_SHORT_ROW;
}

/* Adds a multiple of one row of B. Its columns differ, so no two work-items add to one sum. */
GROUP_FUNCTION void add_short_terms(matrix b, uint k, __local short_pattern *pattern,
                                    __local short_sums *values, bool with_values) {
    const uint end = pattern->b_end[k];
    for (uint j = pattern->b_first[k] + get_local_id(0); j < end && is_short(pattern);
         j += SHORT_GROUP) {
        const uint column = b.columns[j];
        const real term = with_values ? values->a_values[k] * b.values[j] : 0;
        uint slot = first_slot(column, SHORT_SLOTS);
        uint held;
        /* Ends because a short row leaves slots free. */
        while ((held = atomic_cmpxchg(&pattern->columns[slot], NO_COLUMN, column)) != NO_COLUMN &&
               held != column) {
            slot = (slot + 1) % SHORT_SLOTS;
        }
        const uint rank = held == NO_COLUMN ? atomic_inc(&pattern->length) : 0;
        if (with_values && held == NO_COLUMN) {
            pattern->used_slots[rank] = slot;
            values->sums[slot] = term;
        } else if (with_values) {
            values->sums[slot] += term;
        }
    }
}

/* Sums the rows of B that A's entries from `first` to `end` pick. With no values it only counts. */
GROUP_FUNCTION void sum_short_row(matrix a, uint first, uint end, matrix b,
                                  __local short_pattern *pattern, __local short_sums *values,
                                  bool with_values) {
    const uint item = get_local_id(0);
    for (uint slot = item; slot < SHORT_SLOTS; slot += SHORT_GROUP) {
        pattern->columns[slot] = NO_COLUMN;
    }
    if (item == 0) {
        pattern->length = 0;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint next = first; next < end && is_short(pattern); next += SHORT_GROUP) {
        const uint count = min(end - next, (uint)SHORT_GROUP);
        if (item < count) {
            pattern->b_first[item] = b.offsets[a.columns[next + item]];
            pattern->b_end[item] = b.offsets[a.columns[next + item] + 1];
        }
        if (item < count && with_values) {
            values->a_values[item] = a.values[next + item];
        }
        barrier(CLK_LOCAL_MEM_FENCE);
        for (uint k = 0; k < count; ++k) {
            add_short_terms(b, k, pattern, values, with_values);
            if (with_values) {
                barrier(CLK_LOCAL_MEM_FENCE);
            }
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }
}

GROUP_FUNCTION void write_short_row(__local const short_pattern *pattern,
                                    __local const short_sums *values, row_entries out) {
    for (uint i = get_local_id(0); i < pattern->length; i += SHORT_GROUP) {
        out.columns[i] = pattern->columns[pattern->used_slots[i]];
        out.values[i] = values->sums[pattern->used_slots[i]];
    }
}

#endif
