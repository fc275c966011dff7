// What all the host classes of containers share.
#pragma once

#include <cairn/container_layout.hpp>
#include <cairn/heap.hpp>

#include <boost/compute/container/vector.hpp>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <type_traits>
#include <vector>

namespace cairn {

namespace detail {
class container_state;
struct container_access;
struct container_handle;
} // namespace detail

/// Owns a container's root, which is the kernel argument, and the blocks of the heap that hang from
/// it, unless it has a name: then the heap does. It follows its heap through moves and grow(), and
/// heap.reset() empties it. Each call is ordered after the work already on the heap's queue.
class container {
  public:
    container(const container &) = delete;
    container &operator=(const container &) = delete;

    /// The value of a kernel's `__global name *` argument. `kernel.set_arg(index, container)` sets
    /// the same, and throws if the kernel declares another kind of container or type of element.
    const raw_buffer &buffer() const;
    const container_layout &layout() const;

    /// The heap's queue.
    boost::compute::command_queue &command_queue() const;

  protected:
    /// `root_count` empty containers of a kind, side by side in one buffer.
    container(const heap &owner, const container_layout &layout, detail::numbers made_of,
              std::size_t root_count = 1);
    container(container &&other) noexcept;
    container &operator=(container &&other) noexcept;
    ~container();

    /// Throws if the container was moved from.
    detail::container_state &state() const;

    /// The same, and throws heap_full if the heap has refusals that were not accepted.
    detail::container_state &whole() const;

  private:
    friend struct detail::container_access;

    std::unique_ptr<detail::container_handle> handle_;
};

namespace detail {

template <class T> inline constexpr bool is_container = std::is_base_of_v<container, T>;

/// What a kind of container is made of.
template <class T> struct shape {
    static_assert(sizeof(T) == 0, "a container in a container needs <cairn/many.hpp>, and is an "
                                  "array, vector, list, queue, map, set, multimap or tree");
};

struct entry_buffers {
    boost::compute::buffer keys;
    boost::compute::buffer values; ///< or elements, where there are no keys
};

/// Gives buffers that can hold a number of entries. Either is null if it is not to be written.
using entry_room = std::function<entry_buffers(std::size_t)>;

element_type element_holding(const container_layout &inner);

template <class T> element_type element_of() {
    if constexpr (is_container<T>) {
        return element_holding(shape<T>::layout_as(shape<T>::kind));
    } else {
        static_assert(
            !std::is_polymorphic_v<T> && std::is_trivially_destructible_v<T>,
            "an element is copied as bytes, so it must be a scalar, vector or plain struct");
        return {sizeof(T), numbers_in<T>()};
    }
}

inline container_layout sequence_layout(const char *kind, const element_type &element) {
    return {kind, 1, 0, false, element.size_bytes, element.inner};
}

/// A copy of an inner container's root would share its blocks.
template <class T> constexpr void expect_plain() {
    static_assert(!is_container<T>, "only kernels add and remove inner containers, and "
                                    "cairn::contents_of copies them to the host");
}

/// The base of each container class's set_kernel_arg.
struct set_container_arg {
    void operator()(boost::compute::kernel &target, std::size_t index,
                    const container &value) const;
};

/// Elements in a buffer. Positions count elements.
struct device_range {
    boost::compute::buffer buffer;
    std::uint64_t first = 0;
    std::uint64_t count = 0;
};

/// The range itself. Throws unless its buffer holds it.
device_range within_buffer(device_range range, std::size_t element_bytes);

/// Any range that boost::compute::copy reads, as elements of T in a buffer. One that is already
/// that is not copied.
template <class T, class Iterator>
device_range range_of(Iterator first, Iterator last, boost::compute::command_queue &queue) {
    expect_plain<T>();
    const auto count = static_cast<std::uint64_t>(std::distance(first, last));
    if constexpr (std::is_same_v<Iterator, boost::compute::buffer_iterator<T>>) {
        return within_buffer({first.get_buffer(), first.get_index(), count}, sizeof(T));
    } else {
        queue.enqueue_barrier();
        const boost::compute::vector<T> copy(first, last, queue);
        return {copy.get_buffer(), 0, count};
    }
}

/// Gives a vector `count` elements of no particular value, and returns its buffer.
template <class T>
const boost::compute::buffer &resized(boost::compute::vector<T> &out, std::size_t count,
                                      boost::compute::command_queue &queue) {
    expect_plain<T>();
    if (count > out.capacity() || out.capacity() == 0) {
        out = boost::compute::vector<T>(count, queue.get_context());
    }
    out.resize(count, queue);
    return out.get_buffer();
}

/// A vector's elements, on the host.
template <class T>
std::vector<T> to_host(const boost::compute::vector<T> &values,
                       boost::compute::command_queue &queue) {
    std::vector<T> result(values.size());
    if (!result.empty()) {
        queue.enqueue_barrier();
        queue.enqueue_read_buffer(values.get_buffer(), 0, result.size() * sizeof(T), result.data());
    }
    return result;
}

/// What a container's copy_to gives, on the host.
template <class T, class Container> std::vector<T> copy_to_host(const Container &source) {
    boost::compute::vector<T> values(source.command_queue().get_context());
    source.copy_to(values);
    return to_host(values, source.command_queue());
}

} // namespace detail
} // namespace cairn
