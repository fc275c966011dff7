#include "casestudy/common/device.hpp"

#include <cstdlib>

namespace casestudy {
namespace {

std::string with_options_from_environment(const std::string &options) {
    const char *further = std::getenv("CAIRN_CASESTUDY_OPTIONS");
    return further != nullptr ? options + " " + further : options;
}

} // namespace

compute::command_queue open_queue(const std::string &text) {
    const compute::device device = cairn::choose_device(text);
    // Never released: on Intel's CPU driver a queue alone does not keep its context usable.
    static auto *const contexts = new std::vector<compute::context>;
    return compute::command_queue(contexts->emplace_back(device), device);
}

compute::buffer make_buffer(const compute::command_queue &queue, std::size_t size_bytes) {
    const std::uint64_t most = queue.get_device().max_memory_alloc_size();
    if (size_bytes > most) {
        throw cairn::error("the problem is too large for this device: it needs a buffer of " +
                           std::to_string(size_bytes) + " bytes, and the most is " +
                           std::to_string(most));
    }
    return compute::buffer(queue.get_context(), size_bytes);
}

cl_uint as_uint(std::size_t count) {
    if (count >= CL_UINT_MAX) {
        throw cairn::error(
            "the problem is too large: it needs 2^32 - 1 or more items in one array");
    }
    return static_cast<cl_uint>(count);
}

void verify_empty(const cairn::heap &heap) {
    heap.verify();
    const cairn::heap_stats left = heap.stats();
    if (left.live_blocks != 0 || left.invalid_frees != 0) {
        throw cairn::error(std::to_string(left.live_blocks) + " blocks were leaked, and " +
                           std::to_string(left.invalid_frees) + " frees were invalid");
    }
}

unsigned bits_for(std::uint64_t count) {
    unsigned bits = 1;
    while (bits < 64 && std::uint64_t{1} << bits < count) {
        ++bits;
    }
    return bits;
}

std::size_t scan_to_total(cairn::prefix_sums &sums, device_array<cl_uint> &lengths) {
    sums.scan(lengths.get_buffer(), lengths.size() - 1);
    return as_uint(sums.total());
}

kernel_set::kernel_set(const compute::command_queue &queue, const std::string &source,
                       const std::string &options)
    : queue_(queue), program_(cairn::build_program(queue.get_context(), source,
                                                   with_options_from_environment(options))) {}

compute::kernel &kernel_set::kernel(const std::string &name) {
    return kernels_.try_emplace(name, program_, name).first->second;
}

} // namespace casestudy
