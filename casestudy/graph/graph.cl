/* A graph that changes: a map from ids to vertices, each with a set of neighbours that grows as
 * edges arrive. Its kernels are four programs, so that a run builds only those that it needs.
 * In a batch, a work-item handles one end of an edge, and the other end is at its index ^ 1. */
#ifndef CASESTUDY_GRAPH_CL
#define CASESTUDY_GRAPH_CL

#include "cairn.cl"

#define NEIGHBOURS_PER_SLICE 32

CAIRN_MAP(vertex_map, ulong, cairn_ref)
CAIRN_SET(neighbour_set, cairn_ref)

typedef struct {
    neighbour_set neighbours;
    uint degree;
    uint erased; /* since the set was last compacted */
    uint number; /* given by the analysis */
} vertex;

static __global vertex *vertex_at(cairn_heap heap, cairn_ref ref) { return cairn_ptr(heap, ref); }

/* One work-item's share of a vertex's neighbours, so that a hub does not hold up a launch. */
typedef struct {
    cairn_ref owner;
    uint part;
} slice;

static uint slices_of(__global const vertex *own) {
    return (own->degree + NEIGHBOURS_PER_SLICE - 1) / NEIGHBOURS_PER_SLICE;
}

#endif
