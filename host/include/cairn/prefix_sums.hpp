// Turns lengths into offsets, for programs that lay out rows themselves.
#pragma once

#include <cairn/opencl.hpp>

#include <cstdint>
#include <memory>

namespace cairn {

namespace detail {
class scanner;
}

/// Prefix sums of 32-bit numbers on a device. It keeps its scratch memory from call to call.
class prefix_sums {
  public:
    explicit prefix_sums(const boost::compute::command_queue &queue);

    /// Enqueues the replacement of `count` numbers, and of the word after them, each by the sum of
    /// the numbers before it. These sums wrap at 2^32. Throws if the buffer is too short.
    void scan(const boost::compute::buffer &numbers, std::size_t count);

    /// Waits for the latest scan, and gives its total in 64 bits. Before any scan it gives 0.
    std::uint64_t total() const;

  private:
    std::shared_ptr<detail::scanner> scanner_;
};

} // namespace cairn
