#include "casestudy/graph/study.hpp"

#include "casestudy/common/timing.hpp"
#include "casestudy/graph/analysis.hpp"
#include "casestudy/graph/generate.hpp"
#include "casestudy/graph/merged_graph.hpp"

namespace casestudy::graph {
namespace {

std::vector<batch> read_batches(const options &chosen) {
    const std::vector<edge> edges = during("Reading", [&] {
        return chosen.file ? parse_graph(read_file(*chosen.file))
                           : power_law_edges(chosen.generated_edges, 1);
    });
    const std::vector<update> updates = during("Reading", [&] {
        return chosen.updates_file ? parse_updates(read_file(*chosen.updates_file))
                                   : churn(edges, chosen.generated_updates, 2);
    });
    std::vector<batch> batches;
    add_insertions(batches, edges, chosen.batch_size);
    add_updates(batches, updates, chosen.batch_size);
    return batches;
}

/// Times each batch from when it is on the device.
template <class Graph> batch_times apply_all(Graph &graph, const std::vector<batch> &batches) {
    batch_times times;
    in_batches("Applying batches", batches.size(), 1, [&](std::size_t index, std::size_t) {
        graph.stage(batches[index]);
        times.milliseconds.push_back(milliseconds_for([&] { graph.apply(); }));
    });
    return times;
}

/// Keeps the kernels that are built only when they are first needed out of a comparison.
template <class Graph> void rehearse(Graph graph, const std::vector<batch> &batches) {
    apply_all(graph, batches);
}

/// Reports the total time of the batches that hold deletions, if any does.
void add_deleting(report &result, const std::string &key, const std::vector<batch> &batches,
                  const batch_times &times) {
    batch_times deleting;
    for (std::size_t i = 0; i < batches.size(); ++i) {
        if (!batches[i].deletions.empty()) {
            deleting.milliseconds.push_back(times.milliseconds[i]);
        }
    }
    if (!deleting.milliseconds.empty()) {
        result.add(key, deleting.total_ms());
    }
}

std::uint64_t count_roots(const std::vector<cl_uint> &components) {
    std::uint64_t roots = 0;
    for (std::size_t number = 0; number < components.size(); ++number) {
        roots += components[number] == number ? 1 : 0;
    }
    return roots;
}

void add_distances(report &result, std::vector<cl_uint> distances) {
    distances.erase(std::remove(distances.begin(), distances.end(), analysis::unreached),
                    distances.end());
    result.add("reached", distances.size());
    result.add("max_distance",
               std::uint64_t{*std::max_element(distances.begin(), distances.end())});
}

/// A component is named by its lowest id, and a vertex out of reach has the distance -1.
void write_vertices(const std::string &path, const analysis &facts,
                    const std::vector<cl_uint> &components, const std::vector<cl_uint> &distances) {
    const progress shown("Writing");
    output_file file(path);
    file.line(distances.empty() ? "vertex degree component" : "vertex degree component distance");
    const std::vector<cl_ulong> &ids = facts.ids();
    for (std::size_t i = 0; i < ids.size(); ++i) {
        if (distances.empty()) {
            file.line(ids[i], facts.degrees()[i], ids[components[i]]);
        } else {
            file.line(ids[i], facts.degrees()[i], ids[components[i]],
                      distances[i] == analysis::unreached ? -1 : std::int64_t{distances[i]});
        }
    }
    file.close();
}

void analyse(report &result, analysis &facts, const options &chosen) {
    const stopwatch watch;
    const std::vector<cl_uint> distances =
        chosen.source ? facts.distances_from(*chosen.source) : std::vector<cl_uint>();
    const std::vector<cl_uint> components = facts.components();
    result.add("vertices", facts.ids().size());
    result.add("edges", facts.edge_count());
    result.add("triangles", facts.count_triangles());
    result.add("components", count_roots(components));
    if (chosen.source) {
        add_distances(result, distances);
    }
    result.add("analysis_ms", watch.milliseconds());
    if (chosen.output) {
        write_vertices(*chosen.output, facts, components, distances);
    }
}

} // namespace

report run(const std::string &device, const options &chosen) {
    const compute::command_queue queue = open_queue(device);
    const std::vector<batch> batches = read_batches(chosen);
    if (chosen.baseline) {
        rehearse(dynamic_graph(queue), batches);
    }
    dynamic_graph graph = during("Building kernels", [&] { return dynamic_graph(queue); });
    if (chosen.heap_mib) {
        graph.heap().grow(std::uint64_t{*chosen.heap_mib} << 20);
    }
    const batch_times times = apply_all(graph, batches);
    const std::uint64_t used_bytes = graph.heap().stats().used_bytes;
    const std::uint64_t peak_bytes = graph.heap().peak_bytes();

    report result;
    result.add("device", cairn::describe(queue.get_device()));
    analysis facts(graph);
    analyse(result, facts, chosen);
    graph.clear();
    verify_empty(graph.heap());
    add_batches(result, times, used_bytes, peak_bytes);
    add_deleting(result, "deleting_ms", batches, times);
    if (chosen.baseline) {
        rehearse(merged_graph(queue, facts.ids(), batches), batches);
        merged_graph merged(queue, facts.ids(), batches);
        const batch_times baseline_times = apply_all(merged, batches);
        if (merged.degrees() != facts.degrees()) {
            throw cairn::error("the baseline's graph differs");
        }
        add_comparison(result, times, baseline_times, merged.peak_bytes());
        add_deleting(result, "baseline_deleting_ms", batches, baseline_times);
    }
    return result;
}

} // namespace casestudy::graph
