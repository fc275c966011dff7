/* Find, insert and erase in the hash map. */
#ifndef CAIRN__MAP_UPDATE_CL
#define CAIRN__MAP_UPDATE_CL

#include "structures/map/search.cl"
#include "structures/tree/update.cl"

/* The state of the key that was searched for: pending if it has no slot yet, spilled if it can have
 * none. If the search saw it live, the call takes effect at that moment. */
CAIRN__INLINE uint cairn__map_state(cairn__map_search search, cairn__map_access access) {
    if (search.outcome == CAIRN__MAP_FOUND && search.state == CAIRN__MAP_LIVE) {
        return CAIRN__MAP_LIVE;
    }
    if (search.outcome == CAIRN__MAP_FOUND || search.outcome == CAIRN__MAP_CLAIMED) {
        return cairn__map_slot_state(cairn__map_word(search.bucket + CAIRN__MAP_STATE_WORD, access),
                                     search.slot);
    }
    return search.outcome == CAIRN__MAP_SLOTLESS ? CAIRN__MAP_SPILLED : CAIRN__MAP_PENDING;
}

/* Sets a state bit of the slot, and returns the state before. */
CAIRN__INLINE uint cairn__map_mark(cairn__map_search search, uint bit) {
    const uint before =
        cairn__fetch_or(search.bucket + CAIRN__MAP_STATE_WORD, bit << 2 * search.slot);
    return cairn__map_slot_state(before, search.slot);
}

/* Writes the value and makes the slot live. False if the slot was no longer pending. */
CAIRN__INLINE bool cairn__map_publish(cairn__entry_type type, cairn__map_search search,
                                      const void *value) {
    if (type.value_bytes) {
        cairn__put_element(cairn__map_value(type, search.bucket, search.slot), value,
                           type.value_bytes);
        /* Release before going live, or cairn__map_state (acquire) could lead to a half-written
         * value. */
        cairn__fence();
    }
    return cairn__map_mark(search, CAIRN__MAP_LIVE) == CAIRN__MAP_PENDING;
}

/* Spills a slot that is still pending, rather than wait for its writer. */
CAIRN__INLINE void cairn__map_overtake(cairn__map_search search) {
    __global uint *word = search.bucket + CAIRN__MAP_STATE_WORD;
    uint seen = cairn__load(word);
    /* Retries only when another bit of the word was set, and bits are never cleared (M1). */
    while (cairn__map_slot_state(seen, search.slot) == CAIRN__MAP_PENDING) {
        const uint expected = seen;
        seen = cairn__cas(word, expected, expected | CAIRN__MAP_SPILLED << 2 * search.slot);
        if (seen == expected) {
            return;
        }
    }
}

CAIRN__INLINE __global void *cairn__map_value_if_live(cairn__entry_type type,
                                                      cairn__map_search search, uint state) {
    return state == CAIRN__MAP_LIVE ? cairn__map_value(type, search.bucket, search.slot) : 0;
}

/* The value of the key that was searched for, or null. */
CAIRN__INLINE __global void *cairn__map_read(cairn_heap heap, __global cairn__map *map,
                                             cairn__entry_type type, cairn__map_search search,
                                             ulong code, cairn__map_access access) {
    const uint state = cairn__map_state(search, access);
    if (state & CAIRN__MAP_SPILLED) {
        return cairn__tree_find(heap, &map->spill, cairn__map_spill_type(type), code);
    }
    return cairn__map_value_if_live(type, search, state);
}

CAIRN__INLINE __global void *cairn__map_find(cairn_heap heap, __global cairn__map *map,
                                             cairn__entry_type type, ulong key,
                                             cairn__map_access access) {
    const ulong code = cairn__map_code(type, key);
    return cairn__map_read(heap, map, type, cairn__map_locate(heap, map, type, code, access), code,
                           access);
}

/* Inserts a key that was absent, and whose slot is spilled or pending. The leaf is made before a
 * pending slot is overtaken: by then its writer has nearly always finished, and the entry stays in
 * its slot. */
CAIRN__INLINE cairn__insertion cairn__map_spill(cairn_heap heap, __global cairn__map *map,
                                                cairn__entry_type type, cairn__map_search search,
                                                ulong code, const void *value) {
    cairn_ref leaf = cairn__tree_new_leaf(heap, type, code, value);
    if (leaf && search.outcome != CAIRN__MAP_SLOTLESS) {
        cairn__map_overtake(search);
    }
    const uint state = cairn__map_state(search, CAIRN__MAP_READ);
    __global void *stored = cairn__map_value_if_live(type, search, state);
    if (state & CAIRN__MAP_SPILLED) {
        const cairn__tree_spot spot =
            cairn__tree_approach(heap, &map->spill, &map->spill.root, code);
        __global cairn__tree_node *node = spot.match;
        if (leaf) {
            node = cairn__tree_node_at(
                heap, cairn__tree_link(heap, &map->spill, type, spot, code, value, &leaf, false));
        }
        stored = cairn__tree_value(type, node);
    }
    return cairn__tree_conclude(heap, type, leaf, stored);
}

CAIRN__INLINE cairn__insertion cairn__map_insert(cairn_heap heap, __global cairn__map *map,
                                                 cairn__entry_type type, ulong key,
                                                 const void *value) {
    const ulong code = cairn__map_code(type, key);
    const cairn__map_search search = cairn__map_claim(heap, map, type, code);
    const cairn__lanes active = cairn__active_lanes();
    /* A set has no value to write, so whoever finds a slot pending may publish it. */
    const bool publishes = search.outcome == CAIRN__MAP_CLAIMED ||
                           (!type.value_bytes && search.outcome == CAIRN__MAP_FOUND &&
                            cairn__map_state(search, CAIRN__MAP_READ) == CAIRN__MAP_PENDING);
    const bool inserted = publishes && cairn__map_publish(type, search, value);
    /* Lanes with the same key as a writer in their group now see its entry. */
    cairn__sync_lanes(active);
    if (inserted) {
        return cairn__insertion_of(CAIRN_INSERTED,
                                   cairn__map_value(type, search.bucket, search.slot));
    }
    __global void *stored = cairn__map_read(heap, map, type, search, code, CAIRN__MAP_READ);
    if (stored || search.outcome == CAIRN__MAP_NO_SLOT) {
        return cairn__not_inserted(stored);
    }
    return cairn__map_spill(heap, map, type, search, code, value);
}

/* Spilling a live slot erases its entry, as the spill does not have the key yet (M5). */
CAIRN__INLINE bool cairn__map_erase(cairn_heap heap, __global cairn__map *map,
                                    cairn__entry_type type, ulong key) {
    const ulong code = cairn__map_code(type, key);
    const cairn__map_search search = cairn__map_locate(heap, map, type, code, CAIRN__MAP_READ);
    const uint state = cairn__map_state(search, CAIRN__MAP_READ);
    if (state == CAIRN__MAP_LIVE) {
        /* A loser takes effect just after the winner, when the key is absent. */
        return cairn__map_mark(search, CAIRN__MAP_SPILLED) == CAIRN__MAP_LIVE;
    }
    return state != CAIRN__MAP_PENDING &&
           cairn__tree_erase(heap, &map->spill, cairn__map_spill_type(type), code);
}

#endif
