#include "tests/sequences/list.cl.hpp"
#include "tests/sequences/record.hpp"

#include <list>
#include <random>

namespace cairn::test {
namespace {

enum class list_step : cl_uint { push_front, insert_after, remove, pop_front, destroy };
enum class list_call : cl_uint { add_anywhere, add_at_front, take_own, take_front, find_nodes };

constexpr cl_uint landmark = UINT32_MAX;

/// Applies step `i`, and gives the serial of the element that it put in or took out.
cl_uint apply_to_list(step next, cl_uint i, std::list<record> &model) {
    const auto operation = static_cast<list_step>(next.operation);
    const bool at_front =
        model.empty() || operation == list_step::push_front || operation == list_step::pop_front;
    const std::size_t position = at_front ? 0 : next.argument % model.size();
    const auto place = std::next(model.begin(), static_cast<std::ptrdiff_t>(position));
    if (operation == list_step::push_front || operation == list_step::insert_after) {
        model.insert(at_front ? place : std::next(place), make_record(0, i));
    } else if (operation == list_step::destroy) {
        model.clear();
    } else if (!model.empty()) {
        i = place->serial;
        model.erase(place);
    }
    return i;
}

} // namespace

struct List : testing::Test {
    void call_once(list_call what, std::size_t work_items, const boost::compute::buffer &nodes) {
        run(built, "call_once", work_items, subject, target, static_cast<cl_uint>(what), nodes,
            static_cast<cl_uint>(nodes.size() / sizeof(ref)));
    }

    void TearDown() override {
        target.verify();
        target.clear();
        subject.collect();
        expect_empty(subject);
    }

    heap subject{queue(), 8 * mib};
    list<record> target{subject};
    const boost::compute::program &built = program(embedded::tests::list_cl);
};

TEST_F(List, MatchesStdList) {
    std::mt19937 random(seed());
    std::discrete_distribution<cl_uint> operation{100, 200, 150, 100, 1};
    std::vector<step> steps(3000);
    std::list<record> model;
    std::vector<cl_uint> expected;
    for (step &next : steps) {
        next = {operation(random), static_cast<cl_uint>(random())};
        expected.push_back(apply_to_list(next, expected.size(), model));
    }
    const boost::compute::buffer results = zeros(steps.size());
    run(built, "run_script", 1, subject, target, upload(steps), static_cast<cl_uint>(steps.size()),
        results);
    EXPECT_EQ(download(results), expected);
    EXPECT_EQ(target.to_vector(), std::vector(model.begin(), model.end()));
}

TEST_F(List, BulkInsertsKeepTheirOrderAtAwkwardSizes) {
    std::vector<record> model;
    for (const std::size_t count : awkward_sizes) {
        const std::vector<record> more = make_records(count, count);
        target.push_front(more.begin(), more.end());
        model.insert(model.begin(), more.begin(), more.end());
        EXPECT_TRUE(target.to_vector() == model) << count;
    }
    const std::vector<record> too_many = make_records(0, 300'000);
    EXPECT_THROW(target.push_front(too_many.begin(), too_many.end()), out_of_memory);
    EXPECT_EQ(subject.stats().live_blocks, model.size());
}

TEST_F(List, InsertsRemovalsAndTraversalsOverlap) {
    constexpr cl_uint turns = 32;
    constexpr cl_uint landmark_count = 64;
    const std::size_t work_items = scaled(1 << 13, 1 << 14);
    subject.grow(32 * mib);
    std::vector<record> expected = make_records(landmark, landmark_count);
    target.push_front(expected.begin(), expected.end());
    const boost::compute::buffer landmarks = zeros(landmark_count);
    call_once(list_call::find_nodes, landmark_count, landmarks);
    const boost::compute::buffer inserted = zeros(work_items * turns);
    const boost::compute::buffer removed = zeros(work_items * turns);
    const boost::compute::buffer faults = zeros(1);
    run(built, "churn", work_items, subject, target, landmarks, landmark_count, turns, seed(),
        inserted, removed, faults);
    EXPECT_EQ(download(faults)[0], 0U);

    const std::vector<cl_uint> ins = download(inserted);
    const std::vector<cl_uint> outs = download(removed);
    for (std::size_t i = 0; i < ins.size(); ++i) {
        ASSERT_LE(outs[i], ins[i]) << "removals of one element";
        if (ins[i] != outs[i]) {
            expected.push_back(make_record(i / turns, i % turns));
        }
    }
    EXPECT_GT(std::count(outs.begin(), outs.end(), 1), 1000);
    subject.collect();
    EXPECT_TRUE(sorted(target.to_vector()) == sorted(expected));
    target.sweep();
    subject.collect();
    EXPECT_EQ(subject.stats().live_blocks, expected.size());
}

TEST_F(List, EachElementPushedAtTheFrontIsPoppedOnce) {
    constexpr std::size_t count = 2048;
    call_once(list_call::add_at_front, count, zeros(count));
    const boost::compute::buffer pops = zeros(count);
    call_once(list_call::take_front, count + 64, pops);
    EXPECT_THAT(download(pops), testing::Each(1));
    EXPECT_TRUE(target.empty());
}

TEST_F(List, ALongOneIsCopiedSweptAndFreedAmongOtherBlocks) {
    constexpr std::size_t count = 1 << 17;
    subject.grow(16 * mib);
    list<record> other(subject);
    const std::vector<record> others = make_records(1, count);
    other.push_front(others.begin(), others.end());
    const boost::compute::buffer nodes = zeros(count);
    call_once(list_call::add_anywhere, count, nodes);
    std::vector<record> expected = target.to_vector();
    EXPECT_TRUE(sorted(expected) == make_records(0, count));

    // Whole stretches go, from both ends too, and elsewhere every third node.
    const std::vector<ref> all = download(nodes);
    std::vector<ref> doomed(count);
    std::vector<record> kept;
    for (std::size_t i = 0; i < count; ++i) {
        if (i / 10'000 % 13 == 0 || i % 3 == 0) {
            doomed[expected[i].serial] = all[expected[i].serial];
        } else {
            kept.push_back(expected[i]);
        }
    }
    call_once(list_call::take_own, count, upload(doomed));
    EXPECT_TRUE(target.to_vector() == kept);
    subject.collect();
    EXPECT_TRUE(target.to_vector() == kept);
    EXPECT_TRUE(other.to_vector() == others);
    EXPECT_EQ(subject.stats().live_blocks, count + kept.size());

    const ref last = all[kept.back().serial];
    subject.write(last, std::vector{all[kept[5].serial]});
    EXPECT_THAT([&] { target.verify(); }, fails_with("cycle"));
    subject.write(last, std::vector<ref>{0});
}

TEST_F(List, ACrowdPopsInOrder) {
    const std::size_t count = scaled(1 << 12, 1 << 14);
    const std::vector<record> values = make_records(0, 2 * count);
    target.push_front(values.begin(), values.end());
    const boost::compute::buffer pops = zeros(2 * count);
    call_once(list_call::take_front, count, pops);
    std::vector<cl_uint> expected(count, 1);
    expected.resize(2 * count);
    EXPECT_TRUE(download(pops) == expected);
    EXPECT_TRUE(target.to_vector() == std::vector(values.begin() + count, values.end()));
}

TEST_F(List, AFullHeapRefusesInsertsAndLosesNothing) {
    constexpr std::size_t count = 5 << 16;
    const boost::compute::buffer nodes = zeros(count);
    call_once(list_call::add_anywhere, count, nodes);
    const std::vector<ref> got = download(nodes);
    std::vector<record> expected;
    for (std::size_t i = 0; i < count; ++i) {
        if (got[i] != 0) {
            expected.push_back(make_record(0, i));
        }
    }
    EXPECT_LT(expected.size(), count);
    EXPECT_GT(expected.size(), count / 2);
    subject.accept_refusals();
    EXPECT_TRUE(sorted(target.to_vector()) == expected);
}

TEST_F(List, FillingAndEmptyingRunsInBoundedMemory) {
    constexpr std::size_t count = 4096;
    const boost::compute::buffer nodes = zeros(count);
    for (int round = 0; round < 100; ++round) {
        call_once(list_call::add_anywhere, count, nodes);
        ASSERT_EQ(subject.stats().live_blocks, count);
        call_once(list_call::take_own, count, nodes);
        target.sweep();
        subject.collect();
    }
}

TEST_F(List, VerifyNamesWhatIsBroken) {
    const std::vector<record> values = make_records(0, 10);
    target.push_front(values.begin(), values.end());
    const ref first = download(target.buffer())[0];
    poke(target, 1, 11);
    EXPECT_THAT([&] { target.verify(); }, fails_with("its size is 11, but it has 10 elements"));
    poke(target, 1, 10);
    poke(target, 0, 0x7FFFFFFF);
    EXPECT_THAT([&] { target.verify(); }, fails_with("no live block"));
    poke(target, 0, first);
}

} // namespace cairn::test
