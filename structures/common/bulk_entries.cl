/* The entries that the bulk kernels of a container with keys are built for. The host declares
 * cairn__key and cairn__element, and defines CAIRN__KEY_FORM, and CAIRN__WITHOUT_VALUES for a set.
 */
#ifndef CAIRN__BULK_ENTRIES_CL
#define CAIRN__BULK_ENTRIES_CL

#include "cairn.cl"

#ifndef CAIRN__KEY_FORM
#define CAIRN__KEY_FORM 0U
#endif

#ifdef CAIRN__WITHOUT_VALUES
typedef uchar value;
#define VALUE_BYTES 0U
#elif defined(CAIRN__VALUES_IN_CHAINS)
typedef cairn_ref value;
#define VALUE_BYTES ((uint)sizeof(value))
#else
typedef cairn__element value;
#define VALUE_BYTES ((uint)sizeof(value))
#endif

cairn__entry_type entry_type(void) {
    return cairn__entry_type_of(sizeof(cairn__key), CAIRN__KEY_FORM, VALUE_BYTES);
}

/* A work-item's share of `count` things is every local-size-th from `first`, within its group's
 * stretch. That suits both a GPU's loads and a CPU's caches. */
typedef struct {
    size_t first;
    size_t end;
} stretch;

stretch own_stretch(ulong count) {
    const size_t span = (count + get_global_size(0) - 1) / get_global_size(0) * get_local_size(0);
    const stretch own = {get_group_id(0) * span + get_local_id(0),
                         min((size_t)count, (get_group_id(0) + 1) * span)};
    return own;
}

__global cairn__tally_line *own_line(__global cairn__tally_line *tallies) {
    return tallies + get_group_id(0) % CAIRN__TALLY_LINES;
}

/* Counts the caller's key as done or as refused. */
void count_as(__global cairn__tally_line *tallies, bool done) {
    cairn__tally(done ? &own_line(tallies)->done : &own_line(tallies)->refused, true);
}

/* For a call that must not be made twice for a key. After the tally lines comes a bit for each key,
 * zero at first, and a retry takes only the keys whose bit is set. */
__global uint *refusal_word(__global cairn__tally_line *tallies, size_t index) {
    return (__global uint *)(tallies + CAIRN__TALLY_LINES) + index / 32;
}

bool is_due(__global cairn__tally_line *tallies, size_t index, uint is_retry) {
    const uint bit = 1U << index % 32;
    return !is_retry || (cairn__fetch_and(refusal_word(tallies, index), ~bit) & bit) != 0;
}

void refuse_until_retry(__global cairn__tally_line *tallies, size_t index) {
    cairn__fetch_or(refusal_word(tallies, index), 1U << index % 32);
    count_as(tallies, false);
}

#endif
