/* The hash map and set. CAIRN_MAP(name, K, V) and CAIRN_SET(name, K) declare the type `name`, of
 * which twelve zero bytes are an empty one, and the functions below. K is any built-in scalar or
 * vector of up to 64 bytes, and no key is reserved. CAIRN_CUSTOM_MAP(name, K, V, hash, equal) and
 * CAIRN_CUSTOM_SET(name, K, hash, equal) take any K, with `hash(heap, key)`, which gives a uint or
 * a ulong, and `equal(heap, one, other)`. Each function takes the heap and a pointer to the map
 * first. A set has no values, and so only the calls that need none.
 *
 * Callers:  any work-item, divergent or not.
 * Progress: lock-free.
 * Overlaps: each other. All but the last two are linearizable.
 *   name_insert(key, value)           adds the entry if the key is absent; a cairn_insert_result
 *   name_insert_or_get(key, initial)  the same, but returns the address of the key's value, to be
 *                                     updated in place; null if the heap is full
 *   name_find_or_insert(key, initial, &is_new)  the same, and says whether this call added the key
 *   name_add(key, amount), name_assign(key, value), name_update_min(key, value) and
 *   name_update_max(key, value)       insert the entry, or else update its value atomically; a
 *                                     cairn_insert_result. They compile only where nothing can tear
 *   name_find(key)                    the address of the key's value, or null
 *   name_contains(key)                whether the key is present
 *   name_erase(key)                   false if absent; the value stays readable until collect(),
 *                                     or a call of the last group
 *   name_next(&cursor, &key)          the address of the next entry's value (in a set, true); null
 *                                     at the end. cairn_map_part makes a cursor
 *   name_size()                       counts the entries, one by one
 *
 * Overlaps: no insert or erase on the same map. In return it reads through the nearest cache.
 *   name_lookup(key)                  as name_find; in a set, as name_contains
 *
 * Overlaps: nothing else on the same map. Values move or go.
 *   name_reserve(entries)             rebuilds the map for this many entries, or as many as it has;
 *                                     false, with nothing changed, if the heap is full
 *   name_compact()                    name_reserve(0): frees what erased keys have left
 *   name_destroy()                    frees everything, and leaves an empty map */
#ifndef CAIRN__MAP_CL
#define CAIRN__MAP_CL

#include "structures/map/combine.cl"
#include "structures/map/entries.cl"

#define CAIRN__MAP_WITH_BUILT_IN_KEYS(name, K, value_bytes)                                        \
    CAIRN__ENTRY_TYPE(name, K, CAIRN__FORM_OF(K), value_bytes)                                     \
    typedef char name##_needs_a_built_in_key_of_up_to_64_bytes_or_CAIRN_CUSTOM_MAP                 \
        [cairn__form_of_##name != 0 && sizeof(K) <= 64 ? 1 : -1];                                  \
    CAIRN__MAP_BUILT_IN_KEY(name, K)                                                               \
    CAIRN__MAP_SEARCHES(name, K, cairn__hash_of_##name, cairn__equal_in_##name)

#define CAIRN__MAP_WITH_CUSTOM_KEYS(name, K, value_bytes, hash, equal)                             \
    CAIRN__ENTRY_TYPE(name, K, CAIRN__KEY_CUSTOM, value_bytes)                                     \
    CAIRN__MAP_SEARCHES(name, K, hash, equal)

/* What maps and sets have in common. `Scratch` is a type that can hold a value. */
#define CAIRN__MAP_OR_SET(name, K, Scratch)                                                        \
    typedef struct {                                                                               \
        cairn__map root;                                                                           \
    } name;                                                                                        \
    CAIRN__TYPED cairn__insertion cairn__insert_in_##name(cairn_heap heap, __global name *map,     \
                                                          K key, const void *value) {              \
        return cairn__reported(heap, cairn__type_of_##name(),                                      \
                               cairn__enter_in_##name(heap, &map->root, key, value));              \
    }                                                                                              \
    CAIRN__TYPED bool name##_contains(cairn_heap heap, __global name *map, K key) {                \
        return cairn__find_in_##name(heap, &map->root, key, CAIRN__MAP_READ) != 0;                 \
    }                                                                                              \
    CAIRN__TYPED bool name##_erase(cairn_heap heap, __global name *map, K key) {                   \
        return cairn__erase_in_##name(heap, &map->root, key);                                      \
    }                                                                                              \
    CAIRN__TYPED ulong name##_size(cairn_heap heap, __global name *map) {                          \
        cairn_map_cursor cairn__cursor = cairn_map_part(0, 1);                                     \
        ulong cairn__size = 0;                                                                     \
        for (K key;                                                                                \
             cairn__map_next(heap, &map->root, cairn__type_of_##name(), &cairn__cursor, &key);) {  \
            ++cairn__size;                                                                         \
        }                                                                                          \
        return cairn__size;                                                                        \
    }                                                                                              \
    CAIRN__TYPED bool name##_reserve(cairn_heap heap, __global name *map, ulong entries) {         \
        union {                                                                                    \
            Scratch value;                                                                         \
            cairn_ref chain;                                                                       \
        } scratch;                                                                                 \
        const cairn__entry_type type = cairn__slots_of_##name();                                   \
        if (cairn__chained_##name) {                                                               \
            cairn__map_sweep(heap, &map->root, cairn__type_of_##name(), true);                     \
        }                                                                                          \
        return cairn__reserved(                                                                    \
            heap, cairn__map_rebuild(heap, &map->root, type, entries, &scratch),                   \
            (ulong)cairn__map_quads_for(type, entries) * cairn__map_quad_bytes(type));             \
    }                                                                                              \
    CAIRN__TYPED bool name##_compact(cairn_heap heap, __global name *map) {                        \
        return name##_reserve(heap, map, 0);                                                       \
    }                                                                                              \
    CAIRN__TYPED void name##_destroy(cairn_heap heap, __global name *map) {                        \
        if (cairn__chained_##name) {                                                               \
            cairn__map_sweep(heap, &map->root, cairn__type_of_##name(), false);                    \
        }                                                                                          \
        cairn__map_destroy(heap, &map->root, cairn__slots_of_##name());                            \
    }

#define CAIRN__MAP_CALLS(name, K, V)                                                               \
    CAIRN__MAP_OR_SET(name, K, V)                                                                  \
    CAIRN__INSERTS(name, K, V)                                                                     \
    CAIRN__MAP_UPDATE(name, K, V, _add, CAIRN__MAP_ADD)                                            \
    CAIRN__MAP_UPDATE(name, K, V, _assign, CAIRN__MAP_ASSIGN)                                      \
    CAIRN__MAP_UPDATE(name, K, V, _update_min, CAIRN__MAP_MIN)                                     \
    CAIRN__MAP_UPDATE(name, K, V, _update_max, CAIRN__MAP_MAX)                                     \
    CAIRN__TYPED __global V *name##_find(cairn_heap heap, __global name *map, K key) {             \
        return (__global V *)cairn__find_in_##name(heap, &map->root, key, CAIRN__MAP_READ);        \
    }                                                                                              \
    CAIRN__TYPED __global V *name##_next(cairn_heap heap, __global name *map,                      \
                                         cairn_map_cursor *cursor, K *key) {                       \
        return (__global V *)cairn__map_next(heap, &map->root, cairn__type_of_##name(), cursor,    \
                                             key);                                                 \
    }                                                                                              \
    CAIRN__TYPED __global V *name##_lookup(cairn_heap heap, __global name *map, K key) {           \
        return (__global V *)cairn__find_in_##name(heap, &map->root, key, CAIRN__MAP_LOOK);        \
    }                                                                                              \
    CAIRN__DESCRIBE(name, map, sizeof(K), cairn__form_of_##name, sizeof(V), V)

#define CAIRN__MAP_SET_CALLS(name, K)                                                              \
    CAIRN__MAP_OR_SET(name, K, uchar)                                                              \
    CAIRN__TYPED cairn_insert_result name##_insert(cairn_heap heap, __global name *set, K key) {   \
        return cairn__insert_in_##name(heap, set, key, 0).result;                                  \
    }                                                                                              \
    CAIRN__TYPED bool name##_next(cairn_heap heap, __global name *set, cairn_map_cursor *cursor,   \
                                  K *key) {                                                        \
        return cairn__map_next(heap, &set->root, cairn__type_of_##name(), cursor, key) != 0;       \
    }                                                                                              \
    CAIRN__TYPED bool name##_lookup(cairn_heap heap, __global name *set, K key) {                  \
        return cairn__find_in_##name(heap, &set->root, key, CAIRN__MAP_LOOK) != 0;                 \
    }                                                                                              \
    CAIRN__DESCRIBE(name, set, sizeof(K), cairn__form_of_##name, 0, void)

#define CAIRN_MAP(name, K, V)                                                                      \
    CAIRN__MAP_WITH_BUILT_IN_KEYS(name, K, sizeof(V)) CAIRN__MAP_CALLS(name, K, V)

#define CAIRN_SET(name, K) CAIRN__MAP_WITH_BUILT_IN_KEYS(name, K, 0) CAIRN__MAP_SET_CALLS(name, K)

#define CAIRN_CUSTOM_MAP(name, K, V, hash, equal)                                                  \
    CAIRN__MAP_WITH_CUSTOM_KEYS(name, K, sizeof(V), hash, equal) CAIRN__MAP_CALLS(name, K, V)

#define CAIRN_CUSTOM_SET(name, K, hash, equal)                                                     \
    CAIRN__MAP_WITH_CUSTOM_KEYS(name, K, 0, hash, equal) CAIRN__MAP_SET_CALLS(name, K)

#endif
