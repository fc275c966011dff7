/* Triangles and components. */
#include "casestudy/graph/graph.cl"

__kernel void number_vertices(cairn_heap heap, __global const cairn_ref *refs,
                              __global uint *degrees, uint count) {
    const size_t i = get_global_id(0);
    if (i < count) {
        vertex_at(heap, refs[i])->number = i;
        degrees[i] = vertex_at(heap, refs[i])->degree;
    }
}

/* Triangles. Each is counted at its lowest vertex, in the order of degrees. */

static bool is_lower(__global const vertex *a, __global const vertex *b) {
    return a->degree != b->degree ? a->degree < b->degree : a->number < b->number;
}

CAIRN_OUTPUT(vertex_lists, cairn_ref)

__kernel void list_higher(cairn_heap heap, __global const slice *slices,
                          __global vertex_lists *higher, uint count) {
    if (get_global_id(0) < count) {
        const slice task = slices[get_global_id(0)];
        __global vertex *own = vertex_at(heap, task.owner);
        cairn_map_cursor cursor = cairn_map_part(task.part, slices_of(own));
        for (cairn_ref other; neighbour_set_next(heap, &own->neighbours, &cursor, &other);) {
            if (is_lower(own, vertex_at(heap, other))) {
                vertex_lists_add(heap, higher, own->number, other);
            }
        }
    }
}

__kernel void count_triangles(cairn_heap heap, __global const slice *slices,
                              __global const uint *offsets, __global const cairn_ref *higher,
                              __global ulong *triangles, uint first, uint count) {
    if (get_global_id(0) < count) {
        const slice task = slices[first + get_global_id(0)];
        __global const vertex *own = vertex_at(heap, task.owner);
        const uint begin = offsets[own->number];
        ulong found = 0;
        for (uint i = begin + task.part; i < offsets[own->number + 1]; i += slices_of(own)) {
            for (uint j = begin; j < i; ++j) {
                found +=
                    neighbour_set_lookup(heap, &vertex_at(heap, higher[i])->neighbours, higher[j]);
            }
        }
        triangles[first + get_global_id(0)] = found;
    }
}

/* Components, by union-find. No vertex's parent has a higher number than it has. */

static uint root_of(volatile __global uint *parents, uint number) {
    for (uint parent = parents[number]; parent != number; parent = parents[number]) {
        const uint grandparent = parents[parent];
        if (grandparent != parent) {
            atomic_min(&parents[number], grandparent);
        }
        number = grandparent;
    }
    return number;
}

static void join(volatile __global uint *parents, uint a, uint b) {
    /* Retries only when another work-item hooked the same root, and then from a lower number. */
    while ((a = root_of(parents, a)) != (b = root_of(parents, b))) {
        const uint high = max(a, b);
        a = min(a, b);
        b = atomic_cmpxchg(&parents[high], high, a);
        b = b == high ? a : b;
    }
}

__kernel void join_neighbours(cairn_heap heap, __global const slice *slices, __global uint *parents,
                              uint count) {
    if (get_global_id(0) < count) {
        const slice task = slices[get_global_id(0)];
        __global vertex *own = vertex_at(heap, task.owner);
        cairn_map_cursor cursor = cairn_map_part(task.part, slices_of(own));
        for (cairn_ref other; neighbour_set_next(heap, &own->neighbours, &cursor, &other);) {
            if (other < task.owner) {
                join(parents, own->number, vertex_at(heap, other)->number);
            }
        }
    }
}
