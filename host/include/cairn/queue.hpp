// The host owner of a queue that CAIRN_QUEUE declares.
#pragma once

#include <cairn/container.hpp>

#include <vector>

namespace cairn {

namespace detail {

class untyped_queue : public container {
  public:
    std::size_t size() const;
    bool empty() const { return size() == 0; }

    /// Drops every element and frees their memory. What pops have used up comes back with
    /// heap.collect().
    void clear();

    /// Checks every invariant; throws, naming one that is broken.
    void verify() const;

  protected:
    untyped_queue(const heap &owner, const element_type &element);

    void push(const device_range &values);
    void copy(const boost::compute::buffer &out) const;
};

} // namespace detail

/// An unbounded first-in, first-out queue, which work-items push to and pop from in one launch.
template <class T> class queue : public detail::untyped_queue {
  public:
    explicit queue(const heap &owner) : untyped_queue(owner, detail::element_of<T>()) {}

    /// Pushes a range, on the device or the host, in order. If the heap fills it throws, saying how
    /// many of the first elements went in.
    template <class Iterator> void push(Iterator first, Iterator last) {
        untyped_queue::push(detail::range_of<T>(first, last, command_queue()));
    }

    void push(const T &value) { push(&value, &value + 1); }

    /// Sets `out` to the elements, front first, without leaving the device or popping them.
    void copy_to(boost::compute::vector<T> &out) const {
        copy(detail::resized(out, size(), command_queue()));
    }

    std::vector<T> to_vector() const { return detail::copy_to_host<T>(*this); }
};

} // namespace cairn

template <class T>
struct boost::compute::detail::set_kernel_arg<cairn::queue<T>> : cairn::detail::set_container_arg {
};
