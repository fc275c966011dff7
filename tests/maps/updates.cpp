// Updates in one call, from kernels and in bulk, against std::map.
#include "tests/maps/script.hpp"
#include "tests/maps/updates.cl.hpp"

#include <cmath>

namespace cairn::test {
namespace {

enum operation_number : cl_uint { adding, minimising, maximising, assigning, getting };

bool has_wide_atomics() {
    const boost::compute::device device = queue().get_device();
    return device.supports_extension("cl_khr_int64_base_atomics") &&
           device.supports_extension("cl_khr_int64_extended_atomics");
}

/// Random updates of keys that repeat. Sums of floats are exact in any order.
template <class T> struct updates {
    updates(cl_uint what, std::size_t count, cl_uint distinct) : operation(what) {
        std::mt19937_64 random(seed() + what);
        for (std::size_t i = 0; i < count; ++i) {
            const cl_uint key = random() % distinct >> random() % 3;
            // Any one of a key's assignments may win, so they agree.
            const std::uint64_t bits = what >= assigning ? key * 0x9E3779B97F4A7C15 : random();
            keys.push_back(key);
            amounts.push_back(std::is_integral_v<T> ? static_cast<T>(bits)
                                                    : (static_cast<T>(bits % 201) - 100) / 4);
        }
    }

    /// Returns how many keys were new.
    std::size_t apply_to(std::map<cl_uint, T> &model) const {
        const std::size_t before = model.size();
        for (std::size_t i = 0; i < keys.size(); ++i) {
            const auto [entry, is_new] = model.emplace(keys[i], amounts[i]);
            T &value = entry->second;
            value = is_new || operation == getting ? value
                    : operation == adding          ? sum(value, amounts[i])
                    : operation == minimising      ? std::min(value, amounts[i])
                    : operation == maximising      ? std::max(value, amounts[i])
                                                   : amounts[i];
        }
        return model.size() - before;
    }

    std::size_t apply_in_bulk(map<cl_uint, T> &to) const {
        const auto first = keys.begin();
        return operation == adding       ? to.add(first, keys.end(), amounts.begin())
               : operation == minimising ? to.update_min(first, keys.end(), amounts.begin())
               : operation == maximising ? to.update_max(first, keys.end(), amounts.begin())
               : operation == assigning  ? to.assign(first, keys.end(), amounts.begin())
                                         : to.insert(first, keys.end(), amounts.begin());
    }

    std::size_t apply_in_kernel(heap &owner, map<cl_uint, T> &to,
                                const std::string &options = "") const {
        const boost::compute::buffer results = zeros(keys.size());
        const std::string number = std::string("-DNUMBER=") + boost::compute::type_name<T>();
        owner.run({program(embedded::tests::updates_cl, number + options), "update"},
                  range(keys.size()).in_groups(64), owner, to, upload(keys), upload(amounts),
                  operation, results);
        const std::vector<cl_uint> found = download(results);
        return std::count(found.begin(), found.end(), inserted);
    }

    static T sum(T one, T other) {
        using wrapping = std::conditional_t<std::is_integral_v<T>, std::uint64_t, T>;
        return static_cast<T>(static_cast<wrapping>(one) + static_cast<wrapping>(other));
    }

    cl_uint operation;
    std::vector<cl_uint> keys;
    std::vector<T> amounts;
};

template <class T> void expect_updates_as_std_map() {
    heap owner(queue());
    map<cl_uint, T> in_kernels(owner);
    map<cl_uint, T> in_bulk(owner);
    std::map<cl_uint, T> model;
    for (const cl_uint operation : {adding, minimising, maximising, getting, assigning}) {
        const updates<T> made(operation, scaled(1 << 14, 1 << 18), 1000 << operation);
        const std::size_t added = made.apply_to(model);
        EXPECT_EQ(made.apply_in_kernel(owner, in_kernels), added);
        EXPECT_EQ(made.apply_in_bulk(in_bulk), added);
        ASSERT_TRUE(in_kernels.to_map() == model) << "operation " << operation;
        ASSERT_TRUE(in_bulk.to_map() == model) << "operation " << operation;
    }
    // Many sums by few keys go through subtotals, and the lanes of a kernel join theirs.
    for (const cl_uint distinct : {3, 1500}) {
        updates<T> made(adding, 1 << 17, distinct);
        made.keys[7] = made.keys[9] = static_cast<cl_uint>(key_with_hash(0, 0));
        model.clear();
        in_bulk.clear();
        in_kernels.clear();
        EXPECT_EQ(made.apply_in_bulk(in_bulk), made.apply_to(model));
        made.apply_in_kernel(owner, in_kernels);
        ASSERT_TRUE(in_bulk.to_map() == model) << distinct << " keys";
        ASSERT_TRUE(in_kernels.to_map() == model) << distinct << " keys";
    }
}

} // namespace

TEST(Updates, OfIntsMatchStdMap) { expect_updates_as_std_map<cl_int>(); }

TEST(Updates, OfFloatsMatchStdMap) { expect_updates_as_std_map<cl_float>(); }

TEST(Updates, OfWideValuesMatchStdMap) {
    if (!has_wide_atomics() || !queue().get_device().supports_extension("cl_khr_fp64")) {
        GTEST_SKIP() << "the device has no 64-bit atomics, or no doubles";
    }
    expect_updates_as_std_map<cl_ulong>();
    expect_updates_as_std_map<cl_double>();
}

TEST(Updates, WideSumsNeedNoWideAtomics) {
    heap owner(queue());
    map<cl_uint, cl_long> subject(owner);
    std::map<cl_uint, cl_long> model;
    const updates<cl_long> made(adding, 1 << 14, 10);
    EXPECT_EQ(made.apply_in_kernel(owner, subject, " -DWITHOUT_WIDE_ATOMICS"),
              made.apply_to(model));
    EXPECT_EQ(subject.to_map(), model);
}

TEST(Updates, ANanLosesToAnyNumber) {
    const heap owner(queue());
    map<cl_uint, cl_float> subject(owner);
    const std::vector<cl_uint> keys{1, 2, 3};
    const std::vector<cl_float> first{NAN, -2, 3};
    const std::vector<cl_float> second{1, -NAN, NAN};
    subject.update_min(keys.begin(), keys.end(), first.begin());
    subject.update_min(keys.begin(), keys.end() - 1, second.begin());
    subject.update_max(keys.begin(), keys.end(), second.begin());
    EXPECT_EQ(subject.to_map(), (std::map<cl_uint, cl_float>{{1, 1}, {2, -2}, {3, 3}}));
}

// These keys share one hash, so the host does not foresee them and the heap must grow midway.
TEST(Updates, EachIsMadeOnceThoughTheHeapGrows) {
    const heap owner(queue());
    const std::uint64_t first_bytes = owner.size_bytes();
    std::vector<cl_ulong> keys;
    for (cl_uint i = 0; i < 600000; ++i) {
        keys.push_back(key_with_hash(1, i / 2));
    }
    map<cl_ulong, cl_uint> subject(owner);
    EXPECT_EQ(subject.increment(keys.begin(), keys.end()), keys.size() / 2);
    EXPECT_GT(owner.size_bytes(), first_bytes);
    const auto entries = subject.to_vector();
    EXPECT_EQ(
        std::count_if(entries.begin(), entries.end(), [](auto entry) { return entry.second == 2; }),
        keys.size() / 2);
}

TEST(Updates, SubtotalsKeepWideKeysWithOneHashApart) {
    const heap owner(queue());
    std::vector<cl_ulong> keys;
    std::map<cl_ulong, cl_uint> model;
    for (cl_uint i = 0; i < 1 << 17; ++i) {
        ++model[keys.emplace_back(key_with_hash(i % 301 * 0x9E3779B9, i % 4))];
    }
    map<cl_ulong, cl_uint> subject(owner);
    EXPECT_EQ(subject.increment(keys.begin(), keys.end()), model.size());
    EXPECT_EQ(subject.to_map(), model);
}

TEST(Updates, SubtotalsAreGivenUpWhenTheLastKeysAreMany) {
    const heap owner(queue());
    std::vector<cl_uint> keys;
    std::map<cl_uint, cl_int> model;
    constexpr cl_uint count = 1 << 18;
    for (cl_uint i = 0; i < count; ++i) {
        ++model[keys.emplace_back(i < count - count / 8 ? i % 100 : i)];
    }
    map<cl_uint, cl_int> subject(owner);
    EXPECT_EQ(subject.increment(keys.begin(), keys.end()), model.size());
    EXPECT_EQ(subject.to_map(), model);
}

TEST(Updates, WhatCouldTearDoesNotCompile) {
    const auto expect_refused = [](const std::string &before, const std::string &type,
                                   const std::string &call) {
        EXPECT_THAT(
            [&] {
                program(before + "\n#include \"cairn.cl\"\nCAIRN_MAP(m, uint, " + type +
                        ")\n__kernel void k(cairn_heap heap, __global m *map, " + type +
                        " v) { m_" + call + "(heap, map, 1, v); }");
            },
            fails_with("cannot_be_updated_atomically"));
    };
    expect_refused("typedef struct { uint a; } pair;", "pair", "assign");
    expect_refused("", "float2", "add");
    expect_refused("", "ushort", "add");
    expect_refused("#undef cl_khr_int64_base_atomics", "ulong", "update_max");
}

} // namespace cairn::test
