#include "casestudy/graph/dynamic_graph.hpp"

#include "casestudy/graph/deletion.cl.hpp"
#include "casestudy/graph/insertion.cl.hpp"

namespace casestudy::graph {

dynamic_graph::dynamic_graph(const compute::command_queue &queue)
    : heap_(queue), kernels_(queue, embedded::casestudy::insertion_cl), vertices_(heap_),
      insertions_(queue), deletions_(queue) {
    vertices_.size(); // Builds the map's own kernels now, and not within a batch.
}

void dynamic_graph::stage(const batch &next) {
    insertions_.assign(next.insertions);
    deletions_.assign(next.deletions);
    if (!next.deletions.empty() && !deletion_kernels_) {
        deletion_kernels_.emplace(heap_.queue(), embedded::casestudy::deletion_cl);
    }
}

void dynamic_graph::apply() {
    kernels_.run_allocating("insert_edges", 2 * insertions_.size(), heap_, vertices_, insertions_,
                            compute::local_buffer<cairn::ref>(kernel_set::items_per_group));
    if (deletions_.size() > 0) {
        deletion_kernels_->run("delete_edges", 2 * deletions_.size(), heap_, vertices_, deletions_);
        untidy_deletions_ += deletions_.size();
        if (untidy_deletions_ >= tidied_vertices_) {
            tidy();
        }
        heap_.queue().finish();
    }
}

void dynamic_graph::tidy() {
    tidied_vertices_ = vertices_.size();
    untidy_deletions_ = 0;
    deletion_kernels_->run_allocating("tidy_vertices", parts_of(tidied_vertices_, 4), heap_,
                                      vertices_);
    heap_.collect();
}

void dynamic_graph::clear() {
    compute::vector<cl_ulong> ids(heap_.queue().get_context());
    compute::vector<cairn::ref> refs(heap_.queue().get_context());
    vertices_.copy_to(ids, refs);
    kernels_.run("free_vertices", refs.size(), heap_, refs.get_buffer());
    vertices_.clear();
    heap_.collect();
}

} // namespace casestudy::graph
