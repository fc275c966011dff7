// Maps and trees stay quick and small with no hint and no compact().
#include "tests/maps/script.hpp"
#include "tests/maps/upkeep.cl.hpp"

#include <numeric>

namespace cairn::test {
namespace {

template <std::size_t Words> using records = map<cl_uint, std::array<cl_uint, Words>>;

boost::compute::kernel upkeep_kernel(const char *name, std::size_t words = 1) {
    return {program(embedded::tests::upkeep_cl, "-DWORDS=" + std::to_string(words)), name};
}

range in_64s(std::size_t items) { return range(items).in_groups(64); }

std::vector<cl_uint> keys_from(cl_uint first, std::size_t count) {
    std::vector<cl_uint> keys(count);
    std::iota(keys.begin(), keys.end(), first);
    return keys;
}

/// How many entries fill the table of a map of 32-bit keys half way.
std::size_t table_entries(const container &subject) { return download(subject.buffer())[1] * 6; }

template <std::size_t Words>
void expect_keys(const records<Words> &subject, cl_uint first, std::size_t count) {
    std::map<cl_uint, std::array<cl_uint, Words>> expected;
    for (const cl_uint key : keys_from(first, count)) {
        expected[key] = {key};
    }
    EXPECT_TRUE(subject.to_map() == expected);
    subject.verify();
}

/// A launch that the host knows nothing of.
template <std::size_t Words>
void turn_over_plainly(const heap &owner, const records<Words> &subject, cl_uint first,
                       std::size_t count, cl_uint live) {
    run(program(embedded::tests::upkeep_cl, "-DWORDS=" + std::to_string(Words)), "turn_over", count,
        owner, subject, first, live);
}

} // namespace

TEST(Upkeep, AMapThatHasGrownGetsATableAtItsNextUse) {
    constexpr cl_uint count = 1 << 15;
    const std::vector<cl_uint> keys = keys_from(0, 10);
    boost::compute::vector<cl_uchar> flags(queue().get_context());
    heap owner(queue(), 32 * mib);
    records<1> subject(owner);
    const std::vector<std::function<void()>> uses{
        [&] { owner.collect(); }, [&] { subject.contains(keys.begin(), keys.end(), flags); },
        [&] {
            owner.run(upkeep_kernel("count_parts"), in_64s(64), read_only(owner),
                      read_only(subject), zeros(64));
        }};
    for (const auto &use : uses) {
        subject.clear();
        turn_over_plainly(owner, subject, 0, count, count);
        ASSERT_EQ(table_entries(subject), 0U);
        use();
        EXPECT_NEAR(table_entries(subject), count, 6);
        expect_keys(subject, 0, count);
    }
    EXPECT_EQ(owner.failed_allocations(), 0U);
}

TEST(Upkeep, ALargeMapIsSizedByItsSample) {
    constexpr cl_uint count = 3 << 19;
    heap owner(queue()); // It may grow for the table, if the trie has left no run so long.
    owner.grow(128 * mib);
    const records<1> subject(owner);
    turn_over_plainly(owner, subject, 0, count, count);
    owner.collect();
    EXPECT_NEAR(table_entries(subject), count, count / 8.0);
    EXPECT_EQ(subject.size(), count);
    subject.verify();
}

// These keys fill the 16 levels below the first path of the sample, which so suggests millions.
TEST(Upkeep, OneDeepPathDoesNotSizeTheTable) {
    heap owner(queue());
    const std::uint64_t first_bytes = owner.size_bytes();
    std::vector<cl_ulong> keys;
    for (cl_uint high = 0; high < 100; ++high) {
        keys.push_back(key_with_hash(0x9E3779B9, high));
    }
    map<cl_ulong, cl_uint> subject(owner);
    subject.increment(keys.begin(), keys.end());
    owner.collect();
    EXPECT_EQ(subject.size(), keys.size());
    EXPECT_EQ(owner.size_bytes(), first_bytes);
    EXPECT_LE(owner.stats().used_bytes, 32 * kib);
}

TEST(Upkeep, ABulkInsertSizesTheTableForItsNewKeysAlone) {
    const heap owner(queue());
    map<cl_uint, cl_uint> subject(owner);
    std::vector<cl_uint> keys(1 << 18);
    std::generate(keys.begin(), keys.end(), [next = 0U]() mutable { return next++ % 30000; });
    for (int round = 0; round < 2; ++round) {
        EXPECT_EQ(subject.insert(keys.begin(), keys.end(), keys.begin()), round == 0 ? 30000U : 0U);
        EXPECT_NEAR(table_entries(subject), 30000, 6000);
    }
}

TEST(Upkeep, AClearedMapIsSizedForWhatItHeld) {
    constexpr cl_uint count = 1 << 14;
    heap owner(queue());
    records<1> subject(owner);
    for (const cl_uint expected : {0U, count}) {
        owner.run(upkeep_kernel("turn_over"), in_64s(count), owner, subject, 0, count);
        EXPECT_NEAR(table_entries(subject), expected, 6);
        expect_keys(subject, 0, count);
        subject.clear();
        expect_empty(owner);
    }
}

TEST(Upkeep, KeysTurnOverForEverInAHeapOfFixedSize) {
    const auto live = static_cast<cl_uint>(scaled(20480, 1024000));
    heap owner(queue(), std::uint64_t{live} * 128);
    const records<1> subject(owner);
    turn_over_plainly(owner, subject, 0, live, live);
    for (cl_uint step = 10; step < 150; ++step) {
        turn_over_plainly(owner, subject, step * (live / 10), live / 10, live);
        owner.collect();
        ASSERT_LE(owner.stats().used_bytes, std::uint64_t{live} * 56) << "step " << step;
    }
    expect_keys(subject, 14 * live, live);
    EXPECT_EQ(owner.failed_allocations(), 0U);
}

TEST(Upkeep, KeysTurnOverInAHeapWithNoLongFreeRun) {
    constexpr cl_uint live = 20480;
    heap owner(queue(), 8 * mib);
    std::vector<ref> blocks(60);
    std::generate(blocks.begin(), blocks.end(), [&] { return owner.allocate(mib / 8); });
    for (std::size_t index = 0; index < blocks.size(); index += 2) {
        owner.free(blocks[index]);
    }
    const std::uint64_t others_bytes = owner.stats().used_bytes;
    const records<1> subject(owner);
    turn_over_plainly(owner, subject, 0, live, live);
    for (cl_uint step = 4; step < 80; ++step) {
        turn_over_plainly(owner, subject, step * (live / 4), live / 4, live);
        owner.collect();
        ASSERT_LE(owner.stats().used_bytes - others_bytes, live * 56) << "step " << step;
    }
    expect_keys(subject, 19 * live, live);
    EXPECT_EQ(owner.failed_allocations(), 0U);
}

TEST(Upkeep, KeysTurnOverInBoundedMemoryInsideAStep) {
    constexpr cl_uint live = 1 << 15;
    heap owner(queue());
    const records<1> subject(owner);
    owner.run_growing([&] {
        for (cl_uint step = 0; step < 200; ++step) {
            owner.run(upkeep_kernel("turn_over"), in_64s(live / 8), owner, subject,
                      step * (live / 8), live);
        }
    });
    EXPECT_LE(owner.stats().used_bytes, live * 128);
    expect_keys(subject, 24 * live, live);
}

TEST(Upkeep, TwoLaunchesThatOnlyReadSeeTheSameParts) {
    constexpr cl_uint count = 1 << 14;
    heap owner(queue(), 16 * mib);
    const records<1> subject(owner);
    std::vector<boost::compute::buffer> counts(80);
    std::generate(counts.begin(), counts.end(), [] { return zeros(64); });
    const auto expect_the_same_parts = [&](cl_uint first) {
        owner.run(upkeep_kernel("turn_over"), in_64s(64), owner, subject, first, ~0U);
        owner.run(upkeep_kernel("turn_over"), in_64s(count), owner, subject, first, ~0U);
        for (const boost::compute::buffer &each : counts) {
            owner.run(upkeep_kernel("count_parts"), in_64s(64), owner, subject, each);
        }
        for (const boost::compute::buffer &each : counts) {
            ASSERT_EQ(download(each), download(counts[0]));
        }
    };
    owner.run_growing([&] { expect_the_same_parts(0); });
    expect_the_same_parts(count);
}

TEST(Upkeep, ValuesThatARefCanNameStayWhereTheyAreAndMemoryStaysBounded) {
    constexpr cl_uint live = 2560;
    constexpr cl_uint lasting = 1U << 30;
    heap owner(queue(), 16 * mib);
    const records<4> subject(owner);
    const auto places = [&] {
        const boost::compute::buffer found = zeros(64);
        owner.run(upkeep_kernel("find_places", 4), in_64s(64), owner, subject, lasting, found);
        return download(found);
    };
    turn_over_plainly(owner, subject, 0, live, live);
    turn_over_plainly(owner, subject, lasting, 64, ~0U);
    const std::vector<cl_uint> first_places = places();
    std::array<std::uint64_t, 2> most_bytes{};
    for (cl_uint step = 2; step < 400; ++step) {
        turn_over_plainly(owner, subject, step * (live / 2), live / 2, live);
        owner.collect();
        most_bytes[step / 200] = std::max(most_bytes[step / 200], owner.stats().used_bytes);
    }
    EXPECT_LE(most_bytes[1], most_bytes[0] * 5 / 4);
    EXPECT_LE(most_bytes[1], live * 20 * 32);
    EXPECT_EQ(places(), first_places);
    EXPECT_EQ(subject.size(), live + 64);
    subject.verify();
}

TEST(Upkeep, AnEmptiedMapShrinksButNotBelowItsReserve) {
    heap owner(queue());
    const std::vector<cl_uint> keys = keys_from(0, 100000);
    for (const std::size_t hint : {0, 6000}) {
        map<cl_uint, cl_uint> subject(owner, hint);
        subject.insert(keys.begin(), keys.end(), keys.begin());
        EXPECT_GT(table_entries(subject), 80000U);
        subject.erase(keys.begin(), keys.end());
        owner.collect();
        EXPECT_EQ(table_entries(subject), hint);
    }
    expect_empty(owner);
}

TEST(Upkeep, WithoutRoomItIsSkippedAndCountsNothing) {
    constexpr cl_uint count = 24000;
    heap owner(queue(), mib);
    owner.set_limit(mib);
    const records<1> subject(owner);
    for (cl_uint first = 0; first < count; first += 320) { // A crowd would need room of its own.
        turn_over_plainly(owner, subject, first, 320, count);
    }
    EXPECT_EQ(owner.run(upkeep_kernel("count_parts"), in_64s(64), owner, subject, zeros(64)), 1U);
    owner.collect();
    EXPECT_EQ(table_entries(subject), 0U);
    EXPECT_EQ(owner.failed_allocations(), 0U);
    expect_keys(subject, 0, count);
}

TEST(Upkeep, ATreeLosesItsEmptyForksWithinTheLaunch) {
    heap owner(queue());
    tree<cl_uint, cl_uint> subject(owner);
    std::vector<cl_uint> keys = keys_from(0, 1 << 15);
    std::transform(keys.begin(), keys.end(), keys.begin(), [](cl_uint key) { return key * 4099; });
    subject.insert(keys.begin(), keys.end(), keys.begin());
    const boost::compute::buffer drained = zeros(keys.size());
    owner.run(upkeep_kernel("drain"), 1, owner, subject, drained);
    EXPECT_EQ(download(drained), keys);
    EXPECT_EQ(download(subject.buffer())[0], 0U) << "the root still has a fork";
    owner.collect();
    expect_empty(owner);
}

} // namespace cairn::test
