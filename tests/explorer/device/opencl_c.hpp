// As much of OpenCL C as the library's device code uses.
#pragma once

#include "tests/explorer/engine/instruction.hpp"

#include <climits>
#include <cstddef>

#define __global
#define __constant constexpr
#define __local
#define __kernel [[maybe_unused]] static

namespace cairn::explorer::device {

using uchar = std::uint8_t;
using ushort = std::uint16_t;
using uint = std::uint32_t;
using ulong = std::uint64_t;
using std::size_t;

struct __attribute__((may_alias)) uint4 {
    explicit uint4(uint all) : x(all), y(all), z(all), w(all) {}
    uint x, y, z, w;
};

// As in OpenCL C, both arguments have one type.
template <class T> T min(T a, T b) { return b < a ? b : a; }
template <class T> T max(T a, T b) { return a < b ? b : a; }
template <class T> T add_sat(T a, T b) { return a + b < a ? ~T{0} : a + b; }

inline uint popcount(uint bits) { return __builtin_popcount(bits); }
inline ulong popcount(ulong bits) { return __builtin_popcountll(bits); }
inline uint clz(uint bits) { return bits != 0 ? __builtin_clz(bits) : 32; }
inline ulong clz(ulong bits) { return bits != 0 ? __builtin_clzll(bits) : 64; }
inline uint rotate(uint bits, uint by) { return bits << by % 32 | bits >> (0 - by) % 32; }
inline uint mul_hi(uint a, uint b) { return static_cast<uint>(ulong{a} * b >> 32); }
inline ulong upsample(uint high, uint low) { return ulong{high} << 32 | low; }

// Each caller is a work-group of its own, in a launch of one dimension.
inline size_t get_group_id(uint dimension) { return dimension == 0 ? group_id() : 0; }
inline size_t get_num_groups(uint dimension) { return dimension == 0 ? 8 : 1; }
inline size_t get_local_id(uint dimension) { return dimension == 0 ? lane_id() : 0; }
inline size_t get_local_size(uint dimension) { return dimension == 0 ? group_width() : 1; }

// Only the calls that a whole work-group makes use these, and the explorer makes none.
enum { CLK_LOCAL_MEM_FENCE = 1, CLK_GLOBAL_MEM_FENCE = 2 };
void barrier(int flags);
uint atomic_add(volatile uint *word, uint n);
uint atomic_max(volatile uint *word, uint n);
uint atomic_cmpxchg(volatile uint *word, uint expected, uint value);

} // namespace cairn::explorer::device
