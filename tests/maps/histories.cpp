// Operations that overlap give results that some order of them, one at a time, would give.
#include "tests/maps/script.hpp"

#include <optional>
#include <set>

namespace cairn::test {

/// Searches for an order of the operations on one key that respects their times and explains their
/// results.
class key_history {
  public:
    /// The key's tag, if it is present.
    using state = std::optional<cl_uint>;

    void add(const operation &op, const outcome &out) { calls_.emplace_back(op, out); }

    bool can_end_in(state last) {
        last_ = last;
        return explains(0, std::nullopt);
    }

  private:
    /// Applies a call to the state; false if it could not have given its result there.
    static bool step(const operation &op, const outcome &out, state &now) {
        const state before = now;
        switch (op.what) {
        case action::insert:
            now = before.value_or(op.tag);
            return out.status == (before ? present : inserted);
        case action::insert_or_get:
            now = before.value_or(op.tag);
            return out.status == 1 && out.tag == now;
        case action::erase:
            now.reset();
            return out.status == (before ? 1 : 0);
        default:
            return before ? out.status == 1 && out.tag == before : out.status == 0;
        }
    }

    bool explains(std::uint32_t done, state now) {
        if (done + 1 == 1U << calls_.size()) {
            return now == last_;
        }
        cl_uint first_end = UINT32_MAX;
        for (std::size_t i = 0; i < calls_.size(); ++i) {
            first_end =
                (done >> i & 1) != 0 ? first_end : std::min(first_end, calls_[i].second.ended);
        }
        for (std::size_t i = 0; i < calls_.size(); ++i) {
            const auto &[op, out] = calls_[i];
            state next = now;
            if ((done >> i & 1) == 0 && out.began < first_end && step(op, out, next) &&
                tried_.emplace(done | 1U << i, next).second && explains(done | 1U << i, next)) {
                return true;
            }
        }
        return false;
    }

    std::vector<std::pair<operation, outcome>> calls_;
    std::set<std::pair<std::uint32_t, state>> tried_;
    state last_;
};

class Histories : public keyed_test {
  protected:
    operation random_call(cl_ulong key, std::size_t number) {
        const auto what = static_cast<action>(random_() % 4);
        if (subject_->is_set()) {
            return {key, what == action::insert_or_get ? action::insert : what, 0};
        }
        return {key, what, static_cast<cl_uint>(number + 1)};
    }

    /// Teams of work-items go through keys together. A team's members are neighbours, or else far
    /// apart.
    script team_script(std::size_t teams, std::size_t team_size, std::size_t keys_per_team,
                       bool neighbours) {
        constexpr std::size_t calls_per_key = 8;
        const cl_ulong first_key = random_();
        const std::size_t steps_per_key = calls_per_key / team_size;
        const std::size_t work_items = teams * team_size;
        script operations(work_items * keys_per_team * steps_per_key);
        for (std::size_t i = 0; i < operations.size(); ++i) {
            const std::size_t team = neighbours ? i % work_items / team_size : i % teams;
            const std::size_t number = i / work_items / steps_per_key * teams + team;
            const cl_ulong key = number % 16 == 0
                                     ? key_with_hash(static_cast<cl_uint>(number / 1024),
                                                     static_cast<cl_uint>(number))
                                     : first_key + number;
            operations[i] = random_call(subject_->key(key), i);
        }
        return operations;
    }

    void expect_linearizable(const script &operations, const std::vector<outcome> &outcomes) {
        std::map<cl_ulong, key_history> histories;
        for (std::size_t i = 0; i < operations.size(); ++i) {
            histories[operations[i].key].add(operations[i], outcomes[i]);
        }
        contents left = subject_->read();
        for (auto &[key, history] : histories) {
            const auto entry = left.extract(key);
            ASSERT_TRUE(
                history.can_end_in(entry ? key_history::state(entry.mapped()) : std::nullopt))
                << "key " << key;
        }
        EXPECT_THAT(left, testing::IsEmpty());
    }
};

class OrderedHistories : public keyed_test {};

TEST(HistoryChecker, RefusesWhatNoOrderExplains) {
    const auto explained = [](cl_uint find_began, cl_uint find_status, cl_uint second_insert) {
        key_history history;
        history.add({0, action::insert, 5}, {0, inserted, 0, 1, 4});
        history.add({0, action::insert, 5}, {0, second_insert, 0, 2, 5});
        history.add({0, action::find, 0}, {0, find_status, 5, find_began, 9});
        return history.can_end_in(5);
    };
    EXPECT_TRUE(explained(3, 0, present));
    EXPECT_TRUE(explained(6, 1, present));
    EXPECT_FALSE(explained(6, 0, present)) << "a find missed a finished insert";
    EXPECT_FALSE(explained(6, 1, inserted)) << "a key was inserted twice";
}

TEST_P(Histories, InsertsFindsAndErasesAreLinearizable) {
    start(64 * mib);
    const std::size_t teams = scaled(1, 4096);
    const std::size_t team_size = scaled(2, 4);
    for (const bool neighbours : {true, false}) {
        const script operations = team_script(teams, team_size, scaled(8192, 4), neighbours);
        expect_linearizable(operations, subject_->run(*heap_, operations, teams * team_size));
        subject_->clear();
    }
}

TEST_P(OrderedHistories, SearchesPassOverNoKeyThatStays) {
    start(64 * mib);
    constexpr cl_ulong gap = 300;
    const cl_ulong span = gap * scaled(20, 400);
    script staying;
    for (cl_ulong key = 0; key <= span; key += gap) {
        staying.push_back({key, action::insert, static_cast<cl_uint>(key)});
    }
    run_together(staying);

    constexpr std::array mix{action::insert,      action::erase, action::erase,
                             action::lower_bound, action::next,  action::previous};
    script operations(scaled(1 << 17, 1 << 19));
    for (operation &op : operations) {
        const cl_ulong key = random_() % span / gap * gap + 1 + random_() % 8 * 37;
        op = {key, mix.at(random_() % mix.size()), static_cast<cl_uint>(key)};
    }
    const std::vector<outcome> outcomes = run_together(operations);
    for (std::size_t i = 0; i < operations.size(); ++i) {
        const auto [key, what, tag] = operations[i];
        const cl_ulong below = key / gap * gap;
        const cl_ulong least =
            what == action::previous ? below : key + (what == action::next ? 1 : 0);
        const cl_ulong most = what == action::previous ? key - 1 : below + gap;
        const outcome &found = outcomes[i];
        ASSERT_TRUE(what < action::lower_bound || (found.status == 1 && found.tag == found.key &&
                                                   least <= found.key && found.key <= most))
            << "action " << static_cast<int>(what) << " from " << key << " gave " << found.key;
    }
    EXPECT_GE(subject_->read().size(), staying.size());
}

INSTANTIATE_TEST_SUITE_P(Keyed, Histories, testing::ValuesIn(variants()),
                         testing::PrintToStringParamName());
INSTANTIATE_TEST_SUITE_P(Keyed, OrderedHistories, testing::ValuesIn(trees()),
                         testing::PrintToStringParamName());

} // namespace cairn::test
