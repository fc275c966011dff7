#include "microbench/runner/runner.hpp"

#include "host/src/program/fill.hpp"
#include "microbench/runner/settings.hpp"

#include <algorithm>

namespace cairn::bench {

// The queue and the programs are never destroyed: some drivers shut down before static objects do.
boost::compute::command_queue &queue() {
    static const boost::compute::device device = choose_device(settings.device);
    static auto *const shared = new boost::compute::command_queue(
        boost::compute::context(device), device, CL_QUEUE_PROFILING_ENABLE);
    return *shared;
}

const boost::compute::program &program(std::string_view source, std::string_view options) {
    using key = std::pair<std::string, std::string>;
    static auto *const cache = new std::map<key, boost::compute::program>;
    auto &[text, built] = *cache->try_emplace(key(source, options)).first;
    if (built.get() == nullptr) {
        built =
            build_program(queue().get_context(), text.first, settings.options + " " + text.second);
    }
    return built;
}

bool on_gpu() { return queue().get_device().type() == CL_DEVICE_TYPE_GPU; }

boost::compute::buffer zeroed_buffer(std::size_t size_bytes) {
    boost::compute::buffer buffer(queue().get_context(), size_bytes);
    detail::fill_with_zeros(queue(), buffer);
    queue().finish();
    return buffer;
}

boost::compute::event launch(const boost::compute::kernel &kernel, std::size_t work_items) {
    return queue().enqueue_1d_range_kernel(kernel, 0, work_items, std::min(group_size, work_items));
}

double elapsed_ms(const boost::compute::event &launched) {
    launched.wait();
    const auto start_ns = launched.get_profiling_info<cl_ulong>(CL_PROFILING_COMMAND_START);
    const auto end_ns = launched.get_profiling_info<cl_ulong>(CL_PROFILING_COMMAND_END);
    return static_cast<double>(end_ns - start_ns) / 1e6;
}

} // namespace cairn::bench
