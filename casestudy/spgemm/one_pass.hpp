// A sparse product whose rows allocate their own memory.
#pragma once

#include "casestudy/spgemm/device_matrix.hpp"

namespace casestudy::spgemm {

/// The factors must outlive it.
class one_pass {
  public:
    one_pass(const compute::command_queue &queue, const factor &a, const factor &b, precision real);

    /// Leaves each row of the product in a block of the heap.
    void multiply();

    /// Copies the rows into one array.
    void gather(cairn::prefix_sums &sums, product &out);

    void free_rows();

    /// Throws unless every row and every table has been freed.
    void verify_freed() const;

    const cairn::heap &heap() const { return heap_; }
    std::uint64_t peak_bytes() const;

  private:
    static constexpr std::size_t group_size = 256; ///< for a long row

    void multiply_rows(std::size_t first, std::size_t count);

    const factor &a_;
    const factor &b_;
    cairn::heap heap_;
    cairn::heap tables_; ///< for the sums of long rows
    kernel_set kernels_;
    device_array<cairn::ref> blocks_;
    device_array<cl_uint> lengths_;
    device_array<cl_uint> long_rows_;
};

} // namespace casestudy::spgemm
