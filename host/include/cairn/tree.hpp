#pragma once

#include <cairn/keyed_container.hpp>

namespace cairn {

namespace detail {

/// The part of cairn::tree that does not depend on its types.
class untyped_tree : public keyed_container {
  public:
    /// Counts the entries, on the device.
    std::size_t size() const;

    /// Checks every invariant; throws, naming one that is broken.
    void verify() const;

    /// Frees the inner nodes that have fewer than two children. It needs no room in the heap, and
    /// moves no value. The erased entries themselves are freed by heap.collect().
    void compact();

  protected:
    using keyed_container::keyed_container;

    void gather(const entry_room &room_for) const;
};

} // namespace detail

/// Owns an ordered map that kernels declare with CAIRN_TREE(name, Key, Value).
template <class Key, class Value>
class tree : public detail::with_values<detail::untyped_tree, Key, Value> {
    static_assert(std::is_arithmetic_v<Key> && (sizeof(Key) == 4 || sizeof(Key) == 8),
                  "a tree's key is a scalar of 32 or 64 bits");

  public:
    explicit tree(const heap &owner)
        : tree::with_values(owner, detail::keyed_layout<Key>("tree", detail::element_of<Value>()),
                            detail::numbers_in<Value>()) {}
};

} // namespace cairn

template <class Key, class Value>
struct boost::compute::detail::set_kernel_arg<cairn::tree<Key, Value>>
    : cairn::detail::set_container_arg {};
