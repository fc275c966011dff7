// The containers, compiled for the host, behind one kind of call.
#pragma once

#include <cstdint>

namespace cairn::explorer {

enum class verb {
    // Maps, sets and trees
    insert,
    insert_or_get,
    find,
    erase,
    // Queues and lists. A list's node is named by its value, as the key of a call.
    push_back,
    push_front,
    pop,
    insert_anywhere,
    insert_after,
    remove,
    take_all, ///< the values of a multimap's key; gives their number
    // Arrays
    push,
    push_n,  ///< `key` elements, up to 8
    extend,  ///< `key` elements, unwritten
    reserve, ///< also of a map or set, in a set-up; there it uses up `key` tickets of a long queue
    size,
    read, ///< at index `key`
    // Traversals, which list keys or else values. Others may change the container meanwhile.
    walk,
    walk_back,
    destroy,
    // Not for the container: these decide how much of the heap is free.
    hold,   ///< allocates `key` bytes
    let_go, ///< frees the held block of number `key`
    fill_heap
};

struct call {
    verb what;
    std::uint64_t key = 0;
    std::uint32_t value = 0; ///< from 1 to most_values
};

constexpr std::uint32_t most_values = 240;

/// What a call gives if not a value, an index or a count.
enum answer : std::uint64_t { no = 1000000, yes, heap_full, torn };

/// A traversal gives the number of items that it wrote to `listed`: at most most_values. `root` is
/// 1 KiB of global memory, zero at first.
using container_calls = std::uint64_t (*)(void *heap, void *root, const call &made,
                                          std::uint64_t *listed);

namespace device {

std::uint64_t map32(void *heap, void *root, const call &made, std::uint64_t *listed);
std::uint64_t map64(void *heap, void *root, const call &made, std::uint64_t *listed);
/// A map of custom keys, which share a hash if they differ only in their last four bits.
std::uint64_t chained(void *heap, void *root, const call &made, std::uint64_t *listed);
std::uint64_t set32(void *heap, void *root, const call &made, std::uint64_t *listed);
std::uint64_t set64(void *heap, void *root, const call &made, std::uint64_t *listed);
/// The values of one key, as a list.
std::uint64_t multimap(void *heap, void *root, const call &made, std::uint64_t *listed);
std::uint64_t tree(void *heap, void *root, const call &made, std::uint64_t *listed);
std::uint64_t queue(void *heap, void *root, const call &made, std::uint64_t *listed);
std::uint64_t list(void *heap, void *root, const call &made, std::uint64_t *listed);
std::uint64_t array(void *heap, void *root, const call &made, std::uint64_t *listed);

/// The key of a map or set that has this hash and these upper 32 bits.
std::uint64_t key_with_hash(std::uint32_t hash, std::uint32_t high = 0);

} // namespace device
} // namespace cairn::explorer
