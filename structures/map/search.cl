/* The search for a key's slot in the hash map, and the growth of the trie on the way. */
#ifndef CAIRN__MAP_SEARCH_CL
#define CAIRN__MAP_SEARCH_CL

#include "cl/rows.cl"
#include "structures/common/link.cl"
#include "structures/common/peers.cl"
#include "structures/map/bucket.cl"

typedef enum {
    CAIRN__MAP_GO_ON,    /* the key's slot is further along its path */
    CAIRN__MAP_NO_SLOT,  /* the key has no slot yet */
    CAIRN__MAP_FOUND,    /* the slot was the key's already */
    CAIRN__MAP_CLAIMED,  /* this search made the slot the key's */
    CAIRN__MAP_SLOTLESS, /* the key can never have a slot */
} cairn__map_outcome;

typedef struct {
    ulong position;
    uint level;               /* the next to be searched */
    __global cairn_ref *link; /* the link to that level */
    cairn_ref buckets;        /* what the link held */
    cairn__map_outcome outcome;
    __global uint *bucket; /* with `slot`, the key's, once found or claimed */
    uint slot;
    uint state; /* of that slot, at some moment of the search */
} cairn__map_search;

CAIRN__INLINE cairn__row cairn__map_row(__global uint *bucket, uint row, cairn__map_access access) {
    __global uint *first = bucket + row * CAIRN__MAP_ROW_WORDS;
    if (access != CAIRN__MAP_LOOK) {
        return cairn__load_row_acquire(first);
    }
    const uint4 words = *(const __global uint4 *)first;
    const cairn__row cached = {{words.x, words.y, words.z, words.w}};
    return cached;
}

/* A row of which only the codes matter. They need no acquire, so the next load need not wait. */
CAIRN__INLINE cairn__row cairn__map_codes(__global uint *bucket, uint row,
                                          cairn__map_access access) {
    return access == CAIRN__MAP_LOOK ? cairn__map_row(bucket, row, access)
                                     : cairn__load_row(bucket + row * CAIRN__MAP_ROW_WORDS);
}

/* A bucket's second row, without any values that it has. */
CAIRN__INLINE cairn__row cairn__map_state_row(cairn__entry_type type, __global uint *bucket,
                                              cairn__map_access access) {
    if (type.key_bytes == 8 || !type.value_bytes) {
        return cairn__map_row(bucket, 1, access);
    }
    const cairn__row row = {{cairn__map_word(bucket + CAIRN__MAP_STATE_WORD, access), 0, 0, 0}};
    return row;
}

/* A row's word for a slot. Indexing would put the row in memory. */
CAIRN__INLINE uint cairn__map_pick(cairn__row row, uint slot) {
    return slot == 0 ? row.words[1] : slot == 1 ? row.words[2] : row.words[3];
}

/* Compares one word of a code with a write-once word that was `seen`, and takes it if empty and
 * asked to. */
CAIRN__INLINE cairn__map_outcome cairn__map_try_word(__global uint *word, uint seen, uint wanted,
                                                     cairn__map_access access) {
    if (!seen && access == CAIRN__MAP_CLAIM) {
        seen = cairn__cas(word, 0, wanted);
    }
    if (!seen) {
        return access == CAIRN__MAP_CLAIM ? CAIRN__MAP_CLAIMED : CAIRN__MAP_NO_SLOT;
    }
    return seen == wanted ? CAIRN__MAP_FOUND : CAIRN__MAP_GO_ON;
}

/* A 64-bit code is claimed a word at a time. Anyone with the same hash may complete it, so none
 * waits. */
CAIRN__INLINE cairn__map_outcome cairn__map_try_slot(cairn__entry_type type, __global uint *bucket,
                                                     uint slot, uint seen_hash, uint seen_second,
                                                     ulong code, cairn__map_access access) {
    const cairn__map_outcome outcome = cairn__map_try_word(
        cairn__map_hash_word(bucket, slot), seen_hash, cairn__map_hash(code), access);
    if (type.key_bytes == 4 || outcome == CAIRN__MAP_GO_ON || outcome == CAIRN__MAP_NO_SLOT) {
        return outcome;
    }
    return cairn__map_try_word(cairn__map_second_word(bucket, slot), seen_second, (uint)code,
                               access);
}

/* The first slot of a bucket, from `from` on, that is empty or has this hash; the number of slots
 * if none. */
CAIRN__INLINE uint cairn__map_candidate(cairn__entry_type type, cairn__row first, cairn__row second,
                                        uint hash, uint from) {
    uint candidate = cairn__map_slots(type);
#pragma unroll
    for (uint slot = 2 * CAIRN__MAP_ROW_SLOTS; slot-- > 0;) {
        const uint seen = slot < CAIRN__MAP_ROW_SLOTS
                              ? first.words[1 + slot]
                              : second.words[1 + slot % CAIRN__MAP_ROW_SLOTS];
        const bool suits = slot < cairn__map_slots(type) && slot >= from && (!seen || seen == hash);
        candidate = suits ? slot : candidate;
    }
    return candidate;
}

/* Whether every slot of a bucket has another hash. */
CAIRN__INLINE bool cairn__map_is_closed(cairn__entry_type type, cairn__row first, cairn__row second,
                                        uint hash) {
    return cairn__map_candidate(type, first, second, hash, 0) == cairn__map_slots(type);
}

/* Searches search->bucket, whose rows have been read in any order: a word of a code that is not
 * zero is final, and one that is zero shows the key absent at that moment. Each lane goes straight
 * to its own candidate, so the CASes of a lane group are in flight together. */
CAIRN__INLINE void cairn__map_search_bucket(cairn__map_search *search, cairn__entry_type type,
                                            cairn__row first, cairn__row second, ulong code,
                                            cairn__map_access access) {
    const uint hash = cairn__map_hash(code);
    for (uint slot = cairn__map_candidate(type, first, second, hash, 0);
         slot < cairn__map_slots(type) && search->outcome == CAIRN__MAP_GO_ON;
         slot = cairn__map_candidate(type, first, second, hash, slot + 1)) {
        const uint seen = slot < CAIRN__MAP_ROW_SLOTS
                              ? cairn__map_pick(first, slot)
                              : cairn__map_pick(second, slot - CAIRN__MAP_ROW_SLOTS);
        search->slot = slot;
        search->state = cairn__map_slot_state(second.words[0], slot);
        search->outcome = cairn__map_try_slot(type, search->bucket, slot, seen,
                                              cairn__map_pick(second, slot), code, access);
    }
}

/* Searches down to the key's slot. Ends with CAIRN__MAP_GO_ON if it comes to a null link first. */
CAIRN__INLINE void cairn__map_descend(cairn_heap heap, cairn__map_search *search,
                                      cairn__entry_type type, ulong code,
                                      cairn__map_access access) {
    /* Each turn of either loop goes down one of at most CAIRN__MAP_LEVELS levels. The inner one is
     * short, and brings all lanes to their last bucket before any of them starts on its atomics. */
    while (search->outcome == CAIRN__MAP_GO_ON && search->buckets) {
        const bool has_two_rows = cairn__map_hash_rows(type) == 2;
        cairn__row first;
        cairn__row second = {{0, 0, 0, 0}};
        do {
            search->bucket = cairn__map_bucket(heap, type, search->buckets,
                                               cairn__map_index(search->position, search->level++));
            if (has_two_rows) {
                second = cairn__map_codes(search->bucket, 1,
                                          access); /* A set has no value to acquire. */
            }
            first = cairn__map_row(search->bucket, 0, access);
            search->link = search->bucket + CAIRN__MAP_LINK_WORD;
            search->buckets = first.words[CAIRN__MAP_LINK_WORD];
        } while (search->buckets &&
                 cairn__map_is_closed(type, first, second, cairn__map_hash(code)));
        if (type.key_bytes == 8) {
            second = cairn__map_state_row(type, search->bucket, access);
        }
        cairn__map_search_bucket(search, type, first, second, code, access);
    }
    if (search->outcome == CAIRN__MAP_GO_ON && search->level == CAIRN__MAP_LEVELS) {
        search->outcome = CAIRN__MAP_SLOTLESS;
    }
}

/* Searches the key's quad of a reserved table, from its own bucket on. Few keys then need a lower
 * level, and so few lane groups need the allocator. */
CAIRN__INLINE void cairn__map_search_table(cairn_heap heap, cairn__map_search *search,
                                           cairn__entry_type type, ulong code,
                                           cairn__map_access access) {
    const uint own = cairn__map_index(search->position, 0);
    uint tried = 0;
    /* Each turn of either loop tries another bucket. */
    do {
        cairn__row first;
        cairn__row second;
        do {
            search->bucket = cairn__map_bucket(heap, type, search->buckets, own ^ tried++);
            first = cairn__map_codes(search->bucket, 0, access);
            second = cairn__map_state_row(type, search->bucket, access);
        } while (tried < CAIRN__MAP_QUAD_BUCKETS &&
                 cairn__map_is_closed(type, first, second, cairn__map_hash(code)));
        cairn__map_search_bucket(search, type, first, second, code, access);
    } while (search->outcome == CAIRN__MAP_GO_ON && tried < CAIRN__MAP_QUAD_BUCKETS);
    if (search->outcome == CAIRN__MAP_GO_ON) {
        search->level = 1;
        search->link = cairn__map_bucket(heap, type, search->buckets, own) + CAIRN__MAP_LINK_WORD;
        search->buckets = cairn__map_word(search->link, access);
    }
}

/* Starts a search, and takes it through the table if that is reserved. */
CAIRN__INLINE cairn__map_search cairn__map_begin_search(cairn_heap heap, __global cairn__map *map,
                                                        cairn__entry_type type, ulong code,
                                                        cairn__map_access access) {
    const uint hash = cairn__map_hash(code);
    const cairn__map_outcome outcome = hash && (uint)code ? CAIRN__MAP_GO_ON : CAIRN__MAP_SLOTLESS;
    /* Ahead of the acquire, after which they would have to be fetched again. */
    const bool is_reserved = map->reserved_quads != 0;
    const ulong position = cairn__map_position(map, hash);
    const cairn_ref table = cairn__map_table(map, access);
    cairn__map_search search = {position, 0, &map->table, table, outcome, 0, 0, CAIRN__MAP_PENDING};
    if (is_reserved && outcome == CAIRN__MAP_GO_ON) {
        cairn__map_search_table(heap, &search, type, code, access);
    }
    return search;
}

/* Hangs an empty quad on the null link where a search stopped. One lane acts for all that came to
 * the same link. The others do not wait for it, so they may find the link still null, and come
 * back. */
CAIRN__INLINE void cairn__map_grow(cairn_heap heap, cairn__map_search *search,
                                   cairn__entry_type type) {
    const uint quad_bytes = cairn__map_quad_bytes(type);
    uint supplied = 1;
    if (cairn__find_peers((size_t)search->link).rank == 0) {
        supplied =
            cairn__supply(heap, search->link, quad_bytes, cairn__value_alignment(type), quad_bytes);
    }
    search->buckets = cairn_load_acquire(search->link);
    search->outcome = (search->buckets | supplied) ? CAIRN__MAP_GO_ON : CAIRN__MAP_NO_SLOT;
}

/* Finds the key's slot or claims one. Ends with CAIRN__MAP_NO_SLOT if the heap is full. */
CAIRN__INLINE cairn__map_search cairn__map_claim(cairn_heap heap, __global cairn__map *map,
                                                 cairn__entry_type type, ulong code) {
    cairn__map_search search = cairn__map_begin_search(heap, map, type, code, CAIRN__MAP_CLAIM);
    /* Each turn goes down a level, or leaves the lane that led it out of the next election. */
    while (search.outcome == CAIRN__MAP_GO_ON) {
        cairn__map_descend(heap, &search, type, code, CAIRN__MAP_CLAIM);
        if (search.outcome == CAIRN__MAP_GO_ON) {
            cairn__map_grow(heap, &search, type);
        }
    }
    return search;
}

CAIRN__INLINE cairn__map_search cairn__map_locate(cairn_heap heap, __global cairn__map *map,
                                                  cairn__entry_type type, ulong code,
                                                  cairn__map_access access) {
    cairn__map_search search = cairn__map_begin_search(heap, map, type, code, access);
    cairn__map_descend(heap, &search, type, code, access);
    return search;
}

#endif
