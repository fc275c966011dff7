// Rows of different lengths in two vectors, and what the containers that give them share.
#pragma once

#include <cairn/container.hpp>

#include <vector>

namespace cairn {

namespace detail {
void sort_rows(boost::compute::command_queue &queue, const device_range &offsets,
               const device_range &values, std::size_t value_bytes, bool is_signed, bool is_float);
}

/// Compressed sparse rows: row i is the values from offsets[i] up to offsets[i + 1].
template <class T> struct csr {
    explicit csr(const boost::compute::context &context) : offsets(context), values(context) {}

    /// Puts each row's values in ascending order. Floats take IEEE 754's total order, in which -0
    /// comes before 0 and a NaN lies beyond the infinity of its sign.
    void sort_rows(boost::compute::command_queue &queue) {
        static_assert(std::is_arithmetic_v<T> && sizeof(T) <= 8, "only scalars have an order");
        detail::sort_rows(queue, {offsets.get_buffer(), 0, offsets.size()},
                          {values.get_buffer(), 0, values.size()}, sizeof(T), std::is_signed_v<T>,
                          std::is_floating_point_v<T>);
    }

    std::vector<std::vector<T>> to_vectors(boost::compute::command_queue &queue) const {
        const std::vector<cl_uint> starts = detail::to_host(offsets, queue);
        const std::vector<T> all = detail::to_host(values, queue);
        std::vector<std::vector<T>> rows;
        for (std::size_t row = 1; row < starts.size(); ++row) {
            rows.emplace_back(all.data() + starts[row - 1], all.data() + starts[row]);
        }
        return rows;
    }

    boost::compute::vector<cl_uint> offsets;
    boost::compute::vector<T> values;
};

namespace detail {

/// Gives a buffer that can hold a number of values.
using value_room = std::function<boost::compute::buffer(std::size_t)>;

/// Adds the calls that read all the rows to a container that has count() and flatten_to().
template <class Untyped, class T> class with_rows : public Untyped {
  public:
    /// Copies all the rows into `out`, reusing its memory, without leaving the device. Throws if
    /// they hold 2^32 elements or more.
    void flatten(csr<T> &out) const {
        boost::compute::command_queue &queue = this->command_queue();
        this->flatten_to(resized(out.offsets, this->count() + 1, queue),
                         [&](std::size_t total) { return resized(out.values, total, queue); });
    }

    csr<T> flatten() const {
        csr<T> out(this->command_queue().get_context());
        flatten(out);
        return out;
    }

    std::vector<std::vector<T>> to_vectors() const {
        return flatten().to_vectors(this->command_queue());
    }

  protected:
    using Untyped::Untyped;
};

} // namespace detail
} // namespace cairn
