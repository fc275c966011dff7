#include "tests/allocator/blocks.hpp"

namespace cairn::test {

TEST(Reuse, AnEmptiedHeapServesAnySizeAsANewOneDoes) {
    for (const std::uint64_t heap_bytes : {mib, 8 * mib}) {
        const heap subject(queue(), heap_bytes);
        for (const std::uint64_t size : {4 * kib, 40 * kib, heap_bytes * 9 / 10}) {
            const std::size_t when_new = fill(heap(queue(), heap_bytes), size, 1).size();
            release(subject, fill(subject, 16, crowd()));
            const requests granted = fill(subject, size, crowd());
            EXPECT_GT(granted.size(), 0U);
            EXPECT_EQ(granted.size(), when_new) << size;
            release(subject, granted);
        }
        expect_empty(subject);
    }
}

TEST(Reuse, EverySecondBlockCanBeHadAgain) {
    for (const std::uint64_t size : {16, 48, 1000, 4096, 20000, 200000}) {
        const heap subject(queue(), 8 * mib);
        const requests granted = fill(subject, size, crowd());
        requests kept;
        requests freed;
        for (std::size_t i = 0; i < granted.size(); ++i) {
            (i % 2 == 0 ? kept : freed).push_back(granted[i]);
        }
        release(subject, freed);
        const requests again = fill(subject, size, crowd());
        EXPECT_EQ(again.size(), freed.size()) << size;
        release(subject, again);
        release(subject, kept);
        expect_empty(subject);
    }
}

TEST(Reuse, AFewSmallBlocksLeaveRoomForAHugeOne) {
    const heap subject(queue(), 64 * mib);
    for (int round = 0; round < 2; ++round) {
        const requests small = allocate(subject, repeated(4096, 64));
        const requests huge = allocate(subject, {{subject.size_bytes() * 9 / 10}});
        EXPECT_EQ(count_nulls(huge), 0U) << "round " << round;
        release(subject, small);
        release(subject, huge);
        release(subject, fill(subject, 64, crowd()));
    }
    expect_empty(subject);
}

TEST(Reuse, AFewCallersOfALargeLaunchStayTogether) {
    const heap subject(queue(), 32 * mib);
    release(subject, fill(subject, 256, crowd()));
    requests wanted(subject.size_bytes() / 256);
    for (std::size_t i = 0; i < wanted.size(); ++i) {
        wanted[i].size = i % 1024 < 32 ? 256 : 0;
    }
    const requests small = allocate(subject, wanted);
    const requests large = allocate(subject, {{subject.size_bytes() / 4}});
    EXPECT_EQ(count_nulls(large), 0U);
    release(subject, small);
    release(subject, large);
    expect_empty(subject);
}

TEST(Reuse, AHalfFullHeapKeepsAQuarterWhole) {
    const heap subject(queue(), 64 * mib);
    const requests small = allocate(subject, repeated(subject.size_bytes() / 2 / 256, 256));
    const requests large = allocate(subject, {{subject.size_bytes() / 4}});
    EXPECT_EQ(count_nulls(small) + count_nulls(large), 0U);
    release(subject, small);
    release(subject, large);
    expect_empty(subject);
}

} // namespace cairn::test
