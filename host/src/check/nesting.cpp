#include <cairn/many.hpp>

#include "host/src/check/nesting.cl.hpp"
#include "host/src/check/steps.hpp"

#include <algorithm>

namespace cairn::detail {

std::string check_nesting(trial &on) {
    const cl_uint count = on.crowd() / 64;
    heap subject(on.queue());
    maps<cl_uint, list<cl_uint>> groups(subject, count);
    std::uint64_t inserts = 0;
    on.repeat(0.2, 4, [&](cl_uint turns) {
        std::vector<cl_uint> times_found(std::size_t{turns} * on.crowd());
        subject.run(on.kernel(embedded::host::nesting_cl, "join_groups"),
                    range(times_found.size()).in_groups(64), subject, groups, count);
        groups.verify();
        const auto rows = contents_of(groups);
        std::uint64_t misplaced = 0;
        for (cl_uint row = 0; row < count; ++row) {
            for (const auto &[key, members] : rows[row]) {
                for (const cl_uint id : members) {
                    misplaced += id / 8 % count == row && id % 5 == key ? 0 : 1;
                    ++times_found.at(id);
                }
            }
        }
        expect_none(misplaced, "elements were out of place");
        expect_none(times_found.size() - std::count(times_found.begin(), times_found.end(), 1U),
                    "elements were lost or doubled");
        groups.clear();
        subject.collect();
        expect_drained(subject);
        inserts += times_found.size();
    });
    return std::to_string(inserts) + " inserts by " + std::to_string(on.crowd()) + " work-items";
}

} // namespace cairn::detail
