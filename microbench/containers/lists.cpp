// Rows for one list that every work-item inserts into, and for many short ones.
#include <cairn/many.hpp>

#include "microbench/containers/lists.cl.hpp"
#include "microbench/containers/sequences.hpp"

namespace cairn::bench::sequences {
namespace {

figures measure_lists(std::size_t list_count) {
    const boost::compute::program &built = program(embedded::microbench::lists_cl);
    const std::size_t count = elements();
    const auto mask = static_cast<cl_uint>(list_count - 1);
    heap owner = make_heap();
    const boost::compute::buffer pool = zeroed_buffer(count * sizeof(cl_uint2));
    const boost::compute::buffer nodes = zeroed_buffer(count * sizeof(ref));
    const boost::compute::buffer sums = zeroed_buffer(list_count * sizeof(cl_uint));
    return median_of_rounds([&] {
        const boost::compute::buffer heads = zeroed_buffer(list_count * sizeof(cl_uint));
        const boost::compute::buffer lists = zeroed_buffer(list_count * sizeof(cl_uint2));
        figures round;
        round["baseline_ms"] =
            time_ms(built, "insert_baseline", count, zeroed_buffer(4), pool, heads, mask, nodes);
        owner.reset();
        round["ms"] = time_ms(built, "insert", count, owner, lists, mask, nodes);
        round["bytes_per_element"] = bytes_each(owner, lists.size(), count);
        if (list_count > 1) { // One work-item would take seconds over a single list.
            round["baseline_traverse_ms"] =
                time_ms(built, "traverse_baseline", list_count, pool, heads, sums);
            const std::vector<cl_uint> expected = download(sums, list_count);
            round["traverse_ms"] = time_ms(built, "traverse", list_count, owner, lists, sums);
            check(download(sums, list_count) == expected, "both ways give the same lists");
        }
        round["remove_ms"] = time_ms(built, "remove_own", count, owner, lists, mask, nodes);
        check_permutation(nodes, count);
        return round;
    });
}

figures measure_pops() {
    const boost::compute::program &built = program(embedded::microbench::lists_cl);
    const std::size_t count = 1 << 16;
    heap owner = make_heap();
    const list<cl_uint> target(owner);
    const boost::compute::buffer out = zeroed_buffer(count * sizeof(cl_uint));
    const auto round = [&]() -> figures {
        owner.reset();
        time_ms(built, "insert", count, owner, target, cl_uint{0}, out);
        const double ms = time_ms(built, "pop_front", count, owner, target, out);
        check_permutation(out, count);
        return {{"ms", ms}, {"us_each", ms * 1e3 / static_cast<double>(count)}};
    };
    return median_of_rounds(round, 3);
}

/// The host's calls, by its clock. The row's time is that of the copy.
template <class Owner> figures measure_host_calls(heap &owner, Owner &target, cl_uint mask) {
    const std::size_t count = elements();
    const boost::compute::buffer nodes = zeroed_buffer(count * sizeof(ref));
    csr<cl_uint> out(queue().get_context());
    return median_of_rounds(
        [&] {
            time_ms(program(embedded::microbench::lists_cl), "insert", count, owner, target, mask,
                    nodes);
            figures round{{"verify_ms", wall_ms([&] { target.verify(); })}};
            round["ms"] = wall_ms([&] {
                if constexpr (std::is_same_v<Owner, list<cl_uint>>) {
                    target.copy_to(out.values);
                } else {
                    target.flatten(out);
                }
            });
            check_permutation(out.values.get_buffer(), count);
            round["clear_ms"] = wall_ms([&] { target.clear(); });
            check(owner.stats().live_blocks == 0, "every node is freed");
            return round;
        },
        3);
}

figures measure_one_on_host() {
    heap owner = make_heap();
    list<cl_uint> target(owner);
    return measure_host_calls(owner, target, 0);
}

figures measure_many_on_host() {
    heap owner = make_heap();
    lists<cl_uint> target(owner, elements() / 16);
    return measure_host_calls(owner, target, static_cast<cl_uint>(target.count() - 1));
}

const bool list_rows = add_row("list/one", [] { return measure_lists(1); }) &&
                       add_row("list/many", [] { return measure_lists(elements() / 16); }) &&
                       add_row("list/pop_front", measure_pops) &&
                       add_row("list/copy_one", measure_one_on_host) &&
                       add_row("list/copy_many", measure_many_on_host);

} // namespace
} // namespace cairn::bench::sequences
