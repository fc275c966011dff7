// Rows for a whole launch that starts on one empty container, in a heap four times the result.
#include <cairn/queue.hpp>
#include <cairn/tree.hpp>

#include "microbench/containers/crowds.cl.hpp"
#include "microbench/containers/sequences.hpp"

namespace cairn::bench::sequences {
namespace {

/// Work-item i adds i times an odd factor.
template <class Container> figures measure_crowd(const char *kernel, cl_uint factor) {
    const std::size_t count = scaled(1 << 18, 1 << 20);
    const auto fill = [&](const heap &owner, std::uint64_t &used_bytes) {
        const Container target(owner);
        const double ms =
            time_ms(program(embedded::microbench::crowds_cl), kernel, count, owner, target, factor);
        check(owner.failed_allocations() == 0 && target.size() == count, "no call is refused");
        used_bytes = owner.stats().used_bytes;
        return ms;
    };
    std::uint64_t result_bytes = 0;
    fill(make_heap(), result_bytes);
    heap owner(queue(), 4 * result_bytes);
    return median_of_rounds([&]() -> figures {
        owner.reset();
        return {{"ms", fill(owner, result_bytes)},
                {"heap_MiB", static_cast<double>(owner.size_bytes()) / (1 << 20)}};
    });
}

using same_tree = tree<cl_uint, cl_uint>;

const bool crowd_rows =
    add_row("crowd/queue", [] { return measure_crowd<cairn::queue<cl_uint>>("push", 1); }) &&
    add_row("crowd/tree", [] { return measure_crowd<same_tree>("insert", 0x9E3779B1); }) &&
    add_row("crowd/sorted_tree", [] { return measure_crowd<same_tree>("insert", 1); });

} // namespace
} // namespace cairn::bench::sequences
