// The types that a map's keys can have.
#pragma once

#include <cairn/container_layout.hpp>
#include <cairn/numbers.hpp>

#include <array>
#include <tuple>

namespace cairn {

/// A key of three components. OpenCL's cl_int3 is only another name for cl_int4, and so stands for
/// a key of four.
template <class T> struct alignas(4 * sizeof(T)) triple {
    constexpr triple() = default;
    constexpr triple(T first, T second, T third) : x(first), y(second), z(third) {}

    T x{};
    T y{};
    T z{};
    T unused{};

    friend bool operator==(const triple &one, const triple &other) {
        return one.tied() == other.tied();
    }
    friend bool operator!=(const triple &one, const triple &other) {
        return one.tied() != other.tied();
    }
    friend bool operator<(const triple &one, const triple &other) {
        return one.tied() < other.tied();
    }

  private:
    auto tied() const { return std::tie(x, y, z); }
};

using int3 = triple<std::int32_t>;
using uint3 = triple<std::uint32_t>;
using float3 = triple<float>;

/// A key that kernels declare as `half`. OpenCL's cl_half is only another name for cl_ushort. A
/// vector of halves is a triple or a std::array of these.
enum class half_bits : cl_half {};

/// What the host's bulk calls need of a key that kernels declare with CAIRN_CUSTOM_MAP,
/// CAIRN_CUSTOM_SET or CAIRN_CUSTOM_MULTIMAP.
struct custom_key {
    std::string source; ///< OpenCL C that defines the other three; it may use cairn.cl's names
    std::string type;
    std::string hash;  ///< `uint hash(cairn_heap heap, type key)`, or one that gives a ulong
    std::string equal; ///< `bool equal(cairn_heap heap, type one, type other)`
};

namespace detail {

template <class T> struct parts_of {
    using component = typename component_of<T>::type;
    // NOLINTNEXTLINE(bugprone-sizeof-expression)
    static constexpr std::uint32_t count = sizeof(T) / sizeof(component);
};

template <class T> struct parts_of<triple<T>> {
    using component = T;
    static constexpr std::uint32_t count = 3;
};

template <std::size_t Count> struct parts_of<std::array<half_bits, Count>> {
    static_assert(Count == 2 || Count == 4 || Count == 8 || Count == 16,
                  "OpenCL has no such vector; use cairn::triple for three components");
    using component = half_bits;
    static constexpr std::uint32_t count = Count;
};

template <class Key, class Component = typename parts_of<Key>::component>
constexpr bool is_built_in_key = sizeof(Key) <= 64 && (std::is_arithmetic_v<Component> ||
                                                       std::is_same_v<Component, half_bits>);

/// The layout of a container with built-in keys. Its kind names their type after a slash, unless
/// they are integers of 32 or 64 bits.
container_layout layout_with_components(const std::string &kind, std::uint32_t count,
                                        std::uint32_t component_bytes, bool is_signed,
                                        bool is_float, std::uint32_t value_bytes);

template <class Key> container_layout keyed_layout(const char *kind, const element_type &value) {
    using component = typename parts_of<Key>::component;
    static_assert(is_built_in_key<Key> && !std::is_same_v<component, bool> &&
                      sizeof(component) <= 8,
                  "a key is a built-in scalar or vector of up to 64 bytes, or comes with a "
                  "cairn::custom_key");
    container_layout layout = layout_with_components(
        kind, parts_of<Key>::count, sizeof(component), std::is_signed_v<component>,
        !std::is_integral_v<component>, value.size_bytes);
    layout.inner = value.inner;
    return layout;
}

template <class Key> container_layout custom_layout(const char *kind, const element_type &value) {
    static_assert(std::is_trivially_copyable_v<Key>, "a key is copied as bytes");
    return {kind + std::string("/custom"), 1, sizeof(Key), false, value.size_bytes, value.inner};
}

} // namespace detail
} // namespace cairn
