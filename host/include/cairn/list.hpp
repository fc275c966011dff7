// The host owner of a list that CAIRN_LIST declares.
#pragma once

#include <cairn/container.hpp>

#include <vector>

namespace cairn {

namespace detail {

class untyped_list : public container {
  public:
    std::size_t size() const;
    bool empty() const { return size() == 0; }

    /// Drops every element, and frees every node that is still linked.
    void clear();

    /// Unlinks the removed nodes that no traversal has passed. heap.collect() does so too, and
    /// frees them.
    void sweep();

    /// Checks every invariant; throws, naming one that is broken.
    void verify() const;

  protected:
    untyped_list(const heap &owner, const element_type &element);

    void push_front(const device_range &values);
    void copy(const boost::compute::buffer &out) const;
};

} // namespace detail

/// A linked list, which work-items insert into, remove from and traverse in one launch.
template <class T> class list : public detail::untyped_list {
  public:
    explicit list(const heap &owner) : untyped_list(owner, detail::element_of<T>()) {}

    /// Puts a range, on the device or the host, at the front in its own order. If the heap is full
    /// it throws and inserts nothing.
    template <class Iterator> void push_front(Iterator first, Iterator last) {
        untyped_list::push_front(detail::range_of<T>(first, last, command_queue()));
    }

    /// Sets `out` to the elements, front first, without leaving the device.
    void copy_to(boost::compute::vector<T> &out) const {
        copy(detail::resized(out, size(), command_queue()));
    }

    std::vector<T> to_vector() const { return detail::copy_to_host<T>(*this); }
};

} // namespace cairn

template <class T>
struct boost::compute::detail::set_kernel_arg<cairn::list<T>> : cairn::detail::set_container_arg {};
