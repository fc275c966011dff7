#include "cairn.cl"

CAIRN_SET(vertices, uint)

__kernel void add_edges(cairn_heap heap, __global vertices *sets, __global const uint2 *edges) {
    const uint2 edge = edges[get_global_id(0)];
    vertices_insert(heap, sets + edge.x, edge.y);
    vertices_insert(heap, sets + edge.y, edge.x);
}
