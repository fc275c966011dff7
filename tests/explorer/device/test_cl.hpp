// The test form of atomics.cl, ordering.cl, rows.cl and lanes_plain.cl in cl/; the build puts empty
// files in their place. Each operation orders as little as it does in any real form.
#pragma once

#include "tests/explorer/device/opencl_c.hpp"

namespace cairn::explorer::device {

#include "cl/target.cl"

// So that a few callers, in a few steps, do what otherwise takes a crowd.
#define CAIRN__BACK_OFF_TURNS 1U
#define CAIRN__BACK_OFF_ROUNDS 1U
#define CAIRN__SHORT_QUEUE 2U

using cairn__word = volatile uint *;
using cairn__lanes = lane_mask;

inline void cairn__fence(site where = site::here()) {
    execute({operation::fence, ordering::relaxed, where});
}

inline void cairn__fence_acquire(site where = site::here()) {
    execute({operation::fence, ordering::acquire, where});
}

inline uint cairn__acquired(uint value, site where = site::here()) {
    cairn__fence_acquire(where);
    return value;
}

template <ordering order> uint load(const volatile uint *word, site where) {
    return execute({operation::load, order, where, word});
}

inline uint cairn__load(cairn__word word, site where = site::here()) {
    return load<ordering::relaxed>(word, where);
}

inline uint cairn__load_hint(cairn__word word, site where = site::here()) {
    return load<ordering::cached>(word, where);
}

inline void cairn__prefetch(cairn__word /*word*/) {}

inline uint cairn_load_acquire(const volatile uint *word, site where = site::here()) {
    return load<ordering::acquire>(word, where);
}

constexpr uint CAIRN__ROW_WORDS = 4;

struct cairn__row {
    uint words[CAIRN__ROW_WORDS];
};

/// Every other caller reads the words backwards.
template <ordering order> struct row_load {
    cairn__row operator()(cairn__word first, site where = site::here()) const {
        cairn__row row{};
        for (uint turn = 0; turn < CAIRN__ROW_WORDS; ++turn) {
            const uint index = group_id() % 2 == 0 ? turn : CAIRN__ROW_WORDS - 1 - turn;
            row.words[index] = load<order>(first + index, where);
        }
        return row;
    }
};

constexpr row_load<ordering::relaxed> cairn__load_row;
constexpr row_load<ordering::acquire> cairn__load_row_acquire;

template <operation what, ordering order = ordering::relaxed> struct modification {
    uint operator()(cairn__word word, uint operand, site where = site::here()) const {
        return execute({what, order, where, word, operand});
    }
};

template <ordering order> struct comparison {
    uint operator()(cairn__word word, uint expected, uint value, site where = site::here()) const {
        return execute({operation::cas, order, where, word, value, expected});
    }
};

constexpr modification<operation::store> cairn__store;
constexpr modification<operation::add> cairn__fetch_add;
constexpr modification<operation::sub> cairn__fetch_sub;
constexpr modification<operation::min> cairn__fetch_min;
constexpr modification<operation::max> cairn__fetch_max;
constexpr modification<operation::bit_or> cairn__fetch_or;
constexpr modification<operation::bit_and> cairn__fetch_and;
constexpr modification<operation::exchange> cairn__exchange;
constexpr modification<operation::add, ordering::acquire> cairn__fetch_add_acquire;
constexpr modification<operation::bit_or, ordering::acquire> cairn__fetch_or_acquire;
constexpr comparison<ordering::relaxed> cairn__cas;
constexpr comparison<ordering::acquire> cairn__cas_acquire;

inline void cairn_store_release(cairn__word word, uint value, site where = site::here()) {
    cairn__fence(where);
    cairn__store(word, value, where);
}

inline uint cairn_compare_exchange(cairn__word word, uint expected, uint value,
                                   site where = site::here()) {
    cairn__fence(where);
    return cairn__cas_acquire(word, expected, value, where);
}

inline uint cairn__lane_id() { return lane_id(); }

/// Out of line, so that the machine learns where it was called from.
[[gnu::noinline]] inline cairn__lanes cairn__active_lanes() { return converge(); }

inline void cairn__sync_lanes(cairn__lanes active, site where = site::here()) {
    meet(active, 0, true, where);
}

/// A lane that is not active gives junk.
inline uint cairn__shuffle(cairn__lanes active, uint value, uint lane, site where = site::here()) {
    const lane_values &values = meet(active, value, false, where);
    return lane < 64 && (active >> lane & 1) != 0 ? static_cast<uint>(values[lane]) : 0xDEADBEEF;
}

inline cairn__lanes lanes_with(ulong key, cairn__lanes active, const lane_values &keys) {
    cairn__lanes found = 0;
    for (cairn__lanes rest = active; rest != 0; rest &= rest - 1) {
        found |= keys[__builtin_ctzll(rest)] == key ? rest & (0 - rest) : 0;
    }
    return found;
}

inline cairn__lanes cairn__ballot(cairn__lanes active, bool vote, site where = site::here()) {
    return lanes_with(1, active, meet(active, vote ? 1 : 0, false, where));
}

inline cairn__lanes cairn__match(cairn__lanes active, ulong key, site where = site::here()) {
    return lanes_with(key, active, meet(active, key, false, where));
}

} // namespace cairn::explorer::device
