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

/* Checks the way to a chunk, and moves `*chunk` past it and any others that are missing with it. */
static uint check_chunk(cairn_heap heap, __global const cairn__array *array, uint *chunk) {
    const uint own = (*chunk)++;
    const uint top = cairn__chunk_height(own);
    cairn_ref node = top == 0 ? array->first : array->spine;
    uint height = top;
    for (; node != 0 && height > 0; --height) {
        if (!holds(heap, node, cairn__array_node_bytes(height == top))) {
            return CAIRN__ARRAY_NO_BLOCK;
        }
        const bool marked =
            height == 1 && top > 1 &&
            (cairn__marks(heap, node)[own / 32 % CAIRN__MARK_WORDS] >> own % 32 & 1);
        node = *cairn__link_in(heap, node, own, height);
        if (marked && node == 0) {
            return CAIRN__ARRAY_FALSE_MARK;
        }
    }
    if (node != 0) {
        const ulong chunk_bytes = (ulong)cairn__chunk_length(own, ELEMENT_BYTES) * ELEMENT_BYTES;
        return holds(heap, node, chunk_bytes) ? CAIRN__ARRAY_SOUND : CAIRN__ARRAY_NO_BLOCK;
    }
    const bool no_spine = top > 0 && height == top;
    *chunk =
        no_spine ? CAIRN__MAX_CHUNKS : (own | cairn__low_mask(height * CAIRN__DIRECTORY_SHIFT)) + 1;
    return array->room != 0 && own <= cairn__chunk_of(array->room - 1, ELEMENT_BYTES)
               ? CAIRN__ARRAY_MISSING_CHUNK
               : CAIRN__ARRAY_SOUND;
}

static uint check_array(cairn_heap heap, __global const cairn__array *array) {
    uint fault = ((array->claims | array->room) & CAIRN__ARRAY_FLAG) != 0 ? CAIRN__ARRAY_LEFT_CLOSED
                 : array->claims > array->room || array->room > CAIRN_ARRAY_MAX_SIZE
                     ? CAIRN__ARRAY_OVER_ROOM
                     : CAIRN__ARRAY_SOUND;
    for (uint chunk = 0; fault == CAIRN__ARRAY_SOUND && chunk < CAIRN__MAX_CHUNKS;) {
        fault = check_chunk(heap, array, &chunk);
    }
    return fault;
}

__kernel void verify(cairn_heap heap, __global const cairn__array *arrays, uint count,
                     __global uint *finding) {
    const uint fault = get_global_id(0) < count ? check_array(heap, arrays + get_global_id(0))
                                                : CAIRN__ARRAY_SOUND;
    if (fault != CAIRN__ARRAY_SOUND &&
        cairn__cas(finding, CAIRN__ARRAY_SOUND, fault) == CAIRN__ARRAY_SOUND) {
        finding[1] = (uint)get_global_id(0);
    }
}
