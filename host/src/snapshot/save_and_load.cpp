#include "host/src/heap/checked_state.hpp"
#include "host/src/heap/counts.hpp"
#include "host/src/heap/resize.hpp"
#include "host/src/program/driver_errors.hpp"
#include "host/src/snapshot/index.hpp"
#include "host/src/snapshot/replacement_file.hpp"
#include "host/src/snapshot/snapshot_reader.hpp"
#include "host/src/snapshot/transfer.hpp"

namespace cairn {
namespace detail {
namespace {

/// Blocks never move, so a heap must reach as far as the last of them.
std::uint64_t least_heap_bytes(const census &blocks) {
    return heap_bytes_for_blocks(blocks.regions.empty() ? 0 : blocks.regions.back().end());
}

heap empty_heap_for(const census &blocks, const boost::compute::command_queue &queue,
                    std::uint64_t asked_bytes) {
    const boost::compute::device device = queue.get_device();
    const std::uint64_t least = least_heap_bytes(blocks);
    const std::uint64_t most = attempt("load a heap", [&] { return most_heap_bytes(device); });
    const std::string need =
        "the snapshot's blocks need a heap of " + std::to_string(least) + " bytes, ";
    if (least > most) {
        throw out_of_memory(need + "and the most on " + device.name() + " is " +
                            std::to_string(most));
    }
    if (asked_bytes != 0 && asked_bytes < least) {
        throw error(need + "not " + std::to_string(asked_bytes));
    }
    const std::uint64_t wanted = asked_bytes != 0 ? asked_bytes : blocks.heap_bytes;
    try {
        return {queue, std::max(least, wanted)};
    } catch (const out_of_memory &) {
        const std::uint64_t promised = device.max_memory_alloc_size();
        if (asked_bytes != 0 || wanted <= std::max(least, promised)) {
            throw;
        }
        return {queue, std::max(least, promised)};
    }
}

} // namespace
} // namespace detail

void heap::save(const std::filesystem::path &path) const {
    using namespace detail;
    expect_no_refusals(state(), read_counts(state()));
    replacement_file file(path);
    const census blocks = take_census(*this, true);
    const std::string index = encode_index(blocks);
    format::file_header header{format::magic,
                               state().is_elastic ? format::elastic_version : format::sized_version,
                               index.size(),
                               blocks.live_bytes(),
                               format::crc_of(index.data(), index.size()),
                               0};
    header.header_crc = format::crc_of(header);
    file.write(&header, sizeof(header));
    file.write(index.data(), index.size());
    boost::crc_32_type crc;
    download_blocks(*this, blocks, [&](const std::byte *bytes, std::size_t count) {
        crc.process_bytes(bytes, count);
        file.write(bytes, count);
    });
    const format::u32 checksum = crc.checksum();
    file.write(&checksum, sizeof(checksum));
    file.commit();
}

heap heap::load(const boost::compute::command_queue &queue, const std::filesystem::path &path,
                std::uint64_t size_bytes) {
    using namespace detail;
    snapshot_reader file(path);
    heap loaded = empty_heap_for(file.blocks, queue, size_bytes);
    if (!file.blocks.checked_words.empty()) {
        attempt("write the heap", [&] { wipe_superblocks(loaded.state()); });
    }
    upload_blocks(loaded, file.blocks,
                  [&](std::byte *to, std::size_t count) { file.read_blocks(to, count); });
    file.finish();
    heap_state &state = loaded.state();
    const bookkeeping books = bookkeeping_for(file.blocks, state.shape);
    attempt("write the heap", [&] { state.write_words(0, books.words); });
    state.roots = std::move(file.blocks.roots);
    state.is_elastic = file.is_elastic && size_bytes == 0;
    return loaded;
}

} // namespace cairn
