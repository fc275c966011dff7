#include "host/src/containers/output_state.hpp"

#include <cstddef>

namespace cairn::detail {
namespace {

bool has_same_cells(const cairn__output_shape &one, const cairn__output_shape &other) {
    return one.cell_shift == other.cell_shift && one.first_cells == other.first_cells;
}

bool has_same_size(const cairn__output_shape &one, const cairn__output_shape &other) {
    const auto same = [&](uint pool) {
        return one.pools[pool].tickets == other.pools[pool].tickets;
    };
    return has_same_cells(one, other) && same(CAIRN__OUTPUT_CELLS) && same(CAIRN__OUTPUT_LOG);
}

} // namespace

void output_state::reload() {
    shape_ = root<cairn__output_shape>();
    is_seen_ = false;
    if (shape_.rows != root_count) {
        shape_.rows = static_cast<uint>(root_count);
        write(roots.get(), 0, sizeof(shape_), &shape_);
    }
}

extent output_state::lease() const {
    return {std::uint64_t{shape_.pools[0].values} * CAIRN__GRANULE_BYTES,
            std::uint64_t{shape_.lease_granules} * CAIRN__GRANULE_BYTES};
}

void output_state::free_blocks() {
    if (!has_handle && heap.open_steps != 0 && shape_.lease_granules != 0) {
        measure_lease(false);
    }
    if (shape_.lease_granules != 0) {
        heap.try_free(shape_.pools[0].values);
        shape_ = {{}, shape_.rows, 0, 0, 0, {}};
        write(roots.get(), 0, sizeof(shape_), &shape_);
    }
}

std::vector<extent> output_state::used_lease() {
    if (shape_.lease_granules == 0 || survey() == 0) {
        return {};
    }
    std::array<uint, CAIRN__OUTPUT_POOLS> tickets{};
    for (const cairn__output_stripe &stripe : seen_.stripes) {
        tickets = {std::max(tickets[0], stripe.taken[0]), std::max(tickets[1], stripe.taken[1])};
    }
    return output_parts(shape_, layout.element_bytes, lease().offset, tickets);
}

/// Moves to a new lease, with the parts of the old one that are `carried`; false if there is no
/// room.
bool output_state::try_lease(cairn__output_shape shape, const std::vector<extent> &carried) {
    const std::uint64_t size_bytes = output_lease_bytes(shape, layout.element_bytes);
    const ref block = heap.try_allocate(size_bytes);
    if (block == 0) {
        return false;
    }
    const std::vector<extent> parts =
        output_parts(shape, layout.element_bytes, std::uint64_t{block} * CAIRN__GRANULE_BYTES);
    attempt("move the output", [&] {
        for (std::size_t part = 0; part < carried.size(); ++part) {
            if (carried[part].size_bytes != 0) {
                heap.in_order().enqueue_copy_buffer(heap.buffer(), heap.buffer(),
                                                    carried[part].offset, parts[part].offset,
                                                    carried[part].size_bytes);
            }
        }
    });
    free_blocks();
    for (std::size_t pool = 0; pool < CAIRN__OUTPUT_POOLS; ++pool) {
        shape.pools[pool].values = static_cast<ref>(parts[2 * pool].offset / CAIRN__GRANULE_BYTES);
        shape.pools[pool].tags =
            static_cast<ref>(parts[2 * pool + 1].offset / CAIRN__GRANULE_BYTES);
    }
    shape.lease_granules = static_cast<uint>(size_bytes / CAIRN__GRANULE_BYTES);
    shape_ = shape;
    write(roots.get(), 0, sizeof(shape_), &shape_);
    return true;
}

/// Takes the lease that the plan asks for. If that throws, the output has as much as it had.
void output_state::follow_plan(bool may_grow) {
    if (shape_.lease_granules != 0 && has_same_size(shape_, plan_)) {
        return;
    }
    const cairn__output_shape old = shape_;
    const std::vector<extent> carried = used_lease();
    if (carried.empty()) {
        free_blocks(); // The new lease can then have its place.
    } else {
        // The elements stay in their slots.
        plan_ = has_same_cells(old, plan_) ? plan_ : old;
        for (uint pool = 0; pool < CAIRN__OUTPUT_POOLS; ++pool) {
            plan_.pools[pool].tickets =
                std::max(plan_.pools[pool].tickets, old.pools[pool].tickets);
            // Tickets that were drawn past a stripe's end must not count as taken in a longer one.
            for (cairn__output_stripe &stripe : seen_.stripes) {
                stripe.taken[pool] = std::min(stripe.taken[pool], old.pools[pool].tickets);
            }
        }
        write(roots.get(), offsetof(cairn__output, stripes), sizeof(seen_.stripes), seen_.stripes);
    }
    try {
        detail::with_room(heap, may_grow, [&] {
            if (!try_lease(plan_, carried)) {
                const std::uint64_t size_bytes = output_lease_bytes(plan_, layout.element_bytes);
                throw shortage("the heap has no room for the " + std::to_string(size_bytes) +
                                   " bytes of an output",
                               size_bytes, size_bytes);
            }
        });
    } catch (const out_of_memory &) {
        if (carried.empty() && old.lease_granules != 0) {
            try_lease(old, {});
        }
        throw;
    }
}

void output_state::plan_for(const output_demand &demand, bool may_reshape) {
    if (may_reshape && !is_reserved_) {
        plan_ = output_shape_for(demand, root_count, layout.element_bytes);
    }
    widen_output(plan_, demand);
    is_tuned_ = true;
}

/// The elements that this output's counterpart wanted, in a run of the step that made it.
std::uint64_t output_state::needed_in_earlier_run() const {
    const auto found = heap.new_lease_elements.find(ordinal);
    return found != heap.new_lease_elements.end() ? found->second : 0;
}

void output_state::take_first_lease() {
    if (const std::uint64_t elements = needed_in_earlier_run(); elements != 0) {
        plan_for({root_count, elements}, true);
        follow_plan(true);
        return;
    }
    // Nothing is known yet, so it is a guess that takes a small part of the heap.
    const std::uint64_t element_cost = 4 * std::uint64_t{layout.element_bytes} + 24;
    const output_demand guess(
        root_count,
        std::min<std::uint64_t>(16 * root_count + 4096, heap.size_bytes() / 8 / element_cost));
    plan_ = output_shape_for(guess, root_count, layout.element_bytes);
    widen_output(plan_, guess);
    try_lease(plan_, {});
}

void output_state::reserve(std::uint64_t elements) {
    expect_output_fits(elements);
    const cairn__output_shape before = plan_;
    const bool is_empty = holds_nothing();
    plan_ = is_empty ? plan_ : shape_;
    plan_for({root_count, elements}, is_empty && !is_tuned_);
    try {
        follow_plan(heap.is_elastic);
    } catch (const out_of_memory &) {
        plan_ = before;
        throw;
    }
    is_reserved_ = true;
}

/// Whether the launches since the last clear have left a little of each pool free, but not most of
/// the lease.
bool output_state::fits_its_use() const {
    std::array<uint, CAIRN__OUTPUT_POOLS> tickets{};
    for (uint pool = 0; pool < CAIRN__OUTPUT_POOLS; ++pool) {
        const std::uint64_t slots =
            std::uint64_t{shape_.pools[pool].tickets} * CAIRN__OUTPUT_STRIPES;
        if (taken_slots(pool) > slots - slots / 64) {
            return false;
        }
        tickets[pool] = static_cast<uint>(taken_slots(pool) / CAIRN__OUTPUT_STRIPES);
    }
    std::uint64_t used_bytes = 0;
    for (const extent &part : output_parts(shape_, layout.element_bytes, 0, tickets)) {
        used_bytes += part.size_bytes;
    }
    // A step may need more later, and would be run again for ever.
    const bool may_shrink = heap.open_steps == 0 && !is_reserved_;
    return !may_shrink || (is_tuned_ && lease().size_bytes <= 4 * used_bytes + heap::min_bytes);
}

void output_state::clear() {
    if (!is_seen_) {
        seen_ = root<cairn__output>();
    }
    if (is_full() || !fits_its_use()) {
        const output_demand demand(row_words());
        if (const std::uint64_t total = demand.written + demand.added;
            total != 0 && total <= most_output_elements) {
            plan_for(demand, heap.open_steps == 0);
        }
    }
    fill_roots(sizeof(shape_), roots.get().size() - sizeof(shape_), 0);
    is_seen_ = false;
    if (shape_.lease_granules == 0 || !has_same_size(shape_, plan_)) {
        const failure_counts counts = read_counts(heap);
        try {
            follow_plan(heap.is_elastic);
        } catch (const out_of_memory &) {
            // Clearing has not failed. The next run makes room.
            change_counts(heap, [&](failure_counts &now) { now = counts; });
        }
    }
}

void output_state::measure_lease(bool again) {
    seen_ = root<cairn__output>();
    if (is_full()) {
        const output_demand demand(row_words());
        expect_output_fits(demand.written + demand.added);
        shortfall_ = demand;
        if (heap.open_steps != 0) {
            heap.new_lease_elements[ordinal] =
                std::max(std::min<std::uint64_t>(2 * needed_in_earlier_run(), UINT32_MAX / 2),
                         demand.written + demand.added);
        }
        is_short_again_ = again;
        // The work has stopped early, or differs from run to run, so the count was not enough.
        for (uint pool = 0; pool < CAIRN__OUTPUT_POOLS; ++pool) {
            if (again && seen_.status.is_full[pool] != 0) {
                widen_output(plan_, pool,
                             std::min<std::uint64_t>(2 * taken_slots(pool), UINT32_MAX / 2));
            }
        }
    }
}

void output_state::renew_lease() {
    is_seen_ = false;
    if (const std::optional<output_demand> demand = std::exchange(shortfall_, std::nullopt)) {
        const bool is_empty = holds_nothing();
        plan_ = is_empty || has_same_cells(shape_, plan_) ? plan_ : shape_;
        plan_for(*demand, is_empty && !is_short_again_);
    }
    try {
        follow_plan(true);
    } catch (const out_of_memory &) {
        plan_ = shape_.lease_granules != 0 ? shape_ : plan_; // Smaller work can still be run.
        throw;
    }
}

} // namespace cairn::detail
