// Fills of buffers of any size, each after all earlier work and before all later.
#pragma once

#include <cairn/opencl.hpp>

#include <cstdint>

namespace cairn::detail {

/// Repeats a word over a part of a buffer, which is whole words unless the word is zero.
void fill(boost::compute::command_queue &queue, const boost::compute::buffer &target,
          std::size_t offset_bytes, std::size_t size_bytes, std::uint32_t word = 0);

inline void fill_with_zeros(boost::compute::command_queue &queue,
                            const boost::compute::buffer &target) {
    fill(queue, target, 0, target.size());
}

} // namespace cairn::detail
