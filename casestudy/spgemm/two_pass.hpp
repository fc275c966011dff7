// The baseline of cairn-spgemm: count, scan and fill.
#pragma once

#include "casestudy/spgemm/device_matrix.hpp"

namespace casestudy::spgemm {

/// The factors must outlive it. It keeps its buffers from one product to the next.
class two_pass {
  public:
    two_pass(const compute::command_queue &queue, const factor &a, const factor &b, precision real);

    void multiply(cairn::prefix_sums &sums, product &out);

    std::uint64_t scratch_bytes() const;

  private:
    void count_long_rows(cairn::prefix_sums &sums, product &out, std::size_t long_count);

    compute::command_queue queue_;
    const factor &a_;
    const factor &b_;
    std::size_t long_group_; ///< the size that is fastest for it, where the device allows that
    kernel_set kernels_;
    device_array<cl_uint> long_rows_;
    device_array<cl_uint> table_starts_;
    device_array<cl_uint> table_columns_;
    device_array<cl_uint> table_value_words_;
};

} // namespace casestudy::spgemm
