#include "casestudy/graph/merged_graph.hpp"

#include "casestudy/graph/merged_graph.cl.hpp"

#include <numeric>

namespace casestudy::graph {
namespace {

sorted_keys keys_for(const compute::command_queue &queue, const std::vector<batch> &batches) {
    std::size_t edges = 0;
    std::size_t most_in_batch = 0;
    for (const batch &next : batches) {
        edges += next.insertions.size();
        most_in_batch = std::max(most_in_batch, next.insertions.size() + next.deletions.size());
    }
    return {queue, sorted_keys::kind::set, 2 * edges, 2 * most_in_batch};
}

} // namespace

merged_graph::merged_graph(const compute::command_queue &queue,
                           const std::vector<cl_ulong> &sorted_ids,
                           const std::vector<batch> &batches)
    : queue_(queue), kernels_(queue, embedded::casestudy::merged_graph_cl), ids_(queue, sorted_ids),
      vertex_bits_(bits_for(ids_.size())), staged_(queue), keys_(keys_for(queue, batches)),
      offsets_(queue, ids_.size() + 1) {
    offsets_.zero();
}

void merged_graph::stage(const batch &next) {
    keys_.batch().resize(2 * (next.insertions.size() + next.deletions.size()));
    make_keys(next.insertions, false, 0);
    make_keys(next.deletions, true, 2 * next.insertions.size());
    queue_.finish();
}

void merged_graph::make_keys(const std::vector<edge> &edges, bool are_deletions,
                             std::size_t first) {
    staged_.assign(edges);
    kernels_.run("make_keys", 2 * edges.size(), ids_, as_uint(ids_.size()), vertex_bits_, staged_,
                 cl_uint{are_deletions}, keys_.batch(), as_uint(first));
}

void merged_graph::apply() {
    keys_.start_merge();
    kernels_.run("shift_offsets", offsets_.size(), keys_.batch(), as_uint(keys_.batch().size()),
                 keys_.shifts(), vertex_bits_, offsets_);
    keys_.finish_merge();
}

std::vector<cl_uint> merged_graph::degrees() const {
    std::vector<cl_uint> offsets = offsets_.read();
    std::adjacent_difference(offsets.begin(), offsets.end(), offsets.begin());
    return {offsets.begin() + 1, offsets.end()};
}

} // namespace casestudy::graph
