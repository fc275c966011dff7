// A simple undirected graph that lives and changes on the device.
#pragma once

#include "casestudy/common/device.hpp"
#include "casestudy/graph/batch.hpp"

#include <cairn/map.hpp>

#include <optional>

namespace casestudy::graph {

class dynamic_graph {
  public:
    explicit dynamic_graph(const compute::command_queue &queue);

    /// Copies a batch to the device.
    void stage(const batch &next);

    /// Applies the batch that was staged. Insertions add vertices, and deletions never remove any.
    void apply();

    /// Frees every vertex.
    void clear();

    const cairn::map<cl_ulong, cairn::ref> &vertices() const { return vertices_; }
    cairn::heap &heap() { return heap_; }

  private:
    /// Visits every vertex, and so is done only once there has been a deletion for each.
    void tidy();

    cairn::heap heap_;
    kernel_set kernels_;
    std::optional<kernel_set> deletion_kernels_;
    cairn::map<cl_ulong, cairn::ref> vertices_;
    device_array<edge> insertions_;
    device_array<edge> deletions_;
    std::size_t untidy_deletions_ = 0;
    std::size_t tidied_vertices_ = 0;
};

} // namespace casestudy::graph
