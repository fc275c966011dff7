/* The baseline's keys: the Morton code of a point's cell, above the point's index. */

/* Moves bit i of a 21-bit number to bit 3i. */
static ulong spread_bits(ulong bits) {
    bits = (bits | bits << 32) & 0x001f00000000ffffUL;
    bits = (bits | bits << 16) & 0x001f0000ff0000ffUL;
    bits = (bits | bits << 8) & 0x100f00f00f00f00fUL;
    bits = (bits | bits << 4) & 0x10c30c30c30c30c3UL;
    return (bits | bits << 2) & 0x1249249249249249UL;
}

__kernel void make_keys(__global const uint *cells, __global ulong *keys, uint index_bits,
                        uint first, uint count) {
    const size_t index = first + get_global_id(0);
    if (get_global_id(0) < count) {
        const uint3 cell = vload3(index, cells);
        const ulong code =
            spread_bits(cell.x) | spread_bits(cell.y) << 1 | spread_bits(cell.z) << 2;
        keys[get_global_id(0)] = code << index_bits | index;
    }
}
