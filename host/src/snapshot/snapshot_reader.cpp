#include "host/src/snapshot/snapshot_reader.hpp"

#include <cairn/error.hpp>

#include "host/src/snapshot/index.hpp"

namespace cairn::detail {

snapshot_reader::snapshot_reader(const std::filesystem::path &path)
    : failure_("cannot load " + path.string() + ": ") {
    std::error_code problem;
    const std::uint64_t file_bytes = std::filesystem::file_size(path, problem);
    if (problem) {
        throw file_error(failure_ + (problem == std::errc::not_supported
                                         ? "it is not a regular file"
                                         : problem.message()));
    }
    file_.open(path, std::ios::binary);
    if (!file_) {
        throw file_error(failure_ + std::generic_category().message(errno));
    }
    read_index(read_header(file_bytes));
}

format::file_header snapshot_reader::read_header(std::uint64_t file_bytes) {
    format::file_header header{};
    read(&header, std::min<std::uint64_t>(sizeof(header), file_bytes));
    const auto magic_bytes = std::min<std::uint64_t>(format::magic.size(), file_bytes);
    if (!std::equal(&header.magic[0], &header.magic[0] + magic_bytes, format::magic.begin())) {
        refuse("it is not a Cairn snapshot");
    }
    constexpr std::uint64_t fixed_bytes = sizeof(header) + sizeof(format::u32);
    if (file_bytes < fixed_bytes) {
        refuse(file_bytes == 0 ? "it is empty" : "it is truncated");
    }
    if (header.version > format::elastic_version) {
        refuse("it has format " + std::to_string(header.version) +
               ", which is newer than this release of Cairn reads");
    }
    if (header.version == 0 || header.header_crc != format::crc_of(header)) {
        refuse("its header is damaged");
    }
    const std::uint64_t room = file_bytes - fixed_bytes;
    if (header.index_bytes > room || header.block_bytes > room - header.index_bytes) {
        refuse("it is truncated");
    }
    if (header.index_bytes + header.block_bytes < room) {
        refuse("it is damaged: bytes follow its end");
    }
    return header;
}

void snapshot_reader::read_index(const format::file_header &header) {
    std::string index(header.index_bytes, '\0');
    read(index.data(), index.size());
    if (header.index_crc != format::crc_of(index.data(), index.size())) {
        refuse("its index is damaged");
    }
    try {
        blocks = decode_index(index);
    } catch (const snapshot_error &cause) {
        refuse(cause.what());
    }
    is_elastic = header.version == format::elastic_version;
    unread_bytes_ = header.block_bytes;
    if (blocks.live_bytes() != unread_bytes_) {
        refuse("its index is invalid: the blocks have another size");
    }
}

void snapshot_reader::read_blocks(std::byte *to, std::size_t size_bytes) {
    read(to, size_bytes);
    crc_.process_bytes(to, size_bytes);
    unread_bytes_ -= size_bytes;
}

void snapshot_reader::finish() {
    std::vector<std::byte> skipped(std::min<std::uint64_t>(unread_bytes_, 1 << 20));
    while (unread_bytes_ != 0) {
        read_blocks(skipped.data(), std::min<std::uint64_t>(unread_bytes_, skipped.size()));
    }
    format::u32 stored{};
    read(&stored, sizeof(stored));
    if (stored != crc_.checksum()) {
        refuse("its blocks are damaged");
    }
}

void snapshot_reader::read(void *to, std::size_t size_bytes) {
    if (!file_.read(static_cast<char *>(to), static_cast<std::streamsize>(size_bytes))) {
        throw file_error(failure_ + "it could not be read to its end");
    }
}

void snapshot_reader::refuse(const std::string &cause) const {
    throw snapshot_error(failure_ + cause);
}

} // namespace cairn::detail
