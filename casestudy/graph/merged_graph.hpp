// The baseline of cairn-graph: a CSR, into which each batch is merged once it is sorted.
#pragma once

#include "casestudy/common/sorted_keys.hpp"
#include "casestudy/graph/batch.hpp"

namespace casestudy::graph {

/// It is spared what it can be: it is told every id and its greatest size beforehand, and ids
/// become numbers outside apply().
class merged_graph {
  public:
    merged_graph(const compute::command_queue &queue, const std::vector<cl_ulong> &sorted_ids,
                 const std::vector<batch> &batches);

    void stage(const batch &next);
    void apply();

    std::vector<cl_uint> degrees() const;
    std::uint64_t peak_bytes() const { return keys_.peak_bytes() + offsets_.capacity_bytes(); }

  private:
    void make_keys(const std::vector<edge> &edges, bool are_deletions, std::size_t first);

    compute::command_queue queue_;
    kernel_set kernels_;
    device_array<cl_ulong> ids_;
    cl_uint vertex_bits_;
    device_array<edge> staged_;
    sorted_keys keys_;
    device_array<cl_uint> offsets_;
};

} // namespace casestudy::graph
