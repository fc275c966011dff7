// The multimap, in kernels and in bulk, against standard containers.
#include <cairn/multimap.hpp>

#include "tests/maps/multimap.cl.hpp"
#include "tests/maps/script.hpp"

#include <numeric>

namespace cairn::test {
namespace {

template <class Key> class multimap_trial {
  public:
    multimap_trial(const std::string &type, std::function<Key(cl_uint)> key_number)
        : built_(program(embedded::tests::multimap_cl, "-DKEY=" + type)),
          key_number_(std::move(key_number)) {
        for (cl_uint number = 0; number < distinct; ++number) {
            all_keys_.push_back(key_number_(number));
        }
    }

    void run() {
        for (int round = 0; round < 4; ++round) {
            insert(round % 2 == 0);
            ASSERT_NO_FATAL_FAILURE(expect_model());
            erase(round / 2 == 0);
            if (round % 2 == 0) {
                owner_.collect();
            }
            ASSERT_NO_FATAL_FAILURE(expect_model());
        }
        subject_.erase(all_keys_.begin(), all_keys_.end());
        owner_.collect();
        EXPECT_LE(owner_.stats().used_bytes, 32 * kib) << "erased keys have kept their memory";
        insert(false);
        subject_.clear();
        owner_.collect();
        expect_empty(owner_);
    }

  private:
    static constexpr cl_uint distinct = 4096;

    /// A few keys are very common, some come in runs, and values repeat.
    void insert(bool in_kernel) {
        std::vector<Key> keys;
        std::vector<cl_uint> values;
        for (std::size_t i = 0; i < 1 << 18; ++i) {
            const cl_uint number =
                i % 1024 < 100 ? i / 20 % 500 : random_() % distinct >> random_() % 6;
            keys.push_back(key_number_(number));
            values.push_back(random_() % 1000);
            model_[number].push_back(values.back());
        }
        if (in_kernel) {
            owner_.run({built_, "append"}, range(keys.size()).in_groups(64), owner_, subject_,
                       upload(keys), upload(values));
        } else {
            subject_.insert(keys.begin(), keys.end(), values.begin());
        }
    }

    /// Reads the first `count` keys in a kernel.
    void expect_kernel_to_read(cl_uint count, bool erases) {
        const auto found = zeros<cl_uint4>(count);
        owner_.run({built_, "read_keys"}, range(count).in_groups(64), owner_, subject_,
                   upload(all_keys_), cl_uint{erases}, found);
        std::vector<cl_uint> expected;
        for (cl_uint number = 0; number < count; ++number) {
            const auto size = static_cast<cl_uint>(model_[number].size());
            expected.insert(
                expected.end(),
                {size, std::accumulate(model_[number].begin(), model_[number].end(), 0U), size, 0});
        }
        EXPECT_TRUE(download(found) == expected);
    }

    void erase(bool in_kernel) {
        constexpr cl_uint count = 1024;
        std::size_t values = 0;
        if (in_kernel) {
            expect_kernel_to_read(count, true);
        }
        for (cl_uint number = 0; number < count; ++number) {
            values += std::exchange(model_[number], {}).size();
        }
        EXPECT_EQ(subject_.erase(all_keys_.begin(), all_keys_.begin() + count),
                  in_kernel ? 0 : values);
    }

    void expect_model() {
        std::vector<cl_uint> offsets{0};
        std::vector<cl_uint> values;
        std::vector<cl_uint> sizes;
        std::vector<std::pair<Key, cl_uint>> entries;
        for (cl_uint number = 0; number < distinct; ++number) {
            std::sort(model_[number].begin(), model_[number].end());
            for (const cl_uint value : model_[number]) {
                values.push_back(value);
                entries.emplace_back(all_keys_[number], value);
            }
            offsets.push_back(values.size());
            sizes.push_back(model_[number].size());
        }
        const csr<cl_uint> joined = subject_.join(all_keys_.begin(), all_keys_.end());
        ASSERT_TRUE(detail::to_host(joined.offsets, queue()) == offsets);
        std::vector<cl_uint> matches = detail::to_host(joined.values, queue());
        for (cl_uint number = 0; number < distinct; ++number) {
            std::sort(matches.begin() + offsets[number], matches.begin() + offsets[number + 1]);
        }
        ASSERT_TRUE(matches == values);
        boost::compute::vector<cl_uint> counted(queue().get_context());
        subject_.count(all_keys_.begin(), all_keys_.end(), counted);
        EXPECT_TRUE(detail::to_host(counted, queue()) == sizes);
        std::vector<cl_uchar> present;
        present.reserve(sizes.size());
        for (const cl_uint size : sizes) {
            present.push_back(size != 0);
        }
        boost::compute::vector<cl_uchar> flags(queue().get_context());
        EXPECT_EQ(subject_.contains(all_keys_.begin(), all_keys_.end(), flags),
                  distinct - std::count(sizes.begin(), sizes.end(), 0U));
        EXPECT_TRUE(detail::to_host(flags, queue()) == present);
        auto copied = subject_.to_vector();
        std::sort(copied.begin(), copied.end());
        EXPECT_TRUE(copied == entries);
        EXPECT_EQ(subject_.size(), values.size());
        expect_kernel_to_read(distinct, false);
        subject_.verify();
    }

    const boost::compute::program &built_;
    std::function<Key(cl_uint)> key_number_; ///< ascending
    std::mt19937 random_{seed()};
    std::vector<Key> all_keys_;
    std::vector<std::vector<cl_uint>> model_{distinct};
    heap owner_{queue()};
    multimap<Key, cl_uint> subject_{owner_};
};

} // namespace

TEST(Multimap, MatchesAVectorForEachKey) {
    multimap_trial<cl_uint>("uint", [](cl_uint number) { return number * 4099; }).run();
}

TEST(Multimap, TakesWideKeys) {
    multimap_trial<uint3>("uint3", [](cl_uint number) {
        return uint3(number / 256, number / 16 % 16, number % 16);
    }).run();
}

TEST(Multimap, ClearingFreesValuesThatAreRunsOfPages) {
    using sheet = std::array<cl_uint, 2600>;
    const heap owner(queue());
    multimap<cl_uint, sheet> subject(owner, 4096);
    const std::vector<cl_uint> keys{1, 2, 2, 3};
    const std::vector<sheet> values(keys.size());
    subject.insert(keys.begin(), keys.end(), values.begin());
    EXPECT_EQ(owner.stats().large_blocks, keys.size() + 1) << "the values and the table";
    subject.clear();
    expect_empty(owner);
}

TEST(Multimap, JoinsNothingAndSurvivesAFullHeap) {
    const heap owner(queue(), mib);
    multimap<cl_uint, cl_uint> subject(owner);
    const std::vector<cl_uint> keys(100000, 7);
    EXPECT_THAT(detail::to_host(subject.join(keys.begin(), keys.begin()).offsets, queue()),
                testing::ElementsAre(0));
    EXPECT_THAT(detail::to_host(subject.join(keys.begin(), keys.begin() + 2).offsets, queue()),
                testing::ElementsAre(0, 0, 0));
    EXPECT_THROW(subject.insert(keys.begin(), keys.end(), keys.begin()), heap_full);
    EXPECT_GT(subject.to_multimap().count(7), 20000U);
    subject.verify();
    subject.clear();
    expect_empty(owner);
}

} // namespace cairn::test
