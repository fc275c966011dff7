/* What maps and trees share: an entry is a key and a value of the user's type. */
#ifndef CAIRN__ENTRY_CL
#define CAIRN__ENTRY_CL

#include "structures/common/element.cl"

/* What an insert did. Only failure is false. */
typedef enum { CAIRN_HEAP_FULL = 0, CAIRN_INSERTED = 1, CAIRN_PRESENT = 2 } cairn_insert_result;

/* The types of an entry. Typed declarations pass constants, so arithmetic on these folds away. */
typedef struct {
    uint key_bytes;
    uint key_form;    /* see layout.h; 0 for plain bits */
    uint value_bytes; /* 0 in a set */
} cairn__entry_type;

/* The outcome of an insert, and the value now stored under the key: null if the heap is full. */
typedef struct {
    cairn_insert_result result;
    __global void *value;
} cairn__insertion;

/* Begins the declaration of a keyed container. */
#define CAIRN__ENTRY_TYPE(name, K, form, value_bytes)                                              \
    enum { cairn__form_of_##name = (form) };                                                       \
    CAIRN__TYPED cairn__entry_type cairn__type_of_##name(void) {                                   \
        return cairn__entry_type_of(sizeof(K), cairn__form_of_##name, value_bytes);                \
    }

/* Declares the inserts of a map or a tree, given its cairn__insert_in_name. */
#define CAIRN__INSERTS(name, K, V)                                                                 \
    CAIRN__TYPED cairn_insert_result name##_insert(cairn_heap heap, __global name *cairn__root,    \
                                                   K key, V value) {                               \
        return cairn__insert_in_##name(heap, cairn__root, key, &value).result;                     \
    }                                                                                              \
    CAIRN__TYPED __global V *name##_insert_or_get(cairn_heap heap, __global name *cairn__root,     \
                                                  K key, V initial) {                              \
        return (__global V *)cairn__insert_in_##name(heap, cairn__root, key, &initial).value;      \
    }                                                                                              \
    CAIRN__TYPED __global V *name##_find_or_insert(cairn_heap heap, __global name *cairn__root,    \
                                                   K key, V initial, bool *cairn__is_new) {        \
        const cairn__insertion cairn__outcome =                                                    \
            cairn__insert_in_##name(heap, cairn__root, key, &initial);                             \
        *cairn__is_new = cairn__outcome.result == CAIRN_INSERTED;                                  \
        return (__global V *)cairn__outcome.value;                                                 \
    }

CAIRN__INLINE cairn__entry_type cairn__entry_type_of(uint key_bytes, uint key_form,
                                                     uint value_bytes) {
    const cairn__entry_type type = {key_bytes, key_form, value_bytes};
    return type;
}

CAIRN__INLINE cairn__insertion cairn__insertion_of(cairn_insert_result result,
                                                   __global void *value) {
    const cairn__insertion insertion = {result, value};
    return insertion;
}

/* The outcome of an insert that added nothing, given the value that it last saw under the key. */
CAIRN__INLINE cairn__insertion cairn__not_inserted(__global void *present) {
    return cairn__insertion_of(present ? CAIRN_PRESENT : CAIRN_HEAP_FULL, present);
}

/* Passes on the outcome of a user's insert, and counts it if it was refused. */
CAIRN__INLINE cairn__insertion cairn__reported(cairn_heap heap, cairn__entry_type type,
                                               cairn__insertion insertion) {
    cairn__stored(heap, insertion.result != CAIRN_HEAP_FULL,
                  2 * (type.key_bytes + type.value_bytes));
    return insertion;
}

CAIRN__INLINE uint cairn__value_alignment(cairn__entry_type type) {
    return max(cairn__alignment_of(type.value_bytes), 1U);
}

/* `unit` is a power of two. */
CAIRN__INLINE uint cairn__align_up(uint count, uint unit) {
    return (count + unit - 1) & ~(unit - 1);
}

#endif
