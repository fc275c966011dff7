#include "host/src/snapshot/format.hpp"
#include "host/src/snapshot/index.hpp"

namespace cairn::detail {
namespace {

template <class Record> void append_record(std::string &index, const Record &record) {
    index.append(reinterpret_cast<const char *>(&record), sizeof(record));
}

std::uint32_t count_of(std::size_t size) { return static_cast<std::uint32_t>(size); }

void append_region(std::string &index, const census &blocks, const region &part) {
    append_record(index, format::region_record{part.first, part.block_granules, part.slots});
    for (const std::vector<std::uint32_t> *bitmaps : {&blocks.live, &blocks.retired}) {
        for (unsigned word = 0; word < part.word_count(); ++word) {
            append_record(index, format::u32{(*bitmaps)[part.words_at + word]});
        }
    }
}

void append_root(std::string &index, const stored_root &root) {
    const container_layout layout = root.info.layout.value_or(container_layout{"", 0});
    const std::string kind = layout.kind + (layout.inner.empty() ? "" : " ") + layout.inner;
    append_record(index,
                  format::root_record{count_of(root.info.name.size()), count_of(kind.size()),
                                      root.bytes.size(), root.info.block, root.info.container_count,
                                      layout.version, layout.key_bytes,
                                      layout.key_is_signed ? 1U : 0U, layout.element_bytes});
    index += root.info.name + kind;
    index.append(reinterpret_cast<const char *>(root.bytes.data()), root.bytes.size());
}

} // namespace

std::string encode_index(const census &blocks) {
    std::string index;
    append_record(index, format::heap_record{blocks.heap_bytes, blocks.failed_allocations,
                                             blocks.invalid_frees, blocks.superblock_count,
                                             count_of(blocks.regions.size()),
                                             count_of(blocks.roots.size())});
    for (const region &part : blocks.regions) {
        append_region(index, blocks, part);
    }
    for (const auto &[name, root] : blocks.roots) {
        append_root(index, root);
    }
    for (const std::uint32_t word : blocks.checked_words) {
        append_record(index, format::u32{word});
    }
    return index;
}

} // namespace cairn::detail
