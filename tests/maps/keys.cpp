// Keys of every built-in shape, and keys with the user's own functions, against std::map.
#include "tests/maps/keys.cl.hpp"
#include "tests/maps/script.hpp"
#include "tests/maps/word.cl.hpp"

#include <cairn/multimap.hpp>

#include <cmath>
#include <cstring>
#include <filesystem>
#include <numeric>

namespace cairn::test {
namespace {

boost::compute::kernel keys_kernel(const char *name, const std::string &type = "float3") {
    return {program(embedded::tests::keys_cl, "-DKEY=" + type), name};
}

/// A key's components, with one number for all NaNs.
template <class Key> std::vector<double> components(const Key &key) {
    using parts = detail::parts_of<Key>;
    std::array<typename parts::component, parts::count> all{};
    std::memcpy(all.data(), &key, sizeof(all));
    std::vector<double> numbers(all.begin(), all.end());
    std::replace_if(
        numbers.begin(), numbers.end(), [](double x) { return std::isnan(x); }, 1e9);
    return numbers;
}

/// Each component is 0 or one of a few values, and any unused one is noise.
template <class Key> Key random_key(std::mt19937 &random) {
    using component = typename detail::parts_of<Key>::component;
    // NOLINTNEXTLINE(bugprone-sizeof-expression)
    std::array<component, sizeof(Key) / sizeof(component)> all{};
    for (component &each : all) {
        const bool is_zero = random() % all.size() > 2;
        each = static_cast<component>(is_zero ? 0 : static_cast<int>(random() % 12) - 6);
        if constexpr (std::is_floating_point_v<component>) {
            each = (each == 5 ? NAN : each) * (random() % 2 != 0 ? 1 : -1);
        }
    }
    Key key;
    std::memcpy(static_cast<void *>(&key), all.data(), sizeof(key));
    return key;
}

template <class Key> void expect_keys_as_std_map(const std::string &type) {
    using model = std::map<std::vector<double>, cl_uint>;
    std::mt19937 random(seed());
    heap owner(queue());
    map<Key, cl_uint> subject(owner);
    model expected;
    const auto contents = [&] {
        model found;
        for (const auto &[key, count] : subject.to_vector()) {
            EXPECT_TRUE(found.emplace(components(key), count).second) << "a key is stored twice";
        }
        subject.verify();
        return found;
    };
    std::vector<Key> keys(scaled(1 << 12, 1 << 15));
    for (int round = 0; round < 4; ++round) {
        for (Key &key : keys) {
            key = random_key<Key>(random);
            ++expected[components(key)];
        }
        if (round % 2 == 0) {
            owner.run(keys_kernel("count", type), range(keys.size()).in_groups(64), owner, subject,
                      upload(keys));
        } else {
            subject.increment(keys.begin(), keys.end());
            owner.collect();
        }
        ASSERT_TRUE(contents() == expected) << "round " << round;
        owner.run(keys_kernel("thin", type), range(64).in_groups(64), owner, subject);
        for (auto entry = expected.begin(); entry != expected.end();) {
            entry = entry->second % 2 != 0 ? expected.erase(entry) : std::next(entry);
        }
        ASSERT_TRUE(contents() == expected) << "round " << round;
    }
    subject.clear();
    owner.collect();
    expect_empty(owner);
}

/// Counts both zeros, two NaNs, both infinities and the least subnormal, as the last component of a
/// key that is otherwise zero.
template <class Key, class Count> void expect_halves_as_floats(const Count &count) {
    constexpr std::size_t last_at = (detail::parts_of<Key>::count - 1) * sizeof(cl_half);
    std::vector<Key> keys;
    for (const cl_half bits : {0x0000, 0x8000, 0x7C01, 0xFE00, 0x7C00, 0xFC00, 0x0001}) {
        std::memcpy(reinterpret_cast<char *>(&keys.emplace_back()) + last_at, &bits, sizeof(bits));
    }
    heap owner(queue());
    map<Key, cl_uint> subject(owner);
    count(owner, subject, keys);
    subject.verify();
    std::map<cl_half, cl_uint> found;
    for (const auto &[key, times] : subject.to_vector()) {
        cl_half bits = 0;
        std::memcpy(&bits, reinterpret_cast<const char *>(&key) + last_at, sizeof(bits));
        found[bits] = times;
    }
    EXPECT_EQ(found, (decltype(found){{0, 2}, {1, 1}, {0x7C00, 1}, {0x7FFF, 2}, {0xFC00, 1}}));
    EXPECT_EQ(subject.erase(keys.begin(), keys.end()), 5U);
}

} // namespace

TEST(Keys, HalvesAreFloatsInBulkCalls) {
    expect_halves_as_floats<half_bits>([](heap &, auto &subject, const auto &keys) {
        subject.increment(keys.begin(), keys.end());
    });
}

TEST(Keys, HalvesAreFloatsInKernels) {
    if (!queue().get_device().supports_extension("cl_khr_fp16")) {
        GTEST_SKIP() << "the device has no half";
    }
    const auto count_as = [](const char *type) {
        return [type](heap &owner, auto &subject, const auto &keys) {
            owner.run(keys_kernel("count", type), keys.size(), owner, subject, upload(keys));
        };
    };
    expect_halves_as_floats<half_bits>(count_as("half"));
    expect_halves_as_floats<triple<half_bits>>(count_as("half3"));
    expect_halves_as_floats<std::array<half_bits, 16>>(count_as("half16"));
    const heap owner(queue(), mib);
    EXPECT_THAT([&] { keys_kernel("count", "half").set_arg(1, map<cl_half, cl_uint>(owner)); },
                fails_with("map of half"));
}

TEST(Keys, FloatTriplesIgnoreTheUnusedWordAndTheSignOfZero) {
    expect_keys_as_std_map<float3>("float3");
}

TEST(Keys, ShortTriplesFitASlot) { expect_keys_as_std_map<triple<cl_short>>("short3"); }

TEST(Keys, TheNarrowestAndTheWidestMatchStdMap) {
    expect_keys_as_std_map<cl_char>("char");
    expect_keys_as_std_map<cl_int16>("int16");
}

TEST(Keys, ThreeComponentsAreNotFour) {
    const heap owner(queue(), mib);
    boost::compute::kernel kernel = keys_kernel("count");
    EXPECT_THAT([&] { kernel.set_arg(1, map<cl_float4, cl_uint>(owner)); },
                fails_with("map of float4"));
    EXPECT_THAT([&] { kernel.set_arg(1, map<int3, cl_uint>(owner)); }, fails_with("map of int3"));
}

TEST(Keys, WideKeysTurnOverInBoundedMemory) {
    heap owner(queue());
    map<float3, cl_uint> subject(owner);
    std::vector<float3> keys(5000);
    for (int round = 0; round < 40; ++round) {
        subject.erase(keys.begin(), keys.end());
        for (std::size_t i = 0; i < keys.size(); ++i) {
            keys[i] = {static_cast<float>(round), 1, static_cast<float>(i)};
        }
        ASSERT_EQ(subject.increment(keys.begin(), keys.end()), keys.size());
        owner.collect();
        ASSERT_LE(owner.stats().used_bytes, keys.size() * 160);
    }
    EXPECT_EQ(subject.size(), keys.size());
}

TEST(Keys, ATreeOrdersFloats) {
    heap owner(queue());
    tree<cl_float, cl_uint> subject(owner);
    const std::vector<float> keys{NAN, 2.5F, -0.0F, -INFINITY, 0, -1e-30F, -NAN, INFINITY, -7};
    EXPECT_EQ(subject.insert(keys.begin(), keys.end(), std::vector<cl_uint>(9).begin()), 7U);
    EXPECT_EQ(subject.to_vector().front().first, -INFINITY);
    const auto listed = zeros<float>(6);
    owner.run(keys_kernel("list_from"), 1, owner, subject, -8.0F, listed);
    EXPECT_THAT(download<float>(listed),
                testing::ElementsAre(-7, -1e-30F, 0, 2.5F, INFINITY, testing::IsNan()));
}

TEST(Keys, TextsInTheHeapAreKeysByTheUsersFunctions) {
    const custom_key word{embedded::tests::word_cl, "cairn_ref", "hash_word", "same_word"};
    using text = std::array<char, 16>;
    std::mt19937 random(seed());
    std::vector<text> texts(1 << 13);
    std::map<text, cl_uint> expected;
    for (text &each : texts) {
        for (std::size_t at = 0; at < 12; at += 2) { // Words of the first two pairs share a hash.
            std::memcpy(&each[at], std::array{"Aa", "BB", "Cc"}[random() % 3], 2);
        }
        expected[each] += 2;
    }
    heap owner(queue());
    const ref first = owner.allocate(texts.size() * sizeof(text));
    owner.write(first, texts);
    std::vector<ref> words(texts.size());
    std::iota(words.begin(), words.end(), first);
    map<ref, cl_uint> counts(owner, word);
    owner.run(keys_kernel("count_words"), range(words.size()).in_groups(64), owner, counts,
              upload(words));

    const auto file =
        std::filesystem::temp_directory_path() / ("cairn-words-" + std::to_string(seed()));
    owner.set_root("counts", counts);
    owner.save(file);
    heap loaded = heap::load(queue(), file);
    std::filesystem::remove(file);
    auto opened = loaded.open<map<ref, cl_uint>>("counts", word);
    EXPECT_EQ(opened.increment(words.begin(), words.end()), 0U);
    opened.verify();
    std::map<text, cl_uint> found;
    for (const auto &[key, count] : opened.to_vector()) {
        found[texts.at(key - first)] = count;
    }
    EXPECT_EQ(found, expected);

    multimap<ref, cl_uint> places(owner, word);
    owner.run(keys_kernel("index_words"), range(words.size()).in_groups(64), owner, places,
              upload(words));
    const auto matches = places.join(words.begin(), words.begin() + 100).to_vectors(queue());
    for (std::size_t i = 0; i < 100; ++i) {
        EXPECT_THAT(matches[i], testing::SizeIs(expected[texts[i]] / 2));
        EXPECT_THAT(matches[i], testing::Contains(i));
    }

    EXPECT_THAT([&] { (map<cl_ulong, cl_uint>(owner, word)); },
                fails_with("size_of_the_hosts_type"));
    EXPECT_THAT([&] { keys_kernel("count_words").set_arg(1, map<ref, cl_uint>(owner)); },
                fails_with("map of custom"));
}

} // namespace cairn::test
