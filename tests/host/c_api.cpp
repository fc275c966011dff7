#include "tests/host/c_calls.hpp"
#include "tests/host/chains.cl.hpp"
#include "tests/host/files.hpp"

#include <thread>

namespace cairn::test {
namespace {

/// Launches chains.cl, and never waits or sets a barrier: only Cairn's calls give an order.
struct chain_launcher {
    static int extend(void *data) {
        auto &self = *static_cast<chain_launcher *>(data);
        self.launch("extend", self.round);
        return 0;
    }

    template <class... Args> void launch(const char *name, const Args &...args) {
        boost::compute::kernel kernel(built, name);
        kernel.set_args(boost::compute::buffer(cairn_heap_buffer(owner.get())), heads, args...);
        on.enqueue_1d_range_kernel(kernel, 0, heads.size() / sizeof(cairn_ref), 64);
    }

    boost::compute::command_queue on;
    boost::compute::program built;
    boost::compute::buffer heads;
    heap_pointer owner;
    cl_uint round = 0;
};

/// Fills, grows, saves, loads and empties a heap on a new out-of-order queue.
void live_a_life(const boost::compute::program &built, const std::filesystem::path &path,
                 std::size_t count) {
    const boost::compute::context context = built.get_context();
    const auto cleared = [&](std::size_t words) {
        return boost::compute::buffer(context, words * 4, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR,
                                      std::vector<cl_uint>(words).data());
    };
    const boost::compute::command_queue on(context, context.get_device(),
                                           CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
    chain_launcher lists{on, built, cleared(count), c_heap(on, mib)};
    for (; lists.round < 3; ++lists.round) {
        expect_ok(cairn_heap_run_growing(lists.owner.get(), chain_launcher::extend, &lists,
                                         &lists.heads.get(), 1, 0, nullptr));
    }
    expect_ok(cairn_heap_grow(lists.owner.get(), 2 * cairn_heap_size_bytes(lists.owner.get())));
    chain_launcher::extend(&lists);
    expect_ok(cairn_heap_save(lists.owner.get(), path.c_str()));
    cairn_heap *loaded = nullptr;
    expect_ok(cairn_heap_load(on, path.c_str(), 0, &loaded));
    lists.owner.reset(loaded);

    const boost::compute::buffer intact = cleared(1);
    lists.launch("walk", 0U, 1U, intact);
    expect_ok(cairn_heap_collect(loaded));
    expect_ok(cairn_heap_verify(loaded));
    EXPECT_EQ(stats_of(lists.owner).live_blocks, 0U);
    cl_uint nodes = 0;
    lists.on.enqueue_read_buffer(intact, 0, sizeof(nodes), &nodes);
    EXPECT_EQ(nodes, 4 * count);
}

} // namespace

TEST(CInterface, SeparateHeapsWorkOnSeparateThreadsAndOutOfOrderQueues) {
    const scratch_folder folder;
    const boost::compute::context own(queue().get_device());
    cl_program made = nullptr;
    expect_ok(cairn_build_program(own, embedded::tests::chains_cl, nullptr, &made));
    const boost::compute::program built(made, false);
    const std::size_t count = scaled(1 << 12, 1 << 16);
    // The largest goes first. Before version 7, PoCL can abort if a kernel is launched more widely
    // than ever while it is running on another thread.
    live_a_life(built, folder / "alone", 4 * count);

    std::vector<std::thread> threads;
    for (const char *name : {"a", "b", "c"}) {
        threads.emplace_back([&, name] {
            EXPECT_STREQ(cairn_last_error(), "");
            EXPECT_EQ(cairn_heap_load(queue(), (folder / name).c_str(), 0, nullptr),
                      CAIRN_INVALID_ARGUMENT);
            live_a_life(built, folder / name, count);
        });
    }
    for (std::thread &thread : threads) {
        thread.join();
    }
}

TEST(CInterface, EachKindOfFailureHasItsStatusAndMessage) {
    const scratch_folder folder;
    const heap_pointer subject = c_heap(queue(), mib);
    cairn_heap *made = nullptr;
    cl_program built = nullptr;
    cairn_ref block = 77;
    expect_status(cairn_heap_create(queue(), 5, &made), CAIRN_INVALID_ARGUMENT, "too small");
    expect_status(cairn_heap_allocate(subject.get(), mib, &block), CAIRN_OUT_OF_MEMORY, "no room");
    expect_status(cairn_build_program(queue().get_context(), "\nnonsense x;", nullptr, &built),
                  CAIRN_BUILD_FAILED, ":2:");
    expect_status(cairn_heap_load(queue(), (folder / "heap").c_str(), 0, &made), CAIRN_FILE_ERROR,
                  "No such file");
    write_file(folder / "heap", "words");
    expect_status(cairn_heap_load(queue(), (folder / "heap").c_str(), 0, &made), CAIRN_BAD_SNAPSHOT,
                  "not a Cairn snapshot");
    const auto refuse = [](void *) { return 3; };
    expect_status(cairn_heap_run_growing(subject.get(), refuse, nullptr, nullptr, 0, 0, nullptr),
                  CAIRN_STEP_FAILED, "returned 3");
    queue().enqueue_write_buffer(boost::compute::buffer(cairn_heap_buffer(subject.get())), 0, 4,
                                 &block);
    expect_status(cairn_heap_verify(subject.get()), CAIRN_CORRUPT_HEAP, "header");
    EXPECT_EQ(made, nullptr);
    EXPECT_EQ(built, nullptr);
    EXPECT_EQ(block, 77U);
}

TEST(CInterface, ANullArgumentIsNamed) {
    const heap_pointer subject = c_heap(queue(), mib);
    const auto expect_named = [](cairn_status status, const char *name) {
        expect_status(status, CAIRN_INVALID_ARGUMENT, name);
    };
    cairn_heap *made = nullptr;
    cl_program built = nullptr;
    expect_named(cairn_heap_create(nullptr, mib, &made), "`queue`");
    expect_named(cairn_heap_create(queue(), mib, nullptr), "`heap`");
    expect_named(cairn_build_program(queue().get_context(), nullptr, "", &built), "`source`");
    expect_named(cairn_heap_grow(nullptr, mib), "`heap`");
    expect_named(cairn_heap_stats(subject.get(), nullptr), "`stats`");
    expect_named(cairn_heap_save(subject.get(), nullptr), "`path`");
    expect_named(cairn_heap_read(subject.get(), 16, nullptr, 4, 0), "`to`");
    expect_named(cairn_heap_set_root(subject.get(), nullptr, 0), "`name`");
    expect_named(cairn_arrays_clear(nullptr), "`arrays`");
    EXPECT_EQ(cairn_heap_buffer(nullptr), nullptr);
    cairn_heap_destroy(nullptr);
}

TEST(CInterface, AHeapKeepsItsQueueAndContextAlive) {
    const heap_pointer subject = [] {
        const boost::compute::context own(queue().get_device());
        return c_heap(boost::compute::command_queue(own, own.get_device()), mib);
    }();
    expect_ok(cairn_heap_grow(subject.get(), 2 * mib));
    const cairn_stats stats = stats_of(subject);
    EXPECT_GT(stats.capacity_bytes, mib);
    ASSERT_GT(stats.class_count, 1U);
    EXPECT_EQ(stats.classes[1].block_bytes, 32U);
}

} // namespace cairn::test
