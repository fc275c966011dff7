// Host owners of many containers side by side, and what lets one container hold others.
#pragma once

#include <cairn/array.hpp>
#include <cairn/list.hpp>
#include <cairn/map.hpp>
#include <cairn/multimap.hpp>
#include <cairn/queue.hpp>
#include <cairn/tree.hpp>

#include <cstring>

namespace cairn {

/// Names what CAIRN_VECTOR declares, as the element of another container. No host class owns one.
template <class T> class vector : public container {
  public:
    vector() = delete;
};

namespace detail {

/// The entries on one level of nesting, as bytes. Row i has those from offsets[i] on.
struct host_level {
    std::vector<cl_uint> offsets;
    std::vector<std::byte> keys;
    std::vector<std::byte> elements;
};

/// A level for the containers that the owner has, one for those in them, and so on.
std::vector<host_level> read_levels(const container &owner);

template <class T> T item_at(const std::vector<std::byte> &bytes, std::size_t index) {
    T item;
    std::memcpy(static_cast<void *>(&item), bytes.data() + index * sizeof(T), sizeof(T));
    return item;
}

/// A container of keys, elements or both, where the other is void.
template <class Key, class Element> struct shape_with {
    using key_type = Key;
    using element_type = Element;

    static container_layout layout_as(const char *kind) {
        detail::element_type element{};
        if constexpr (!std::is_void_v<Element>) {
            element = element_of<Element>();
        }
        if constexpr (std::is_void_v<Key>) {
            return sequence_layout(kind, element);
        } else if constexpr (is_built_in_key<Key>) {
            return keyed_layout<Key>(kind, element);
        } else {
            return custom_layout<Key>(kind, element);
        }
    }

    static auto row(const host_level *level, std::size_t index) {
        std::vector<decltype(entry(level, 0))> entries;
        entries.reserve(level->offsets[index + 1] - level->offsets[index]);
        for (std::size_t at = level->offsets[index]; at < level->offsets[index + 1]; ++at) {
            entries.push_back(entry(level, at));
        }
        return entries;
    }

  private:
    static auto element(const host_level *level, std::size_t at) {
        if constexpr (is_container<Element>) {
            return shape<Element>::row(level + 1, at);
        } else {
            return item_at<Element>(level->elements, at);
        }
    }

    static auto entry(const host_level *level, std::size_t at) {
        if constexpr (std::is_void_v<Key>) {
            return element(level, at);
        } else if constexpr (std::is_void_v<Element>) {
            return item_at<Key>(level->keys, at);
        } else {
            return std::pair(item_at<Key>(level->keys, at), element(level, at));
        }
    }
};

template <class T> struct shape<array<T>> : shape_with<void, T> {
    static constexpr const char *kind = "array";
};
template <class T> struct shape<vector<T>> : shape_with<void, T> {
    static constexpr const char *kind = "vector";
};
template <class T> struct shape<list<T>> : shape_with<void, T> {
    static constexpr const char *kind = "list";
};
template <class T> struct shape<queue<T>> : shape_with<void, T> {
    static constexpr const char *kind = "queue";
};
template <class Key> struct shape<set<Key>> : shape_with<Key, void> {
    static constexpr const char *kind = "set";
};
template <class Key, class T> struct shape<map<Key, T>> : shape_with<Key, T> {
    static constexpr const char *kind = "map";
};
template <class Key, class T> struct shape<multimap<Key, T>> : shape_with<Key, T> {
    static constexpr const char *kind = "multimap";
};
template <class Key, class T> struct shape<tree<Key, T>> : shape_with<Key, T> {
    static_assert(std::is_arithmetic_v<Key> && sizeof(Key) >= 4,
                  "a tree's key is a scalar of 32 or 64 bits");
    static constexpr const char *kind = "tree";
};

template <class One> auto rows_of(const container &owner) {
    const std::vector<host_level> levels = read_levels(owner);
    std::vector<decltype(shape<One>::row(nullptr, 0))> rows;
    for (std::size_t index = 0; index + 1 < levels[0].offsets.size(); ++index) {
        rows.push_back(shape<One>::row(levels.data(), index));
    }
    return rows;
}

class untyped_many : public container {
  public:
    /// The number of containers.
    std::size_t count() const;

    /// Adds empty containers, or frees the last ones.
    void resize(std::size_t count);

    /// The number of elements or entries in all the containers, and in each.
    std::size_t size() const;
    std::vector<std::size_t> sizes() const;
    bool empty() const { return size() == 0; }

    /// Empties every container, and frees its memory.
    void clear();

    /// Checks every container; throws, naming one and what is wrong with it.
    void verify() const;

  protected:
    untyped_many(const heap &owner, const container_layout &each, numbers made_of,
                 std::size_t count);

    void flatten_to(const boost::compute::buffer &offsets, const entry_room &room_for) const;
};

template <class One> class many : public untyped_many {
    using key = typename shape<One>::key_type;
    using element = typename shape<One>::element_type;
    using item = std::conditional_t<std::is_void_v<key>, element, key>;

  public:
    many(const heap &owner, std::size_t count)
        : untyped_many(owner, shape<One>::layout_as(shape<One>::kind), numbers_in<element>(),
                       count) {}

    /// Copies the elements of each container, or its keys if it has any, into a row of `out`,
    /// without leaving the device. Throws if there are 2^32 or more.
    void flatten(csr<item> &out) const {
        flatten_to(resized(out.offsets, count() + 1, command_queue()), [&](std::size_t total) {
            entry_buffers room;
            (std::is_void_v<key> ? room.values : room.keys) =
                resized(out.values, total, command_queue());
            return room;
        });
    }

    csr<item> flatten() const {
        csr<item> out(command_queue().get_context());
        flatten(out);
        return out;
    }

    /// The same for keys, with the value of each at the same place in `values`.
    void flatten(csr<key> &keys, boost::compute::vector<element> &values) const {
        flatten_to(resized(keys.offsets, count() + 1, command_queue()), [&](std::size_t total) {
            return entry_buffers{resized(keys.values, total, command_queue()),
                                 resized(values, total, command_queue())};
        });
    }

    /// What contents_of gives, for each container.
    auto to_vectors() const { return rows_of<One>(*this); }
};

} // namespace detail

// Each owns a buffer of containers, such as one for each work-item or vertex, and is made from a
// heap and their number. A key that is no built-in type is taken to be a custom one.
template <class T> using vectors = detail::many<vector<T>>;
template <class T> using lists = detail::many<list<T>>;
template <class T> using queues = detail::many<queue<T>>;
template <class Key> using sets = detail::many<set<Key>>;
template <class Key, class Value> using maps = detail::many<map<Key, Value>>;
template <class Key, class Value> using trees = detail::many<tree<Key, Value>>;

/// A std::vector of a container's elements, its keys, or pairs of a key and a value. An element
/// that is a container becomes such a vector in turn.
template <class Container> auto contents_of(const Container &owner) {
    return std::move(detail::rows_of<Container>(owner)[0]);
}

template <class T> auto contents_of(const arrays<T> &owner) {
    return detail::rows_of<array<T>>(owner);
}

template <class One> auto contents_of(const detail::many<One> &owner) { return owner.to_vectors(); }

} // namespace cairn

template <class One>
struct boost::compute::detail::set_kernel_arg<cairn::detail::many<One>>
    : cairn::detail::set_container_arg {};
