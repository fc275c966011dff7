// What the host's types are made of, to be compared with what a kernel declares.
#pragma once

#include <cairn/opencl.hpp>

#include <boost/compute/type_traits/is_vector_type.hpp>
#include <boost/compute/type_traits/scalar_type.hpp>

#include <cstdint>
#include <string>
#include <type_traits>

namespace cairn::detail {

enum class numbers { opaque, integers, floats };

struct element_type {
    std::uint32_t size_bytes;
    numbers made_of;
    std::string inner = {}; ///< see container_layout
};

/// The component of a cl_float4 or of Boost.Compute's float4_, or else the type itself.
template <class T, class = void> struct component_of { using type = T; };

template <class T>
struct component_of<T, std::enable_if_t<boost::compute::is_vector_type<T>::value>> {
    using type = typename boost::compute::scalar_type<T>::type;
};

template <class T>
struct component_of<T, std::enable_if_t<std::is_union_v<T> && std::is_array_v<decltype(T::s)>>> {
    using type = std::remove_extent_t<decltype(T::s)>;
};

template <class T> constexpr numbers numbers_in() {
    using component = typename component_of<T>::type;
    return std::is_floating_point_v<component> ? numbers::floats
           : std::is_integral_v<component>     ? numbers::integers
                                               : numbers::opaque;
}

/// Whether one is integers and the other floats.
constexpr bool clash(numbers one, numbers other) {
    return one != other && one != numbers::opaque && other != numbers::opaque;
}

} // namespace cairn::detail
