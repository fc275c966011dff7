#pragma once

#include <cairn/heap.hpp>

#include "host/src/heap/layout.hpp"
#include "host/src/heap/mailbox.hpp"
#include "host/src/heap/old_buffers.hpp"
#include "host/src/heap/stored_root.hpp"
#include "host/src/heap/tenant.hpp"
#include "host/src/program/fill.hpp"
#include "host/src/program/launch.hpp"
#include "host/src/program/program_cache.hpp"
#include "host/src/program/scan.hpp"

#include <map>
#include <vector>

namespace cairn::detail {

/// The offset of a bookkeeping word in the buffer of a heap that has this shape.
inline std::uint64_t word_offset_in(cairn__header shape, std::uint32_t word) {
    return superblock_offset(shape.superblock_count) + std::uint64_t{word} * sizeof(word);
}

/// A number above all that it has given before.
std::uint64_t next_serial();

/// How the latest launches of one kernel have been filling a heap. See grow_ahead.
struct filling {
    std::string kernel;
    std::uint64_t occupied_bytes = 0; ///< before the last of them
    std::uint64_t rise_bytes = 0;     ///< since the one before
};

/// What a heap owns. It stays at one address when the heap is moved.
struct heap_state : std::enable_shared_from_this<heap_state> {
    explicit heap_state(const boost::compute::command_queue &on);
    heap_state(const heap_state &) = delete;
    heap_state &operator=(const heap_state &) = delete;
    ~heap_state();

    const std::uint64_t serial = next_serial();
    boost::compute::context context; ///< Intel's CPU driver does not let a queue keep it alive
    boost::compute::command_queue queue;
    std::shared_ptr<program_cache> programs;
    scanner sums;
    mailbox mail{queue};

    followed_buffer memory;
    cairn__header shape{};
    bool is_handed_out = false; ///< whether the program may have the buffer raw
    old_buffers left_behind;

    std::uint64_t peak_bytes = 0;
    bool is_elastic = false; ///< whether the host's calls may grow it
    std::uint64_t limit_bytes = heap::max_bytes;
    filling trend;
    std::uint64_t proven_bytes = 0; ///< its size when work last fitted at the first try
    unsigned open_steps = 0;
    /// A step makes its own tenants anew on each run, so the heap remembers what they lacked.
    std::map<std::uint64_t, std::uint64_t> new_lease_elements; ///< by ordinal
    std::uint64_t next_ordinal = 0;
    std::uint64_t resets = 0; ///< each of which cleared the count of failures

    stored_roots roots; ///< named refs, and loaded containers that have never been opened
    std::map<std::uint64_t, std::shared_ptr<tenant>> tenants; ///< by serial number
    std::uint64_t tenants_made = 0;

    std::vector<std::shared_ptr<boost::compute::buffer>> count_buffers; ///< see pending_count
    std::vector<boost::compute::buffer> spare_buffers;                  ///< see stash

    const boost::compute::buffer &buffer() const { return memory.get(); }
    std::uint64_t size_bytes() const { return buffer().size(); }

    /// Makes a buffer the heap's, with its contents as they are.
    void install(const boost::compute::buffer &taken);

    boost::compute::command_queue &in_order() { return detail::in_order(queue); }

    std::uint64_t word_offset(std::uint32_t word) const { return word_offset_in(shape, word); }
    std::vector<std::uint32_t> read_words(std::uint32_t first, std::uint32_t count);
    void write_words(std::uint32_t first, const std::vector<std::uint32_t> &words);

    /// A kernel of heap.cl, with the heap as its first argument.
    boost::compute::kernel kernel(const char *name);

    /// A block of one byte or more, or 0. A failure is not counted.
    ref try_allocate(std::uint64_t block_bytes);

    /// False, and an invalid free, if no live block starts there.
    bool try_free(ref block);

    /// Frees and forgets a tenant that has neither a handle nor a name.
    void dismiss_if_unowned(tenant &owner);
};

/// The heap whose present buffer this is, or null.
std::shared_ptr<heap_state> heap_with(cl_mem buffer);

heap_stats stats_of(heap_state &heap);

/// The way in for the library's own code.
struct heap_access {
    static const std::shared_ptr<heap_state> &share(const heap &owner) {
        owner.state();
        return owner.state_;
    }
};

} // namespace cairn::detail
