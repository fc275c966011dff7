// What the worklist needs of a queue.
#pragma once

#include "host/src/containers/container_state.hpp"

namespace cairn::detail {

/// The state of a queue between launches.
struct queue_summary {
    std::uint64_t front; ///< changes with every pop
    std::uint64_t size;
};

queue_summary summarise_queue(container_state &queue);

/// Lets only the first work-items of a launch pop, or all of them for 0.
void limit_poppers(container_state &queue, cl_uint work_items);

} // namespace cairn::detail
