/* Appending to an array from single work-items. See array.cl for the contract. */
#ifndef CAIRN__ARRAY_APPEND_CL
#define CAIRN__ARRAY_APPEND_CL

#include "structures/array/claims.cl"

/* A long array installs chunks before they are needed, so that appends seldom race for one. The
 * append that begins a batch of chunks installs a batch further on, by as much again as the array
 * holds, up to a limit. */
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

/* Appends one element, unwritten. Returns its address, or null if the heap is full. */
CAIRN__INLINE __global void *cairn__array_emplace(cairn_heap heap, __global cairn__array *array,
                                                  uint element_bytes) {
    const cairn__word note = cairn__lowering_note(heap);
    const cairn__peers peers = cairn__find_peers((size_t)array);
    /* A busy root serves only so many requests a second. So while the leader adds to its first
     * word, two more peers read the next two by adding nothing, which a device may do in one
     * request. They may also come in any order: the spine is write-once, and an early value of
     * `room` holds unless it has been lowered. A value that is missing is read again. */
    uint word = 0;
    if (peers.rank < 3) {
        word = cairn__fetch_add_acquire((cairn__word)array + peers.rank,
                                        peers.rank == 0 ? peers.count : 0);
    }
    const uint start = cairn__from_leader(peers, word);
    uint room = cairn__from_peer(peers, word, 1);
    const cairn_ref spine = cairn__from_peer(peers, word, 2);
    if (room != 0 && cairn__load(note) != 0) {
        room = 0;
    }
    const uint index = start + peers.rank;
    if (!cairn__array_confirm(heap, array, element_bytes, index, 1, &room)) {
        return 0;
    }
    cairn__array_look_ahead(heap, array, element_bytes, start, start + peers.count, room,
                            peers.rank, peers.count);
    const uint chunk = cairn__chunk_of(index, element_bytes);
    return cairn__in_chunk(heap, cairn__array_chunk(heap, array, spine, chunk), element_bytes,
                           chunk, index);
}

/* Appends `count` unwritten elements with consecutive indices, or none. Returns the first index,
 * or CAIRN_NO_INDEX if the heap is full. Appending nothing gives 0. */
CAIRN__INLINE uint cairn__array_extend(cairn_heap heap, __global cairn__array *array,
                                       uint element_bytes, uint count) {
    const bool possible = count <= CAIRN_ARRAY_MAX_SIZE;
    const cairn__peers peers = cairn__find_peers((size_t)array);
    const cairn__peer_sums sums = cairn__sum_peers(peers, possible ? count : 0);
    uint start = 0;
    if (peers.rank == 0 && sums.total != 0) {
        start = cairn__array_claim(array, sums.total, peers.count);
    }
    start = cairn__from_leader(peers, start);
    const cairn__lanes sharing = cairn__ballot(peers.active, possible && count != 0) & peers.lanes;
    if (count == 0) {
        return 0;
    }
    uint room = 0;
    if (!possible || start == CAIRN_NO_INDEX ||
        !cairn__array_confirm(heap, array, element_bytes, start + (uint)sums.before, count,
                              &room)) {
        return CAIRN_NO_INDEX;
    }
    cairn__array_look_ahead(heap, array, element_bytes, start, start + (uint)sums.total, room,
                            cairn__lane_rank(sharing), cairn__lane_count(sharing));
    return start + (uint)sums.before;
}

/* As cairn__array_extend, and copies the elements from private memory. */
CAIRN__INLINE uint cairn__array_push_n(cairn_heap heap, __global cairn__array *array,
                                       uint element_bytes, const void *values, uint count) {
    const uint start = cairn__array_extend(heap, array, element_bytes, count);
    for (uint done = 0; start != CAIRN_NO_INDEX && done < count;) {
        const uint run = cairn__array_adjacent(element_bytes, start + done, start + count);
        __global char *place =
            (__global char *)cairn__array_at(heap, array, element_bytes, start + done);
        for (const uint end = done + run; done < end; ++done, place += element_bytes) {
            cairn__put_element(place, (const char *)values + (size_t)done * element_bytes,
                               element_bytes);
        }
    }
    return start;
}

#endif
