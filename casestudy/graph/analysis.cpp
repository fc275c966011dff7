#include "casestudy/graph/analysis.hpp"

#include "casestudy/common/timing.hpp"
#include "casestudy/graph/analysis.cl.hpp"
#include "casestudy/graph/distances.cl.hpp"

#include <cairn/output.hpp>
#include <cairn/worklist.hpp>

#include <numeric>

namespace casestudy::graph {
namespace {

constexpr std::size_t neighbours_per_slice = 32; // As in graph.cl.

} // namespace

analysis::analysis(dynamic_graph &graph)
    : heap_(graph.heap()), kernels_(heap_.queue(), embedded::casestudy::analysis_cl),
      device_refs_(heap_.queue()), slices_(heap_.queue()) {
    const progress shown("Numbering the vertices");
    std::vector<std::pair<cl_ulong, cairn::ref>> entries = graph.vertices().to_vector();
    std::sort(entries.begin(), entries.end());
    for (const auto &[id, ref] : entries) {
        ids_.push_back(id);
        refs_.push_back(ref);
    }
    device_refs_.assign(refs_);
    const device_array<cl_uint> degrees(heap_.queue(), refs_.size());
    kernels_.run("number_vertices", refs_.size(), heap_, device_refs_, degrees);
    degrees_ = degrees.read();
    std::vector<slice> slices;
    for (std::size_t number = 0; number < refs_.size(); ++number) {
        add_slices(number, slices);
    }
    slices_.assign(slices);
}

void analysis::add_slices(std::size_t number, std::vector<slice> &slices) const {
    for (cl_uint part = 0; part < parts_of(degrees_[number], neighbours_per_slice); ++part) {
        slices.push_back({refs_[number], part});
    }
}

std::uint64_t analysis::edge_count() const {
    return std::accumulate(degrees_.begin(), degrees_.end(), std::uint64_t{0}) / 2;
}

std::uint64_t analysis::count_triangles() {
    const cairn::output<cairn::ref> lists(heap_, refs_.size());
    kernels_.run_allocating("list_higher", slices_.size(), heap_, slices_, lists);
    const cairn::csr<cairn::ref> higher = lists.flatten();
    const device_array<cl_ulong> triangles(heap_.queue(), slices_.size());
    in_batches("Counting triangles", slices_.size(), slab_size(heap_.queue()),
               [&](std::size_t first, std::size_t count) {
                   kernels_.run("count_triangles", count, heap_, slices_,
                                higher.offsets.get_buffer(), higher.values.get_buffer(), triangles,
                                as_uint(first));
                   heap_.queue().finish();
               });
    const std::vector<cl_ulong> found = triangles.read();
    return std::accumulate(found.begin(), found.end(), std::uint64_t{0});
}

std::vector<cl_uint> analysis::components() {
    const progress shown("Finding components");
    std::vector<cl_uint> roots(refs_.size());
    std::iota(roots.begin(), roots.end(), 0);
    const device_array<cl_uint> parents(heap_.queue(), roots);
    kernels_.run("join_neighbours", slices_.size(), heap_, slices_, parents);
    roots = parents.read();
    for (cl_uint &parent : roots) {
        parent = roots[parent]; // A parent comes before its children, so it holds its root by now.
    }
    return roots;
}

std::vector<cl_uint> analysis::distances_from(std::uint64_t source_id) {
    const auto found = std::lower_bound(ids_.begin(), ids_.end(), source_id);
    if (found == ids_.end() || *found != source_id) {
        throw cairn::error("the source " + std::to_string(source_id) +
                           " is no vertex of the graph");
    }
    const auto source = static_cast<std::size_t>(found - ids_.begin());
    std::vector<cl_uint> initial(ids_.size(), unreached);
    initial[source] = 0;
    std::vector<slice> seeds;
    add_slices(source, seeds);

    progress shown("Finding distances");
    const device_array<cl_uint> distances(heap_.queue(), initial);
    kernel_set search(heap_.queue(), embedded::casestudy::distances_cl);
    const cairn::worklist_hook show = [&](const cairn::worklist_progress &so_far) {
        shown.reach(so_far.tasks, slices_.size());
        return true;
    };
    heap_.run_growing([&] { // As one step, all the levels share one copy of the heap.
        cairn::queue<slice> frontier(heap_);
        frontier.push(seeds.begin(), seeds.end());
        cairn::run_worklist(heap_, frontier, search.kernel("visit_slice"), show, heap_, frontier,
                            distances);
    });
    return distances.read();
}

} // namespace casestudy::graph
