// The arguments of heap::run.
#pragma once

#include <cairn/numbers.hpp>

#include <boost/compute/memory/local_buffer.hpp>

#include <cstdint>
#include <functional>
#include <type_traits>
#include <variant>

namespace cairn {

class container;
class heap;

namespace detail {
template <class T> struct read_only_argument { const T &value; };
} // namespace detail

/// Marks an argument that the kernel does not change, so that heap::run does not copy it.
template <class T> detail::read_only_argument<T> read_only(const T &value) { return {value}; }

/// Given first to heap::run, it says that the kernel can run again over its own partial effects.
constexpr struct repeatable_t {
} repeatable;

namespace detail {

/// One argument, whatever its type. It refers to the caller's value.
struct argument {
    struct bytes {
        const void *data; ///< null for local memory
        std::size_t size;
        numbers made_of;
    };

    /// Sets an argument that may lead to memory which Cairn cannot copy.
    using setter = std::function<void(boost::compute::kernel &, std::size_t)>;

    std::variant<const heap *, const container *, cl_mem, bytes, setter> value;
    std::variant<std::monostate, std::int64_t, std::uint64_t, double> number = {}; ///< of a scalar
    element_type component = {0, numbers::opaque}; ///< of a buffer's elements, if that is known
    bool is_read_only = false;
};

template <class T, class = void> inline constexpr bool has_buffer = false;
template <class T>
inline constexpr bool
    has_buffer<T, std::void_t<decltype(std::declval<const T &>().get_buffer().get()),
                              decltype(std::declval<const T &>().size())>> = true;

template <class T, class = void> struct value_of { using type = T; };
template <class T> struct value_of<T, std::void_t<typename T::value_type>> {
    using type = typename T::value_type;
};

template <class T> argument argument_of(const T &value) {
    const argument::bytes whole{&value, sizeof(T),
                                numbers_in<T>()}; // NOLINT(bugprone-sizeof-expression)
    if constexpr (std::is_same_v<T, heap>) {
        return {&value};
    } else if constexpr (std::is_base_of_v<container, T>) {
        return {static_cast<const container *>(&value)};
    } else if constexpr (std::is_same_v<T, cl_mem> || std::is_null_pointer_v<T>) {
        return {cl_mem{value}};
    } else if constexpr (std::is_base_of_v<boost::compute::memory_object, T>) {
        return {value.get()};
    } else if constexpr (has_buffer<T>) {
        using component = typename component_of<typename value_of<T>::type>::type;
        return {value.get_buffer().get(), {}, {sizeof(component), numbers_in<component>()}};
    } else if constexpr (std::is_floating_point_v<T>) {
        return {whole, static_cast<double>(value)};
    } else if constexpr (std::is_unsigned_v<T>) {
        return {whole, static_cast<std::uint64_t>(value)};
    } else if constexpr (std::is_integral_v<T> || std::is_enum_v<T>) {
        return {whole, static_cast<std::int64_t>(value)};
    } else if constexpr (numbers_in<T>() != numbers::opaque ||
                         (std::is_class_v<T> && std::is_trivially_copyable_v<T>)) {
        return {whole};
    } else {
        return {argument::setter([&value](boost::compute::kernel &target, std::size_t index) {
            target.set_arg(index, value);
        })};
    }
}

template <class T> argument argument_of(const boost::compute::local_buffer<T> &value) {
    return {argument::bytes{nullptr, value.size() * sizeof(T), numbers::opaque}};
}

template <class T> argument argument_of(const read_only_argument<T> &marked) {
    argument made = argument_of(marked.value);
    made.is_read_only = true;
    return made;
}

} // namespace detail
} // namespace cairn
