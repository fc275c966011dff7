/* A row too long for local memory is summed by a larger work-group, in a hash table in global
 * memory. Each work-item takes one term at a time, however short or long the rows of B are. The
 * whole group calls each GROUP_FUNCTION. */
#ifndef CASESTUDY_LONG_ROWS_CL
#define CASESTUDY_LONG_ROWS_CL

#include "casestudy/common/group_function.cl"
#include "casestudy/spgemm/matrix.cl"

/* The host defines LONG_GROUP, a power of two. */
#define LONG_KERNEL __kernel __attribute__((reqd_work_group_size(LONG_GROUP, 1, 1)))
#define STAGE_SLOTS (4 * LONG_GROUP)

typedef struct {
    row_entries slots;
    uint slot_count;
} long_table;

/* The rows of B that the next LONG_GROUP entries of A pick. Their terms are numbered in order. */
typedef struct {
    uint length;
    uint ends[LONG_GROUP];    /* the number of terms up to the end of each */
    uint b_shift[LONG_GROUP]; /* from a term's number to its entry of B */
} long_pattern;

/* The sums that the work-items' present terms go to, so that they take turns in local memory. */
typedef struct {
    uint columns[STAGE_SLOTS];
    real sums[STAGE_SLOTS];
    uint first_turn;
    uint last_turn;
} long_sums;

/* The size of a row's table: half as much again as it has terms, or one slot for each column. */
GROUP_FUNCTION uint slots_for(matrix a, uint row, matrix b, __local uint *terms) {
    if (get_local_id(0) == 0) {
        *terms = 0;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    uint own = 0;
    for (uint k = a.offsets[row] + get_local_id(0); k < a.offsets[row + 1]; k += LONG_GROUP) {
        own += b.offsets[a.columns[k] + 1] - b.offsets[a.columns[k]];
    }
    atomic_add(terms, own);
    barrier(CLK_LOCAL_MEM_FENCE);
    const uint hashed = add_sat(*terms, *terms / 2 + 1);
    return min(hashed, b.width);
}

/* Fills in `pattern` for A's entries from `first`, up to `end` at most. */
GROUP_FUNCTION void list_b_rows(matrix a, uint first, uint end, matrix b,
                                __local long_pattern *pattern) {
    const uint item = get_local_id(0);
    const bool has_row = first + item < end;
    const uint b_end = has_row ? b.offsets[a.columns[first + item] + 1] : 0;
    uint terms = has_row ? b_end - b.offsets[a.columns[first + item]] : 0;
    for (uint gap = 1; gap < LONG_GROUP; gap *= 2) {
        pattern->ends[item] = terms;
        barrier(CLK_LOCAL_MEM_FENCE);
        terms += item >= gap ? pattern->ends[item - gap] : 0;
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    pattern->ends[item] = terms;
    pattern->b_shift[item] = b_end - terms;
    barrier(CLK_LOCAL_MEM_FENCE);
}

typedef struct {
    uint turn; /* which of the listed rows it comes from */
    uint column;
    real a_value;
    real b_value;
} long_term;

/* A number past the last term gives no column, and the turn of the last. */
GROUP_FUNCTION long_term read_term(matrix a, uint a_first, matrix b,
                                   __local const long_pattern *pattern, uint number,
                                   bool with_values) {
    const uint terms = pattern->ends[LONG_GROUP - 1];
    long_term found = {0, NO_COLUMN, 0, 0};
    for (uint step = LONG_GROUP / 2; step > 0; step /= 2) {
        found.turn += pattern->ends[found.turn + step - 1] <= min(number, terms - 1) ? step : 0;
    }
    if (number < terms) {
        const uint j = number + pattern->b_shift[found.turn];
        found.column = b.columns[j];
        found.a_value = with_values ? a.values[a_first + found.turn] : 0;
        found.b_value = with_values ? b.values[j] : 0;
    }
    return found;
}

/* Finds a column's slot, or takes one for it and returns true. */
static bool claim_slot(long_table table, uint b_width, uint column, uint *slot) {
    *slot = table.slot_count == b_width ? column : first_slot(column, table.slot_count);
    uint held;
    /* Ends because the table has a slot for every entry of the row. */
    while ((held = atomic_cmpxchg(&table.slots.columns[*slot], NO_COLUMN, column)) != NO_COLUMN &&
           held != column) {
        *slot = *slot + 1 < table.slot_count ? *slot + 1 : 0;
    }
    return held == NO_COLUMN;
}

/* Adds each work-item's term, in the order of their turns. Terms with one turn come from one row of
 * B, so their columns differ. Returns whether this work-item gave the row a new column. */
GROUP_FUNCTION bool add_in_turn(long_table table, uint b_width, __local long_sums *stage,
                                long_term own) {
    const uint column = own.column;
    if (get_local_id(0) == 0 || get_local_id(0) == LONG_GROUP - 1) {
        *(get_local_id(0) == 0 ? &stage->first_turn : &stage->last_turn) = own.turn;
    }
    uint cell = first_slot(column, STAGE_SLOTS);
    uint held = column;
    /* Ends because the stage has more slots than the group has terms. */
    while (column != NO_COLUMN &&
           (held = atomic_cmpxchg(&stage->columns[cell], NO_COLUMN, column)) != NO_COLUMN &&
           held != column) {
        cell = (cell + 1) % STAGE_SLOTS;
    }
    const bool fetches = held != column;
    uint slot = column;
    bool is_new = false;
    if (fetches) {
        real sum;
        if (table.slot_count == b_width) { /* Nobody else wants this slot. */
            sum = table.slots.values[slot];
            is_new = table.slots.columns[slot] == NO_COLUMN;
            table.slots.columns[slot] = column;
        } else {
            is_new = claim_slot(table, b_width, column, &slot);
            sum = is_new ? 0 : table.slots.values[slot];
        }
        stage->sums[cell] = is_new ? (real)-0.0F : sum; /* -0 + x is x */
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    const uint last = stage->last_turn;
    for (uint now = stage->first_turn; now <= last; ++now) {
        if (now == own.turn && column != NO_COLUMN) {
            stage->sums[cell] += own.a_value * own.b_value;
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (fetches) {
        table.slots.values[slot] = stage->sums[cell];
        stage->columns[cell] = NO_COLUMN;
    }
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    return is_new;
}

/* Sums a row and sets its length, or 0 if there are no slots. With no values it only counts. */
GROUP_FUNCTION void sum_long_row(matrix a, uint row, matrix b, long_table table,
                                 __local long_pattern *pattern, __local long_sums *stage,
                                 bool with_values) {
    const uint item = get_local_id(0);
    for (uint slot = item; slot < table.slot_count; slot += LONG_GROUP) {
        table.slots.columns[slot] = NO_COLUMN;
    }
    for (uint cell = item; with_values && cell < STAGE_SLOTS; cell += LONG_GROUP) {
        stage->columns[cell] = NO_COLUMN;
    }
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    if (item == 0) {
        pattern->length = 0;
    }
    const uint end = table.slot_count > 0 ? a.offsets[row + 1] : 0;
    uint added = 0;
    for (uint next = a.offsets[row]; next < end; next += LONG_GROUP) {
        list_b_rows(a, next, end, b, pattern);
        const uint terms = pattern->ends[LONG_GROUP - 1];
        long_term ahead = read_term(a, next, b, pattern, item, with_values);
        for (uint first = 0; first < terms; first += LONG_GROUP) {
            const long_term own = ahead;
            ahead = read_term(a, next, b, pattern, first + LONG_GROUP + item, with_values);
            uint slot;
            if (with_values) {
                added += add_in_turn(table, b.width, stage, own);
            } else if (own.column != NO_COLUMN) {
                added += claim_slot(table, b.width, own.column, &slot);
            }
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (added > 0) {
        atomic_add(&pattern->length, added);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
}

/* Counts `length` down to zero. */
GROUP_FUNCTION void write_long_row(long_table table, __local uint *length, row_entries out) {
    for (uint slot = get_local_id(0); slot < table.slot_count; slot += LONG_GROUP) {
        const uint column = ((volatile __global uint *)table.slots.columns)[slot];
        if (column != NO_COLUMN) {
            const uint i = atomic_dec(length) - 1;
            out.columns[i] = column;
            out.values[i] = table.slots.values[slot];
        }
    }
}

#endif
