#include <cairn/output.hpp>

#include "host/src/check/containers.cl.hpp"
#include "host/src/check/steps.hpp"
#include "host/src/check/traffic.hpp"

#include <algorithm>

namespace cairn::detail {

namespace {

using embedded::host::containers_cl;

/// Returns the number of elements.
cl_uint check_output(trial &on, cl_uint turns) {
    const cl_uint shared_rows = on.crowd() / 64;
    heap subject(on.queue());
    const output<cl_uint> rows(subject, shared_rows + on.crowd());
    subject.run(on.kernel(containers_cl, "load_output"), range(on.crowd()).in_groups(64), subject,
                rows, shared_rows, turns);
    rows.verify();
    const csr<cl_uint> flat = rows.flatten();
    const std::vector<cl_uint> offsets = to_host(flat.offsets, on.queue());
    std::vector<cl_uint> ids = to_host(flat.values, on.queue());
    std::uint64_t wrong = 0;
    for (cl_uint row = 0; row + 1 < offsets.size(); ++row) {
        for (cl_uint at = offsets[row]; at < offsets[row + 1]; ++at) {
            const bool is_in_order = at == offsets[row] || ids[at - 1] < ids[at];
            wrong += (row < shared_rows ? ids[at] / 8 % shared_rows == row
                                        : ids[at] % on.crowd() == row - shared_rows && is_in_order)
                         ? 0
                         : 1;
        }
    }
    expect_none(wrong, "elements were out of place");
    std::sort(ids.begin(), ids.end());
    expect_equal(std::unique(ids.begin(), ids.end()) - ids.begin(), ids.size(),
                 "different elements");
    expect_equal(ids.size(), turns * on.crowd(), "elements");
    return turns * on.crowd();
}

/// Returns the number of operations.
cl_uint check_with_ledger(trial &on, heap &subject, const std::string &kind, cl_uint containers,
                          cl_uint turns) {
    constexpr std::size_t root_words = 16; // more than any kind's root takes
    enum { wrong = 4, first_line };        // in a ledger
    const cl_uint ids = turns * on.crowd();
    const std::array<cl_uint, wrong> settings = {containers, turns, on.random(), ids};
    const boost::compute::buffer roots = on.zeros(containers * root_words);
    const boost::compute::buffer ledger = on.zeros(first_line + ids);
    on.queue().enqueue_write_buffer(ledger, 0, sizeof(settings), settings.data());
    on.run(containers_cl, ("load_" + kind).c_str(), on.crowd(), subject, roots, ledger);
    if (kind != "vector" && kind != "best_first") {
        boost::compute::kernel empty = on.kernel(containers_cl, ("empty_" + kind).c_str());
        empty.set_args(subject, roots, ledger);
        on.launch(empty, containers, 1);
    }
    const std::vector<cl_uint> words = on.read(ledger);
    expect_none(words[wrong], "elements were refused, torn or out of place");
    expect_none(ids - std::count(words.begin() + first_line, words.end(), 0U),
                "elements were lost or doubled");
    subject.collect();
    expect_drained(subject);
    return ids;
}

} // namespace

std::string check_container(trial &on, const std::string &kind) {
    heap subject(on.queue(), 8 * heap::min_bytes + heap_bytes_for(on, 2048));
    std::uint64_t operations = 0;
    // A queue frees its chunks at once after about 2^14 pushes, which three turns in five make.
    constexpr cl_uint long_turns = 1 << 16;
    const bool is_long = kind == "long_queue";
    on.repeat(0.2, is_long ? std::max(long_turns / on.crowd(), 2U) : 16, [&](cl_uint turns) {
        const cl_uint containers =
            is_long ? std::max(turns * on.crowd() / long_turns, 1U) : on.crowd() / 64;
        operations += kind == "output" ? check_output(on, turns)
                                       : check_with_ledger(on, subject, is_long ? "queue" : kind,
                                                           containers, turns);
    });
    return std::to_string(operations) + " turns by " + std::to_string(on.crowd()) + " work-items";
}

} // namespace cairn::detail
