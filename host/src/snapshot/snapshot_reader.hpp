#pragma once

#include "host/src/snapshot/census.hpp"
#include "host/src/snapshot/format.hpp"

#include <filesystem>
#include <fstream>

namespace cairn::detail {

/// Reads a snapshot from start to end. The constructor checks all but the bytes of the blocks.
class snapshot_reader {
  public:
    explicit snapshot_reader(const std::filesystem::path &path);

    census blocks;
    bool is_elastic = false; ///< whether the saved heap was made without a size

    /// The next bytes of the live blocks.
    void read_blocks(std::byte *to, std::size_t size_bytes);

    /// Reads what is left of the blocks, and checks them all.
    void finish();

  private:
    format::file_header read_header(std::uint64_t file_bytes);
    void read_index(const format::file_header &header);
    void read(void *to, std::size_t size_bytes);
    [[noreturn]] void refuse(const std::string &cause) const;

    std::string failure_; ///< how every message starts
    std::ifstream file_;
    std::uint64_t unread_bytes_ = 0; ///< of the blocks
    boost::crc_32_type crc_;
};

} // namespace cairn::detail
