// Scenarios of the containers that are made from the seed. Each starts close to where a container
// must grow, and some on a heap that is full.
#include "tests/explorer/container_tests.hpp"
#include "tests/explorer/dice.hpp"

namespace cairn::explorer {
namespace {

class container_scenario_maker : dice {
  public:
    container_scenario of_keys() {
        const container_calls container =
            one_of({device::map32, device::map64, device::set32, device::set64, device::tree});
        const bool is_set = container == device::set32 || container == device::set64;
        const auto any_key = [&]() -> std::uint64_t {
            if (container == device::tree) {
                return one_of({0x10, 0x11, 0x12, 0x20, 0x110, 0x111});
            }
            const bool is_wide = container == device::map64 || container == device::set64;
            const unsigned hash = below(is_wide ? 3 : 8);
            return device::key_with_hash(hash, is_wide ? below(2) : 0);
        };
        calls set_up(below(8));
        std::generate(set_up.begin(), set_up.end(), [&] {
            return call{one_of({verb::insert, verb::insert, verb::erase}), any_key()};
        });
        if (container != device::tree && below(3) == 0) {
            set_up.insert(set_up.begin() + below(set_up.size() + 1), reserve(4));
        }
        return finish(container, set_up, {32, 80, 192},
                      {verb::insert, is_set ? verb::insert : verb::insert_or_get, verb::insert,
                       verb::erase, verb::erase, verb::find, verb::walk},
                      any_key);
    }

    container_scenario of_a_queue() {
        const unsigned pushes = one_of({0U, 6U, 61U}) + below(4);
        const unsigned pops = pushes - std::min(pushes, below(4));
        if (below(2) == 0) {
            return finish(device::queue,
                          calls{reserve(251 + below(6))} + below(4) * call{verb::push_back}, {2080},
                          {verb::push_back, verb::pop}, [] { return 0; });
        }
        return finish(device::queue, pushes * call{verb::push_back} + pops * call{verb::pop},
                      {80, 192, 288}, {verb::push_back, verb::pop}, [] { return 0; });
    }

    /// A pop is not linearizable with insert_after, so a scenario has one or the other. An
    /// insert_after does not say why it failed, so its heap has room.
    container_scenario of_a_list() {
        const unsigned nodes = 1 + below(3);
        const bool pops = below(2) == 0;
        const verb special = pops ? verb::pop : verb::insert_after;
        return finish(
            device::list, nodes * call{verb::push_front},
            pops ? std::vector<unsigned>{16} : std::vector<unsigned>{},
            {verb::push_front, verb::insert_anywhere, verb::remove, special, special, verb::walk},
            [&] { return 1 + below(nodes); });
    }

    container_scenario of_an_array() {
        return finish(
            device::array, {{verb::extend, one_of({1U, 4U, 11U, 59U, 123U, 699U}) + below(4)}},
            {512, 1024, 1152, 4096}, {verb::push, verb::push_n, verb::push_n, verb::reserve}, [&] {
                return one_of({1, 1, 2, 3, 8});
            });
    }

  private:
    /// `block_sizes` are those that the container may ask for. A full heap may get some back.
    container_scenario finish(container_calls container, calls set_up,
                              const std::vector<unsigned> &block_sizes,
                              const std::vector<verb> &verbs,
                              const std::function<std::uint64_t()> &any_key) {
        unsigned held = 0;
        if (!block_sizes.empty() && below(container == device::array ? 2 : 4) == 0) {
            for (const unsigned count = below(3); held < count; ++held) {
                set_up.push_back(hold(block_sizes[below(block_sizes.size())]));
            }
            set_up.push_back(fill_heap());
        }
        container_scenario scenario{"", container, set_up, {}, below(8) == 0};
        // The orders that a list's history could have grow fastest with its length.
        const unsigned most_turns = container == device::list ? 2 : 3;
        for (const unsigned count : lane_counts()) {
            std::vector<calls> &scripts = scenario.callers.emplace_back(count);
            for (unsigned turns = 1 + below(most_turns - (count > 1 ? 1 : 0)); turns > 0; --turns) {
                if (held > 0 && below(2) == 0) {
                    scripts[0].push_back(let_go(--held));
                }
                const verb what = verbs[below(verbs.size())];
                for (calls &steps : scripts) {
                    steps.push_back({what, any_key()});
                }
            }
        }
        return scenario;
    }
};

void explore_made_by(container_scenario (container_scenario_maker::*make)()) {
    container_scenario_maker maker;
    expect_all_sound([&] { return std::make_unique<container_experiment>((maker.*make)()); });
}

TEST(keyed, scenarios_made_from_the_seed) { explore_made_by(&container_scenario_maker::of_keys); }

TEST(sequences, queues_made_from_the_seed) {
    explore_made_by(&container_scenario_maker::of_a_queue);
}

TEST(sequences, lists_made_from_the_seed) { explore_made_by(&container_scenario_maker::of_a_list); }

TEST(sequences, arrays_made_from_the_seed) {
    explore_made_by(&container_scenario_maker::of_an_array);
}

} // namespace
} // namespace cairn::explorer
