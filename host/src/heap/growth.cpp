#include "host/src/heap/growth.hpp"

#include "host/src/heap/resize.hpp"
#include "host/src/program/driver_errors.hpp"

namespace cairn::detail {
namespace {

/// For superblocks that are left partly used, and for work that varies a little from run to run.
constexpr double growth_margin = 1.15;

/// The least step. It keeps the cost of copying in proportion to the final size.
constexpr double least_factor = 1.2;

/// Below this size memory is cheaper than another run.
constexpr std::uint64_t cheap_heap_bytes = 256 << 20;

/// A heap that grows before it is full gets room for this many more launches.
constexpr std::uint64_t launches_ahead = 16;

std::uint64_t as_bytes(double size) {
    return static_cast<std::uint64_t>(std::min(size, static_cast<double>(heap::max_bytes)));
}

} // namespace

std::uint64_t leased_bytes(const heap_state &heap) {
    std::uint64_t sum = 0;
    for (const auto &[serial, owner] : heap.tenants) {
        sum += owner->lease().size_bytes;
    }
    return sum;
}

std::uint64_t growth::wanted_bytes(const heap_state &heap, const demand &now) const {
    const auto size = static_cast<double>(now.size_bytes);
    const auto missing = static_cast<double>(now.missing_bytes);
    const auto largest = static_cast<double>(now.largest_bytes);
    // A container can only estimate what its calls would keep. Once a step has served some of them,
    // that gives the true rate. If it has not, the kernel most likely stops at its first null.
    const bool has_helped =
        last_ && now.missing_bytes < last_->missing_bytes - last_->missing_bytes / 8;
    const double rate =
        has_helped ? std::max(now.is_estimate && now.is_trusted ? 0.0 : 1.0,
                              (static_cast<double>(now.occupied_bytes) -
                               static_cast<double>(last_->occupied_bytes)) /
                                  static_cast<double>(last_->missing_bytes - now.missing_bytes))
                   : 1.0;
    const double factor = !last_ || has_helped                ? least_factor
                          : now.size_bytes < cheap_heap_bytes ? 3
                                                              : 2;
    // Leases and the largest block need no margin.
    const auto kept =
        static_cast<double>(now.reach_bytes - std::min(now.reach_bytes, now.leased_bytes));
    const double measured =
        largest + growth_margin * (kept + std::max(0.0, missing * rate - largest));
    const double most = size * (!now.is_trusted   ? 4
                                : last_           ? 1024
                                : now.is_estimate ? 16
                                                  : 64) +
                        4 * largest;
    return std::max(as_bytes(size * factor),
                    heap_bytes_for_blocks(leased_bytes(heap) + as_bytes(std::min(measured, most))));
}

void growth::answer(heap_state &heap, const demand &now) {
    const boost::compute::device device = heap.queue.get_device();
    const std::uint64_t size = heap.size_bytes();
    const std::uint64_t limit = std::min(heap.limit_bytes, most_heap_bytes(device));
    const std::uint64_t for_largest = heap_bytes_for_blocks(now.largest_bytes);
    if (for_largest > std::max(limit, size)) {
        throw out_of_memory("a block of " + std::to_string(now.largest_bytes) +
                            " bytes or more can never fit a heap of " +
                            std::to_string(std::max(limit, size)) +
                            " bytes, which can grow no further");
    }
    const std::uint64_t wanted = std::min(wanted_bytes(heap, now), limit);
    last_ = now;
    if (size > now.size_bytes && size >= wanted) {
        return; // It has grown enough for a lease.
    }
    if (size >= limit) {
        throw out_of_memory("an allocation still fails in a heap of " + std::to_string(size) +
                            " bytes, which can grow no further" + fragmentation_text(heap));
    }
    const std::uint64_t least = std::min(limit, std::max(for_largest, size + size / 16));
    const std::uint64_t promised = device.max_memory_alloc_size();
    // The device may have less room than it reports. Each turn comes closer to the least step.
    for (std::uint64_t target = std::max(wanted, least);;) {
        try {
            resize(heap, target);
            break;
        } catch (const out_of_memory &) {
            if (target <= least) {
                throw;
            }
            target = target > promised && promised > least ? promised
                     : target - least < size / 16          ? least
                                                           : least + (target - least) / 2;
        }
    }
}

void note_filling(heap_state &heap, const std::string &kernel, std::uint64_t occupied_bytes) {
    const filling &last = heap.trend;
    const bool has_risen = last.kernel == kernel && occupied_bytes > last.occupied_bytes;
    heap.trend = {kernel, occupied_bytes, has_risen ? occupied_bytes - last.occupied_bytes : 0};
}

void grow_ahead(heap_state &heap, const std::string &kernel) {
    const filling &last = heap.trend;
    const std::uint64_t capacity =
        std::uint64_t{heap.shape.superblock_count} * CAIRN__SUPERBLOCK_BYTES;
    // Reading the heap costs a wait, so the last launch is first taken to be like the one before.
    if (!heap.is_elastic || last.kernel != kernel ||
        last.occupied_bytes + 3 * last.rise_bytes <= capacity) {
        return;
    }
    const std::uint64_t occupied = occupancy(heap).occupied_bytes;
    const std::uint64_t rise =
        std::min(last.rise_bytes, occupied - std::min(occupied, last.occupied_bytes));
    if (occupied + 2 * rise <= capacity) {
        return;
    }
    const auto size = static_cast<double>(heap.size_bytes());
    const std::uint64_t wanted =
        std::min(std::clamp(heap_bytes_for_blocks(occupied + launches_ahead * rise),
                            as_bytes(size * least_factor), as_bytes(size * 2)),
                 heap.limit_bytes);
    try {
        if (wanted > heap.size_bytes()) {
            resize(heap, wanted);
        }
    } catch (const out_of_memory &) { // NOLINT(bugprone-empty-catch)
        // The launch may still fit.
    }
}

void with_room(heap_state &heap, bool may_grow, const std::function<void()> &action) {
    growth plan;
    // Ends because the heap grows on every turn.
    for (;;) {
        try {
            action();
            return;
        } catch (const shortage &lack) {
            try {
                if (!may_grow) {
                    throw heap_full(lack.what() + fragmentation_text(heap));
                }
                const occupancy now = attempt("read the heap", [&] { return occupancy(heap); });
                plan.answer(heap, {lack.missing_bytes, lack.largest_bytes, heap.size_bytes(),
                                   now.occupied_bytes, now.reach_bytes, leased_bytes(heap)});
            } catch (const out_of_memory &) {
                change_counts(heap, [&](failure_counts &counts) {
                    ++counts.failures;
                    counts.missing_bytes += std::min(lack.missing_bytes, heap::max_bytes);
                    counts.largest_bytes = std::max(counts.largest_bytes, lack.largest_bytes);
                });
                throw;
            }
        }
    }
}

} // namespace cairn::detail
