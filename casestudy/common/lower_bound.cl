#ifndef CASESTUDY_LOWER_BOUND_CL
#define CASESTUDY_LOWER_BOUND_CL

/* The first place from `low` up to `high` that holds `wanted` or more; `high` if there is none. */
static uint lower_bound(__global const ulong *sorted, uint low, uint high, ulong wanted) {
    while (low < high) {
        const uint middle = low + (high - low) / 2;
        const bool is_below = sorted[middle] < wanted;
        low = is_below ? middle + 1 : low;
        high = is_below ? high : middle;
    }
    return low;
}

#endif
