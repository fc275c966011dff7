// Blocks from the host. Allocation runs the device's own code, in one work-group.
#include "host/src/heap/growth.hpp"
#include "host/src/heap/outside_block.hpp"
#include "host/src/program/driver_errors.hpp"

namespace cairn {
namespace detail {
namespace {

std::uint32_t ask_device(heap_state &state, const char *kernel_name, cl_ulong argument) {
    std::uint32_t answer = 0;
    const boost::compute::buffer result(state.queue.get_context(), sizeof(answer));
    boost::compute::kernel kernel = state.kernel(kernel_name);
    kernel.set_arg(1, argument);
    kernel.set_arg(2, result);
    constexpr std::size_t group = 128;
    launch(state.queue, kernel, 1, group);
    state.mail.read(result, 0, sizeof(answer), &answer);
    return answer;
}

/// Whether the bytes from `first` to `last`, counted from superblock 0, lie in one live block.
bool lie_in_one_block(heap_state &state, std::uint64_t first, std::uint64_t last) {
    const auto superblock = static_cast<unsigned>(first / CAIRN__SUPERBLOCK_BYTES);
    const auto count = static_cast<unsigned>(last / CAIRN__SUPERBLOCK_BYTES) - superblock + 1;
    const unsigned size_class =
        cairn__state_class(state.read_words(cairn__state_at(superblock), 1)[0]);
    const auto bitmaps =
        state.read_words(cairn__live_bitmap_at(state.shape, superblock, size_class),
                         count * cairn__live_bitmap_words(size_class));
    const std::uint64_t slot_bytes = class_bytes(size_class);
    const std::uint64_t start = std::uint64_t{superblock} * CAIRN__SUPERBLOCK_BYTES;
    const std::uint64_t first_slot = (first - start) / slot_bytes;
    const std::uint64_t last_slot = (last - start) / slot_bytes;
    if (size_class != CAIRN__PAGE_CLASS) {
        return first_slot == last_slot && (bitmaps[first_slot / 32] >> first_slot % 32 & 1) != 0;
    }
    const auto states = state.read_words(0, cairn__live_bitmaps_at(state.shape));
    for (std::uint64_t page = first_slot; page <= last_slot; ++page) {
        const auto index = static_cast<unsigned>(page / CAIRN__SUPERBLOCK_PAGES);
        const std::uint64_t inner = page % CAIRN__SUPERBLOCK_PAGES;
        const std::uint32_t *bitmap = &bitmaps[std::size_t{index} * CAIRN__BITMAP_WORDS];
        const bool starts_next_run = page != first_slot && bitmap[CAIRN__RUN_LENGTHS + inner] != 0;
        if (cairn__state_class(states[cairn__state_at(superblock + index)]) != CAIRN__PAGE_CLASS ||
            (bitmap[0] >> inner & 1) == 0 || starts_next_run) {
            return false;
        }
    }
    return true;
}

/// The offset in the buffer of one or more bytes, which must lie in the live block that holds
/// `block`.
std::uint64_t checked_offset(heap_state &state, ref block, std::uint64_t offset_bytes,
                             std::uint64_t size_bytes) {
    const std::uint64_t start = std::uint64_t{block} * CAIRN__GRANULE_BYTES;
    const std::uint64_t end = superblock_offset(state.shape.superblock_count);
    if (start < CAIRN__HEADER_BYTES || offset_bytes > end || size_bytes > end ||
        start + offset_bytes + size_bytes > end ||
        !lie_in_one_block(state, start - CAIRN__HEADER_BYTES,
                          start - CAIRN__HEADER_BYTES + offset_bytes + size_bytes - 1)) {
        throw outside_block(block, offset_bytes, size_bytes);
    }
    return start + offset_bytes;
}

} // namespace

ref heap_state::try_allocate(std::uint64_t block_bytes) {
    return attempt("allocate a block", [&] { return ask_device(*this, "allocate", block_bytes); });
}

bool heap_state::try_free(ref block) {
    return attempt("free a block", [&] { return ask_device(*this, "release", block) != 0; });
}

} // namespace detail

ref heap::allocate(std::uint64_t size_bytes) {
    ref block = 0;
    detail::with_room(state(), state().is_elastic, [&] {
        if (size_bytes != 0 && (block = state().try_allocate(size_bytes)) == 0) {
            const std::uint64_t pages_bytes =
                ((std::min(size_bytes, max_bytes) - 1) | (CAIRN__PAGE_BYTES - 1)) + 1;
            throw detail::shortage("the heap has no room for a block of " +
                                       std::to_string(size_bytes) + " bytes",
                                   pages_bytes, pages_bytes);
        }
    });
    return block;
}

void heap::free(ref block) {
    if (block != 0 && !state().try_free(block)) {
        throw error("cannot free ref " + std::to_string(block) + ": no live block starts there");
    }
}

void heap::read(ref block, void *to, std::size_t size_bytes, std::uint64_t offset_bytes) const {
    detail::attempt("read a block", [&] {
        if (size_bytes != 0) {
            const auto offset = detail::checked_offset(state(), block, offset_bytes, size_bytes);
            state().in_order().enqueue_read_buffer(state().buffer(), offset, size_bytes, to);
        }
    });
}

void heap::write(ref block, const void *from, std::size_t size_bytes, std::uint64_t offset_bytes) {
    detail::attempt("write a block", [&] {
        if (size_bytes != 0) {
            const auto offset = detail::checked_offset(state(), block, offset_bytes, size_bytes);
            // A blocking write may return before the device has the bytes.
            state()
                .in_order()
                .enqueue_write_buffer(state().buffer(), offset, size_bytes, from)
                .wait();
        }
    });
}

} // namespace cairn
