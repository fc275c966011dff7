#include <cairn/heap_view.hpp>

#include "host/src/snapshot/format.hpp"
#include "tests/host/device_room.hpp"
#include "tests/host/files.hpp"

#include <cstring>

namespace cairn::test {

using detail::format::file_header;

class BadSnapshot : public testing::Test {
  protected:
    BadSnapshot() {
        heap subject(queue(), mib);
        for (const std::uint64_t size : {300, 300, 1000, 2000, 11'000}) {
            subject.set_root("block of " + std::to_string(size), subject.allocate(size));
        }
        subject.save(path);
        good = read_file(path);
    }

    /// With the checksums of header and index made right again.
    static std::string resealed(std::string bytes) {
        file_header header{};
        std::memcpy(&header, bytes.data(), sizeof(header));
        const std::string index = bytes.substr(sizeof(header), header.index_bytes);
        header.index_crc = detail::format::crc_of(index.data(), index.size());
        header.header_crc = detail::format::crc_of(header);
        std::memcpy(bytes.data(), &header, sizeof(header));
        return bytes;
    }

    template <class Field> std::string with(std::size_t offset, Field value) const {
        std::string bytes = good;
        std::memcpy(&bytes[offset], &value, sizeof(value));
        return resealed(bytes);
    }

    std::size_t index_end() const { return good.size() - inspect(path).stats.used_bytes - 4; }

    void expect_refusal(const std::string &bytes, const std::string &cause) const {
        write_file(path, bytes);
        const auto refused = testing::ThrowsMessage<snapshot_error>(testing::HasSubstr(cause));
        EXPECT_THAT([&] { heap::load(queue(), path); }, refused);
        EXPECT_THAT([&] { heap_view::load(path); }, refused);
        EXPECT_THAT([&] { inspect(path); }, refused);
    }

    /// Whatever the loader accepts must be a sound heap.
    bool is_accepted(const std::string &bytes) const {
        write_file(path, bytes);
        heap_usage usage;
        try {
            usage = heap_view::load(path).usage();
        } catch (const snapshot_error &) {
            return false;
        }
        try {
            const heap loaded = heap::load(queue(), path, 2 * mib);
            loaded.verify();
            EXPECT_EQ(loaded.stats().used_bytes, usage.stats.used_bytes);
        } catch (const error &failure) {
            EXPECT_THAT(failure.what(), testing::HasSubstr("need a heap of"));
        }
        return true;
    }

    /// Changes a few words of the header and index, again and again.
    std::size_t accepted_when_fuzzed(std::size_t rounds) const;

    const scratch_folder folder;
    const std::filesystem::path path = folder / "heap";
    std::string good;
};

TEST_F(BadSnapshot, AForeignFileIsNamedAsSuch) {
    expect_refusal("", "it is empty");
    for (const std::string &bytes :
         {std::string("x"), std::string(5000, '\0'), "\xEF\xBB\xBF" + good,
          std::string("\x89PNG\r\n\x1A\n") + good.substr(8), good.substr(0, 6) + good.substr(7)}) {
        expect_refusal(bytes, "not a Cairn snapshot");
    }
}

TEST_F(BadSnapshot, ANewerFormatIsNamedAsSuch) {
    expect_refusal(with(offsetof(file_header, version), 3U), "format 3, which is newer");
}

TEST_F(BadSnapshot, EveryTruncationIsNoticed) {
    const std::size_t end = index_end();
    for (std::size_t size = 1; size < good.size(); size += size < end ? 1 : 499) {
        expect_refusal(good.substr(0, size), "truncated");
    }
    expect_refusal(good.substr(0, good.size() - 1), "truncated");
    expect_refusal(good + '\n', "bytes follow its end");
}

TEST_F(BadSnapshot, EveryAlteredByteIsNoticed) {
    const std::size_t end = index_end();
    for (std::size_t at = 12; at < good.size();
         at += at < end || at + 200 > good.size() ? 1 : 199) {
        std::string bytes = good;
        bytes[at] = static_cast<char>(bytes[at] ^ 1 << at % 8);
        expect_refusal(bytes, "damaged");
    }
}

TEST_F(BadSnapshot, AbsurdSizesAreRefusedThoughTheChecksumsHold) {
    using detail::format::heap_record;
    const std::size_t index = sizeof(file_header);
    const std::size_t region = index + sizeof(heap_record);
    expect_refusal(with(offsetof(file_header, index_bytes), UINT64_MAX), "truncated");
    expect_refusal(with(offsetof(file_header, block_bytes), UINT64_MAX - 100), "truncated");
    expect_refusal(with(index + offsetof(heap_record, heap_bytes), UINT64_MAX), "no heap has");
    expect_refusal(with(index + offsetof(heap_record, superblock_count), ~0U), "no heap has");
    expect_refusal(with(index + offsetof(heap_record, region_count), ~0U), "index is invalid");
    expect_refusal(with(index + offsetof(heap_record, root_count), ~0U), "passes its end");
    expect_refusal(with(region, 0xFFFF0010U), "outside the heap");
    expect_refusal(with(region + 4, 17U), "no such size class");
    expect_refusal(with(region + 8, ~0U), "no such size class");
}

TEST_F(BadSnapshot, OneFromALargerDeviceLoadsInTheLargestBuffer) {
    const std::uint64_t largest = queue().get_device().max_memory_alloc_size();
    const std::size_t size_at =
        sizeof(file_header) + offsetof(detail::format::heap_record, heap_bytes);
    write_file(path, with(size_at, heap::max_bytes));
    const device_room room(largest);
    const heap loaded = heap::load(queue(), path);
    EXPECT_EQ(loaded.size_bytes(), std::min(largest, heap::max_bytes));
    EXPECT_EQ(loaded.stats().live_blocks, 5U);
    loaded.verify();
}

std::size_t BadSnapshot::accepted_when_fuzzed(std::size_t rounds) const {
    std::mt19937 random(seed());
    const std::size_t end = index_end();
    const std::vector<std::uint32_t> edges = {0, 1, 16, 128, 4096, 4112, 1U << 31, ~0U};
    std::size_t accepted = 0;
    for (std::size_t round = 0; round < rounds; ++round) {
        std::string bytes = good;
        for (unsigned edits = 1 + random() % 3; edits > 0; --edits) {
            char *field = &bytes[8 + random() % (end - 12) / 4 * 4];
            std::uint32_t value = 0;
            std::memcpy(&value, field, 4);
            const std::uint32_t edge = edges[random() % edges.size()];
            value = std::array{edge, value + edge, value - edge,
                               value ^ 1U << random() % 32}[random() % 4];
            std::memcpy(field, &value, 4);
        }
        accepted += is_accepted(resealed(bytes)) ? 1 : 0;
    }
    return accepted;
}

TEST_F(BadSnapshot, FuzzedIndexesAreRefusedOrSound) {
    EXPECT_THAT(accepted_when_fuzzed(5000), testing::AllOf(testing::Gt(0U), testing::Lt(2500U)));
}

TEST_F(BadSnapshot, FuzzedIndexesWithContainersAreRefusedOrSound) {
    good = read_file(CAIRN_FORMAT_1);
    write_file(path, good);
    EXPECT_THAT(accepted_when_fuzzed(1000), testing::AllOf(testing::Gt(0U), testing::Lt(1000U)));
}

} // namespace cairn::test
