/* Adds vertices and edges in one pass, with no degree known beforehand. */
#include "casestudy/graph/graph.cl"

/* The vertex with this id, made if there is none. Null if the heap is full. */
static cairn_ref find_or_add(cairn_heap heap, __global vertex_map *vertices, ulong id) {
    __global const cairn_ref *known = vertex_map_find(heap, vertices, id);
    if (known) {
        return *known;
    }
    const cairn_ref fresh = cairn_ref_of(heap, cairn_calloc(heap, 1, sizeof(vertex)));
    known = fresh ? vertex_map_insert_or_get(heap, vertices, id, fresh) : 0;
    if (!known || *known != fresh) {
        cairn_free(heap, vertex_at(heap, fresh));
    }
    return known ? *known : 0;
}

/* Doing this twice changes nothing, so a batch that fills the heap is simply launched again. */
__kernel void insert_edges(cairn_heap heap, __global vertex_map *vertices,
                           __global const ulong *ids, __local cairn_ref *ends, uint count) {
    const size_t i = get_global_id(0);
    const cairn_ref own = i < count ? find_or_add(heap, vertices, ids[i]) : 0;
    ends[get_local_id(0)] = own;
    barrier(CLK_LOCAL_MEM_FENCE);
    const cairn_ref other = ends[get_local_id(0) ^ 1];
    if (own && other && own != other &&
        neighbour_set_insert(heap, &vertex_at(heap, own)->neighbours, other) == CAIRN_INSERTED) {
        atomic_inc(&vertex_at(heap, own)->degree);
    }
}

__kernel void free_vertices(cairn_heap heap, __global const cairn_ref *refs, uint count) {
    if (get_global_id(0) < count) {
        __global vertex *own = vertex_at(heap, refs[get_global_id(0)]);
        neighbour_set_destroy(heap, &own->neighbours);
        cairn_free(heap, own);
    }
}
