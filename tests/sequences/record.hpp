// The host's side of record.cl, and what else the tests of sequences share.
#pragma once

#include <cairn/cairn.hpp>

#include "tests/support/harness.hpp"

#include <algorithm>
#include <ostream>
#include <tuple>

namespace cairn::test {

struct record {
    cl_uint owner;
    cl_uint serial;
    cl_uint seal;

    friend bool operator==(const record &a, const record &b) {
        return a.owner == b.owner && a.serial == b.serial && a.seal == b.seal;
    }
    friend bool operator<(const record &a, const record &b) {
        return a.owner != b.owner ? a.owner < b.owner : a.serial < b.serial;
    }
    friend std::ostream &operator<<(std::ostream &out, const record &r) {
        return out << r.owner << ':' << r.serial;
    }
};

inline record make_record(std::size_t owner, std::size_t serial) {
    const auto o = static_cast<cl_uint>(owner);
    const auto s = static_cast<cl_uint>(serial);
    return {o, s, o * 0x9E3779B1U + ~s};
}

inline std::vector<record> make_records(std::size_t owner, std::size_t count) {
    std::vector<record> made(count);
    for (std::size_t i = 0; i < count; ++i) {
        made[i] = make_record(owner, i);
    }
    return made;
}

/// One step of a script that a single work-item runs, and the host mirrors on a standard container.
struct step {
    cl_uint operation;
    cl_uint argument;
};

/// Sizes at which internal kernels tend to break.
constexpr std::size_t awkward_sizes[] = {0, 1, 2, 127, 128, 129, 1009, 70001};

/// Overwrites one word of a container's root.
inline void poke(const container &target, std::size_t word, cl_uint value) {
    queue().enqueue_write_buffer(target.buffer(), word * sizeof(value), sizeof(value), &value);
}

} // namespace cairn::test
