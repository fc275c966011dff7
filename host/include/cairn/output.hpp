// The host owner of an output that CAIRN_OUTPUT declares.
#pragma once

#include <cairn/csr.hpp>

namespace cairn {

namespace detail {

class untyped_output : public container {
  public:
    /// The number of rows.
    std::size_t count() const;

    /// The number of elements in all the rows.
    std::size_t size() const;
    bool empty() const { return size() == 0; }

    /// Drops every element, and fits the output's memory to what the launches since the last
    /// clear() have needed.
    void clear();

    /// Takes memory for this many elements in all, however they are spread over the rows, and keeps
    /// it. Only a first launch without heap::run needs it.
    void reserve(std::size_t elements);

    /// Throws if a kernel has misused a row, naming the cause.
    void verify() const;

  protected:
    untyped_output(const heap &owner, const element_type &element, std::size_t rows);

    void flatten_to(const boost::compute::buffer &offsets, const value_room &room_for) const;
};

} // namespace detail

/// Rows of unknown lengths, which kernels write and the host flattens.
template <class T> class output : public detail::with_rows<detail::untyped_output, T> {
  public:
    output(const heap &owner, std::size_t rows)
        : output::with_rows(owner, detail::element_of<T>(), rows) {
        static_assert(!detail::is_container<T>, "an output cannot own containers");
    }
};

} // namespace cairn

template <class T>
struct boost::compute::detail::set_kernel_arg<cairn::output<T>> : cairn::detail::set_container_arg {
};
