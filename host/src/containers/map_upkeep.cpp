// When a map is rebuilt. Its table is the map proper, and the levels below it only catch what
// overflows within a launch. No counter is kept in kernels, so the host goes by a sample.
#include "host/src/containers/map_state.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace cairn::detail {
namespace {

/// Fewer misplaced or erased entries than this cost less than a rebuild does.
constexpr double least_waste = 256;

/// A new table is half full. Past this share of its slots, many inserts need the allocator.
constexpr double crowded_load = 0.75;

/// A table is cut down when it has this many slots for each entry.
constexpr double sparse_slots = 8;

/// A map whose keys turn over gets room for this many times its entries, as its slots only fill.
constexpr double churn_headroom = 2;

/// Where that table does not fit, one of down to this fraction of it is taken.
constexpr std::size_t smallest_stopgap = 64;

/// An erased key's slot counts for more than a live one, as a rebuild is rid of it.
constexpr double dead_weight = 1.5;

/// So many entries below the table take half as long to count as to move. The sample is trusted
/// instead, unless one path suggests `uneven_path` times as many, and so has too much say in it.
constexpr double slow_to_count = 1 << 20;
constexpr double uneven_path = 32;

/// A shorter range of keys is too small a sample, and cannot do a map much harm.
constexpr std::uint64_t least_sketched_keys = 4096;

/// Inside a step, a survey means a wait, so one is made only after this much work.
constexpr std::uint64_t least_unseen_items = 1 << 16;
constexpr unsigned most_unseen_launches = 32;

/// An emptied map is sized for what it held, but for no more than this for each work-item.
constexpr double most_entries_per_item = 64;

/// The harmonic mean serves for many keys, and the number of untouched words for few.
double keys_in_sketch(const cairn__map_survey &found) {
    double sum = 0;
    double zeros = 0;
    for (const cl_uint rank : found.sketch) {
        sum += 1.0 / static_cast<double>(1U << rank);
        zeros += rank == 0 ? 1 : 0;
    }
    constexpr double size = CAIRN__MAP_SKETCH_WORDS;
    const double many = 0.72 * size * size / sum;
    return CAIRN__MAP_SKETCH_STRIDE *
           (many > 2.5 * size || zeros == 0 ? many : size * std::log(size / zeros));
}

} // namespace

double map_state::survey(const device_range &keys) {
    const boost::compute::buffer &place = workspace(sizeof(cairn__map_survey));
    run("survey", CAIRN__MAP_SAMPLES, place);
    if (keys.count >= least_sketched_keys) {
        run("sketch_keys", std::min<std::uint64_t>(keys.count, 4 * busy_items()), keys.buffer,
            cl_ulong{keys.first}, cl_ulong{keys.count}, place);
    }
    const auto found = read<cairn__map_survey>(place);
    const auto &paths = found.paths;
    seen_ = {paths[0].slots};
    for (const cairn__map_sample &path : paths) {
        seen_.placed += double{path.placed} / CAIRN__MAP_SAMPLES;
        seen_.strays += double{path.strays} / CAIRN__MAP_SAMPLES;
        seen_.dead += double{path.dead} / CAIRN__MAP_SAMPLES;
        seen_.most_live = std::max(seen_.most_live, double{path.placed} + path.strays);
    }
    if (paths[0].reserved_quads != known_quads_) { // By a kernel, or before a snapshot.
        known_quads_ = paths[0].reserved_quads;
        least_entries_ = known_quads_ != 0 ? static_cast<std::size_t>(seen_.slots / 2) : 0;
    }
    held_entries_ = seen_.live() != 0 ? seen_.live() : held_entries_;
    settled_waste_ = std::min(settled_waste_, seen_.waste());
    unseen_items_ = 0;
    unseen_launches_ = 0;
    is_look_due_ = false;
    return std::min(keys_in_sketch(found), static_cast<double>(keys.count));
}

/// A rebuild takes time in proportion to the map's size, so it waits for changes in proportion too.
bool map_state::pays(double incoming) const {
    const double live = seen_.live();
    const double changes = seen_.waste() - settled_waste_ + incoming;
    const bool is_crowded =
        live + dead_weight * seen_.dead + incoming > crowded_load * seen_.slots ||
        seen_.strays > live / 8;
    const double needed =
        std::max({live + incoming, static_cast<double>(least_entries_), least_waste});
    return (is_crowded && changes > std::max({least_waste, live / 8, seen_.slots / 32})) ||
           seen_.slots > sparse_slots * needed;
}

/// A rebuild that nobody has asked for counts as no failure.
bool map_state::try_table(const shares &all, std::size_t entries, bool may_grow) {
    std::optional<failure_counts> before;
    try {
        detail::with_room(heap, may_grow, [&] {
            try {
                rebuild(all, entries);
            } catch (const shortage &) {
                before = read_counts(heap);
                throw;
            }
        });
        return true;
    } catch (const out_of_memory &) {
        if (before) {
            change_counts(heap, [&](failure_counts &counts) { counts = *before; });
        }
        return false;
    }
}

bool map_state::try_rebuild(bool may_grow, double incoming) {
    // The sample tells the size well enough where most entries lie in a table that is not sparse,
    // and in a large map with even paths.
    const bool is_known = seen_.placed > std::max(4 * seen_.strays, seen_.slots / sparse_slots) ||
                          seen_.strays > std::max(slow_to_count, seen_.most_live / uneven_path);
    try {
        const shares all = share_out();
        const double present =
            is_known ? seen_.live() : static_cast<double>(place(all, "count_slots"));
        const bool churns = seen_.dead > seen_.strays;
        const auto wanted =
            std::max(static_cast<std::size_t>(
                         std::max(present * (churns ? churn_headroom : 1), present + incoming)),
                     least_entries_);
        // A table needs one free run, which a heap with room enough may lack. A smaller table sheds
        // the erased keys too, and leaves the old one's run free for the next rebuild.
        const std::size_t least =
            churns ? std::max(wanted / smallest_stopgap + 1, least_entries_) : wanted;
        std::size_t entries = wanted;
        while (!try_table(all, entries, may_grow)) {
            if (entries <= least) {
                return false;
            }
            entries = std::max(entries / 4, least);
        }
        if (entries == wanted && (is_known || present == 0)) {
            seen_ = {2 * static_cast<double>(entries), present};
        } else {
            survey();
        }
        return true;
    } catch (const out_of_memory &) { // The device has no room for the lists.
        return false;
    }
}

void map_state::renew(const upkeep &when, double incoming) {
    // A ref can name even an erased value, until the next collection.
    const bool is_pinned = CAIRN__MAP_IS_PINNED(slot_value_bytes()) &&
                           (seen_.slots != 0 || root<cairn__map>().spill.root != 0);
    if (is_pinned && (when.occasion != upkeep::collection ||
                      seen_.waste() - settled_waste_ < least_waste || seen_.dead == 0)) {
        return;
    }
    if (is_pinned || !try_rebuild(when.may_grow, incoming)) {
        try {
            if (seen_.dead != 0) {
                trim();
            }
        } catch (const out_of_memory &) { // NOLINT(bugprone-empty-catch)
            // The device has no room for the lists of quads.
        }
        survey();
    }
    settled_waste_ = seen_.waste();
}

void map_state::look_after(const upkeep &when) {
    const bool is_in_step = when.occasion == upkeep::launch_in_step;
    const bool is_due =
        !is_in_step || is_look_due_ || unseen_launches_ >= most_unseen_launches ||
        unseen_items_ >= std::max(least_unseen_items, static_cast<std::uint64_t>(seen_.slots / 4));
    if (is_due) {
        const estimate before = seen_;
        const bool was_one_launch = unseen_launches_ == 1;
        expected_entries_ = survey();
        const bool has_changed = seen_.placed != before.placed || seen_.strays != before.strays ||
                                 seen_.dead != before.dead;
        double incoming = 0;
        if (seen_.slots == 0 && when.work_items != 0) {
            incoming = std::min(std::exchange(held_entries_, 0),
                                most_entries_per_item * static_cast<double>(when.work_items));
        }
        // Two launches that only read must find the same entries in each part. So a step, which
        // may not have looked before the first, rebuilds only straight after a change.
        const bool may_move = !is_in_step || seen_.slots == 0 || (was_one_launch && has_changed);
        if (may_move && pays(incoming)) {
            renew(when, incoming);
        } else {
            is_look_due_ = !was_one_launch && pays(incoming);
        }
    }
    unseen_items_ += when.work_items;
    unseen_launches_ += when.occasion == upkeep::collection ? 0 : 1;
}

void map_state::expect_keys(const device_range &keys) {
    expected_entries_ = survey(keys);
    if (pays(expected_entries_)) {
        renew({upkeep::bulk_call, heap.is_elastic}, expected_entries_);
    }
    is_look_due_ = true;
}

} // namespace cairn::detail
