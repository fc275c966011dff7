#include "casestudy/common/sorted_keys.hpp"
#include "tests/casestudy/programs.hpp"

#include <numeric>
#include <random>
#include <set>

namespace casestudy::test {
namespace {

std::vector<cl_ulong> merged_with(sorted_keys &keys, const std::vector<cl_ulong> &batch) {
    keys.batch().assign(batch);
    keys.start_merge();
    keys.finish_merge();
    return keys.read();
}

TEST(SortedKeys, MergesBatchesAsAStandardSetDoes) {
    sorted_keys distinct(queue(), sorted_keys::kind::distinct, 50'000, 20'000);
    sorted_keys changing(queue(), sorted_keys::kind::set, 50'000, 20'000);
    std::set<cl_ulong> all;
    std::set<cl_ulong> left;
    std::mt19937_64 random(seed());
    for (const std::size_t count : {0, 1, 1024, 1025, 20'000, 4097, 0, 7}) {
        std::vector<cl_ulong> batch(count);
        std::generate(batch.begin(), batch.end(), std::ref(random));
        all.insert(batch.begin(), batch.end());
        EXPECT_EQ(merged_with(distinct, batch), std::vector(all.begin(), all.end()));

        for (cl_ulong &key : batch) {
            key %= 30'000;
            left.insert(key & ~cl_ulong{1});
        }
        for (const cl_ulong key : batch) {
            left.erase(key - 1);
        }
        EXPECT_EQ(merged_with(changing, batch), std::vector(left.begin(), left.end()));
    }
}

TEST(PrefixSums, AddAsTheStandardLibraryDoes) {
    cairn::prefix_sums sums(queue());
    EXPECT_EQ(sums.total(), 0U);
    std::mt19937_64 random(seed());
    for (const std::size_t count : {1, 2048, 2049, 50'021}) {
        std::vector<cl_uint> values(count);
        std::generate(values.begin(), values.end(), [&] { return random() % 1000; });
        device_array<cl_uint> offsets(queue(), values);
        std::exclusive_scan(values.begin(), values.end(), values.begin(), 0U);
        EXPECT_EQ(scan_to_total(sums, offsets), values.back());
        EXPECT_EQ(offsets.read(), values);
    }
}

TEST(PrefixSums, RefuseAShortBufferAndATotalBeyond32Bits) {
    cairn::prefix_sums sums(queue());
    device_array<cl_uint> values(queue(), std::vector<cl_uint>(5000, 1'000'000));
    EXPECT_THAT([&] { sums.scan(values.get_buffer(), 5000); }, fails_with("needs one more"));
    EXPECT_THAT([&] { scan_to_total(sums, values); }, fails_with("too large"));
}

TEST(VerifyEmpty, FindsALeak) {
    cairn::heap heap(queue());
    verify_empty(heap);
    heap.allocate(16);
    EXPECT_THAT([&] { verify_empty(heap); }, fails_with("1 blocks were leaked"));
}

} // namespace
} // namespace casestudy::test
