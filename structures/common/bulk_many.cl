/* The kernels for containers that lie side by side in a buffer. None overlaps a user's kernel. The
 * file that includes this first names the type of its ROOT, and then defines three functions. */
#include "cairn.cl"

#ifndef ROOT
#define ROOT uint
#endif
typedef ROOT root;

#ifdef VALUE_BYTES /* from bulk_entries.cl, so there are keys */
typedef cairn__key any_key;
#else
typedef uchar any_key;
#endif
#ifdef CAIRN__WITHOUT_VALUES
typedef uchar cairn__element;
#endif

/* Where entries are copied to. With neither keys nor elements they are only counted. */
typedef struct {
    __global any_key *keys;
    __global cairn__element *elements;
    uint place;
} sink;

void emit(sink *out, const any_key *key, __global const void *element) {
    if (out->keys) {
        out->keys[out->place] = *key;
    }
    if (out->elements) {
        out->elements[out->place] = *(__global const cairn__element *)element;
    }
    ++out->place;
}

/* Where a part begins, if `count` things are cut into `parts`. */
uint start_of(uint part, uint parts, uint count) { return (uint)((ulong)count * part / parts); }

/* Emits the entries in one part of a container. The parts follow one another in its order. */
void visit(cairn_heap heap, __global root *one, uint part, uint parts, sink *out);

/* The invariant that is broken, or null. The links may be garbage. */
__constant char *fault_of(cairn_heap heap, __global root *one);

/* Does a chore, unless that seems to take more than `most_steps`. */
bool tend(cairn_heap heap, __global root *one, uint chore, float most_steps);

/* With no `offsets`, counts each part into `places`. With them, copies each to its place. */
__kernel void visit_each(cairn_heap heap, __global root *roots, uint first, uint count, uint parts,
                         __global uint *places, __global uint *offsets, __global any_key *keys,
                         __global cairn__element *elements) {
    const size_t index = get_global_id(0);
    const size_t row = index / parts;
    if (offsets && row <= count && index % parts == 0) {
        offsets[row] = places[index];
    }
    if (row < count && (!offsets || keys || elements)) {
        sink out = {keys, elements, offsets ? places[index] : 0};
        visit(heap, roots + first + row, (uint)(index % parts), parts, &out);
        if (!offsets) {
            places[index] = out.place;
        }
    }
}

__kernel void verify_each(cairn_heap heap, __global root *roots, uint count,
                          __global cairn__finding *finding) {
    const size_t index = get_global_id(0);
    __constant char *fault = index < count ? fault_of(heap, roots + index) : 0;
    if (fault && cairn__cas(&finding->number, 0, (uint)index + 1) == 0) {
        for (uint at = 0; fault[at] != 0 && at + 1 < sizeof finding->text; ++at) {
            finding->text[at] = fault[at];
        }
    }
}

/* Lists the containers that it leaves undone, after their number. */
__kernel void tend_each(cairn_heap heap, __global root *roots, uint first, uint end, uint chore,
                        float most_steps, __global uint *undone) {
    const size_t index = first + get_global_id(0);
    if (index < end && !tend(heap, roots + index, chore, most_steps)) {
        undone[1 + cairn__fetch_add(undone, 1)] = (uint)index;
    }
}
