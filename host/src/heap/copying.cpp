#include "host/src/heap/copying.hpp"

#include "host/src/heap/checked_state.hpp"
#include "host/src/program/driver_errors.hpp"

namespace cairn::detail {
namespace {

/// Writes the words that tell which blocks are live, and the counts. `copy` gets an offset in the
/// old bookkeeping and a place in the new buffer. Hints and proofs stay zero, which is valid in any
/// heap.
template <class Copy>
void carry_bookkeeping(boost::compute::command_queue &queue, cairn__header from,
                       const boost::compute::buffer &target, Copy copy) {
    constexpr std::uint64_t word_bytes = sizeof(std::uint32_t);
    const cairn__header to = shape_for(target.size());
    const unsigned superblocks = std::min(from.superblock_count, to.superblock_count);
    const auto carry = [&](unsigned from_word, unsigned to_word, unsigned count) {
        copy(from_word * word_bytes, extent{word_offset_in(to, to_word), count * word_bytes});
    };
    format_heap(queue, target);
    carry(0, 0, count_words);
    carry(CAIRN__LIVE_RUNS_AT, CAIRN__LIVE_RUNS_AT, 1);
    carry(CAIRN__STATES_AT, CAIRN__STATES_AT,
          std::min(cairn__live_bitmaps_at(from), cairn__live_bitmaps_at(to)) - CAIRN__STATES_AT);
    carry(cairn__live_bitmaps_at(from), cairn__live_bitmaps_at(to),
          superblocks * CAIRN__BITMAP_WORDS);
    carry(cairn__short_bitmaps_at(from), cairn__short_bitmaps_at(to),
          superblocks * CAIRN__SHORT_BITMAP_WORDS);
    carry(cairn__retired_bitmaps_at(from), cairn__retired_bitmaps_at(to),
          superblocks * CAIRN__BITMAP_WORDS);
}

/// The smallest spare that is large enough, or else a new buffer in place of the largest.
boost::compute::buffer spare_for(heap_state &heap, std::uint64_t size_bytes) {
    std::vector<boost::compute::buffer> &spares = heap.spare_buffers;
    std::sort(spares.begin(), spares.end(),
              [](const auto &a, const auto &b) { return a.size() < b.size(); });
    const auto fitting = std::find_if(spares.begin(), spares.end(), [&](const auto &spare) {
        return spare.size() >= size_bytes;
    });
    if (fitting == spares.end()) {
        if (spares.empty()) {
            return {heap.context, size_bytes};
        }
        spares.pop_back();
        return {heap.context, size_bytes + size_bytes / 8}; // What has grown will grow again.
    }
    boost::compute::buffer taken = *fitting;
    spares.erase(fitting);
    return taken;
}

std::vector<extent> after_bookkeeping(const heap_state &heap, std::vector<extent> extents) {
    extents.insert(extents.begin(), {heap.word_offset(0), bookkeeping_bytes(heap.shape)});
    return extents;
}

} // namespace

occupancy::occupancy(heap_state &heap) {
    constexpr std::uint64_t short_gap_bytes = 16 * CAIRN__SUPERBLOCK_BYTES;
    const auto words = heap.read_words(0, cairn__live_bitmaps_at(heap.shape));
    counts = failure_counts(words.data());
    for (unsigned superblock = 0; superblock < heap.shape.superblock_count; ++superblock) {
        if (cairn__state_claims(words[cairn__state_at(superblock)]) == 0) {
            continue;
        }
        const std::uint64_t offset = superblock_offset(superblock);
        if (extents.empty() || offset - extents.back().end() > short_gap_bytes) {
            extents.push_back({offset, 0});
        }
        extents.back().size_bytes = superblock_offset(superblock + 1) - extents.back().offset;
        occupied_bytes += CAIRN__SUPERBLOCK_BYTES;
    }
    reach_bytes = extents.empty() ? 0 : extents.back().end() - superblock_offset(0);
}

std::vector<extent> without_leases(const heap_state &heap, std::vector<extent> extents) {
    for (const auto &[serial, owner] : heap.tenants) {
        const extent hole = owner->lease();
        const auto around = std::find_if(extents.begin(), extents.end(), [&](const extent &part) {
            return part.offset <= hole.offset && hole.end() <= part.end();
        });
        if (around != extents.end()) {
            const extent above{hole.end(), around->end() - hole.end()};
            around->size_bytes = hole.offset - around->offset;
            extents.push_back(above);
        }
    }
    extents.erase(std::remove_if(extents.begin(), extents.end(),
                                 [](const extent &part) { return part.size_bytes == 0; }),
                  extents.end());
    return extents;
}

std::vector<extent> without_unused_leases(const heap_state &heap, std::vector<extent> extents) {
    extents = without_leases(heap, std::move(extents));
    for (const auto &[serial, owner] : heap.tenants) {
        const std::vector<extent> used = owner->used_lease();
        std::copy_if(used.begin(), used.end(), std::back_inserter(extents),
                     [](const extent &part) { return part.size_bytes != 0; });
    }
    return extents;
}

boost::compute::buffer borrow_spare(heap_state &heap, std::uint64_t size_bytes) {
    return heap.spare_buffers.emplace_back(
        attempt("make a buffer", [&] { return spare_for(heap, size_bytes); }));
}

stash::stash(heap_state &heap, const boost::compute::buffer &from, const std::vector<extent> &parts,
             bool on_host)
    : heap_(heap) {
    std::uint64_t size_bytes = 0;
    for (const extent &part : parts) {
        size_bytes += part.size_bytes;
    }
    const auto take = [&](auto copy) {
        std::uint64_t at = 0;
        for (const extent &part : parts) {
            copy(part, std::exchange(at, at + part.size_bytes));
        }
    };
    boost::compute::command_queue &queue = heap.in_order();
    try {
        if (!on_host) {
            on_device_ = spare_for(heap, size_bytes);
            take([&](extent part, std::uint64_t at) {
                queue.enqueue_copy_buffer(from, on_device_, part.offset, at, part.size_bytes);
            });
        }
    } catch (const boost::compute::opencl_error &failure) {
        if (!is_refusal(failure)) {
            throw;
        }
        on_device_ = {};
    }
    if (on_device_.get() == nullptr) {
        on_host_.resize(size_bytes);
        take([&](extent part, std::uint64_t at) {
            queue.enqueue_read_buffer(from, part.offset, part.size_bytes, &on_host_[at]);
        });
    }
    heap.in_order();
}

stash::~stash() {
    if (on_device_.get() != nullptr) {
        heap_.spare_buffers.push_back(std::move(on_device_));
    }
}

void stash::give(std::uint64_t at, const boost::compute::buffer &to, extent place) const {
    if (on_device_.get() != nullptr) {
        heap_.in_order().enqueue_copy_buffer(on_device_, to, at, place.offset, place.size_bytes);
    } else {
        heap_.in_order().enqueue_write_buffer(to, place.offset, place.size_bytes, &on_host_[at]);
    }
}

heap_image::heap_image(heap_state &heap, std::vector<extent> extents, bool on_host)
    : shape_(heap.shape), parts_(after_bookkeeping(heap, std::move(extents))),
      bytes_(heap, heap.buffer(), parts_, on_host) {}

void heap_image::write_to(heap_state &heap, const boost::compute::buffer &to) const {
    carry_bookkeeping(heap.queue, shape_, to,
                      [&](std::uint64_t at, extent place) { bytes_.give(at, to, place); });
    std::uint64_t at = parts_.front().size_bytes;
    for (auto part = parts_.begin() + 1; part != parts_.end(); at += part++->size_bytes) {
        bytes_.give(at, to, *part);
    }
    heap.queue.finish();
}

void format_heap(boost::compute::command_queue &queue, const boost::compute::buffer &target) {
    const cairn__header shape = shape_for(target.size());
    fill(queue, target, word_offset_in(shape, 0), bookkeeping_bytes(shape));
    const std::uint32_t salt = new_salt();
    in_order(queue).enqueue_write_buffer(target, word_offset_in(shape, salt_at()), sizeof(salt),
                                         &salt);
    // Blocking, so that a driver that allocates on first use fails here and not in a user's launch.
    in_order(queue).enqueue_write_buffer(target, 0, sizeof(shape), &shape);
    queue.finish();
}

void copy_heap(heap_state &heap, const std::vector<extent> &extents,
               const boost::compute::buffer &to) {
    const auto copy = [&](std::uint64_t from, extent place) {
        heap.queue.enqueue_copy_buffer(heap.buffer(), to, from, place.offset, place.size_bytes);
    };
    carry_bookkeeping(heap.queue, heap.shape, to, [&](std::uint64_t at, extent place) {
        copy(heap.word_offset(0) + at, place);
    });
    for (const extent &part : extents) {
        copy(part.offset, part);
    }
    heap.queue.finish();
}

} // namespace cairn::detail
