// heap.run and run_growing: what remains of a run, and how far the heap grows.
#include "tests/run/work.hpp"

namespace cairn::test {

TEST(Run, IndependentBlocksFitAfterTwoRerunsInLittleMoreThanTheyNeed) {
    for (const std::uint64_t size_bytes : {48, 1000, 9000, 20'000, 3'000'000}) {
        heap subject(queue(), mib);
        const std::size_t count =
            std::max<std::size_t>(scaled(24, 1500) * mib / size_bytes / 64, 1) * 64;
        const boost::compute::buffer visits = zeros(count);
        EXPECT_THAT(subject.run(work("keep"), items(count), subject, visits, size_bytes, 1, 0),
                    testing::AnyOf(2U, 3U))
            << size_bytes;
        EXPECT_THAT(download(visits), all_are(1));
        const heap_stats stats = subject.stats();
        EXPECT_EQ(stats.live_blocks, count);
        EXPECT_EQ(stats.failed_allocations, 0U);
        EXPECT_LE(subject.size_bytes(), stats.used_bytes * 3 / 2) << size_bytes;
        subject.verify();
    }
}

TEST(Run, AfterAFirstRunOrARerunTheLastFreeBlockIsFoundAgain) {
    for (const std::size_t count : {64, 4096}) {
        heap subject(queue(), mib);
        const unsigned runs =
            subject.run(work("keep"), items(count), subject, zeros(count), 1024, 1, 0);
        EXPECT_EQ(runs > 1, count == 4096);
        const auto fill = [&](cl_ulong size_bytes) {
            run(program(embedded::tests::work_cl), "keep", 64, subject, zeros(64), size_bytes,
                UINT32_MAX, 1U);
        };
        const ref last = subject.allocate(1024);
        fill(16);
        subject.free(last);
        const std::uint64_t blocks = subject.stats().live_blocks;
        fill(512); // Only the search takes a larger slot.
        EXPECT_GT(subject.stats().live_blocks, blocks) << count;
    }
}

TEST(Run, AHeapThatOneKernelKeepsFillingGrowsBeforeItIsFull) {
    constexpr unsigned launches = 40;
    const auto count_runs = [](heap &subject) {
        unsigned runs = 0;
        for (unsigned launch = 0; launch < launches; ++launch) {
            runs += subject.run(work("keep"), items(512), subject, zeros(512), 1024, 1, 0);
        }
        EXPECT_EQ(subject.stats().live_blocks, launches * 512);
        subject.verify();
        return runs;
    };
    heap elastic(queue());
    EXPECT_EQ(count_runs(elastic), launches);
    EXPECT_LE(elastic.size_bytes(), 2 * elastic.stats().used_bytes);

    heap limited(queue());
    limited.set_limit(21 * mib);
    count_runs(limited);
    EXPECT_LE(limited.size_bytes(), 21 * mib);

    heap sized(queue(), 21 * mib);
    EXPECT_EQ(count_runs(sized), launches);
    EXPECT_EQ(sized.size_bytes(), 21 * mib);
}

TEST(Run, AHeapThatHasBeenEmptiedDoesNotGrowAhead) {
    heap subject(queue());
    const std::uint64_t size_bytes = subject.size_bytes();
    for (unsigned launch = 0; launch < 8; ++launch) {
        subject.run(work("keep"), items(1536), subject, zeros(1536), 1024, 1, 0);
        if (launch % 2 == 1) {
            subject.reset();
        }
    }
    EXPECT_EQ(subject.size_bytes(), size_bytes);
}

TEST(Run, AKernelThatStopsAtItsFirstNullStillGrowsQuickly) {
    heap subject(queue(), mib);
    EXPECT_LE(subject.run(work("keep"), items(64), subject, zeros(64), 1024, 1024, 1), 7U);
    EXPECT_EQ(subject.stats().live_blocks, 64U * 1024);
    EXPECT_LT(subject.size_bytes(), 4 * 64 * mib);
}

TEST(Run, ACrowdThatWantsOneChunkIsNotGivenOneEach) {
    heap subject(queue(), mib);
    const boost::compute::buffer link = zeros(1);
    subject.run(work("race"), items(scaled(1 << 14, 64)), subject, link, 2 * mib);
    EXPECT_EQ(subject.stats().live_blocks, 1U);
    EXPECT_LT(subject.size_bytes(), scaled(64, 512) * mib);
}

TEST(Run, ARequestThatCanNeverFitThrowsAtOnce) {
    heap subject(queue());
    const std::uint64_t size_bytes = subject.size_bytes();
    const boost::compute::buffer visits = zeros(1);
    unsigned runs = 0;
    const auto greedy = [&] {
        subject.run(work("keep"), 1, subject, visits, std::uint64_t{1} << 41, 1, 0);
    };
    EXPECT_THAT(greedy, throws_with<out_of_memory>("can never fit"));
    EXPECT_THAT([&] { subject.run_growing([&] { ++runs, greedy(); }); },
                throws_with<out_of_memory>("can never fit"));
    EXPECT_EQ(runs, 1U);
    EXPECT_EQ(subject.size_bytes(), size_bytes);
    EXPECT_THAT(download(visits), all_are(0));
    EXPECT_EQ(subject.failed_allocations(), 0U);

    // Nor does an old request of that size stop a later run.
    run(program(embedded::tests::work_cl), "keep", 1, subject, visits, cl_ulong{1} << 41, 1U, 0U);
    EXPECT_GT(subject.run(work("keep"), 1, subject, visits, 8 * mib, 1, 0), 1U);
}

TEST(Run, NothingRemainsWhenTheLimitStopsIt) {
    heap subject(queue());
    subject.set_limit(6 * mib);
    const boost::compute::buffer visits = zeros(8192);
    EXPECT_THAT([&] { subject.run(work("keep"), items(8192), subject, visits, 1024, 1, 0); },
                throws_with<out_of_memory>("6291456 bytes, which can grow no further"));
    EXPECT_THAT(download(visits), all_are(0));
    EXPECT_THROW(subject.grow(7 * mib), out_of_memory);
    EXPECT_THROW(subject.allocate(7 * mib), out_of_memory);
    expect_empty(subject);
}

TEST(Run, ARepeatableKernelKeepsItsPartialEffects) {
    heap subject(queue(), mib);
    const boost::compute::buffer blocks = zeros(8192);
    const boost::compute::buffer visits = zeros(8192);
    const unsigned runs =
        subject.run(repeatable, work("complete"), items(8192), subject, blocks, visits);
    EXPECT_GT(runs, 1U);
    EXPECT_THAT(download(visits), all_are(runs));
    EXPECT_EQ(subject.stats().live_blocks, 8192U);
    EXPECT_EQ(subject.failed_allocations(), 0U);
}

TEST(Run, EveryHeapAmongTheArgumentsIsRestoredAndGrown) {
    heap one(queue(), mib);
    heap other(queue(), mib);
    const boost::compute::buffer visits = zeros(4096);
    EXPECT_THAT([&] { one.run(work("keep_in_both"), items(4096), one, read_only(other), visits); },
                fails_with("read_only"));
    other.reset();
    EXPECT_GT(one.run(work("keep_in_both"), items(4096), one.buffer(), other.buffer(), visits), 1U);
    EXPECT_THAT(download(visits), all_are(1));
    EXPECT_EQ(one.stats().live_blocks, 4096U);
    EXPECT_EQ(other.stats().live_blocks, 4096U);
    EXPECT_EQ(one.size_bytes(), mib);
}

TEST(Step, RestoresTheBuffersThatItGaveToRun) {
    heap subject(queue(), mib);
    const boost::compute::buffer visits = zeros(1024);
    const auto launches = [&] {
        for (int turn = 0; turn < 5; ++turn) {
            EXPECT_EQ(subject.run(work("keep"), items(1024), subject, visits, 512, 1, 0), 1U);
        }
    };
    const auto nested = [&] {
        subject.run_growing(launches);
        launches();
    };
    EXPECT_GT(subject.run_growing(nested), 1U);
    EXPECT_THAT(download(visits), all_are(10));
    EXPECT_EQ(subject.stats().live_blocks, 10U * 1024);
}

TEST(Step, MayShrinkTheHeapBeforeItIsRolledBack) {
    heap subject(queue(), 8 * mib);
    const ref block = subject.allocate(6 * mib);
    subject.write(block, count_up(mib));
    const auto step = [&] {
        subject.free(block);
        subject.shrink();
        EXPECT_EQ(subject.size_bytes(), heap::min_bytes);
        throw std::logic_error("the step's own");
    };
    EXPECT_THROW(subject.run_growing(step), std::logic_error);
    EXPECT_EQ(subject.read<cl_uint>(block, mib), count_up(mib));
    subject.verify();
}

TEST(Following, AKernelFollowsItsHeapUntilItIsGivenAnother) {
    heap first(queue(), mib);
    heap second(queue(), mib);
    const boost::compute::buffer visits = zeros(4096);
    boost::compute::kernel kernel = work("keep");
    kernel.set_args(first, visits, cl_ulong{1024}, 1U, 0U);
    EXPECT_GT(first.run_growing([&] { launch(kernel, 4096); }, {visits}), 1U);
    first.grow(32 * mib);
    launch(kernel, 4096);
    EXPECT_EQ(first.stats().live_blocks, 2U * 4096);

    kernel.set_arg(0, second);
    first.grow(33 * mib);
    launch(kernel, 64);
    kernel.set_arg(0, first);
    kernel.set_arg(0, second.buffer());
    first.grow(34 * mib);
    launch(kernel, 64);
    EXPECT_EQ(second.stats().live_blocks, 128U);
}

TEST(Following, AKernelFollowsArraysThatAreResized) {
    const heap subject(queue(), mib);
    arrays<cl_uint> rows(subject, 1);
    boost::compute::kernel kernel = work("leave_open");
    kernel.set_args(subject, rows);
    rows.resize(64);
    launch(kernel, 64);
    EXPECT_EQ(rows.size(), 63U * 64 / 2);
}

TEST(Following, AStepThatRanOnAnOldBufferThrows) {
    for (const bool grows_first : {false, true}) {
        heap subject(queue(), mib);
        const boost::compute::buffer visits = zeros(4096);
        boost::compute::kernel kernel = work("keep");
        kernel.set_args(subject.buffer(), visits, cl_ulong{grows_first ? 16U : 1024U}, 1U, 0U);
        if (grows_first) {
            subject.grow(2 * mib);
        }
        EXPECT_THAT([&] { subject.run_growing([&] { launch(kernel, 4096); }, {visits}); },
                    fails_with("a buffer that the heap had left"));
        EXPECT_THAT(download(visits), all_are(0));

        subject.run_growing([&] {
            kernel.set_arg(0, subject.buffer());
            launch(kernel, 4096);
        });
        EXPECT_EQ(subject.stats().live_blocks, 4096U);
    }
}

TEST(Worklist, ARoundThatDoesNotFitIsRunAgain) {
    heap subject(queue(), mib);
    cairn::queue<cl_uint> tasks(subject);
    tasks.push(18);
    const boost::compute::buffer in_turn = zeros(1);
    cl_uint expected = 0;
    const auto before_round = [&](const worklist_progress &progress) {
        expected = 18 - static_cast<cl_uint>(progress.rounds);
        return true;
    };
    const worklist_progress done = run_worklist(subject, tasks, work("spawn"), before_round,
                                                in_turn, expected, subject, tasks);
    EXPECT_EQ(done.tasks, (1U << 19) - 1);
    EXPECT_EQ(download(in_turn)[0], done.tasks);
    EXPECT_GT(subject.size_bytes(), mib);
}

TEST(Worklist, AKernelThatRequiresAGroupSizePopsOnlyTheRoundBefore) {
    heap subject(queue());
    cairn::queue<cl_uint> tasks(subject);
    const std::vector<cl_uint> first(3, 7);
    tasks.push(first.begin(), first.end());
    const boost::compute::buffer in_turn = zeros(1);
    boost::compute::kernel kernel = work("spawn_in_groups");
    kernel.set_arg(2, in_turn);
    const worklist_progress done =
        run_worklist(subject, tasks, kernel, [&](const worklist_progress &progress) {
            kernel.set_arg(3, 7 - static_cast<cl_uint>(progress.rounds));
            return true;
        });
    EXPECT_EQ(done.rounds, 8U);
    EXPECT_EQ(download(in_turn)[0], 3U * 255);

    tasks.push(2);
    EXPECT_EQ(run_worklist(subject, tasks, kernel, subject, tasks, in_turn, 0).tasks, 7U);
}

} // namespace cairn::test
