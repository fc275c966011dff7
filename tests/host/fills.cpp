#include "host/src/program/fill.hpp"
#include "tests/support/harness.hpp"

namespace cairn::test {

TEST(Fill, CoversExactlyItsPartFarIntoABuffer) {
    const std::size_t largest = queue().get_device().max_memory_alloc_size();
    if (largest < 2 * gib) {
        GTEST_SKIP() << "the device has no buffer of 2 GiB";
    }
    const boost::compute::buffer target(queue().get_context(), std::min(largest, 10 * gib));
    const std::size_t window = (target.size() - 2 * mib) / 4 * 4;
    for (const std::ptrdiff_t words : {1, 16384, 16385, 300'001}) {
        std::vector<cl_uint> expected(mib / 2, 7);
        queue().enqueue_write_buffer(target, window, 2 * mib, expected.data());
        detail::fill(queue(), target, window + 12, words * 4, 0x01020304);
        std::fill_n(expected.begin() + 3, words, 0x01020304);
        std::vector<cl_uint> found(expected.size());
        queue().enqueue_read_buffer(target, window, 2 * mib, found.data());
        EXPECT_TRUE(found == expected) << words;
    }
}

} // namespace cairn::test
