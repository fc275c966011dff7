#include "host/src/heap/heap_state.hpp"
#include "tests/allocator/blocks.hpp"

#include <cmath>
#include <random>

namespace cairn::test {

TEST(Nulls, NoneWhenACrowdAsksForAlmostAllThatOneCouldGet) {
    for (const std::uint64_t size : {16, 200, 1050, 4096, 10000, 11000, 40000, 300000}) {
        heap subject(queue(), std::min(size * (1 << 17), 256 * mib));
        const std::size_t alone = fill(subject, size, 1).size();
        subject.reset();
        for (int round = 0; round < 2; ++round) {
            const requests served = allocate(subject, repeated(alone * 99 / 100, size));
            EXPECT_EQ(count_nulls(served), 0U) << size << " bytes, round " << round;
            release(subject, served);
        }
        expect_empty(subject);
    }
}

/// Up to `count` requests of each mix, which stop at half of the heap.
static void expect_mixes_to_fit(std::uint64_t heap_bytes, std::size_t count) {
    const heap subject(queue(), heap_bytes);
    std::mt19937 random(seed());
    const std::vector<std::function<std::uint64_t()>> mixes = {
        [&] { return 1 + random() % 255; }, [&] { return 16 << random() % 5; },
        [&] { return 16 << random() % 9; },
        [&] { return random() % 64 == 0 ? 1 + random() % 8192 : 1 + random() % 127; },
        [&] { return std::lround(std::exp2(static_cast<double>(random() % 1700) / 100)); }};
    for (std::size_t mix = 0; mix < mixes.size(); ++mix) {
        requests wanted(count);
        std::uint64_t total = 0;
        for (request &one : wanted) {
            one.size = total < heap_bytes / 2 ? mixes[mix]() : 0;
            total += one.size;
        }
        const requests served = allocate(subject, wanted);
        EXPECT_EQ(subject.stats().failed_allocations, 0U) << "mix " << mix;
        release(subject, served);
    }
    expect_empty(subject);
}

TEST(Nulls, NoneWhenMixedSizesTakeHalfOfASmallHeap) { expect_mixes_to_fit(16 * mib, 1 << 16); }

TEST(Nulls, NoneWhenMixedSizesTakeHalfOfALargeHeap) {
    if (!on_gpu()) {
        GTEST_SKIP() << "it needs 8 GiB of device memory";
    }
    expect_mixes_to_fit(8 * gib, 1 << 22);
}

TEST(Nulls, AFullHeapRefusesAndCountsUntilOneBlockIsFreed) {
    for (const std::uint64_t size : {16, 4096, 100000}) {
        const heap subject(queue(), 4 * mib);
        requests granted = fill(subject, size, crowd());
        const std::uint64_t failures = subject.stats().failed_allocations;
        EXPECT_EQ(failures, crowd());
        const std::size_t count = size == 16 ? 1 << 20 : 1 << 16;
        EXPECT_EQ(count_nulls(allocate(subject, repeated(count, size))), count);
        EXPECT_EQ(subject.stats().failed_allocations, failures + count);

        request &victim = granted[seed() % granted.size()];
        release(subject, {victim});
        const requests rivals = allocate(subject, repeated(crowd(), size));
        EXPECT_EQ(count_nulls(rivals), crowd() - 1);
        victim = {};
        EXPECT_NO_THROW(subject.verify());
        release(subject, granted);
        release(subject, rivals);
        EXPECT_EQ(subject.stats().failed_allocations, failures + count + crowd() - 1);
        expect_empty(subject);
    }
}

TEST(Nulls, ASmallRequestTakesALargerSlotOrAPageBeforeFailing) {
    const heap subject(queue(), mib);
    const requests slot = allocate(subject, {{8192}});
    const requests run = allocate(subject, {{subject.stats().capacity_bytes - 64 * kib - 6 * kib}});
    const requests small = fill(subject, 24, crowd());
    EXPECT_EQ(small.size(), 7U + 3U);
    for (const requests &blocks : {slot, run, small}) {
        release(subject, blocks);
    }
    expect_empty(subject);
}

TEST(Nulls, ARunIsRefusedOnlyWhileNoHoleIsLongEnough) {
    const heap subject(queue(), 256 * mib);
    const requests granted = fill(subject, 100 * kib, 1);
    requests even;
    requests odd;
    for (std::size_t i = 0; i < granted.size() - 2; ++i) {
        (i % 2 == 0 ? even : odd).push_back(granted[i]);
    }
    release(subject, even);
    EXPECT_EQ(count_nulls(allocate(subject, repeated(256, 300 * kib))), 256U);
    EXPECT_NO_THROW(subject.verify());
    request &between = odd[seed() % (odd.size() - 1)];
    release(subject, {between});
    between = allocate(subject, {{300 * kib}})[0];
    EXPECT_NE(between.block, 0U);
    release(subject, odd);
    release(subject, {granted.end() - 2, granted.end()});
    expect_empty(subject);
}

// What makes these nulls quick: no request that the proof covers walks the heap.
TEST(Nulls, OneRefusedRunRulesOutEveryRunLongerThanTheLongestHole) {
    const heap subject(queue(), 64 * mib);
    requests granted = fill(subject, 64 * kib, 1);
    requests holes;
    for (std::size_t i = 0; i < granted.size(); i += 2) {
        holes.push_back(std::exchange(granted[i], {}));
    }
    release(subject, holes);
    EXPECT_EQ(count_nulls(allocate(subject, {{mib}})), 1U);
    detail::heap_state &state = *detail::heap_access::share(subject);
    EXPECT_EQ(state.read_words(cairn__run_proof_at(state.shape, CAIRN__PROOF_LEVELS - 1, 0), 1)[0],
              CAIRN__SUPERBLOCK_PAGES + 1);
    EXPECT_EQ(count_nulls(allocate(subject, repeated(crowd(), 64 * kib + 1))), crowd());
    holes = allocate(subject, holes);
    EXPECT_EQ(count_nulls(holes), 0U);
    release(subject, holes);
    release(subject, granted);
    expect_empty(subject);
}

TEST(Nulls, AThinnedHeapServesItsSizeAndSmallerOnesAndAnySizeWhereItIsEmpty) {
    const heap subject(queue(), 8 * mib);
    requests freed = fill(subject, 128, 1);
    requests kept;
    for (std::size_t i = 0; i < freed.size(); i += 1000) {
        kept.push_back(std::exchange(freed[i], {}));
    }
    release(subject, freed);
    const heap_stats thinned = subject.stats();
    const std::uint64_t held = thinned.classes[7].superblocks;
    const std::uint64_t empty = thinned.capacity_bytes / (64 * kib) - held;
    for (const std::uint64_t size : {64, 128, 256, 65536}) {
        const requests served = fill(subject, size, crowd());
        const std::uint64_t between = size <= 128 ? held * 512 - kept.size() : 0;
        EXPECT_EQ(served.size(), empty * (64 * kib / size) + between) << size;
        release(subject, served);
    }
    release(subject, kept);
    expect_empty(subject);
}

TEST(Nulls, TheCountCarriesPastThirtyTwoBits) {
    const heap subject(queue(), mib);
    const std::uint32_t nearly_wrapped = UINT32_MAX - 5;
    queue().enqueue_write_buffer(subject.buffer(), 256 + subject.stats().capacity_bytes,
                                 sizeof(nearly_wrapped), &nearly_wrapped);
    allocate(subject, repeated(64, gib));
    EXPECT_EQ(subject.stats().failed_allocations, std::uint64_t{nearly_wrapped} + 64);
    expect_empty(subject);
}

} // namespace cairn::test
