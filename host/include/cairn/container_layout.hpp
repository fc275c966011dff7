#pragma once

#include <cstdint>
#include <string>

namespace cairn {

/// All that decides how a container lies in memory. Elements are opaque bytes to the host.
struct container_layout {
    std::string kind;          ///< "array", "queue" and so on; "queues" for many side by side
    std::uint32_t version = 1; ///< of that kind's stored form
    std::uint32_t key_bytes = 0;
    bool key_is_signed = false;
    std::uint32_t element_bytes = 0; ///< of a map, the value's

    /// If the elements are containers that it owns: their kind and the three numbers above, and so
    /// on inwards, as in "map 4 0 8 list 0 0 4".
    std::string inner = {};
};

bool operator==(const container_layout &left, const container_layout &right);
inline bool operator!=(const container_layout &left, const container_layout &right) {
    return !(left == right);
}

/// Such as "array of 12-byte elements".
std::string to_string(const container_layout &layout);

} // namespace cairn
