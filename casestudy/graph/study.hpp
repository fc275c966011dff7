// cairn-graph, from its options to its report.
#pragma once

#include "casestudy/common/report.hpp"

#include <optional>

namespace casestudy::graph {

struct options {
    std::optional<std::string> file;
    std::optional<std::string> updates_file;
    std::optional<std::string> output;
    std::optional<std::uint64_t> source;
    std::optional<std::uint32_t> heap_mib;
    std::uint32_t batch_size = 100'000;
    std::uint32_t generated_edges = 100'000;
    std::uint32_t generated_updates = 0;
    bool baseline = false;
};

report run(const std::string &device, const options &chosen);

} // namespace casestudy::graph
