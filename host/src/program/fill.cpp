#include "host/src/program/fill.hpp"

#include "host/src/program/launch.hpp"

#include <vector>

namespace cairn::detail {
namespace {

/// NVIDIA's clEnqueueFillBuffer counts in 32 bits. Further into a buffer it can hang, fill another
/// place, or crash every context of the process.
constexpr std::size_t driver_reach_bytes = std::size_t{1} << 30;

constexpr std::size_t seed_bytes = 64 << 10;

} // namespace

void fill(boost::compute::command_queue &queue, const boost::compute::buffer &target,
          std::size_t offset_bytes, std::size_t size_bytes, std::uint32_t word) {
    if (offset_bytes + size_bytes <= driver_reach_bytes) {
        in_order(queue).enqueue_fill_buffer(target, &word,
                                            size_bytes % sizeof(word) == 0 ? sizeof(word) : 1,
                                            offset_bytes, size_bytes);
    } else {
        const std::vector<std::uint32_t> seed(seed_bytes / sizeof(word), word);
        std::size_t done = std::min(size_bytes, seed_bytes);
        in_order(queue).enqueue_write_buffer(target, offset_bytes, done, seed.data());
        for (; done < size_bytes; done *= 2) {
            in_order(queue).enqueue_copy_buffer(target, target, offset_bytes, offset_bytes + done,
                                                std::min(done, size_bytes - done));
        }
    }
    in_order(queue);
}

} // namespace cairn::detail
