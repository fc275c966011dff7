// A set for each vertex, which drops a graph's repeated edges.
#include <cairn/cairn.hpp>

#include "examples/distinct_edges.cl.hpp"

#include <iostream>

namespace compute = boost::compute;

int main() try {
    const compute::context context(cairn::choose_device());
    compute::command_queue queue(context, context.get_device());
    cairn::heap heap(queue);
    compute::kernel kernel(cairn::build_program(context, embedded::examples::distinct_edges_cl),
                           "add_edges");

    // Ten times round a ring.
    constexpr cl_uint vertex_count = 1000;
    std::vector<compute::uint2_> walk;
    for (cl_uint step = 0; step < 10 * vertex_count; ++step) {
        walk.emplace_back(step % vertex_count, (step + 1) % vertex_count);
    }
    const compute::vector<compute::uint2_> edges(walk.begin(), walk.end(), queue);

    const cairn::sets<cl_uint> neighbours(heap, vertex_count);
    heap.run(kernel, edges.size(), heap, neighbours, edges);
    const cairn::csr<cl_uint> graph = neighbours.flatten();

    std::cout << graph.values.size() / 2 << " of " << edges.size() << " edges are distinct\n";
    return graph.values.size() / 2 == vertex_count ? 0 : 1;
} catch (const std::exception &failure) {
    std::cerr << failure.what() << '\n';
    return 1;
}
