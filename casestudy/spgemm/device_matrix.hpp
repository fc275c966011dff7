// The factors and the product of cairn-spgemm, on the device.
#pragma once

#include "casestudy/common/device.hpp"
#include "casestudy/formats/matrix_market.hpp"

namespace casestudy::spgemm {

constexpr std::size_t short_group = 32; // As in short_rows.cl.

/// The type of values on the device.
struct precision {
    bool is_double;

    /// In 32-bit words, the unit in which buffers of values are held.
    std::size_t words() const { return is_double ? 2 : 1; }

    /// For kernels in which `long_group` work-items share a long row.
    std::string build_options(std::size_t long_group) const {
        return "-DLONG_GROUP=" + std::to_string(long_group) +
               (is_double ? " -DDOUBLE_PRECISION" : "");
    }
};

/// A matrix in one buffer, as matrix_in() in matrix.cl reads it.
struct factor {
    factor(const compute::command_queue &queue, const csr_matrix &matrix, precision real);

    cl_uint rows;
    cl_uint columns;
    compute::uint4_ size; ///< rows, columns and entries
    device_array<cl_uint> words;
};

/// Compressed sparse rows, each in no order.
struct product {
    product(const compute::command_queue &queue, const factor &a, const factor &b, precision real);

    void resize(std::size_t entries);
    std::uint64_t bytes() const;

    /// A copy on the host, with each row sorted.
    csr_matrix read() const;

    precision type;
    cl_uint column_count;
    device_array<cl_uint> offsets;
    device_array<cl_uint> columns;
    device_array<cl_uint> value_words;
};

} // namespace casestudy::spgemm
