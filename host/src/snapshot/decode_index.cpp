// A checksum only shows that the index is as it was written, so every field is checked as well.
// Nothing is reserved by a count: memory grows with the bytes that have really been read.
#include <cairn/error.hpp>
#include <cairn/heap.hpp>

#include "host/src/heap/checked_state.hpp"
#include "host/src/snapshot/format.hpp"
#include "host/src/snapshot/index.hpp"
#include "host/src/snapshot/roots.hpp"

#include <cstring>

namespace cairn::detail {
namespace {

void index_requires(bool holds, const char *otherwise) {
    if (!holds) {
        throw snapshot_error(std::string("its index is invalid: ") + otherwise);
    }
}

std::string_view take_bytes(std::string_view &index, std::uint64_t size_bytes) {
    index_requires(size_bytes <= index.size(), "a record passes its end");
    const std::string_view taken = index.substr(0, size_bytes);
    index.remove_prefix(size_bytes);
    return taken;
}

template <class Record> Record take_record(std::string_view &index) {
    Record record{};
    std::memcpy(&record, take_bytes(index, sizeof(record)).data(), sizeof(record));
    return record;
}

void check_place(const census &blocks, const region &part) {
    if (part.is_run()) {
        index_requires(part.block_granules != 0 && part.block_bytes() % CAIRN__PAGE_BYTES == 0,
                       "a large block is not made of pages");
    } else {
        const unsigned size_class = class_with_granules(part.block_granules);
        index_requires(size_class < CAIRN__SLOT_CLASSES &&
                           part.slots == cairn__class_slots(size_class),
                       "this release has no such size class");
    }
    const std::uint64_t unit = part.is_run() ? CAIRN__PAGE_BYTES : CAIRN__SUPERBLOCK_BYTES;
    index_requires(part.first >= cairn__slot_ref(0, 0, 0) && part.begin() % unit == 0,
                   "a region is misaligned");
    index_requires(blocks.regions.empty() || blocks.regions.back().end() <= part.begin(),
                   "regions overlap");
    index_requires(part.end() <= std::uint64_t{blocks.superblock_count} * CAIRN__SUPERBLOCK_BYTES,
                   "a region lies outside the heap");
}

void take_region(std::string_view &index, census &blocks) {
    const auto record = take_record<format::region_record>(index);
    const region part{record.first, record.block_granules, record.slots, blocks.live.size()};
    check_place(blocks, part);
    for (unsigned word = 0; word < part.word_count(); ++word) {
        blocks.live.push_back(take_record<format::u32>(index));
    }
    for (unsigned word = 0; word < part.word_count(); ++word) {
        blocks.retired.push_back(take_record<format::u32>(index));
        index_requires((blocks.retired.back() & ~blocks.live[part.words_at + word]) == 0,
                       "a free slot is retired");
    }
    const std::uint32_t live = blocks.live_among(part, part.slots);
    index_requires(live == blocks.live_among(part, part.word_count() * 32),
                   "a slot past the last is live");
    index_requires(live != 0, "a region is empty");
    blocks.regions.push_back(part);
}

void take_root(std::string_view &index, census &blocks) {
    const auto record = take_record<format::root_record>(index);
    const std::string name(take_bytes(index, record.name_bytes));
    const std::string kind(take_bytes(index, record.kind_bytes));
    const std::string_view bytes = take_bytes(index, record.root_bytes);
    index_requires(is_valid_name(name) && (kind.empty() || is_valid_name(kind)),
                   "a name is not text");
    index_requires(blocks.roots.count(name) == 0, "two roots have one name");
    index_requires(kind.empty() ? record.container_count == 0 && bytes.empty()
                                : record.block == 0 && record.container_count <= bytes.size(),
                   "a root is neither a ref nor a container");
    stored_root &root = blocks.roots[name];
    root.info = {name, record.block, std::nullopt, record.container_count};
    if (!kind.empty()) {
        const std::size_t space = kind.find(' ');
        root.info.layout = container_layout{
            kind.substr(0, space), record.version,
            record.key_bytes,      record.key_is_signed != 0,
            record.element_bytes,  space != std::string::npos ? kind.substr(space + 1) : ""};
    }
    const auto *first = reinterpret_cast<const std::byte *>(bytes.data());
    root.bytes.assign(first, first + bytes.size());
}

} // namespace

census decode_index(std::string_view index) {
    const auto record = take_record<format::heap_record>(index);
    census blocks;
    blocks.heap_bytes = record.heap_bytes;
    blocks.superblock_count = record.superblock_count;
    blocks.failed_allocations = record.failed_allocations;
    blocks.invalid_frees = record.invalid_frees;
    index_requires(blocks.heap_bytes >= heap::min_bytes && blocks.heap_bytes <= heap::max_bytes &&
                       blocks.superblock_count != 0 &&
                       superblock_offset(blocks.superblock_count) <= blocks.heap_bytes,
                   "no heap has that size");
    for (std::uint32_t read = 0; read < record.region_count; ++read) {
        take_region(index, blocks);
    }
    for (std::uint32_t read = 0; read < record.root_count; ++read) {
        take_root(index, blocks);
    }
    if (index.size() == checked_word_count * sizeof(format::u32)) {
        while (!index.empty()) {
            blocks.checked_words.push_back(take_record<format::u32>(index));
        }
    }
    index_requires(index.empty(), "bytes follow the last record");
    return blocks;
}

} // namespace cairn::detail
