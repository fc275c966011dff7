// The baseline of cairn-cloud: the points in order of Morton code, with each batch merged in.
#pragma once

#include "casestudy/cloud/grid.hpp"
#include "casestudy/common/sorted_keys.hpp"

namespace casestudy::cloud {

/// It is spared what it can be: its buffers have their final size from the start, and it moves one
/// 64-bit word for each point.
class morton_order {
  public:
    /// Throws if a cell's code and a point's index do not fit that word.
    morton_order(const compute::command_queue &queue, const device_cells &cells,
                 std::size_t batch_size);

    void insert(std::size_t count);

    std::size_t count_cells() const;
    std::uint64_t peak_bytes() const { return keys_.peak_bytes(); }

  private:
    const device_cells &cells_;
    cl_uint index_bits_;
    kernel_set kernels_;
    sorted_keys keys_;
    std::size_t size_ = 0;
};

} // namespace casestudy::cloud
