/* How bulk kernels follow links that may be garbage. */
#ifndef CAIRN__BULK_LINKS_CL
#define CAIRN__BULK_LINKS_CL

#include "cairn.cl"

/* Whether a ref is a live block of at least this size. */
static inline bool holds(cairn_heap heap, cairn_ref block, ulong size_bytes) {
    return cairn_usable_size(heap, cairn_ptr(heap, block)) >= size_bytes;
}

/* A walk along a chain, which begins as zeros. */
typedef struct {
    cairn_ref mark;
    uint steps;
} trail;

/* Takes a step. A cycle comes round to the mark, which moves ever more rarely. */
static inline bool comes_round(trail *walked, cairn_ref node) {
    const bool is_mark = node == walked->mark;
    walked->mark = popcount(++walked->steps) == 1 ? node : walked->mark;
    return is_mark;
}

#endif
