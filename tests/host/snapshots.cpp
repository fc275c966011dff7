#include <cairn/array.hpp>
#include <cairn/heap_view.hpp>

#include "host/src/heap/heap_state.hpp"
#include "tests/host/chains.hpp"
#include "tests/host/files.hpp"

#include <csignal>

#include <sys/resource.h>

namespace cairn::test {
namespace {

void expect_same_stats(const heap_stats &left, const heap_stats &right) {
    const auto figures = [](const heap_stats &stats) {
        std::vector<std::uint64_t> all = {stats.used_bytes,         stats.live_blocks,
                                          stats.failed_allocations, stats.invalid_frees,
                                          stats.large_blocks,       stats.large_bytes};
        for (const class_stats &row : stats.classes) {
            all.insert(all.end(), {row.block_bytes, row.live_blocks, row.superblocks});
        }
        return all;
    };
    EXPECT_EQ(figures(left), figures(right));
}

/// Saves a heap of 3 MB of blocks in a process whose files may not pass 1 MiB.
void save_past_the_file_size_limit(const std::filesystem::path &path, void (*on_signal)(int)) {
    heap subject(queue(), 8 * mib);
    subject.allocate(3 * mib);
    const rlimit limit{mib, mib};
    setrlimit(RLIMIT_FSIZE, &limit);
    std::signal(SIGXFSZ, on_signal);
    try {
        subject.save(path);
    } catch (const file_error &failure) {
        std::cerr << failure.what();
        std::_Exit(1);
    }
}

} // namespace

TEST(Snapshot, KeepsBlocksCountsAndRetiredBlocks) {
    const scratch_folder folder;
    const std::size_t count = scaled(1 << 12, 1 << 16);
    heap original(queue(), count * 6 * kib);
    const chains lists(count);
    for (cl_uint round = 0; round < 4; ++round) {
        lists.extend(original, round);
    }
    lists.walk(original, 3);
    lists.walk(original, 2, true);
    EXPECT_THROW(original.allocate(gib), out_of_memory);
    EXPECT_THROW(original.free(17), error);
    original.save(folder / "heap");

    heap loaded = heap::load(queue(), folder / "heap");
    loaded.verify();
    EXPECT_EQ(loaded.size_bytes(), original.size_bytes());
    expect_same_stats(loaded.stats(), original.stats());
    expect_same_stats(inspect(folder / "heap").stats, original.stats());
    loaded.save(folder / "again");
    EXPECT_TRUE(read_file(folder / "again") == read_file(folder / "heap"));

    loaded.collect();
    EXPECT_EQ(loaded.stats().live_blocks, 2 * count);
    lists.extend(loaded, 4);
    EXPECT_EQ(lists.walk(loaded, 0), 3 * count);
    EXPECT_EQ(loaded.stats().live_blocks, 0U);
    loaded.verify();
}

TEST(Snapshot, StoresOnlyLiveBlocks) {
    const scratch_folder folder;
    heap subject(queue(), 100 * mib);
    subject.save(folder / "heap");
    EXPECT_LT(file_size(folder / "heap"), 100U);
    expect_empty(heap::load(queue(), folder / "heap"));

    const std::string secret = "freed, so not saved";
    const std::vector<ref> blocks = {subject.allocate(32), subject.allocate(32),
                                     subject.allocate(32), subject.allocate(20 * kib)};
    subject.write(blocks[1], secret.data(), secret.size());
    subject.free(blocks[1]);
    subject.save(folder / "heap");
    EXPECT_LT(file_size(folder / "heap"), 21 * kib);
    EXPECT_EQ(read_file(folder / "heap").find(secret), std::string::npos);
}

TEST(Snapshot, OpensAtAnySizeThatReachesItsLastBlock) {
    const scratch_folder folder;
    heap original(queue(), 2 * mib);
    const ref below = original.allocate(mib);
    const ref block = original.allocate(100 * kib);
    original.free(below);
    original.write<int>(block, {1, 2, 3});
    original.grow(64 * mib);
    original.save(folder / "heap");
    for (const std::uint64_t size : {2 * mib, 100 * mib + 1}) {
        heap loaded = heap::load(queue(), folder / "heap", size);
        EXPECT_EQ(loaded.size_bytes(), size);
        EXPECT_THAT(loaded.read<int>(block, 3), testing::ElementsAre(1, 2, 3));
        loaded.free(block);
        expect_empty(loaded);
    }
    EXPECT_THAT([&] { heap::load(queue(), folder / "heap", mib); }, fails_with("need a heap of"));
}

TEST(Snapshot, AHeapMadeWithoutASizeGoesOnGrowing) {
    const scratch_folder folder;
    heap original(queue());
    array<cl_uint> numbers(original);
    const std::vector<cl_uint> first = {1, 2, 3};
    numbers.append(first.begin(), first.end());
    original.set_root("numbers", numbers);
    original.save(folder / "heap");
    heap::load(queue(), folder / "heap").save(folder / "heap");

    heap loaded = heap::load(queue(), folder / "heap");
    EXPECT_EQ(loaded.size_bytes(), original.size_bytes());
    const std::vector<cl_uint> more(original.size_bytes() / sizeof(cl_uint), 7);
    auto opened = loaded.open<array<cl_uint>>("numbers");
    opened.append(more.begin(), more.end());
    EXPECT_EQ(opened.size(), first.size() + more.size());
    loaded.verify();
}

TEST(Snapshot, AHeapMadeOrLoadedWithASizeKeepsIt) {
    const scratch_folder folder;
    heap(queue(), 2 * mib).save(folder / "sized");
    heap(queue()).save(folder / "unsized");
    EXPECT_THROW(heap::load(queue(), folder / "sized").allocate(3 * mib), out_of_memory);
    EXPECT_THROW(heap::load(queue(), folder / "unsized", 2 * mib).allocate(3 * mib), out_of_memory);
    EXPECT_NE(heap::load(queue(), folder / "unsized").allocate(64 * mib), 0U);
}

TEST(Snapshot, KeepsBlocksBeyondFourGibibytes) {
    if (!on_gpu()) {
        GTEST_SKIP() << "it needs 12 GiB of device memory";
    }
    const scratch_folder folder;
    heap original(queue(), 5 * gib);
    const ref below = original.allocate(4 * gib);
    const ref block = original.allocate(9 * mib);
    original.free(below);
    ASSERT_GT(block, 4 * gib / 16);
    original.write(block, "end", 4, 9 * mib - 4);
    original.grow(6 * gib);
    original.save(folder / "heap");
    const ref last = block + 9 * mib / 16 - 1;
    EXPECT_STREQ(&heap::load(queue(), folder / "heap").read<char>(last, 16)[12], "end");
    EXPECT_STREQ(&heap_view::load(folder / "heap").read<char>(last, 16)[12], "end");
}

TEST(Saving, NamesWhatIsWrongWithThePath) {
    const scratch_folder folder;
    const heap subject(queue(), mib);
    EXPECT_THAT([&] { subject.save(folder / "absent/heap"); }, fails_with("No such file"));
    EXPECT_THAT([&] { subject.save(folder.path); }, fails_with("not a regular file"));
    EXPECT_THROW(heap::load(queue(), folder / "absent"), file_error);
    EXPECT_THAT([&] { heap::load(queue(), folder.path); }, fails_with("directory"));
    EXPECT_TRUE(is_empty(folder.path));
}

TEST(Saving, KeepsALinkAndThePermissions) {
    namespace fs = std::filesystem;
    const scratch_folder folder;
    write_file(folder / "heap", "earlier");
    permissions(folder / "heap", fs::perms::owner_read | fs::perms::owner_write);
    create_symlink(folder / "heap", folder / "link");
    heap(queue(), mib).save(folder / "link");
    EXPECT_TRUE(is_symlink(folder / "link"));
    EXPECT_EQ(status(folder / "heap").permissions(),
              fs::perms::owner_read | fs::perms::owner_write);
    EXPECT_EQ(inspect(folder / "heap").size_bytes, mib);
}

TEST(Saving, RefusesACorruptHeap) {
    const scratch_folder folder;
    write_file(folder / "heap", "earlier");
    const heap subject(queue(), mib);
    const std::uint32_t claims = 1;
    queue().enqueue_write_buffer(subject.buffer(),
                                 detail::heap_access::share(subject)->word_offset(CAIRN__STATES_AT),
                                 4, &claims);
    EXPECT_THROW(subject.save(folder / "heap"), corrupt_heap);
    EXPECT_EQ(read_file(folder / "heap"), "earlier");
}

TEST(SavingDeathTest, AFullDiskOrAKillLeavesTheEarlierFile) {
    // The child is a new run of this program, so that it has a working driver.
    GTEST_FLAG_SET(death_test_style, "threadsafe");
    // Any device will do, and some ICD loaders leave a child only their first driver.
    unsetenv("CAIRN_DEVICE");
    std::optional<scratch_folder> folder;
    if (std::getenv("CAIRN_TEST_TARGET") == nullptr) {
        setenv("CAIRN_TEST_TARGET", (folder.emplace() / "heap").c_str(), 0);
    }
    const std::filesystem::path target = std::getenv("CAIRN_TEST_TARGET");
    const auto files = [&] {
        return std::distance(std::filesystem::directory_iterator(target.parent_path()), {});
    };
    write_file(target, "earlier");
    EXPECT_EXIT(save_past_the_file_size_limit(target, SIG_IGN), testing::ExitedWithCode(1),
                "File too large");
    EXPECT_EQ(read_file(target), "earlier");
    EXPECT_EQ(files(), 1);
    EXPECT_EXIT(save_past_the_file_size_limit(target, [](int) { std::raise(SIGKILL); }),
                testing::KilledBySignal(SIGKILL), "");
    EXPECT_EQ(read_file(target), "earlier");
    EXPECT_EQ(files(), 2) << "the kill came midway";
    unsetenv("CAIRN_TEST_TARGET");
}

} // namespace cairn::test
