/* The kernels behind cairn::array and cairn::arrays. None overlaps a user's kernel. */
#include "structures/common/bulk_elements.cl"
#include "structures/common/bulk_rows.cl"

static __global cairn__element *element_at(cairn_heap heap, const __global cairn__array *array,
                                           uint index) {
    return (__global cairn__element *)cairn__array_at(heap, array, ELEMENT_BYTES, index);
}

__kernel void clear_arrays(cairn_heap heap, __global cairn__array *arrays, uint count) {
    (void)heap;
    if (get_global_id(0) < count) {
        cairn__array_truncate(arrays + get_global_id(0), 0);
    }
}

__kernel void destroy_arrays(cairn_heap heap, __global cairn__array *arrays, uint first, uint end) {
    if (first + get_global_id(0) < end) {
        cairn__array_destroy(heap, arrays + first + get_global_id(0));
    }
}

/* Frees the blocks of one height that lie beyond each array's room, with `parts` work-items for
 * each. */
__kernel void trim(cairn_heap heap, __global cairn__array *arrays, uint count, uint height,
                   uint parts) {
    if (get_global_id(0) / parts < count) {
        __global cairn__array *array = arrays + get_global_id(0) / parts;
        const uint kept =
            array->room != 0 ? cairn__chunk_of(array->room - 1, ELEMENT_BYTES) + 1 : 0;
        cairn__array_trim(heap, array, kept, height, (uint)(get_global_id(0) % parts), parts);
    }
}

/* Appends to an array of `size` elements that has the room. */
__kernel void append(cairn_heap heap, __global cairn__array *array, uint size,
                     __global const cairn__element *values, ulong first, uint count) {
    const uint i = (uint)get_global_id(0);
    if (i < count) {
        *element_at(heap, array, size + i) = values[first + i];
    }
    if (i == 0) {
        array->claims = size + count;
    }
}

__kernel void copy_out(cairn_heap heap, __global const cairn__array *array, uint count,
                       __global cairn__element *out) {
    if (get_global_id(0) < count) {
        out[get_global_id(0)] = *element_at(heap, array, (uint)get_global_id(0));
    }
}

__kernel void gather(cairn_heap heap, __global const cairn__array *array,
                     __global const uint *indices, ulong first, ulong count,
                     __global cairn__element *out, __global uint *misses) {
    const size_t i = get_global_id(0);
    if (i < count && indices[first + i] < array->claims) {
        out[i] = *element_at(heap, array, indices[first + i]);
    } else if (i < count) {
        cairn__tally(misses, true);
    }
}

__kernel void write_sizes(cairn_heap heap, __global const cairn__array *arrays, uint count,
                          __global uint *sizes) {
    (void)heap;
    if (get_global_id(0) < count) {
        sizes[get_global_id(0)] = arrays[get_global_id(0)].claims;
    }
}

/* Flattening gives each value a work-item, so that skewed lengths cost nothing. To shorten their
 * searches, this finds the owner of the first value of each tile, and of the last value of all. */
__kernel void find_tile_owners(cairn_heap heap, __global const cairn__array *arrays, uint count,
                               __global const uint *offsets, uint tile_shift, uint tiles,
                               __global uint *owners) {
    (void)heap;
    (void)arrays;
    const ulong tile = get_global_id(0);
    if (tile <= tiles) {
        const uint position = (uint)min(tile << tile_shift, (ulong)offsets[count] - 1);
        owners[tile] = row_at(offsets, 0, count - 1, position);
    }
}

__kernel void write_values(cairn_heap heap, __global const cairn__array *arrays,
                           __global const uint *offsets, uint tile_shift,
                           __global const uint *owners, uint total, uint turns,
                           __global cairn__element *values) {
    size_t position = get_group_id(0) * get_local_size(0) * turns + get_local_id(0);
    for (uint turn = 0; turn < turns && position < total; ++turn) {
        const __global uint *bounds = owners + (position >> tile_shift);
        const uint owner = row_at(offsets, bounds[0], bounds[1], (uint)position);
        values[position] = *element_at(heap, arrays + owner, (uint)position - offsets[owner]);
        position += get_local_size(0);
    }
}
