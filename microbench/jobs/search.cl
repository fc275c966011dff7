/* Each work-item runs a best-first search of POPS pops, each of which pushes one to three nodes:
 * with a priority queue, or with a binary heap in its share of a slab of the worst-case size. */
#include "cairn.cl"
#include "microbench/jobs/hashing.cl"

CAIRN_PRIORITY_QUEUE(frontier, uint, uint)

#define POPS 256U
#define MOST_ENTRIES (2 * POPS + 1)

/* A node's children depend on its cost and on the search, so ties cannot change the result. */
uint luck_of(uint pop, uint cost) { return mixed(cost + mixed(get_global_id(0) * POPS + pop)); }
uint child_count(uint luck) { return 1 + luck % 3; }
uint child_cost(uint cost, uint luck, uint child) { return cost + (luck >> (8 + 8 * child) & 255); }

__kernel void search(cairn_heap heap, __global uint *results) {
    frontier open = frontier_new();
    frontier_push(heap, &open, 0, ~0U);
    uint result = 0;
    uint cost;
    uint node;
    for (uint pop = 0; pop < POPS && frontier_pop(heap, &open, &cost, &node); ++pop) {
        result = result * 31 + cost + 3 * node;
        const uint luck = luck_of(pop, cost);
        for (uint child = 0; child < child_count(luck); ++child) {
            const uint further = child_cost(cost, luck, child);
            frontier_push(heap, &open, further, ~further);
        }
    }
    frontier_destroy(heap, &open);
    results[get_global_id(0)] = result;
}

/* A heap's entries lie `step` apart. */
void slab_push(__global uint2 *entries, uint step, uint hole, uint2 entry) {
    for (; hole != 0 && entry.x < entries[(hole - 1) / 2 * step].x; hole = (hole - 1) / 2) {
        entries[hole * step] = entries[(hole - 1) / 2 * step];
    }
    entries[hole * step] = entry;
}

/* `size` is what remains. */
uint2 slab_pop(__global uint2 *entries, uint step, uint size) {
    const uint2 top = entries[0];
    const uint2 last = entries[size * step];
    uint hole = 0;
    for (uint child = 1; child < size; child = 2 * hole + 1) {
        child += child + 1 < size && entries[(child + 1) * step].x < entries[child * step].x;
        if (last.x <= entries[child * step].x) {
            break;
        }
        entries[hole * step] = entries[child * step];
        hole = child;
    }
    entries[hole * step] = last;
    return top;
}

uint search_in(__global uint2 *entries, uint step) {
    uint size = 0;
    slab_push(entries, step, size++, (uint2)(0, ~0U));
    uint result = 0;
    for (uint pop = 0; pop < POPS; ++pop) {
        const uint2 top = slab_pop(entries, step, --size);
        result = result * 31 + top.x + 3 * top.y;
        const uint luck = luck_of(pop, top.x);
        for (uint child = 0; child < child_count(luck); ++child) {
            const uint further = child_cost(top.x, luck, child);
            slab_push(entries, step, size++, (uint2)(further, ~further));
        }
    }
    return result;
}

__kernel void slab_search(__global uint2 *slab, __global uint *results) {
    results[get_global_id(0)] = search_in(slab + get_global_id(0) * MOST_ENTRIES, 1);
}

/* The heaps of 32 neighbours are interleaved, so that a warp reads their tops together. */
__kernel void interleaved_search(__global uint2 *slab, __global uint *results) {
    const size_t lane = get_global_id(0) % 32;
    results[get_global_id(0)] =
        search_in(slab + (get_global_id(0) - lane) * MOST_ENTRIES + lane, 32);
}
