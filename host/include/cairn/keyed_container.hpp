// What the host classes of maps, sets and trees share.
#pragma once

#include <cairn/container.hpp>
#include <cairn/keys.hpp>

#include <iterator>
#include <map>
#include <utility>
#include <vector>

namespace cairn::detail {

/// A container of entries whose types are known only by its layout.
class keyed_container : public container {
  public:
    /// Frees every entry and node.
    void clear();

  protected:
    using container::container;

    std::size_t insert_range(const device_range &keys, const device_range &values);
    std::size_t find_range(const device_range &keys, const boost::compute::buffer &values,
                           const void *missing) const;
    std::size_t flag_range(const device_range &keys, const boost::compute::buffer &flags) const;
    std::size_t erase_range(const device_range &keys);
};

/// Adds the calls that take keys to a keyed_container. A range is any that boost::compute::copy
/// reads.
template <class Untyped, class Key> class with_keys : public Untyped {
  public:
    using key_type = Key;

    bool empty() const { return this->size() == 0; }

    /// Sets one flag for each key, 1 if it is present and 0 if not. Returns how many are.
    template <class Keys>
    std::size_t contains(Keys first, Keys last, boost::compute::vector<cl_uchar> &flags) const {
        const device_range keys = key_range(first, last);
        return this->flag_range(keys, resized(flags, keys.count, this->command_queue()));
    }

    /// Returns how many entries were erased.
    template <class Keys> std::size_t erase(Keys first, Keys last) {
        return this->erase_range(key_range(first, last));
    }

  protected:
    using Untyped::Untyped;

    template <class Keys> device_range key_range(Keys first, Keys last) const {
        return range_of<Key>(first, last, this->command_queue());
    }
};

/// Adds the calls that take values too.
template <class Untyped, class Key, class Value>
class with_values : public with_keys<Untyped, Key> {
  public:
    using mapped_type = Value;

    /// Adds an entry for each key that is absent, and returns how many. Of equal keys in the range,
    /// any one wins. If the heap fills up it throws, and keeps the entries that fitted.
    template <class Keys, class Values> std::size_t insert(Keys first, Keys last, Values values) {
        const device_range keys = this->key_range(first, last);
        return this->insert_range(keys, value_range(values, keys.count));
    }

    /// Returns how many entries were erased.
    template <class Keys> std::size_t erase(Keys first, Keys last) {
        expect_plain<Value>();
        return with_keys<Untyped, Key>::erase(first, last);
    }

    /// Sets one value for each key, `missing` if it is absent. Returns how many are present.
    template <class Keys>
    std::size_t find(Keys first, Keys last, boost::compute::vector<Value> &values,
                     const Value &missing = Value()) const {
        const device_range keys = this->key_range(first, last);
        return this->find_range(keys, resized(values, keys.count, this->command_queue()), &missing);
    }

    /// Copies the entries out, on the device. A tree's come in ascending order of key.
    void copy_to(boost::compute::vector<Key> &keys, boost::compute::vector<Value> &values) const {
        this->gather([&](std::size_t count) -> entry_buffers {
            return {resized(keys, count, this->command_queue()),
                    resized(values, count, this->command_queue())};
        });
    }

    /// The entries, in the order of copy_to.
    std::vector<std::pair<Key, Value>> to_vector() const {
        boost::compute::command_queue &queue = this->command_queue();
        boost::compute::vector<Key> device_keys(queue.get_context());
        boost::compute::vector<Value> device_values(queue.get_context());
        copy_to(device_keys, device_values);
        const std::vector<Key> keys = to_host(device_keys, queue);
        const std::vector<Value> values = to_host(device_values, queue);
        std::vector<std::pair<Key, Value>> entries;
        entries.reserve(keys.size());
        for (std::size_t i = 0; i < keys.size(); ++i) {
            entries.emplace_back(keys[i], values[i]);
        }
        return entries;
    }

    std::map<Key, Value> to_map() const {
        const std::vector<std::pair<Key, Value>> entries = to_vector();
        return {entries.begin(), entries.end()};
    }

  protected:
    using with_keys<Untyped, Key>::with_keys;

    template <class Values> device_range value_range(Values first, std::uint64_t count) const {
        const Values last = std::next(first, static_cast<std::ptrdiff_t>(count));
        return range_of<Value>(first, last, this->command_queue());
    }
};

} // namespace cairn::detail
