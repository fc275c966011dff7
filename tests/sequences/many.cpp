// The owners of many containers, against standard containers that follow the same steps.
#include "tests/host/files.hpp"
#include "tests/sequences/many.cl.hpp"
#include "tests/sequences/record.hpp"

#include <deque>
#include <random>

namespace cairn::test::side_by_side {

constexpr std::size_t row_count = 192;

using scripts = std::vector<std::vector<step>>;

struct row_model {
    std::vector<cl_uint> stack;
    std::deque<cl_uint> fifo;
    std::set<cl_uint> keys;

    void follow(step next) {
        if (next.operation != 0) {
            stack.push_back(next.argument);
            fifo.push_back(next.argument);
            keys.insert(next.argument);
            return;
        }
        keys.erase(next.argument);
        if (!stack.empty()) {
            stack.pop_back();
            fifo.pop_front();
        }
    }
};

/// One owner of each kind.
struct owners {
    template <class Launch> auto launch(const scripts &rows, Launch with) {
        std::vector<step> steps;
        std::vector<cl_uint> starts{0};
        for (const std::vector<step> &row : rows) {
            steps.insert(steps.end(), row.begin(), row.end());
            starts.push_back(steps.size());
        }
        return with(vectors, lists, queues, maps, sets, trees, upload(steps), upload(starts));
    }

    template <class Action> void each(Action action) {
        action(vectors, "vectors");
        action(lists, "lists");
        action(queues, "queues");
        action(maps, "maps");
        action(sets, "sets");
        action(trees, "trees");
    }

    heap &owner;
    cairn::vectors<cl_uint> vectors{owner, row_count};
    cairn::lists<cl_uint> lists{owner, row_count};
    cairn::queues<cl_uint> queues{owner, row_count};
    cairn::maps<cl_uint, cl_ulong> maps{owner, row_count};
    cairn::sets<uint3> sets{owner, row_count};
    cairn::trees<cl_int, cl_uint> trees{owner, row_count};
};

/// Most rows are short, some are empty, and one is long.
scripts random_scripts(std::uint32_t round, std::size_t long_steps) {
    std::mt19937 random(seed() + round);
    scripts rows(row_count);
    for (std::size_t row = 0; row < row_count; ++row) {
        const std::size_t length = row == 7 ? long_steps : row % 5 * (random() % 60);
        for (std::size_t i = 0; i < length; ++i) {
            const cl_uint key = random() % length * 0x9E3779B1U;
            rows[row].push_back({random() % 4 != 0, key});
        }
    }
    return rows;
}

struct Many : testing::Test {
    unsigned follow(const scripts &rows) {
        for (std::size_t row = 0; row < row_count; ++row) {
            for (const step next : rows[row]) {
                model[row].follow(next);
            }
        }
        return all.launch(rows, [&](const auto &...args) {
            return subject.run(kernel, range(row_count).in_groups(64), subject, args...);
        });
    }

    void expect_model(owners &found) const {
        found.each([](const auto &many, const char *) { many.verify(); });
        const auto vectors = found.vectors.to_vectors();
        const auto lists = found.lists.to_vectors();
        const auto queues = found.queues.to_vectors();
        const auto maps = found.maps.to_vectors();
        const auto sets = found.sets.to_vectors();
        const auto trees = found.trees.to_vectors();
        ASSERT_EQ(lists.size(), model.size());
        for (cl_uint row = 0; row < model.size(); ++row) {
            const auto &[stack, fifo, keys] = model[row];
            std::vector<std::pair<cl_uint, cl_ulong>> entries;
            std::vector<uint3> cells;
            std::vector<std::pair<cl_int, cl_uint>> ordered;
            for (const cl_uint key : keys) {
                entries.emplace_back(key, cl_ulong{key} << 32 | row);
                cells.emplace_back(key, 1, 2);
                ordered.emplace_back(static_cast<cl_int>(key), row);
            }
            ASSERT_EQ(vectors[row], stack) << row;
            ASSERT_EQ(lists[row], std::vector(stack.rbegin(), stack.rend())) << row;
            ASSERT_EQ(queues[row], std::vector(fifo.begin(), fifo.end())) << row;
            ASSERT_EQ(sorted(maps[row]), entries) << row;
            ASSERT_TRUE(sorted(sets[row]) == cells) << row;
            ASSERT_EQ(trees[row], sorted(ordered)) << row;
        }
    }

    /// Replaces all the keys 39 times, and gives the memory at the end over that after the first.
    double turn_over() {
        const auto live_keys = [](std::size_t row) -> cl_uint {
            return row == 7 ? 5000 : row % 40;
        };
        std::uint64_t early_bytes = 0;
        for (cl_uint round = 0; round < 40; ++round) {
            scripts rows(row_count);
            for (std::size_t row = 0; row < row_count; ++row) {
                for (cl_uint key = round * live_keys(row); key < (round + 1) * live_keys(row);
                     ++key) {
                    rows[row].push_back({1, key});
                    if (round != 0) {
                        rows[row].push_back({0, key - live_keys(row)});
                    }
                }
            }
            follow(rows);
            subject.collect();
            early_bytes = round == 1 ? subject.stats().used_bytes : early_bytes;
        }
        expect_model(all);
        return static_cast<double>(subject.stats().used_bytes) / static_cast<double>(early_bytes);
    }

    void TearDown() override {
        all.each([](auto &many, const char *) { many.clear(); });
        subject.collect();
        expect_empty(subject);
    }

    heap subject{queue(), 1 * mib};
    owners all{subject};
    std::vector<row_model> model{row_count};
    boost::compute::kernel kernel{program(embedded::tests::many_cl), "follow_steps"};
};

TEST_F(Many, MatchTheStandardContainersThroughGrowthAndCollection) {
    EXPECT_GT(follow(random_scripts(0, 30'000)), 1U);
    expect_model(all);
    follow(random_scripts(1, 30'000));
    subject.collect();
    expect_model(all);

    std::vector<std::size_t> sizes;
    for (const row_model &row : model) {
        sizes.push_back(row.keys.size());
    }
    EXPECT_EQ(all.maps.sizes(), sizes);
    EXPECT_EQ(all.trees.size(), std::accumulate(sizes.begin(), sizes.end(), std::size_t{0}));

    csr<cl_uint> keys(queue().get_context());
    boost::compute::vector<cl_ulong> values(queue().get_context());
    all.maps.flatten(keys, values);
    const std::vector<cl_uint> offsets = detail::to_host(keys.offsets, queue());
    const std::vector<cl_uint> flat_keys = detail::to_host(keys.values, queue());
    const std::vector<cl_ulong> flat_values = detail::to_host(values, queue());
    for (cl_uint row = 0; row < row_count; ++row) {
        ASSERT_EQ(offsets[row + 1] - offsets[row], sizes[row]);
        for (cl_uint at = offsets[row]; at < offsets[row + 1]; ++at) {
            ASSERT_EQ(flat_values[at], cl_ulong{flat_keys[at]} << 32 | row);
        }
    }
    EXPECT_EQ(all.queues.flatten().values.size(), all.lists.size());
}

TEST_F(Many, ResizeKeepsTheFirstAndFreesTheRest) {
    follow(random_scripts(0, 100));
    for (const std::size_t count : {std::size_t{20}, row_count, std::size_t{1}, std::size_t{0}}) {
        all.each([&](auto &many, const char *) { many.resize(count); });
        model.resize(count);
        expect_model(all);
    }
}

TEST_F(Many, ARefusalIsNeverSilentAndAFailedRunLeavesNothing) {
    subject.set_limit(8 * mib);
    follow(random_scripts(0, 100));
    const auto too_much = [&](const auto &...args) {
        subject.run(kernel, range(row_count).in_groups(64), subject, args...);
    };
    EXPECT_THROW(all.launch(random_scripts(1, 200'000), too_much), out_of_memory);
    expect_model(all);
    all.launch(random_scripts(1, 200'000), [&](const auto &...args) {
        run(program(embedded::tests::many_cl), "follow_steps", row_count, subject, args...);
    });
    all.each([](const auto &many, const char *name) {
        EXPECT_THROW(many.size(), heap_full) << name;
        EXPECT_THROW(many.to_vectors(), heap_full) << name;
        many.verify();
    });
}

TEST_F(Many, AreSavedUnderTheirNames) {
    follow(random_scripts(0, 100));
    all.each([&](const auto &many, const char *name) { subject.set_root(name, many); });
    const scratch_folder folder;
    subject.save(folder / "saved");
    heap loaded = heap::load(queue(), folder / "saved");
    EXPECT_THAT([&] { loaded.open<queues<cl_uint>>("lists"); }, fails_with("stored lists of"));
    owners opened{loaded,
                  loaded.open<vectors<cl_uint>>("vectors"),
                  loaded.open<lists<cl_uint>>("lists"),
                  loaded.open<queues<cl_uint>>("queues"),
                  loaded.open<maps<cl_uint, cl_ulong>>("maps"),
                  loaded.open<sets<uint3>>("sets"),
                  loaded.open<trees<cl_int, cl_uint>>("trees")};
    expect_model(opened);
}

TEST_F(Many, KeysThatTurnOverStayInBoundedMemory) {
    subject.grow(16 * mib);
    EXPECT_LT(turn_over(), 1.5);
}

// This heap often has no run for a new table, so the memory wanders until a launch makes it grow.
TEST_F(Many, KeysThatTurnOverInACrampedHeapStayInBoundedMemory) { EXPECT_LT(turn_over(), 4); }

TEST_F(Many, VerifyNamesTheBrokenOne) {
    follow(random_scripts(0, 100));
    all.each([](const auto &many, const std::string &name) {
        const std::vector<cl_uint> roots = download(many.buffer());
        const std::size_t word = roots.size() / row_count * 7;
        poke(many, word, 0x7FFFFFFF);
        EXPECT_THAT([&] { many.verify(); },
                    testing::ThrowsMessage<corrupt_heap>(testing::ContainsRegex(
                        name.substr(0, name.size() - 1) + ".* 7 is corrupt: .*link")));
        poke(many, word, roots[word]);
    });
}

TEST_F(Many, DamageThatVerifyHasFoundIsNotFollowedToFreeThem) {
    follow(random_scripts(0, 100));
    all.each([](auto &many, const std::string &) {
        const std::vector<cl_uint> roots = download(many.buffer());
        const std::size_t word = roots.size() / row_count * 7;
        poke(many, word, 0x7FFFFFFF);
        EXPECT_THROW(many.verify(), corrupt_heap);
        EXPECT_THROW(many.clear(), corrupt_heap);
        EXPECT_THROW(many.resize(0), corrupt_heap);
        poke(many, word, roots[word]);
    });
}

TEST_F(Many, AKernelOfAnotherKindIsRefused) {
    EXPECT_THAT([&] { kernel.set_arg(2, all.queues); }, fails_with("queues of 4-byte elements"));
    EXPECT_THAT([&] { kernel.set_arg(1, vectors<cl_float>(subject, 1)); }, fails_with("floats"));
}

} // namespace cairn::test::side_by_side
