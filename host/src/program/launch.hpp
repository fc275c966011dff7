// How the library's own commands are enqueued.
#pragma once

#include <cairn/opencl.hpp>

#include <algorithm>

namespace cairn::detail {

/// The queue, on which what is enqueued next follows all earlier work, even if it is out of order.
inline boost::compute::command_queue &in_order(boost::compute::command_queue &queue) {
    if ((queue.get_properties() & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) != 0) {
        queue.enqueue_barrier();
    }
    return queue;
}

/// The largest work-group, up to `wanted`, that the kernel can have.
inline std::size_t group_size(const boost::compute::command_queue &queue,
                              const boost::compute::kernel &kernel, std::size_t wanted) {
    return std::min(wanted, kernel.get_work_group_info<std::size_t>(queue.get_device(),
                                                                    CL_KERNEL_WORK_GROUP_SIZE));
}

/// Enqueues `work_items`, rounded up to whole groups, after all earlier work and before all later.
inline void launch(boost::compute::command_queue &queue, const boost::compute::kernel &kernel,
                   std::size_t work_items, std::size_t wanted_group) {
    if (work_items != 0) {
        const std::size_t group = group_size(queue, kernel, wanted_group);
        in_order(queue).enqueue_1d_range_kernel(kernel, 0, (work_items + group - 1) / group * group,
                                                group);
        in_order(queue);
    }
}

} // namespace cairn::detail
