// A best-first search in each work-item, against binary heaps in a slab of the worst-case size.
#include "microbench/jobs/jobs.hpp"
#include "microbench/jobs/search.cl.hpp"

namespace cairn::bench::jobs {
namespace {

figures measure_search(std::size_t count) {
    constexpr std::size_t most_entries = 2 * 256 + 1; // as in the kernels
    const boost::compute::program &built = program(embedded::microbench::search_cl);
    const boost::compute::kernel search(built, "search");
    boost::compute::kernel slab_search(built, "slab_search");
    boost::compute::kernel interleaved_search(built, "interleaved_search");
    const boost::compute::buffer slab(queue().get_context(),
                                      count * most_entries * sizeof(cl_uint2));
    const boost::compute::vector<cl_uint> expected(count, queue().get_context());
    boost::compute::vector<cl_uint> found(count, queue().get_context());
    std::optional<heap> owner;
    const auto run_searches = [&] { owner->run(search, items(count), *owner, found); };
    const auto start_cold = [&] {
        return job_ms([&] {
            owner.emplace(plain_queue());
            run_searches();
        });
    };
    start_cold(); // Builds the programs.
    const double cold_ms = start_cold();
    figures result = median_of_rounds([&] {
        figures round{{"ms", job_ms(run_searches)}};
        for (auto [name, kernel] :
             {std::pair{"simple_ms", &slab_search}, {"tuned_ms", &interleaved_search}}) {
            round[name] = job_ms([&, own = kernel] { enqueue(*own, count, slab, expected); });
            check(detail::to_host(found, plain_queue()) == detail::to_host(expected, plain_queue()),
                  "both ways pop the same nodes");
        }
        return round;
    });
    result["vs_simple"] = result.at("ms") / result.at("simple_ms");
    result["vs_tuned"] = result.at("ms") / result.at("tuned_ms");
    result["cold_ms"] = cold_ms;
    result["peak_mib"] = in_mib(held_bytes(*owner));
    result["slab_mib"] = in_mib(slab.size());
    return result;
}

const bool search_row_added =
    add_row("job/search", [] { return measure_search(scaled(1 << 11, 1 << 18)); });

} // namespace
} // namespace cairn::bench::jobs
