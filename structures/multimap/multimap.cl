/* The multimap. CAIRN_MULTIMAP(name, K, V) declares the type `name`, of which twelve zero bytes are
 * an empty one, and the functions below. K is as for CAIRN_MAP, and CAIRN_CUSTOM_MULTIMAP(name, K,
 * V, hash, equal) takes any. Each but name_next takes the heap and a pointer to the multimap first.
 *
 * Callers:  any work-item, divergent or not.
 * Progress: lock-free.
 * Overlaps: each other. The first four are linearizable.
 *   name_insert(key, value)     adds a value, also one that the key has; false if the heap is full
 *   name_count(key)             counts the key's values, one by one
 *   name_erase(key)             takes out all its values, which stay readable until collect(), and
 *                               returns how many
 *   name_values(key)            a cairn_values cursor over the values that the key has now
 *   name_next(heap, &values)    the address of the next value; null at the end
 *   name_next_key(&cursor, &key, &values)  the next key that has values; false at the end.
 *                               cairn_map_part makes a cursor
 *
 * Overlaps: nothing else on the same multimap.
 *   name_destroy()              frees everything, and leaves an empty multimap */
#ifndef CAIRN__MULTIMAP_CL
#define CAIRN__MULTIMAP_CL

#include "structures/map/map.cl"
#include "structures/multimap/values.cl"

/* `Heads` is the map from the keys to their chains. */
#define CAIRN__MULTIMAP_OF(name, K, V, Heads)                                                      \
    typedef K cairn__key_of_##name;                                                                \
    typedef V cairn__value_of_##name;                                                              \
    typedef struct {                                                                               \
        Heads root;                                                                                \
    } name;                                                                                        \
    CAIRN__TYPED bool name##_insert(cairn_heap heap, __global name *multimap,                      \
                                    cairn__key_of_##name key, cairn__value_of_##name value) {      \
        __global cairn_ref *head = Heads##_insert_or_get(heap, &multimap->root, key, 0);           \
        return head &&                                                                             \
               cairn__stored(                                                                      \
                   heap, cairn__multimap_push(heap, head, &value, sizeof(cairn__value_of_##name)), \
                   (ulong)cairn__align_up(                                                         \
                       CAIRN__MULTIMAP_NODE_BYTES(sizeof(cairn__value_of_##name)),                 \
                       CAIRN__GRANULE_BYTES));                                                     \
    }                                                                                              \
    CAIRN__TYPED cairn_values name##_values(cairn_heap heap, __global name *multimap,              \
                                            cairn__key_of_##name key) {                            \
        return cairn__multimap_values(Heads##_find(heap, &multimap->root, key));                   \
    }                                                                                              \
    CAIRN__TYPED __global cairn__value_of_##name *name##_next(cairn_heap heap,                     \
                                                              cairn_values *values) {              \
        return (__global cairn__value_of_##name *)cairn__multimap_next(                            \
            heap, values, sizeof(cairn__value_of_##name));                                         \
    }                                                                                              \
    CAIRN__TYPED uint name##_count(cairn_heap heap, __global name *multimap,                       \
                                   cairn__key_of_##name key) {                                     \
        return cairn__multimap_count(heap, name##_values(heap, multimap, key),                     \
                                     sizeof(cairn__value_of_##name));                              \
    }                                                                                              \
    CAIRN__TYPED uint name##_erase(cairn_heap heap, __global name *multimap,                       \
                                   cairn__key_of_##name key) {                                     \
        return cairn__multimap_erase(heap, Heads##_find(heap, &multimap->root, key),               \
                                     sizeof(cairn__value_of_##name));                              \
    }                                                                                              \
    CAIRN__TYPED bool name##_next_key(cairn_heap heap, __global name *multimap,                    \
                                      cairn_map_cursor *cursor, cairn__key_of_##name *key,         \
                                      cairn_values *values) {                                      \
        __global cairn_ref *head;                                                                  \
        do {                                                                                       \
            head = Heads##_next(heap, &multimap->root, cursor, key);                               \
            *values = cairn__multimap_values(head);                                                \
        } while (head && !values->cairn__node);                                                    \
        return head != 0;                                                                          \
    }                                                                                              \
    CAIRN__TYPED void name##_destroy(cairn_heap heap, __global name *multimap) {                   \
        cairn_map_cursor cursor = cairn_map_part(0, 1);                                            \
        cairn__key_of_##name key;                                                                  \
        for (cairn_values values; name##_next_key(heap, multimap, &cursor, &key, &values);) {      \
            cairn__multimap_free(heap, values, sizeof(cairn__value_of_##name));                    \
        }                                                                                          \
        Heads##_destroy(heap, &multimap->root);                                                    \
    }                                                                                              \
    CAIRN__DESCRIBE(name, multimap, sizeof(cairn__key_of_##name), cairn__form_of_##Heads,          \
                    sizeof(cairn__value_of_##name), cairn__value_of_##name)

#define CAIRN_MULTIMAP(name, K, V)                                                                 \
    CAIRN_MAP(cairn__heads_of_##name, K, cairn_ref)                                                \
    CAIRN__MULTIMAP_OF(name, K, V, cairn__heads_of_##name)

#define CAIRN_CUSTOM_MULTIMAP(name, K, V, hash, equal)                                             \
    CAIRN_CUSTOM_MAP(cairn__heads_of_##name, K, cairn_ref, hash, equal)                            \
    CAIRN__MULTIMAP_OF(name, K, V, cairn__heads_of_##name)

#endif
