/* Points sorted into the cells of a grid. A map has an entry for each occupied cell, which names
 * the cell's latest point, and each point names the one before it. Points are numbered from 1. */
#include "cairn.cl"

#pragma OPENCL FP_CONTRACT OFF

#define NOT_INSERTED 0
#define NO_POINT UINT_MAX

CAIRN_MAP(cell_map, ulong, uint)

/* Cells that are a multiple of 2^21 apart share a key, and so a list. */
static ulong key_of(uint3 cell) {
    const ulong3 low = convert_ulong3(cell & 0x1fffff);
    return low.x | low.y << 21 | low.z << 42;
}

/* A point that finds the heap full stays NOT_INSERTED, and is taken up by the next launch. */
__kernel void insert_points(cairn_heap heap, __global cell_map *map, __global const uint *cells,
                            __global uint *earlier, uint first, uint count) {
    const uint i = first + get_global_id(0);
    if (get_global_id(0) < count && earlier[i] == NOT_INSERTED) {
        __global uint *latest =
            cell_map_insert_or_get(heap, map, key_of(vload3(i, cells)), NO_POINT);
        if (latest) {
            earlier[i] = atomic_xchg(latest, i + 1);
        }
    }
}

/* Labels the points of each cell with the number of one of them. */
__kernel void label_points(cairn_heap heap, __global cell_map *map, __global const uint *cells,
                           __global const uint *earlier, __global uint *labels, uint count) {
    const size_t i = get_global_id(0);
    if (i < count) {
        const uint3 cell = vload3(i, cells);
        uint label = *cell_map_lookup(heap, map, key_of(cell));
        /* Ends at the point itself, if not before. */
        while (any(vload3(label - 1, cells) != cell)) {
            label = earlier[label - 1];
        }
        labels[i] = label;
    }
}

/* A position is the sum of two float3, so that near points differ precisely wherever they lie. */
static bool is_within(__global const float *positions, size_t from, size_t to, float radius) {
    const float3 apart = (vload3(2 * to, positions) - vload3(2 * from, positions)) +
                         (vload3(2 * to + 1, positions) - vload3(2 * from + 1, positions));
    return apart.x * apart.x + apart.y * apart.y + apart.z * apart.z <= radius * radius;
}

/* A cell is just over half the radius wide, so a search covers five cells each way. It begins with
 * the point's own cell, where near points are likeliest, and ends once it has found enough. */
__kernel void find_outliers(cairn_heap heap, __global cell_map *map, __global const uint *cells,
                            __global const uint *earlier, __global const float *positions,
                            float radius, uint min_neighbours, __global uchar *is_outlier,
                            uint count) {
    const size_t i = get_global_id(0);
    if (i >= count) {
        return;
    }
    uint found = 0; /* the point itself included */
    for (uint n = 0; n < 125 && found <= min_neighbours; ++n) {
        const uint3 digits = (uint3)(n % 5, n / 5 % 5, n / 25);
        const uint3 step = digits / 2 - digits % 2 * digits; /* 0, -1, 1, -2, 2 */
        __global const uint *latest = cell_map_lookup(heap, map, key_of(vload3(i, cells) + step));
        for (uint other = latest ? *latest : NO_POINT; other != NO_POINT && found <= min_neighbours;
             other = earlier[other - 1]) {
            found += is_within(positions, i, other - 1, radius);
        }
    }
    is_outlier[i] = found <= min_neighbours;
}
