#pragma once

#include <cairn/keyed_container.hpp>

#include <set>

namespace cairn {

namespace detail {

/// The part of cairn::map and cairn::set that does not depend on their types.
class untyped_map : public keyed_container {
  public:
    /// Counts the entries, on the device.
    std::size_t size() const;

    /// Checks every invariant; throws, naming one that is broken.
    void verify() const;

    /// Rebuilds the container with a table for this many entries, or for as many as it has. That
    /// makes searches shorter, and sets no limit. Values move, and what erased keys have left is
    /// freed. The old and the new are in the heap together for a moment: if they do not fit, it
    /// throws and changes nothing. The container's own upkeep never makes the table smaller than
    /// this, until the next reserve(), compact() or clear().
    void reserve(std::size_t entries);

    /// Rebuilds the container for the entries that it has, as it does by itself when that pays.
    void compact() { reserve(0); }

  protected:
    untyped_map(const heap &owner, const container_layout &layout, numbers made_of,
                std::size_t size_hint, const custom_key *functions = nullptr);

    void gather(const entry_room &room_for) const;

    enum class update { add, assign, min, max };

    /// There is an amount for each key, or one for all. Values are scalars of 4 or 8 bytes.
    std::size_t update_range(update what, const device_range &keys, const device_range &amounts,
                             bool is_signed);
};

} // namespace detail

/// Owns a hash map that kernels declare with CAIRN_MAP(name, Key, Value).
template <class Key, class Value>
class map : public detail::with_values<detail::untyped_map, Key, Value> {
  public:
    /// A size hint acts as reserve().
    explicit map(const heap &owner, std::size_t size_hint = 0)
        : map::with_values(owner, detail::keyed_layout<Key>("map", detail::element_of<Value>()),
                           detail::numbers_in<Value>(), size_hint) {}

    /// For kernels that declare it with CAIRN_CUSTOM_MAP. Throws if the source does not build.
    map(const heap &owner, const custom_key &functions, std::size_t size_hint = 0)
        : map::with_values(owner, detail::custom_layout<Key>("map", detail::element_of<Value>()),
                           detail::numbers_in<Value>(), size_hint, &functions) {}

    // Each update gives an absent key the value that comes with it, and returns how many keys were
    // absent. If the heap fills up it throws, and has made each of the other updates once.

    /// Adds each amount to its key's value.
    template <class Keys, class Values> std::size_t add(Keys first, Keys last, Values amounts) {
        return apply(update::add, first, last, amounts);
    }

    /// Adds one to a key's value each time that the key occurs.
    template <class Keys> std::size_t increment(Keys first, Keys last) {
        const Value one = 1;
        return apply(update::add, this->key_range(first, last),
                     detail::range_of<Value>(&one, &one + 1, this->command_queue()));
    }

    /// Replaces each key's value. Of equal keys in the range, any one wins.
    template <class Keys, class Values> std::size_t assign(Keys first, Keys last, Values values) {
        return apply(update::assign, first, last, values);
    }

    /// Each key keeps the least of its values, or the greatest. A NaN loses to any number.
    template <class Keys, class Values>
    std::size_t update_min(Keys first, Keys last, Values values) {
        return apply(update::min, first, last, values);
    }

    template <class Keys, class Values>
    std::size_t update_max(Keys first, Keys last, Values values) {
        return apply(update::max, first, last, values);
    }

  private:
    using update = detail::untyped_map::update;

    template <class Keys, class Values>
    std::size_t apply(update what, Keys first, Keys last, Values values) {
        const detail::device_range keys = this->key_range(first, last);
        return apply(what, keys, this->value_range(values, keys.count));
    }

    std::size_t apply(update what, const detail::device_range &keys,
                      const detail::device_range &amounts) {
        static_assert(std::is_arithmetic_v<Value> && (sizeof(Value) == 4 || sizeof(Value) == 8),
                      "only a scalar of 32 or 64 bits can be updated atomically");
        return this->update_range(what, keys, amounts, std::is_signed_v<Value>);
    }
};

/// Owns a hash set that kernels declare with CAIRN_SET(name, Key).
template <class Key> class set : public detail::with_keys<detail::untyped_map, Key> {
  public:
    /// A size hint acts as reserve().
    explicit set(const heap &owner, std::size_t size_hint = 0)
        : set::with_keys(owner, detail::keyed_layout<Key>("set", {}), detail::numbers::opaque,
                         size_hint) {}

    /// For kernels that declare it with CAIRN_CUSTOM_SET. Throws if the source does not build.
    set(const heap &owner, const custom_key &functions, std::size_t size_hint = 0)
        : set::with_keys(owner, detail::custom_layout<Key>("set", {}), detail::numbers::opaque,
                         size_hint, &functions) {}

    /// Adds the keys that are absent, and returns how many. If the heap fills up it throws, and
    /// keeps those that fitted.
    template <class Keys> std::size_t insert(Keys first, Keys last) {
        return this->insert_range(this->key_range(first, last), {});
    }

    /// Copies the keys out, on the device and in no particular order.
    void copy_to(boost::compute::vector<Key> &keys) const {
        this->gather([&](std::size_t count) -> detail::entry_buffers {
            return {detail::resized(keys, count, this->command_queue()), {}};
        });
    }

    std::vector<Key> to_vector() const {
        boost::compute::vector<Key> keys(this->command_queue().get_context());
        copy_to(keys);
        return detail::to_host(keys, this->command_queue());
    }

    std::set<Key> to_set() const {
        const std::vector<Key> keys = to_vector();
        return {keys.begin(), keys.end()};
    }
};

} // namespace cairn

template <class Key, class Value>
struct boost::compute::detail::set_kernel_arg<cairn::map<Key, Value>>
    : cairn::detail::set_container_arg {};

template <class Key>
struct boost::compute::detail::set_kernel_arg<cairn::set<Key>> : cairn::detail::set_container_arg {
};
