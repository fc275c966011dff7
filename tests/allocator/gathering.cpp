// Blocks never move, so memory comes back only if they gather at the bottom of the heap.
#include "tests/allocator/blocks.hpp"

#include <algorithm>
#include <filesystem>

namespace cairn::test {
namespace {

/// How far up the heap the blocks reach.
std::uint64_t reach_bytes(const requests &served) {
    std::uint64_t reach = 0;
    for (const request &one : served) {
        reach = std::max(reach, std::uint64_t{one.block} * 16 + one.usable);
    }
    return reach;
}

} // namespace

TEST(Gathering, BlocksThatOutliveLargerOnesLeaveALongRun) {
    heap subject(queue(), 256 * mib);
    std::vector<ref> kept;
    for (int turn = 0; turn < 250; ++turn) {
        const ref brief = subject.allocate(mib);
        kept.push_back(subject.allocate(12000));
        subject.free(brief);
    }
    kept.push_back(subject.allocate(200 * mib));
    for (const ref block : kept) {
        subject.free(block);
    }
    expect_empty(subject);
}

TEST(Gathering, ASnapshotOfOneLargeBlockOpensInASmallHeap) {
    const heap subject(queue(), 512 * mib);
    const requests block = allocate(subject, {{20000}});
    const std::string path = testing::TempDir() + "gathering-" + std::to_string(seed());
    subject.save(path);
    const heap loaded = heap::load(queue(), path, 4 * mib);
    std::filesystem::remove(path);
    release(loaded, block);
    expect_empty(loaded);
}

TEST(Gathering, OneWorkItemPacksItsBlocksInAHeapOfAnySize) {
    heap subject(queue(), 512 * mib);
    ref highest = 0;
    for (int turn = 0; turn < 64; ++turn) {
        for (const std::uint64_t size : {4 * kib, 8 * kib, 20 * kib}) {
            highest = std::max(highest, subject.allocate(size));
        }
    }
    EXPECT_LT(std::uint64_t{highest} * 16, 2 * 64 * 32 * kib);
    EXPECT_NO_THROW(subject.verify());
}

TEST(Gathering, ACrowdStartsAtTheBottomOfAHeapThatHasDrained) {
    const heap subject(queue(), 256 * mib);
    for (const std::uint64_t size : {500, 3000, 50000}) {
        release(subject, allocate(subject, repeated(200 * mib / size, size)));
        const requests again = allocate(subject, repeated(16 * mib / size, size));
        EXPECT_EQ(count_nulls(again), 0U);
        EXPECT_LT(reach_bytes(again), 48 * mib) << size;
        release(subject, again);
    }
    expect_empty(subject);
}

TEST(Gathering, ALaunchThatFillsHalfOfTheHeapStaysOutOfItsTopQuarter) {
    for (const std::uint64_t size : {64, 256, 1024, 2048, 4096}) {
        const heap subject(queue(), 64 * mib);
        const requests half = allocate(subject, repeated(32 * mib / size, size));
        EXPECT_EQ(count_nulls(half), 0U);
        EXPECT_LT(reach_bytes(half), 48 * mib) << size;
    }
}

TEST(Gathering, HolesAreFilledBeforeTheHeapIsUsedUp) {
    const heap subject(queue(), 256 * mib);
    requests live;
    for (int round = 0; round < 40; ++round) {
        requests freed;
        for (std::size_t i = 0; i < live.size(); ++i) {
            if ((i * 0x9E3779B1U + round) % 7 < 3) {
                freed.push_back(std::exchange(live[i], live.back()));
                live.pop_back();
            }
        }
        release(subject, freed);
        const requests added = allocate(subject, repeated(16384 - live.size(), 1024));
        live.insert(live.end(), added.begin(), added.end());
    }
    EXPECT_EQ(count_nulls(live), 0U);
    EXPECT_LT(reach_bytes(live), 64 * mib);
    release(subject, live);
    expect_empty(subject);
}

} // namespace cairn::test
