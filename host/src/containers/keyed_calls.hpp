// Launching the kernels that take a range of keys.
#pragma once

#include "host/src/containers/container_state.hpp"

#include <array>

namespace cairn::detail {

struct key_tally {
    std::size_t done = 0;
    std::size_t refused = 0;
};

struct key_kernel {
    bulk_kernel kernel;
    bool clears_bits = false; ///< in the first pass of a kernel that calls is_due
};

/// Runs a kernel that takes a range of keys and the tally lines, and then `args`.
template <class... Args>
key_tally run_on_keys(container_state &state, const key_kernel &which, const device_range &keys,
                      const Args &...args) {
    using tally_lines = std::array<cairn__tally_line, CAIRN__TALLY_LINES>;
    const std::size_t bits_bytes = which.clears_bits ? keys.count / 32 * 4 + 4 : 0;
    const boost::compute::buffer &tallies =
        state.zeroed_workspace(sizeof(tally_lines) + bits_bytes);
    state.run(which.kernel, keys.count, keys.buffer, cl_ulong{keys.first}, cl_ulong{keys.count},
              tallies, args...);
    key_tally sum;
    for (const cairn__tally_line &line : state.read<tally_lines>(tallies)) {
        sum.done += line.done;
        sum.refused += line.refused;
    }
    return sum;
}

/// Runs a pass that may add keys until it refuses none, and returns how many it has added. The heap
/// grows between passes if it may, and otherwise this throws. Call expect_keys first.
std::size_t add_keys(container_state &state, const device_range &keys,
                     const std::function<key_tally(bool is_retry)> &pass);

/// The container, after its upkeep.
container_state &kept_up(container_state &state);

} // namespace cairn::detail
