/* A contiguous vector for one work-item's scratch. It is a private variable, all zero when empty,
 * and may be copied to global memory to outlive the launch or to pass to another owner.
 *
 * Callers:  its owner, divergent or not.
 * Progress: lock-free.
 * Overlaps: nothing on the same vector. Growing or shrinking moves the elements. */
#ifndef CAIRN__VECTOR_CL
#define CAIRN__VECTOR_CL

#include "structures/common/element.cl"
#include "structures/vector/layout.h"

#define CAIRN__FIRST_VECTOR_BYTES 64U

/* The elements in a new block of `capacity`, after freeing the old one. Null, with the old block
 * untouched, if the heap is full. */
CAIRN__RARE cairn_ref cairn__vector_move(cairn_heap heap, cairn__vector vector, uint element_bytes,
                                         uint capacity) {
    const ulong size_bytes = min((ulong)capacity * element_bytes, (ulong)CAIRN__MAX_SIZE);
    __global uint4 *moved = (__global uint4 *)cairn__try_alloc(
        heap, cairn__alignment_of(element_bytes), (size_t)size_bytes);
    if (moved) {
        const __global uint4 *old = (const __global uint4 *)cairn_ptr(heap, vector.block);
        CAIRN__ROLLED
        for (size_t i = 0; i * CAIRN__GRANULE_BYTES < (size_t)vector.size * element_bytes; ++i) {
            moved[i] = old[i];
        }
        cairn_free(heap, old);
    }
    return cairn_ref_of(heap, moved);
}

CAIRN__INLINE bool cairn__vector_set_capacity(cairn_heap heap, cairn__vector *vector,
                                              uint element_bytes, uint capacity) {
    const cairn_ref moved = cairn__vector_move(heap, *vector, element_bytes, capacity);
    if (moved != 0) {
        vector->block = moved;
        vector->capacity = capacity;
    }
    return moved != 0;
}

CAIRN__INLINE __global void *cairn__vector_at(cairn_heap heap, const cairn__vector *vector,
                                              uint element_bytes, uint index) {
    return (__global char *)cairn_ptr(heap, vector->block) + (size_t)index * element_bytes;
}

/* Makes room for `capacity` elements in all; false if the heap is full. */
CAIRN__INLINE bool cairn__vector_reserve(cairn_heap heap, cairn__vector *vector, uint element_bytes,
                                         uint capacity) {
    return capacity <= vector->capacity ||
           cairn__reserved(heap, cairn__vector_set_capacity(heap, vector, element_bytes, capacity),
                           (ulong)capacity * element_bytes);
}

/* Makes room for `size` elements, or counts a refusal. It at least doubles, so that a run of
 * appends copies each element once on average. */
CAIRN__INLINE bool cairn__vector_grow(cairn_heap heap, cairn__vector *vector, uint element_bytes,
                                      uint size) {
    const uint doubled =
        max(add_sat(vector->capacity, vector->capacity), CAIRN__FIRST_VECTOR_BYTES / element_bytes);
    if (size <= vector->capacity ||
        cairn__vector_set_capacity(heap, vector, element_bytes, max(size, doubled))) {
        return true;
    }
    cairn__refuse(heap, (ulong)(size - vector->size) * 2 * element_bytes,
                  (ulong)max(size, doubled) * element_bytes);
    return false;
}

/* Appends one element, unwritten. Returns its address, or null if the heap is full. */
CAIRN__INLINE __global void *cairn__vector_emplace(cairn_heap heap, cairn__vector *vector,
                                                   uint element_bytes) {
    if (!cairn__stored(heap, vector->size != UINT_MAX, (ulong)UINT_MAX * CAIRN__GRANULE_BYTES) ||
        !cairn__vector_grow(heap, vector, element_bytes, vector->size + 1)) {
        return 0;
    }
    return cairn__vector_at(heap, vector, element_bytes, vector->size++);
}

/* Removes the last element and copies it out; false if there is none. */
CAIRN__INLINE bool cairn__vector_pop(cairn_heap heap, cairn__vector *vector, uint element_bytes,
                                     void *value) {
    if (vector->size == 0) {
        return false;
    }
    cairn__get_element(value, cairn__vector_at(heap, vector, element_bytes, --vector->size),
                       element_bytes);
    return true;
}

/* Sets the size; new elements are copies of `value`. False if the heap is full. */
CAIRN__INLINE bool cairn__vector_resize(cairn_heap heap, cairn__vector *vector, uint element_bytes,
                                        uint size, const void *value) {
    if (!cairn__vector_grow(heap, vector, element_bytes, size)) {
        return false;
    }
    for (uint index = vector->size; index < size; ++index) {
        cairn__put_element(cairn__vector_at(heap, vector, element_bytes, index), value,
                           element_bytes);
    }
    vector->size = size;
    return true;
}

/* Frees the vector's memory, and leaves it empty. */
CAIRN__INLINE void cairn__vector_destroy(cairn_heap heap, cairn__vector *vector) {
    cairn_free(heap, cairn_ptr(heap, vector->block));
    const cairn__vector empty = {0, 0, 0};
    *vector = empty;
}

/* Gives back the unused capacity; false if the heap has no room for the smaller copy. */
CAIRN__INLINE bool cairn__vector_shrink(cairn_heap heap, cairn__vector *vector,
                                        uint element_bytes) {
    if (vector->size == 0) {
        cairn__vector_destroy(heap, vector);
    }
    return vector->size == vector->capacity ||
           cairn__reserved(heap,
                           cairn__vector_set_capacity(heap, vector, element_bytes, vector->size),
                           (ulong)vector->size * element_bytes);
}

/* Declares `name`, a vector of T, and its functions. See docs/containers.md. */
#define CAIRN_VECTOR(name, T)                                                                      \
    typedef T name##_element;                                                                      \
    typedef struct {                                                                               \
        cairn__vector root;                                                                        \
    } name;                                                                                        \
    CAIRN__STORE(name)                                                                             \
    CAIRN__TYPED name name##_new(void) {                                                           \
        const name empty = {{0, 0, 0}};                                                            \
        return empty;                                                                              \
    }                                                                                              \
    CAIRN__TYPED uint name##_size(const name *vector) { return vector->root.size; }                \
    CAIRN__TYPED uint name##_capacity(const name *vector) { return vector->root.capacity; }        \
    CAIRN__TYPED __global name##_element *name##_data(cairn_heap heap, const name *vector) {       \
        return (__global name##_element *)cairn_ptr(heap, vector->root.block);                     \
    }                                                                                              \
    CAIRN__TYPED bool name##_push(cairn_heap heap, name *vector, name##_element value) {           \
        return cairn__store_##name(cairn__vector_emplace(heap, &vector->root, sizeof(T)), value);  \
    }                                                                                              \
    CAIRN__TYPED bool name##_pop(cairn_heap heap, name *vector, name##_element *value) {           \
        return cairn__vector_pop(heap, &vector->root, sizeof(T), value);                           \
    }                                                                                              \
    CAIRN__TYPED bool name##_reserve(cairn_heap heap, name *vector, uint capacity) {               \
        return cairn__vector_reserve(heap, &vector->root, sizeof(T), capacity);                    \
    }                                                                                              \
    CAIRN__TYPED bool name##_resize(cairn_heap heap, name *vector, uint size,                      \
                                    name##_element value) {                                        \
        return cairn__vector_resize(heap, &vector->root, sizeof(T), size, &value);                 \
    }                                                                                              \
    CAIRN__TYPED bool name##_shrink(cairn_heap heap, name *vector) {                               \
        return cairn__vector_shrink(heap, &vector->root, sizeof(T));                               \
    }                                                                                              \
    CAIRN__TYPED void name##_clear(name *vector) { vector->root.size = 0; }                        \
    CAIRN__TYPED void name##_destroy(cairn_heap heap, name *vector) {                              \
        cairn__vector_destroy(heap, &vector->root);                                                \
    }                                                                                              \
    CAIRN__DESCRIBE(name, vector, 0, false, sizeof(T), T)

#endif
