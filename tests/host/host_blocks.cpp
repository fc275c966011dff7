#include "tests/host/chains.hpp"

#include <numeric>

namespace cairn::test {

TEST(HostBlocks, HoldWhatWasWritten) {
    heap subject(queue(), 4 * mib);
    for (const std::size_t count : {1, 5, 2560, 2561, 100'000}) {
        std::vector<std::uint32_t> values(count);
        std::iota(values.begin(), values.end(), seed());
        const ref block = subject.allocate(count * 4);
        subject.write(block, values);
        EXPECT_EQ(subject.read<std::uint32_t>(block, count), values);
        std::uint32_t last = 0;
        subject.read(block, &last, 4, (count - 1) * 4);
        EXPECT_EQ(last, values.back());
        const auto granule = static_cast<ref>((count - 1) / 4);
        EXPECT_EQ(subject.read<std::uint32_t>(block + granule, 1)[0], values[granule * 4]);
        subject.free(block);
    }
    EXPECT_EQ(subject.allocate(0), 0U);
    subject.free(0);
    EXPECT_TRUE(subject.read<int>(0, 0).empty());
    expect_empty(subject);
}

TEST(HostBlocks, LongOnesLieEndToEndAndFindTheLastHole) {
    constexpr std::uint64_t size = 9 * mib + 2 * kib; // More superblocks than a group has items.
    heap subject(queue(), 48 * mib);
    const ref first = subject.allocate(size);
    const ref second = subject.allocate(size);
    EXPECT_EQ(second - first, size / 16);
    subject.free(first);
    const ref larger = subject.allocate(size + 1);
    EXPECT_EQ(larger - second, size / 16);
    const ref last = subject.allocate(2 * size);
    EXPECT_EQ(subject.allocate(size), first);
    EXPECT_THROW(subject.allocate(size), heap_full);
    subject.verify();
    for (const ref block : {first, second, larger, last}) {
        subject.free(block);
    }
    expect_empty(subject);
}

TEST(HostBlocks, PassBetweenHostAndKernels) {
    heap subject(queue(), 8 * mib);
    chains lists(64);
    std::vector<ref> heads(64);
    heads[7] = subject.allocate(20);
    subject.write<std::uint32_t>(heads[7], {0, 2, 40, 40, 41});
    lists.heads = upload(heads);
    EXPECT_EQ(lists.walk(subject, 0), 1U);

    lists.extend(subject);
    for (const ref head : download(lists.heads)) {
        const auto node = subject.read<std::uint32_t>(head, 4);
        EXPECT_EQ(node[3], node[2]);
        subject.free(head);
    }
    expect_empty(subject);
}

TEST(HostBlocks, RefuseBytesOutsideALiveBlock) {
    heap subject(queue(), mib);
    const auto outside = fails_with("do not lie in one live block");
    std::vector<char> bytes(200 * kib);
    for (const std::size_t size : {48 * std::uint64_t{1}, 100 * kib}) {
        const std::vector<ref> blocks = {subject.allocate(size), subject.allocate(size)};
        for (const ref block : blocks) {
            subject.write(block, bytes.data(), size);
            EXPECT_THAT([&] { subject.write(block, bytes.data(), size + 1); }, outside);
            EXPECT_THAT([&] { subject.read(block, bytes.data(), 1, size); }, outside);
            EXPECT_THAT([&] { subject.read(block + 1, bytes.data(), size); }, outside);
            EXPECT_THAT([&] { subject.read(block, bytes.data(), 2, UINT64_MAX); }, outside);
        }
        for (const ref block : blocks) {
            subject.free(block);
            EXPECT_THAT([&] { subject.read(block, bytes.data(), 1); }, outside);
        }
    }
    for (const ref block : {0U, 1U, 65'000U, UINT32_MAX}) {
        EXPECT_THAT([&] { subject.write(block, bytes.data(), 1); }, outside);
    }
    expect_empty(subject);
}

TEST(HostBlocks, FailuresThrowAndAreCounted) {
    heap subject(queue(), mib);
    const ref block = subject.allocate(64);
    EXPECT_THROW(subject.allocate(mib), out_of_memory);
    EXPECT_THROW(subject.allocate(UINT64_MAX), out_of_memory);
    for (const ref wrong : {block + 1, block + 4, 1U, UINT32_MAX}) {
        EXPECT_THAT([&] { subject.free(wrong); }, fails_with("no live block starts there"));
    }
    const heap_stats stats = subject.stats();
    EXPECT_EQ(stats.failed_allocations, 2U);
    EXPECT_EQ(stats.invalid_frees, 4U);
    EXPECT_EQ(stats.live_blocks, 1U);
    subject.verify();
}

} // namespace cairn::test
