#pragma once

#include <cairn/csr.hpp>
#include <cairn/keyed_container.hpp>

namespace cairn {

namespace detail {

/// The part of cairn::multimap that does not depend on its types.
class untyped_multimap : public keyed_container {
  public:
    /// Counts the values of all keys, on the device.
    std::size_t size() const;

    /// Checks every invariant; throws, naming one that is broken.
    void verify() const;

    /// As a map's, for this many different keys. No value moves.
    void reserve(std::size_t keys);

  protected:
    untyped_multimap(const heap &owner, const container_layout &layout, numbers made_of,
                     std::size_t key_hint, const custom_key *functions = nullptr);

    void append_range(const device_range &keys, const device_range &values);
    std::size_t erase_values(const device_range &keys);
    void count_range(const device_range &keys, const boost::compute::buffer &counts) const;
    void join_range(const device_range &keys, const boost::compute::buffer &offsets,
                    const value_room &room_for) const;
    void gather(const entry_room &room_for) const;
};

} // namespace detail

/// Owns a multimap that kernels declare with CAIRN_MULTIMAP(name, Key, Value). A key's values come
/// in no promised order.
template <class Key, class Value>
class multimap : public detail::with_values<detail::untyped_multimap, Key, Value> {
  public:
    /// A hint acts as reserve().
    explicit multimap(const heap &owner, std::size_t key_hint = 0)
        : multimap::with_values(owner,
                                detail::keyed_layout<Key>("multimap", detail::element_of<Value>()),
                                detail::numbers_in<Value>(), key_hint) {}

    /// For kernels that declare it with CAIRN_CUSTOM_MULTIMAP. Throws if the source does not build.
    multimap(const heap &owner, const custom_key &functions, std::size_t key_hint = 0)
        : multimap::with_values(owner,
                                detail::custom_layout<Key>("multimap", detail::element_of<Value>()),
                                detail::numbers_in<Value>(), key_hint, &functions) {}

    /// Adds each value to its key. If the heap fills up it throws, and keeps those that fitted.
    template <class Keys, class Values> void insert(Keys first, Keys last, Values values) {
        const detail::device_range keys = this->key_range(first, last);
        this->append_range(keys, this->value_range(values, keys.count));
    }

    /// Takes out all the values of these keys, and returns how many.
    template <class Keys> std::size_t erase(Keys first, Keys last) {
        detail::expect_plain<Value>();
        return this->erase_values(this->key_range(first, last));
    }

    /// Sets the number of values of each key.
    template <class Keys>
    void count(Keys first, Keys last, boost::compute::vector<cl_uint> &counts) const {
        const detail::device_range keys = this->key_range(first, last);
        this->count_range(keys, detail::resized(counts, keys.count, this->command_queue()));
    }

    /// Gives `out` a row for each key, with that key's values, and reuses its memory.
    template <class Keys> void join(Keys first, Keys last, csr<Value> &out) const {
        boost::compute::command_queue &queue = this->command_queue();
        const detail::device_range keys = this->key_range(first, last);
        this->join_range(
            keys, detail::resized(out.offsets, keys.count + 1, queue),
            [&](std::size_t total) { return detail::resized(out.values, total, queue); });
    }

    template <class Keys> csr<Value> join(Keys first, Keys last) const {
        csr<Value> out(this->command_queue().get_context());
        join(first, last, out);
        return out;
    }

    std::multimap<Key, Value> to_multimap() const {
        const std::vector<std::pair<Key, Value>> entries = this->to_vector();
        return {entries.begin(), entries.end()};
    }

  private:
    using one_each = detail::with_values<detail::untyped_multimap, Key, Value>;

    // These take a key to have one value.
    using one_each::find;
    using one_each::to_map;
};

} // namespace cairn

template <class Key, class Value>
struct boost::compute::detail::set_kernel_arg<cairn::multimap<Key, Value>>
    : cairn::detail::set_container_arg {};
