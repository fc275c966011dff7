#include <cairn/many.hpp>

#include "tests/host/files.hpp"
#include "tests/maps/nesting.cl.hpp"
#include "tests/maps/script.hpp"

namespace cairn::test {
namespace {

constexpr cl_uint vocabulary = 1 << 14;

/// A few words are very common, and some come in runs.
std::vector<cl_uint> skewed_words() {
    std::mt19937 random(seed());
    std::vector<cl_uint> words(scaled(1 << 16, 1 << 20));
    for (std::size_t i = 0; i < words.size(); ++i) {
        words[i] = i % 1024 < 512 ? i / 64 % vocabulary : random() % vocabulary >> random() % 14;
    }
    return words;
}

using first_nest = map<cl_uint, tree<cl_int, list<vector<cl_uint>>>>;
using second_nests = arrays<cairn::queue<multimap<cl_uint, array<set<cl_uint>>>>>;

constexpr cl_uint filed_numbers = 1 << 13;

boost::compute::kernel nesting_kernel(const char *name) {
    return {program(embedded::tests::nesting_cl), name};
}

void file_digits(heap &owner, const first_nest &nest) {
    owner.run(nesting_kernel("file_digits"), range(filed_numbers).in_groups(64), owner, nest);
}

/// Expects that the digits of each number are where they belong, and nothing else is.
void expect_filed(const first_nest &nest) {
    nest.verify();
    std::vector<int> found(filed_numbers);
    for (const auto &[ending, by_base] : contents_of(nest)) {
        for (const auto &[base, numerals] : by_base) {
            for (const std::vector<cl_uint> &digits : numerals) {
                cl_uint number = 0;
                for (auto digit = digits.rbegin(); digit != digits.rend(); ++digit) {
                    number = number * base + *digit;
                }
                ASSERT_EQ(number % 1000, ending);
                ASSERT_EQ(2 + number % 3, base);
                ++found.at(number);
            }
        }
    }
    EXPECT_THAT(found, testing::Each(1));
}

} // namespace

TEST(Nesting, UpdatesInPlaceAreAllKept) {
    const heap owner(queue(), 4 * mib);
    const std::vector<cl_uint> words = skewed_words();
    std::map<cl_uint, cl_uint> expected;
    for (const cl_uint word : words) {
        ++expected.emplace(word, 1000).first->second;
    }
    map<cl_uint, cl_uint> counted(owner);
    run(program(embedded::tests::nesting_cl), "count_words", words.size(), owner, counted,
        upload(words));
    EXPECT_EQ(counted.to_map(), expected);
    counted.clear();
    expect_empty(owner);
}

TEST(Nesting, AMapOfTreesIsMadeAndDestroyedInKernels) {
    const heap owner(queue(), 64 * mib);
    const std::vector<cl_uint> words = skewed_words();
    std::vector<cl_uint> expected(vocabulary);
    for (const cl_uint word : words) {
        ++expected[word];
    }
    map<cl_ulong, ref> groups(owner);
    const auto counted = zeros(vocabulary);
    run(program(embedded::tests::nesting_cl), "count_in_groups", words.size(), owner, groups,
        upload(words));
    run(program(embedded::tests::nesting_cl), "drain_groups", 192, owner, groups, counted);
    EXPECT_EQ(download(counted), expected);
    groups.clear();
    expect_empty(owner);
}

TEST(Nesting, TheHostFreesInnerContainersAndARebuildKeepsThem) {
    heap owner(queue());
    {
        first_nest nest(owner);
        file_digits(owner, nest);
        nest.reserve(5000);
        owner.collect();
        expect_filed(nest);
        nest.clear();
        expect_empty(owner);
        file_digits(owner, nest);
    }
    expect_empty(owner);
}

TEST(Nesting, VerifyLooksIntoInnerContainers) {
    heap owner(queue());
    const first_nest nest(owner);
    file_digits(owner, nest);
    // The bytes of a map of trees are those of a map of refs to their nodes.
    const map<cl_uint, ref> alias(owner);
    const std::size_t root_bytes = alias.buffer().size();
    queue().enqueue_copy_buffer(nest.buffer(), alias.buffer(), 0, 0, root_bytes);
    const ref node = alias.to_vector().at(0).second;
    queue().enqueue_copy_buffer(zeros(root_bytes), alias.buffer(), 0, 0, root_bytes);
    const std::vector<cl_uint> header = owner.read<cl_uint>(node, 3);
    owner.write(node, std::vector<cl_uint>(3, ~0U));
    EXPECT_THAT([&] { nest.verify(); }, fails_with("tree "));
    owner.write(node, header);
    expect_filed(nest);
}

TEST(Nesting, ASnapshotKnowsOfInnerContainers) {
    const scratch_folder folder;
    heap owner(queue());
    const first_nest nest(owner);
    file_digits(owner, nest);
    owner.set_root("digits", nest);
    owner.save(folder / "saved");

    heap loaded = heap::load(queue(), folder / "saved");
    EXPECT_THAT(([&] { loaded.open<map<cl_uint, ref>>("digits"); }), fails_with("each a vector"));
    expect_filed(loaded.open<first_nest>("digits"));
    loaded = heap::load(queue(), folder / "saved");
    loaded.remove_root("digits");
    expect_empty(loaded);
}

TEST(Nesting, ArraysFreeWhatTheyDrop) {
    heap owner(queue());
    second_nests nests(owner, 8);
    owner.run(nesting_kernel("wrap_numbers"), range(128).in_groups(64), owner, nests,
              zeros(128 * 14));
    const std::uint64_t blocks = owner.stats().live_blocks;
    nests.resize(4);
    nests.verify();
    EXPECT_EQ(owner.stats().live_blocks, blocks / 2);
    std::set<cl_uint> numbers;
    for (const auto &queues : contents_of(nests)) {
        for (const auto &multimaps : queues) {
            const auto &[square, sets] = multimaps.at(0).at(0);
            const cl_uint number = sets.at(0).at(0);
            EXPECT_EQ(square, number * number);
            numbers.insert(number);
        }
    }
    EXPECT_EQ(numbers.size(), 64U);
    EXPECT_EQ(*numbers.rbegin(), 63U);
    EXPECT_FALSE(nests.empty());
    nests.clear();
    EXPECT_TRUE(nests.empty());
    EXPECT_LT(owner.stats().live_blocks, 32U) << "only the arrays' own chunks are kept";
    nests.release();
    expect_empty(owner);
}

TEST(Nesting, AKernelThatDeclaresOtherInnerContainersIsRefused) {
    const heap owner(queue(), 1 * mib);
    const map<cl_uint, tree<cl_int, list<set<cl_uint>>>> of_sets(owner);
    EXPECT_THAT([&] { nesting_kernel("file_digits").set_arg(1, of_sets); },
                fails_with("with an inner vector"));
    EXPECT_THAT([&] { nesting_kernel("count_words").set_arg(1, of_sets); },
                fails_with("each a tree"));
}

TEST(Nesting, ZeroedMemoryIsAnEmptySet) {
    const heap owner(queue(), 16 * mib);
    constexpr cl_uint count = 512;
    const auto sets = zeros(3 * count);
    const auto sizes = zeros(count);
    run(program(embedded::tests::nesting_cl), "count_squares", count, owner, sets, sizes);
    std::vector<cl_uint> expected;
    for (cl_uint modulus = 1; modulus <= count; ++modulus) {
        std::set<cl_uint> squares;
        for (cl_uint root = 0; root < modulus; ++root) {
            squares.insert(root * root % modulus);
        }
        expected.push_back(squares.size());
    }
    EXPECT_EQ(download(sizes), expected);
    EXPECT_THAT(download(sets), testing::Each(0));
    expect_empty(owner);
}

} // namespace cairn::test
