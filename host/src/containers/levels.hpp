// Lists the inner nodes of a trie by level, checking each on the way. bulk_levels.cl has the
// device's side.
#pragma once

#include "host/src/containers/container_state.hpp"

#include <vector>

namespace cairn::detail {

struct trie_level {
    boost::compute::buffer nodes; ///< their refs; no buffer for the root
    cl_uint count;
};

struct trie_levels {
    std::vector<trie_level> levels; ///< from the root down
    std::uint64_t leaves = 0;
};

/// Throws, naming the broken invariant, if the report has a fault.
void expect_no_fault(const container_state &state, const cairn__level_report &report);

/// Runs a listing kernel down from a root of `root_nodes` nodes, with `items_per_node` work-items
/// for each.
trie_levels list_levels(container_state &state, const char *kernel, cl_uint root_nodes,
                        std::size_t items_per_node);

/// The forks of the container's radix tree, which in a hash map is its spill.
trie_levels list_forks(container_state &state);

/// Frees the forks that the radix tree can do without, and its leaves too unless they are to be
/// kept.
void prune_forks(container_state &state, const trie_levels &forks, bool keep_leaves);

} // namespace cairn::detail
