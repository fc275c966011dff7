#include "tests/sequences/queue.cl.hpp"
#include "tests/sequences/queue_history.hpp"

#include <deque>
#include <random>

namespace cairn::test {
namespace {

using record_queue = cairn::queue<record>;

std::vector<call> random_calls(std::size_t count, double push_share, std::uint32_t round = 0) {
    std::mt19937 random(seed() + round);
    std::bernoulli_distribution is_push(push_share);
    std::vector<call> calls(count);
    for (std::size_t i = 0; i < count; ++i) {
        calls[i] = {is_push(random), 0, 0, 0, make_record(round, i)};
    }
    return calls;
}

/// Shares the calls out among work-items. A clock orders them, but also slows the race down.
std::vector<call> make_calls(const heap &subject, const record_queue &target, grid shape,
                             const std::vector<call> &calls, bool timed = false) {
    const boost::compute::buffer buffer = upload(calls);
    run(program(embedded::tests::queue_cl), "make_calls", shape, subject, target, buffer,
        static_cast<cl_uint>(calls.size() / shape.items),
        timed ? zeros(1) : boost::compute::buffer());
    return download<call>(buffer);
}

/// Expects that what was there or went in is what came out or is left.
void expect_conserved(std::vector<record> in, const std::vector<call> &calls,
                      std::vector<record> out) {
    for (const call &made : calls) {
        if (made.succeeded) {
            (made.is_push ? in : out).push_back(made.value);
        }
    }
    ASSERT_EQ(in.size(), out.size());
    EXPECT_TRUE(sorted(in) == sorted(out));
}

std::size_t refused_pushes(const std::vector<call> &calls) {
    return std::count_if(calls.begin(), calls.end(),
                         [](const call &c) { return c.is_push && !c.succeeded; });
}

void expect_gone(heap &subject, record_queue &target) {
    target.verify();
    target.clear();
    subject.collect();
    expect_empty(subject);
}

} // namespace

TEST(Queue, MatchesStdDequeAcrossLaunchesCollectionsAndBulkPushes) {
    heap subject(queue(), 16 * mib);
    record_queue target(subject);
    std::deque<record> model;
    std::uint32_t round = 0;
    for (const std::size_t count : awkward_sizes) {
        const std::vector<record> bulk = make_records(~count, count);
        target.push(bulk.begin(), bulk.end());
        model.insert(model.end(), bulk.begin(), bulk.end());
        for (const double share : {0.7, 0.2}) {
            for (const call &made :
                 make_calls(subject, target, 1, random_calls(3000, share, ++round))) {
                ASSERT_EQ(made.succeeded, made.is_push || !model.empty());
                if (made.is_push) {
                    model.push_back(made.value);
                } else if (made.succeeded) {
                    ASSERT_EQ(made.value, model.front());
                    model.pop_front();
                }
            }
            subject.collect();
            EXPECT_EQ(target.size(), model.size());
            EXPECT_TRUE(target.to_vector() == std::vector(model.begin(), model.end()));
            target.verify();
        }
    }
    expect_gone(subject, target);
}

TEST(Queue, TheHistoryCheckFindsEachKindOfFault) {
    const record a = make_record(0, 0);
    const record b = make_record(0, 1);
    const auto after_two_pushes = [&](const call &first, const call &second) {
        return fault_in({{1, 1, 0, 1, a}, {1, 1, 2, 3, b}, first, second});
    };
    EXPECT_EQ(after_two_pushes({0, 1, 4, 7, b}, {0, 1, 5, 6, a}), "");
    EXPECT_THAT(after_two_pushes({0, 1, 4, 5, b}, {0, 1, 6, 7, a}), testing::HasSubstr("overtook"));
    EXPECT_THAT(after_two_pushes({0, 1, 4, 5, a}, {0, 1, 6, 7, a}), testing::HasSubstr("twice"));
    EXPECT_THAT(after_two_pushes({0, 1, 4, 5, a}, {0, 0, 6, 7, a}),
                testing::HasSubstr("not empty"));
    EXPECT_THAT(after_two_pushes({0, 1, 4, 5, a}, {0, 1, 6, 7, make_record(1, 1)}),
                testing::HasSubstr("not been pushed"));
}

TEST(Queue, ConcurrentHistoriesAreLinearizable) {
    heap subject(queue(), 128 * mib);
    record_queue target(subject);
    for (const double share : {0.7, 0.5, 0.1}) {
        const std::vector<call> calls =
            make_calls(subject, target, scaled(1 << 11, 1 << 14),
                       random_calls(scaled(1 << 17, 1 << 19), share), true);
        EXPECT_EQ(fault_in(calls), "") << "with a push share of " << share;
        EXPECT_EQ(refused_pushes(calls), 0U);
        expect_conserved({}, calls, target.to_vector());
        expect_gone(subject, target);
    }
}

TEST(Queue, NothingIsLostAtFullSpeedOrToCollection) {
    heap subject(queue(), 256 * mib);
    record_queue target(subject);
    const std::vector<std::size_t> groups =
        on_gpu() ? std::vector<std::size_t>{1, 7, 33, 64, 256} : std::vector<std::size_t>{64};
    std::uint32_t round = 0;
    for (const std::size_t group : groups) {
        for (const double share : {0.05, 0.6, 0.45}) {
            const std::size_t items = scaled(1 << 12, 1 << 15) / group * group;
            const std::vector<record> before = target.to_vector();
            const std::vector<call> calls =
                make_calls(subject, target, {items, group},
                           random_calls(items * scaled(16, 4), share, ++round));
            EXPECT_EQ(refused_pushes(calls), 0U);
            subject.collect();
            target.verify();
            expect_conserved(before, calls, target.to_vector());
        }
    }
    expect_gone(subject, target);
}

TEST(Queue, AFullHeapRefusesPushesAndLosesNothing) {
    heap subject(queue(), 1 * mib);
    record_queue target(subject);
    for (std::uint32_t round = 0; round < 3; ++round) {
        const std::vector<record> before = target.to_vector();
        const std::vector<call> calls =
            make_calls(subject, target, 1 << 12, random_calls(1 << 17, 0.9, round));
        EXPECT_GT(refused_pushes(calls), 0U);
        EXPECT_LT(refused_pushes(calls), calls.size() * 0.89) << "collected memory must serve";
        subject.accept_refusals();
        target.verify();
        expect_conserved(before, calls, target.to_vector());
        subject.collect();
    }
    subject.grow(64 * mib);
    EXPECT_EQ(refused_pushes(make_calls(subject, target, 1 << 12, random_calls(1 << 14, 1))), 0U);
    expect_gone(subject, target);
}

TEST(Queue, ABulkPushThatDoesNotFitKeepsItsFirstElementsAndSaysHowMany) {
    heap subject(queue(), 1 * mib);
    record_queue target(subject);
    const std::vector<record> values = make_records(0, 100'000);
    try {
        target.push(values.begin(), values.end());
        ADD_FAILURE() << "it cannot have fitted";
    } catch (const out_of_memory &failure) {
        EXPECT_THAT(failure.what(),
                    testing::HasSubstr(std::to_string(target.size()) + " of 100000"));
    }
    EXPECT_GT(target.size(), 40'000U);
    EXPECT_TRUE(target.to_vector() == make_records(0, target.size()));
    expect_gone(subject, target);
}

TEST(Queue, FillingAndEmptyingRunsInBoundedMemory) {
    heap subject(queue(), 32 * mib);
    record_queue target(subject);
    const std::vector<call> pushes = random_calls(1 << 13, 1);
    const std::vector<call> pops = random_calls(1 << 13, 0);
    for (int round = 0; round < 100; ++round) {
        make_calls(subject, target, 1 << 12, pushes);
        make_calls(subject, target, 1 << 12, pops);
        subject.collect();
        ASSERT_TRUE(target.empty());
        ASSERT_LT(subject.stats().used_bytes, 16 * kib) << "in round " << round;
    }
    expect_gone(subject, target);
}

TEST(Queue, OneLaunchPushesAndPopsMoreThanTheHeapHolds) {
    heap subject(queue(), 8 * mib);
    record_queue target(subject);
    const std::vector<record> before = make_records(1, 1000);
    target.push(before.begin(), before.end());
    std::vector<call> calls = random_calls(1 << 21, 1);
    for (std::size_t i = 1; i < calls.size(); i += 2) {
        calls[i].is_push = 0;
    }
    calls = make_calls(subject, target, 1 << 12, calls);
    ASSERT_EQ(refused_pushes(calls), 0U);
    EXPECT_LT(subject.stats().used_bytes, 1 * mib);
    expect_conserved(before, calls, target.to_vector());
    expect_gone(subject, target);
}

TEST(Queue, AKernelMakesAndDestroysItsOwn) {
    heap subject(queue(), 32 * mib);
    const boost::compute::buffer faults = zeros(1);
    run(program(embedded::tests::queue_cl), "use_own_queue", 1024, subject, faults);
    EXPECT_EQ(download(faults)[0], 0U);
    subject.collect();
    expect_empty(subject);
}

TEST(Queue, VerifyNamesWhatIsBroken) {
    heap subject(queue(), 1 * mib);
    record_queue target(subject);
    const std::vector<record> values = make_records(0, 100);
    target.push(values.begin(), values.end());
    const std::vector<cl_uint> root = download(target.buffer());
    poke(target, 1, root[0]);
    EXPECT_THAT([&] { target.verify(); }, fails_with("tail is not its last segment"));
    poke(target, 1, root[1]);
    poke(target, 0, 0x7FFFFFFF);
    EXPECT_THAT([&] { target.verify(); }, fails_with("no live block"));
    poke(target, 0, root[0]);
    expect_gone(subject, target);
}

} // namespace cairn::test
