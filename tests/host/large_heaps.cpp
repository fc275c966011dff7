// Heaps of most of a GPU's memory. NVIDIA's driver gives them although it reports a largest buffer
// of a quarter. On a card of 48 GiB or more, the refs at the top have their highest bit set.
#include <cairn/cairn.hpp>

#include "tests/host/chains.hpp"
#include "tests/host/files.hpp"

#include <numeric>
#include <optional>

namespace cairn::test {

class LargeHeap : public testing::Test {
  protected:
    void SetUp() override {
        if (!on_gpu()) {
            GTEST_SKIP() << "it would take most of the host's memory";
        }
        try {
            const boost::compute::buffer given(queue().get_context(), size);
        } catch (const boost::compute::opencl_error &) {
            GTEST_SKIP() << "the driver gives no buffer of " << size << " bytes";
        }
    }

    const std::uint64_t size =
        std::min<std::uint64_t>(heap::max_bytes, queue().get_device().global_memory_size() / 4 * 3);
    const scratch_folder folder;
};

TEST_F(LargeHeap, IsFilledToTheBrimByKernels) {
    const heap subject(queue(), size);
    const chains lists(1 << 20);
    // A node takes about 1 KiB.
    for (cl_uint round = 0; subject.failed_allocations() < 1 << 19; ++round) {
        ASSERT_LT(round, size >> 28);
        lists.extend(subject, round);
    }
    const heap_stats full = subject.stats();
    EXPECT_GT(full.used_bytes, size / 100 * 95);
    subject.verify();
    EXPECT_EQ(lists.walk(subject, 0), full.live_blocks);
    expect_empty(subject);
}

TEST_F(LargeHeap, IsEmptyAfterAReset) {
    // A driver may go wrong in one way at one size, and in another at the next.
    for (std::uint64_t part = 1; part <= 6; ++part) {
        heap subject(queue(), size / 6 * part);
        chains(1 << 16).extend(subject);
        ASSERT_EQ(subject.stats().live_blocks, 1U << 16);
        subject.reset();
        expect_empty(subject);
    }
}

TEST_F(LargeHeap, IsKeptWhenTheDeviceHasNoRoomForItsGrowth) {
    const std::uint64_t memory = queue().get_device().global_memory_size();
    std::vector<heap> others;
    for (std::uint64_t left = memory; left > size; left -= memory / 8) {
        others.emplace_back(queue(), memory / 8);
    }
    heap subject(queue(), 64 * mib);
    const ref block = subject.allocate(8);
    subject.write<int>(block, {1, 2});
    others.emplace_back(queue(), memory / 8);
    EXPECT_THROW(subject.grow(size), out_of_memory);
    EXPECT_THROW(heap(queue(), size), out_of_memory);
    EXPECT_THAT(subject.read<int>(block, 2), testing::ElementsAre(1, 2));

    // On a card of up to 120 GiB, these two buffers do not fit side by side.
    others.clear();
    subject.grow(size - gib);
    subject.grow(size);
    EXPECT_THAT(subject.read<int>(block, 2), testing::ElementsAre(1, 2));
    subject.verify();
}

TEST_F(LargeHeap, IsGrownToAndSavedAndLoaded) {
    std::optional<heap> subject(queue());
    subject->set_limit(size);
    const ref low = subject->allocate(16);
    subject->write<int>(low, {1, 2});
    const ref between = subject->allocate(size / 100 * 95);
    const ref high = subject->allocate(16 * mib);
    subject->write<int>(high, {3, 4});
    subject->free(between);
    EXPECT_GT(std::uint64_t{high} * 16, size / 100 * 95);
    const std::uint64_t grown_bytes = subject->size_bytes();
    subject->save(folder / "heap");

    subject.reset();
    subject = heap::load(queue(), folder / "heap");
    EXPECT_EQ(subject->size_bytes(), grown_bytes);
    EXPECT_THAT(subject->read<int>(high, 2), testing::ElementsAre(3, 4));
    subject->free(high);
    subject->shrink();
    EXPECT_LE(subject->size_bytes(), 4 * mib);
    EXPECT_THAT(subject->read<int>(low, 2), testing::ElementsAre(1, 2));
    subject->verify();
}

TEST_F(LargeHeap, HoldsContainersAtItsTop) {
    using numbers = std::vector<cl_uint>;
    heap subject(queue(), size);
    const ref below = subject.allocate(subject.stats().capacity_bytes - 256 * mib);
    numbers values(1 << 18);
    std::iota(values.begin(), values.end(), 0);
    const auto expect_keyed = [&](auto keyed) {
        keyed.insert(values.begin(), values.end(), values.rbegin());
        EXPECT_EQ(keyed.erase(values.begin() + 1000, values.end()), values.size() - 1000);
        subject.collect();
        keyed.verify();
        const auto entries = sorted(keyed.to_vector());
        ASSERT_EQ(entries.size(), 1000U);
        EXPECT_EQ(entries.back(), std::pair(values[999], values.rbegin()[999]));
    };
    expect_keyed(map<cl_uint, cl_uint>(subject));
    expect_keyed(tree<cl_uint, cl_uint>(subject));
    expect_keyed(multimap<cl_uint, cl_uint>(subject));
    {
        array<cl_uint> appended(subject);
        appended.append(values.begin(), values.end());
        EXPECT_TRUE(appended.to_vector() == values);
        cairn::queue<cl_uint> waiting(subject);
        waiting.push(values.begin(), values.end());
        EXPECT_TRUE(sorted(waiting.to_vector()) == values);
        list<cl_uint> linked(subject);
        linked.push_front(values.begin(), values.end());
        EXPECT_TRUE(sorted(linked.to_vector()) == values);
    }
    subject.free(below);
    subject.collect();
    expect_empty(subject);
}

} // namespace cairn::test
