#include "casestudy/common/random.hpp"
#include "casestudy/graph/analysis.hpp"
#include "casestudy/graph/generate.hpp"
#include "casestudy/graph/merged_graph.hpp"
#include "tests/casestudy/programs.hpp"

#include <set>

namespace casestudy::test {
namespace {

using graph::analysis;

/// The graph that updates make when they are applied one by one.
class reference_graph {
  public:
    explicit reference_graph(const std::vector<update> &updates) {
        std::map<std::uint64_t, std::set<std::uint64_t>> by_id;
        for (const auto &[ends, is_deletion] : updates) {
            for (const edge &half : {ends, edge{ends.to, ends.from}}) {
                if (!is_deletion) {
                    by_id[half.from].insert(half.to);
                } else if (by_id.count(half.from) != 0) {
                    by_id[half.from].erase(half.to);
                }
            }
        }
        for (const auto &entry : by_id) {
            ids.push_back(entry.first);
        }
        for (auto &[id, others] : by_id) {
            others.erase(id);
            degrees.push_back(others.size());
            neighbours_.emplace_back();
            for (const std::uint64_t other : others) {
                neighbours_.back().push_back(std::lower_bound(ids.begin(), ids.end(), other) -
                                             ids.begin());
            }
        }
    }

    /// Looks for the common neighbours of each edge from its end of lower degree.
    std::uint64_t triangles() const {
        std::uint64_t corners = 0;
        std::vector<std::size_t> marks(ids.size(), ids.size());
        for (std::size_t a = 0; a < ids.size(); ++a) {
            for (const std::size_t b : neighbours_[a]) {
                marks[b] = a;
            }
            for (const std::size_t b : neighbours_[a]) {
                if (std::pair(degrees[b], b) < std::pair(degrees[a], a)) {
                    corners += std::count_if(neighbours_[b].begin(), neighbours_[b].end(),
                                             [&](std::size_t c) { return marks[c] == a; });
                }
            }
        }
        return corners / 3;
    }

    std::vector<cl_uint> distances(std::size_t source) const {
        std::vector<cl_uint> labels(ids.size(), analysis::unreached);
        spread(labels, source, 0, 1);
        return labels;
    }

    std::vector<cl_uint> components() const {
        std::vector<cl_uint> labels(ids.size(), analysis::unreached);
        for (cl_uint first = 0; first < ids.size(); ++first) {
            if (labels[first] == analysis::unreached) {
                spread(labels, first, first, 0);
            }
        }
        return labels;
    }

    std::vector<cl_ulong> ids;
    std::vector<cl_uint> degrees;

  private:
    void spread(std::vector<cl_uint> &labels, std::size_t source, cl_uint label,
                cl_uint step) const {
        labels[source] = label;
        std::vector<std::size_t> order = {source};
        for (std::size_t i = 0; i < order.size(); ++i) {
            for (const std::size_t next : neighbours_[order[i]]) {
                if (labels[next] == analysis::unreached) {
                    labels[next] = labels[order[i]] + step;
                    order.push_back(next);
                }
            }
        }
    }

    std::vector<std::vector<std::size_t>> neighbours_;
};

template <class Graph> void apply_batches(Graph &target, const std::vector<graph::batch> &batches) {
    for (const graph::batch &next : batches) {
        target.stage(next);
        target.apply();
    }
}

void expect_reference_graph(const std::vector<update> &updates, std::size_t batch_size) {
    const reference_graph expected(updates);
    std::vector<graph::batch> batches;
    graph::add_updates(batches, updates, batch_size);
    graph::dynamic_graph subject(queue());
    apply_batches(subject, batches);

    analysis facts(subject);
    ASSERT_EQ(facts.ids(), expected.ids);
    EXPECT_EQ(facts.degrees(), expected.degrees);
    EXPECT_EQ(facts.count_triangles(), expected.triangles());
    EXPECT_EQ(facts.components(), expected.components());
    const std::size_t source = expected.ids.size() / 2;
    EXPECT_EQ(facts.distances_from(expected.ids[source]), expected.distances(source));
    subject.clear();
    expect_empty(subject.heap());

    graph::merged_graph baseline(queue(), expected.ids, batches);
    apply_batches(baseline, batches);
    EXPECT_EQ(baseline.degrees(), expected.degrees);
}

std::vector<update> updates_of(const std::vector<edge> &edges, bool are_deletions) {
    std::vector<update> updates;
    updates.reserve(edges.size());
    for (const edge &ends : edges) {
        updates.push_back({ends, are_deletions});
    }
    return updates;
}

TEST(Graph, FollowsAPowerLawGraphThroughChurnAsItsHeapGrows) {
    const std::vector<edge> edges = graph::power_law_edges(scaled(60'000, 400'000), seed());
    std::vector<update> updates = updates_of(edges, false);
    const std::vector<update> later = graph::churn(edges, edges.size(), seed() + 1);
    updates.insert(updates.end(), later.begin(), later.end());
    expect_reference_graph(updates, edges.size() / 3 + 1);
}

TEST(Graph, GivesTheSameResultForAnyBatchSizeWhenUpdatesCollide) {
    random_source random(seed());
    std::vector<update> updates(4000);
    for (update &next : updates) { // The ids wrap around 0.
        next = {{random.below(40) - 20, random.below(40) - 20}, random.below(2) == 0};
    }
    for (const std::size_t batch_size : {37, 4000}) {
        expect_reference_graph(updates, batch_size);
    }
}

TEST(Graph, HandlesAHubACliqueAPathAndManyComponents) {
    std::vector<edge> edges;
    for (std::uint64_t i = 1; i < scaled(5'000, 100'000); ++i) {
        edges.push_back({0, i << 32});
        edges.push_back({(i << 32) + 1, (i << 32) + 2});
    }
    for (std::uint64_t i = 0; i < 100; ++i) {
        edges.push_back({1000 + i, i == 0 ? 0 : 999 + i});
        for (std::uint64_t j = 0; j < i; ++j) {
            edges.push_back({i, j});
        }
    }
    expect_reference_graph(updates_of(edges, false), edges.size());
}

TEST(Graph, GivesBackTheMemoryOfDeletedEdges) {
    graph::dynamic_graph subject(queue());
    std::vector<graph::batch> batches(1);
    for (std::uint64_t id = 0; id < 200; ++id) {
        batches[0].insertions.push_back({id, id});
    }
    apply_batches(subject, batches);
    const std::uint64_t bytes_of_vertices = subject.heap().stats().used_bytes;
    random_source random(seed());
    for (int round = 0; round < 10; ++round) {
        std::vector<edge> edges(5000);
        std::generate(edges.begin(), edges.end(), [&] {
            return edge{random.below(200), random.below(200)};
        });
        apply_batches(subject, {{edges, {}}, {{}, edges}});
        ASSERT_EQ(subject.heap().stats().used_bytes, bytes_of_vertices);
    }
    subject.clear();
    expect_empty(subject.heap());
}

} // namespace
} // namespace casestudy::test
