// Host owners of the arrays that CAIRN_ARRAY declares.
#pragma once

#include <cairn/csr.hpp>

#include <vector>

namespace cairn {

namespace detail {

/// What one array and a buffer of many have in common.
class array_roots : public container {
  public:
    /// Drops every element in one step, and keeps the memory for later appends.
    void clear();

    /// Drops every element, and gives the memory back to the heap.
    void release();

    /// Checks every invariant; throws, naming one that is broken.
    void verify() const;

  protected:
    array_roots(const heap &owner, const element_type &element, std::size_t count);
};

class untyped_array : public array_roots {
  public:
    static constexpr std::size_t max_size = std::size_t{1} << 30;

    std::size_t size() const;
    bool empty() const { return size() == 0; }

    /// How many elements it can hold without allocating.
    std::size_t capacity() const;

    /// Raises the capacity. Throws if the heap is full, and gives back the chunks that it got.
    void reserve(std::size_t count);

  protected:
    untyped_array(const heap &owner, const element_type &element)
        : array_roots(owner, element, 1) {}

    void append(const device_range &values);
    void copy(std::size_t count, const boost::compute::buffer &out) const;
    void gather(const device_range &indices, const boost::compute::buffer &out) const;
};

class untyped_arrays : public array_roots {
  public:
    /// The number of arrays.
    std::size_t count() const;

    /// Adds empty arrays, or frees the last ones.
    void resize(std::size_t count);

    /// The number of elements in all the arrays.
    std::size_t size() const;
    bool empty() const { return size() == 0; }

  protected:
    using array_roots::array_roots;

    void append(const device_range &indices, const device_range &values);

    void flatten_to(const boost::compute::buffer &offsets, const value_room &room_for) const;
};

} // namespace detail

/// One array, which any number of work-items append to.
template <class T> class array : public detail::untyped_array {
  public:
    explicit array(const heap &owner) : untyped_array(owner, detail::element_of<T>()) {}

    /// Appends a range, on the device or the host, in order. If the heap is full it throws and
    /// appends nothing.
    template <class Iterator> void append(Iterator first, Iterator last) {
        untyped_array::append(detail::range_of<T>(first, last, command_queue()));
    }

    /// Sets `out` to the elements at a range of indices. Throws if one is past the end.
    template <class Iterator>
    void gather(Iterator first, Iterator last, boost::compute::vector<T> &out) const {
        const auto indices = detail::range_of<cl_uint>(first, last, command_queue());
        untyped_array::gather(indices, detail::resized(out, indices.count, command_queue()));
    }

    /// Sets `out` to the elements, without leaving the device.
    void copy_to(boost::compute::vector<T> &out) const {
        const std::size_t count = size();
        copy(count, detail::resized(out, count, command_queue()));
    }

    std::vector<T> to_vector() const { return detail::copy_to_host<T>(*this); }
};

/// A buffer of arrays, such as one for each work-item or vertex. An empty one takes 16 bytes.
template <class T> class arrays : public detail::with_rows<detail::untyped_arrays, T> {
  public:
    arrays(const heap &owner, std::size_t count)
        : arrays::with_rows(owner, detail::element_of<T>(), count) {}

    /// Appends each value to the array that the matching index names, in no particular order.
    /// Throws if an index names none or the heap is full; the other values are still appended.
    template <class Indices, class Values> void append(Indices first, Indices last, Values values) {
        const Values values_end = std::next(values, std::distance(first, last));
        detail::untyped_arrays::append(
            detail::range_of<cl_uint>(first, last, this->command_queue()),
            detail::range_of<T>(values, values_end, this->command_queue()));
    }
};

} // namespace cairn

template <class T>
struct boost::compute::detail::set_kernel_arg<cairn::array<T>> : cairn::detail::set_container_arg {
};
template <class T>
struct boost::compute::detail::set_kernel_arg<cairn::arrays<T>> : cairn::detail::set_container_arg {
};
