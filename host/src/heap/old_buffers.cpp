#include "host/src/heap/old_buffers.hpp"

#include "host/src/heap/followed_buffer.hpp"
#include "host/src/heap/old_buffers.cl.hpp"
#include "host/src/program/fill.hpp"
#include "host/src/program/launch.hpp"
#include "host/src/program/program_cache.hpp"

namespace cairn::detail {

old_buffers::fingerprint old_buffers::fingerprint_of(boost::compute::command_queue &queue,
                                                     const boost::compute::buffer &buffer) {
    constexpr cl_uint span = 256;
    fingerprint sums{};
    const boost::compute::buffer result(queue.get_context(), sizeof(sums));
    fill_with_zeros(queue, result);
    const cl_ulong words = buffer.size() / sizeof(cl_uint);
    boost::compute::kernel kernel(
        cached_program(queue.get_context(), embedded::host::old_buffers_cl), "fingerprint");
    kernel.set_args(buffer, words, span, result, static_cast<cl_uint>(sums.size()));
    launch(queue, kernel, words / span + 1, 64);
    queue.enqueue_read_buffer(result, 0, sizeof(sums), sums.data());
    return sums;
}

void old_buffers::add(boost::compute::command_queue &queue, const boost::compute::buffer &left) {
    kept_.emplace_back(left, fingerprint_of(queue, left));
}

bool old_buffers::were_written(boost::compute::command_queue &queue) {
    bool written = false;
    for (auto &[buffer, known] : kept_) {
        const fingerprint before = std::exchange(known, fingerprint_of(queue, buffer));
        written |= before != known;
    }
    return written;
}

void old_buffers::release_unused() {
    const auto is_unused = [](const auto &old) {
        return old.first.template get_info<cl_uint>(CL_MEM_REFERENCE_COUNT) == 1 &&
               !is_still_bound(old.first);
    };
    kept_.erase(std::remove_if(kept_.begin(), kept_.end(), is_unused), kept_.end());
}

} // namespace cairn::detail
