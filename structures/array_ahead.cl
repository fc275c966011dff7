/* A long array installs chunks before they are needed, so that appends seldom race for one. The
 * append that begins a batch of chunks installs a batch further on, by as much again as the array
 * holds, up to a limit. */
#ifndef CAIRN__ARRAY_AHEAD_CL
#define CAIRN__ARRAY_AHEAD_CL

#include "structures/array_claims.cl"

#define CAIRN__BATCH_CHUNKS 32U
#define CAIRN__MAX_LOOK_AHEAD 8192U

/* The first chunk of the batch that holds the last index below `index`. */
CAIRN__INLINE uint cairn__batch_before(uint index, uint element_bytes) {
    return cairn__chunk_of(max(index, 1U) - 1, element_bytes) & ~(CAIRN__BATCH_CHUNKS - 1);
}

/* Where looking ahead has got to once the indices below `index` are claimed. */
CAIRN__INLINE uint cairn__chunk_ahead(cairn_heap heap, uint index, uint element_bytes) {
    const uint batch = cairn__batch_before(index, element_bytes);
    const uint limit = min(cairn__array_lead(heap, element_bytes), CAIRN__MAX_LOOK_AHEAD);
    return batch + CAIRN__BATCH_CHUNKS + min(batch, limit);
}

/* Looks ahead for a claim from `start` up to `end`. Each of the `callers` that share the claim does
 * the part of its `rank`, if its own append succeeded with that `room`. */
CAIRN__INLINE void cairn__array_look_ahead(cairn_heap heap, __global cairn__array *array,
                                           uint element_bytes, uint start, uint end, uint room,
                                           uint rank, uint callers) {
    if (cairn__batch_before(start, element_bytes) == cairn__batch_before(end, element_bytes)) {
        return;
    }
    const uint stop = cairn__chunk_ahead(heap, end, element_bytes);
    if (room >= cairn__chunk_start(stop, element_bytes)) {
        return;
    }
    uint chunk = cairn__chunk_ahead(heap, start, element_bytes);
    CAIRN__ROLLED
    for (chunk = max(chunk, cairn__chunk_of(end, element_bytes)) + rank;
         chunk < stop && cairn__array_install(heap, array, element_bytes, chunk, false) != 0;) {
        chunk += callers;
    }
    if (rank == 0) {
        const uint covered = cairn__chunk_of(room, element_bytes);
        cairn__raise_room(array, element_bytes, cairn__array_skip(heap, array, covered));
    }
}

#endif
