#include "host/src/heap/layout.hpp"

namespace cairn::detail {
namespace {

/// Each shard may hold a superblock of every class open, so shards must be few beside superblocks,
/// and fewer still in a heap that needs its superblocks just to have one of each class.
constexpr unsigned superblocks_per_shard = 120;
constexpr unsigned unsharded_superblocks = 128;

cairn__header shape_with(unsigned superblock_count) {
    cairn__header shape{superblock_count, 1};
    while (shape.shard_count < CAIRN__MOST_SHARDS &&
           unsharded_superblocks + shape.shard_count * 2 * superblocks_per_shard <=
               superblock_count) {
        shape.shard_count *= 2;
    }
    return shape;
}

} // namespace

std::uint64_t event_count(const std::uint32_t *words, unsigned counter) {
    std::uint64_t sum = 0;
    for (unsigned line = 0; line < CAIRN__COUNTER_LINES; ++line) {
        const unsigned cell = line * CAIRN__LINE_WORDS + counter;
        sum += std::uint64_t{words[cell + 1]} << 32 | words[cell];
    }
    return sum;
}

std::uint64_t footprint_bytes(unsigned superblock_count) {
    return superblock_offset(superblock_count) + bookkeeping_bytes(shape_with(superblock_count));
}

cairn__header shape_for(std::uint64_t size_bytes) {
    cairn__header shape = shape_with(static_cast<unsigned>(size_bytes / CAIRN__SUPERBLOCK_BYTES));
    while (superblock_offset(shape.superblock_count) + bookkeeping_bytes(shape) > size_bytes) {
        shape = shape_with(shape.superblock_count - 1);
    }
    return shape;
}

} // namespace cairn::detail
