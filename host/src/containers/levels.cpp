#include "host/src/containers/levels.hpp"

#include <array>

namespace cairn::detail {
namespace {

/// The root and 16 levels of forks. A hash map has one fewer.
constexpr std::size_t most_levels = 17;
constexpr std::size_t smallest_inner_node_bytes = 80;
constexpr std::size_t most_children = 16;

/// Below a level of up to this many nodes, the list gets room for all that they could have. Below a
/// wider one, a pass counts them first.
constexpr std::size_t narrow_level_nodes = 1024;

[[noreturn]] void throw_damaged(const container_state &state, const std::string &fault) {
    throw corrupt_heap("the " + state.layout.kind + " is damaged: " + fault);
}

cairn__level_report run_listing(container_state &state, const char *kernel, const trie_level &level,
                                std::size_t items_per_node, const boost::compute::buffer &list,
                                bool checks) {
    const boost::compute::buffer &report = state.zeroed_workspace(sizeof(cairn__level_report));
    state.run(kernel, level.count * items_per_node, level.nodes, level.count, list, cl_uint{checks},
              report);
    return state.read<cairn__level_report>(report);
}

} // namespace

void expect_no_fault(const container_state &state, const cairn__level_report &report) {
    static constexpr std::array faults{
        "a link leads to no live block of a node's size",
        "a node's height or prefix is impossible (T1)",
        "a node hangs from the wrong link (T2)",
        "a slot is out of order, or its key and its state disagree (M2, M3)",
        "a bucket has a level below it but is not full (M2)",
        "a search for an entry's key does not lead to that entry (M2, M5)"};
    if (report.fault != 0) {
        throw_damaged(state, faults.at(report.fault - 1));
    }
}

trie_levels list_levels(container_state &state, const char *kernel, cl_uint root_nodes,
                        std::size_t items_per_node) {
    trie_levels trie{{{{}, root_nodes}}};
    for (;;) {
        const trie_level &level = trie.levels.back();
        const bool is_narrow = level.count <= narrow_level_nodes;
        boost::compute::buffer list;
        if (is_narrow) {
            list = state.scratch(level.count * most_children * sizeof(ref));
        }
        const cairn__level_report report =
            run_listing(state, kernel, level, items_per_node, list, true);
        expect_no_fault(state, report);
        trie.leaves += report.leaves;
        if (report.listed == 0) {
            return trie;
        }
        if (trie.levels.size() == most_levels ||
            report.listed > state.heap.size_bytes() / smallest_inner_node_bytes) {
            throw_damaged(state, "its links form a cycle");
        }
        if (!is_narrow) {
            list = state.scratch(report.listed * sizeof(ref));
            run_listing(state, kernel, level, items_per_node, list, false);
        }
        trie.levels.push_back({list, report.listed});
    }
}

trie_levels list_forks(container_state &state) { return list_levels(state, "list_forks", 1, 1); }

void prune_forks(container_state &state, const trie_levels &forks, bool keep_leaves) {
    for (auto level = forks.levels.rbegin(); level != forks.levels.rend(); ++level) {
        state.run("prune_forks", level->count, level->nodes, level->count, cl_uint{keep_leaves});
    }
}

} // namespace cairn::detail
