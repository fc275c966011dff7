// The records of a snapshot file, as docs/snapshots.md describes them. They have no padding.
#pragma once

#include "host/src/heap/layout.hpp"

#include <boost/crc.hpp>
#include <boost/endian/arithmetic.hpp>

#include <array>
#include <cstddef>

namespace cairn::detail::format {

static_assert(CAIRN__GRANULE_BYTES == 16 && CAIRN__HEADER_BYTES == 256 &&
                  CAIRN__SUPERBLOCK_BYTES == 65536 && CAIRN__PAGE_BYTES == 2048,
              "format 1 fixes these, because refs depend on them");

using u32 = boost::endian::little_uint32_t;
using u64 = boost::endian::little_uint64_t;

constexpr std::array<char, 8> magic = {'\x89', 'C', 'A', 'I', 'R', 'N', '\r', '\n'};

/// Both have the same records. The later one says that the host's calls may grow the heap.
constexpr std::uint32_t sized_version = 1;
constexpr std::uint32_t elastic_version = 2;

struct file_header {
    std::array<char, 8> magic;
    u32 version;
    u64 index_bytes;
    u64 block_bytes;
    u32 index_crc;
    u32 header_crc; ///< of the fields before it
};

struct heap_record {
    u64 heap_bytes;
    u64 failed_allocations;
    u64 invalid_frees;
    u32 superblock_count;
    u32 region_count;
    u32 root_count;
};

/// Followed by the live bitmap, then the retired one.
struct region_record {
    u32 first;
    u32 block_granules;
    u32 slots;
};

/// Followed by the name, the kind and the root bytes. A ref has no kind.
struct root_record {
    u32 name_bytes;
    u32 kind_bytes;
    u64 root_bytes;
    u32 block;
    u32 container_count;
    u32 version;
    u32 key_bytes;
    u32 key_is_signed;
    u32 element_bytes;
};

static_assert(sizeof(file_header) == 36 && sizeof(heap_record) == 36 &&
              sizeof(region_record) == 12 && sizeof(root_record) == 40);

inline std::uint32_t crc_of(const void *bytes, std::size_t size_bytes) {
    boost::crc_32_type crc;
    crc.process_bytes(bytes, size_bytes);
    return crc.checksum();
}

inline std::uint32_t crc_of(const file_header &header) {
    return crc_of(&header, sizeof(header) - sizeof(header.header_crc));
}

} // namespace cairn::detail::format
