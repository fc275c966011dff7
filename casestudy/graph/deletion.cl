/* Deletes edges. */
#include "casestudy/graph/graph.cl"

__kernel void delete_edges(cairn_heap heap, __global vertex_map *vertices,
                           __global const ulong *ids, uint count) {
    const size_t i = get_global_id(0);
    if (i < count) {
        __global const cairn_ref *own = vertex_map_lookup(heap, vertices, ids[i]);
        __global const cairn_ref *other = vertex_map_lookup(heap, vertices, ids[i ^ 1]);
        if (own && other && neighbour_set_erase(heap, &vertex_at(heap, *own)->neighbours, *other)) {
            atomic_dec(&vertex_at(heap, *own)->degree);
            atomic_inc(&vertex_at(heap, *own)->erased);
        }
    }
}

/* Gives back the memory of erased neighbours, wherever they outnumber those that are left. */
__kernel void tidy_vertices(cairn_heap heap, __global vertex_map *vertices, uint count) {
    cairn_map_cursor cursor = cairn_map_part(get_global_id(0), count);
    ulong id;
    for (__global cairn_ref *ref; (ref = vertex_map_next(heap, vertices, &cursor, &id));) {
        __global vertex *own = vertex_at(heap, *ref);
        if (own->erased > own->degree && neighbour_set_compact(heap, &own->neighbours)) {
            own->erased = 0;
        }
    }
}
