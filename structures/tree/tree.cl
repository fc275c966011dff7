/* The ordered map. CAIRN_TREE(name, K, V) declares the type `name`, of which four zero bytes are an
 * empty one, and the functions below. K is a scalar of 32 or 64 bits. Each function takes the heap
 * and a pointer to the tree first. A search returns the address of an entry's value, or null.
 *
 * Callers:  any work-item, divergent or not.
 * Progress: lock-free.
 * Overlaps: each other. The first six are linearizable; order.cl has the others' promise.
 *   name_insert(key, value)           adds the entry if the key is absent; a cairn_insert_result
 *   name_insert_or_get(key, initial)  the same, but returns the value; null if the heap is full
 *   name_find_or_insert(key, initial, &is_new)  the same, and says whether this call added the key
 *   name_find(key)                    searches for this key
 *   name_contains(key)                whether it is present
 *   name_erase(key)                   false if absent; the value stays readable until collect()
 *   name_lower_bound(key, &found)     searches for the least key that is not less than `key`
 *   name_min(&found)                  ... for the least key
 *   name_max(&found)                  ... for the greatest key
 *   name_next(&key)                   ... for the least greater key, and moves `key` to it
 *   name_previous(&key)               ... for the greatest lesser key, likewise
 *   name_pop_min(&found)              as name_min, and erases the entry, which one caller gets
 *   name_size()                       counts the entries, one by one
 *
 * Overlaps: nothing else on the same tree.
 *   name_compact()                    frees the inner nodes that have fewer than two children
 *   name_destroy()                    frees everything, and leaves an empty tree */
#ifndef CAIRN__TREE_CL
#define CAIRN__TREE_CL

#include "structures/tree/order.cl"
#include "structures/tree/prune.cl"
#include "structures/tree/update.cl"

#define CAIRN_TREE(name, K, V)                                                                     \
    typedef struct {                                                                               \
        cairn__tree root;                                                                          \
    } name;                                                                                        \
    CAIRN__ENTRY_TYPE(name, K, CAIRN__FORM_OF(K), sizeof(V))                                       \
    typedef char name##_needs_a_scalar_key_of_32_or_64_bits                                        \
        [CAIRN__KEY_COMPONENTS(cairn__form_of_##name) == 1 && sizeof(K) >= 4 ? 1 : -1];            \
    CAIRN__TYPED ulong cairn__bits_of_##name(K key) {                                              \
        return cairn__key_word(cairn__type_of_##name(), &key, 0);                                  \
    }                                                                                              \
    CAIRN__TYPED cairn__insertion cairn__insert_in_##name(cairn_heap heap, __global name *tree,    \
                                                          K key, const void *value) {              \
        const cairn__entry_type type = cairn__type_of_##name();                                    \
        return cairn__reported(                                                                    \
            heap, type,                                                                            \
            cairn__tree_insert(heap, &tree->root, type, cairn__bits_of_##name(key), value));       \
    }                                                                                              \
    CAIRN__INSERTS(name, K, V)                                                                     \
    CAIRN__TYPED __global V *name##_find(cairn_heap heap, __global name *tree, K key) {            \
        return (__global V *)cairn__tree_find(heap, &tree->root, cairn__type_of_##name(),          \
                                              cairn__bits_of_##name(key));                         \
    }                                                                                              \
    CAIRN__TYPED bool name##_contains(cairn_heap heap, __global name *tree, K key) {               \
        return name##_find(heap, tree, key) != 0;                                                  \
    }                                                                                              \
    CAIRN__TYPED bool name##_erase(cairn_heap heap, __global name *tree, K key) {                  \
        return cairn__tree_erase(heap, &tree->root, cairn__type_of_##name(),                       \
                                 cairn__bits_of_##name(key));                                      \
    }                                                                                              \
    CAIRN__TYPED __global V *name##_lower_bound(cairn_heap heap, __global name *tree, K key,       \
                                                K *found) {                                        \
        return (__global V *)cairn__tree_lower_bound(heap, &tree->root, cairn__type_of_##name(),   \
                                                     cairn__bits_of_##name(key), found);           \
    }                                                                                              \
    CAIRN__TYPED __global V *name##_min(cairn_heap heap, __global name *tree, K *found) {          \
        return (__global V *)cairn__tree_nearest(heap, &tree->root, cairn__type_of_##name(), 0,    \
                                                 CAIRN__TREE_UP, found);                           \
    }                                                                                              \
    CAIRN__TYPED __global V *name##_max(cairn_heap heap, __global name *tree, K *found) {          \
        return (__global V *)cairn__tree_nearest(heap, &tree->root, cairn__type_of_##name(),       \
                                                 ULONG_MAX, CAIRN__TREE_DOWN, found);              \
    }                                                                                              \
    CAIRN__TYPED __global V *name##_next(cairn_heap heap, __global name *tree, K *key) {           \
        return (__global V *)cairn__tree_beyond(heap, &tree->root, cairn__type_of_##name(),        \
                                                cairn__bits_of_##name(*key), CAIRN__TREE_UP, key); \
    }                                                                                              \
    CAIRN__TYPED __global V *name##_previous(cairn_heap heap, __global name *tree, K *key) {       \
        return (__global V *)cairn__tree_beyond(heap, &tree->root, cairn__type_of_##name(),        \
                                                cairn__bits_of_##name(*key), CAIRN__TREE_DOWN,     \
                                                key);                                              \
    }                                                                                              \
    CAIRN__TYPED __global V *name##_pop_min(cairn_heap heap, __global name *tree, K *found) {      \
        return (__global V *)cairn__tree_pop_min(heap, &tree->root, cairn__type_of_##name(),       \
                                                 found);                                           \
    }                                                                                              \
    CAIRN__TYPED ulong name##_size(cairn_heap heap, __global name *tree) {                         \
        return cairn__tree_size(heap, &tree->root);                                                \
    }                                                                                              \
    CAIRN__TYPED void name##_compact(cairn_heap heap, __global name *tree) {                       \
        cairn__tree_prune(heap, &tree->root, true);                                                \
    }                                                                                              \
    CAIRN__TYPED void name##_destroy(cairn_heap heap, __global name *tree) {                       \
        cairn__tree_prune(heap, &tree->root, false);                                               \
    }                                                                                              \
    CAIRN__DESCRIBE(name, tree, sizeof(K), cairn__form_of_##name, sizeof(V), V)

#endif
