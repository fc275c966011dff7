#include <cairn/map.hpp>

#include "host/src/containers/keyed_calls.hpp"
#include "host/src/containers/many.hpp"
#include "host/src/containers/map_state.hpp"
#include "structures/map/bulk.cl.hpp"
#include "structures/map/bulk_many.cl.hpp"
#include "structures/map/bulk_many_rebuild.cl.hpp"
#include "structures/map/bulk_update.cl.hpp"

#include <algorithm>

namespace cairn::detail {

map_state::map_state(heap_state &owner, const char *source)
    : container_state(owner, source, sizeof(cairn__map)) {}

std::vector<trie_level> map_state::list_quads() {
    const auto top = root<cairn__map>();
    if (top.table == 0 && top.reserved_quads == 0) {
        return {};
    }
    return list_levels(*this, "list_quads", std::max(top.reserved_quads, 1U),
                       CAIRN__MAP_QUAD_BUCKETS)
        .levels;
}

trie_levels map_state::list_spill(const cairn__map &top) {
    return top.spill.root != 0 ? list_forks(*this) : trie_levels{};
}

std::string map_state::stand_in_types() const {
    return stand_in_key(layout, functions_) + container_state::stand_in_types();
}

void map_state::begin(std::size_t size_hint, const custom_key *functions) {
    if (functions != nullptr) {
        if (functions->type.empty() || functions->hash.empty() || functions->equal.empty()) {
            throw error("a custom key needs the names of its type, its hash and its equality");
        }
        functions_ = *functions;
        group_of("survey");
    }
    if (size_hint != 0) {
        reserve(size_hint);
    }
}

std::uint32_t map_state::slot_value_bytes() const {
    return is_chained() ? sizeof(ref) : layout.element_bytes;
}

void map_state::sweep(bool keep_entries) {
    if (is_chained()) {
        run_on(share_out(), "sweep_chains", cl_uint{keep_entries});
    }
}

void map_state::free_blocks() {
    sweep(false);
    free_slots(root<cairn__map>());
}

void map_state::tidy() {
    sweep(true);
    prune_forks(*this, list_spill(root<cairn__map>()), true);
}

void map_state::trim() {
    const std::vector<trie_level> levels = list_quads();
    for (std::size_t level = levels.size(); level-- > 0;) {
        // Keys pass the table's buckets for their neighbours, and the last level's for the spill.
        const bool frees_slots = level != 0 && level != CAIRN__MAP_LEVELS - 1;
        run("trim_quads", std::size_t{levels[level].count} * CAIRN__MAP_QUAD_BUCKETS,
            levels[level].nodes, levels[level].count, cl_uint{frees_slots});
    }
}

map_state::shares map_state::share_out() {
    const auto top = root<cairn__map>();
    // On a GPU, neighbouring work-items are best given neighbouring buckets.
    const double buckets = std::max(
        static_cast<double>(top.reserved_quads) * CAIRN__MAP_QUAD_BUCKETS, seen_.strays / 16);
    const double busy = busy_items();
    const auto parts =
        top.table != 0 ? static_cast<cl_uint>(std::clamp(buckets, busy, 16 * busy)) : 0;
    shares all{top, list_spill(top), parts, {}, parts};
    if (all.spill.leaves != 0) {
        const boost::compute::buffer &listed = zeroed_workspace(sizeof(cl_uint));
        all.leaves = scratch(all.spill.leaves * sizeof(ref));
        all.count += static_cast<cl_uint>(all.spill.leaves);
        for (const trie_level &level : all.spill.levels) {
            run("list_leaves", level.count, level.nodes, level.count, all.leaves, listed);
        }
    }
    return all;
}

std::size_t map_state::place(const shares &all, const char *kernel) {
    if (all.count == 0) {
        return 0;
    }
    const boost::compute::buffer &places =
        workspace((std::size_t{all.count} + 1) * sizeof(cl_uint));
    run_on(all, kernel, places);
    heap.sums.scan(places, all.count);
    return heap.sums.total();
}

std::size_t map_state::place_entries(const shares &all) {
    const std::size_t count = place(all, is_chained() ? "count_entries" : "count_slots");
    held_entries_ = count != 0 ? static_cast<double>(count) : held_entries_;
    return count;
}

void map_state::check(const shares &all, const char *kernel) {
    const boost::compute::buffer report = zeroed_scratch(sizeof(cairn__level_report));
    run_on(all, kernel, report);
    expect_no_fault(*this, read<cairn__level_report>(report));
}

void map_state::verify_own() {
    list_quads();
    const shares all = share_out();
    if (is_chained()) {
        check(all, "check_chains");
    }
    check(all, "check_entries");
}

map_state::updates map_state::shortened(const updates &sums, cl_uint number) {
    const cl_uint places =
        CAIRN__MAP_SUBTOTAL_WORDS / (std::max(layout.key_bytes, 4U) / 4 + layout.element_bytes / 4);
    // A group's list is worth making if it is much shorter than its stretch.
    const auto groups = static_cast<cl_uint>(std::min<std::uint64_t>(
        4 * heap.queue.get_device().compute_units(), sums.keys.count / (8 * places)));
    if (is_chained() || groups == 0 || sums.keys.count > INT32_MAX ||
        seen_.live() + expected_entries_ > places) {
        return sums;
    }
    const cl_uint capacity = 2 * groups * places;
    const std::size_t half_bytes = capacity * sizeof(cl_ulong);
    if (subtotals_.get() == nullptr || subtotals_.size() < 2 * half_bytes) {
        subtotals_ = scratch(2 * half_bytes);
    }
    const bulk_kernel kernel{"list_subtotals", embedded::structures::map_bulk_update_cl, 512};
    const boost::compute::buffer &listed = zeroed_workspace(sizeof(cl_uint));
    run(kernel, groups * group_of(kernel), sums.keys.buffer, cl_ulong{sums.keys.first},
        cl_ulong{sums.keys.count}, sums.amounts.buffer, cl_ulong{sums.amounts.first}, sums.stride(),
        number, subtotals_, capacity, listed);
    const auto count = read<cl_uint>(listed);
    return count > capacity ? sums
                            : updates{{subtotals_, 0, count},
                                      {subtotals_, half_bytes / layout.element_bytes, count}};
}

static std::shared_ptr<container_state> make_map(heap_state &heap) {
    return std::make_shared<map_state>(heap, embedded::structures::map_bulk_cl);
}

const kind_facts map_kind{make_map, sizeof(cairn__map), embedded::structures::map_bulk_many_cl,
                          embedded::structures::map_bulk_many_rebuild_cl};

untyped_map::untyped_map(const heap &owner, const container_layout &layout, numbers made_of,
                         std::size_t size_hint, const custom_key *functions)
    : keyed_container(owner, layout, made_of) {
    as_map(state()).begin(size_hint, functions);
}

std::size_t untyped_map::size() const {
    map_state &own = as_map(whole());
    return own.place_entries(own.share_out());
}

void untyped_map::verify() const { state().verify(); }

void untyped_map::reserve(std::size_t entries) { as_map(state()).reserve(entries); }

std::size_t untyped_map::update_range(update what, const device_range &keys,
                                      const device_range &amounts, bool is_signed) {
    static_assert(static_cast<int>(update::add) == CAIRN__MAP_ADD &&
                  static_cast<int>(update::assign) == CAIRN__MAP_ASSIGN &&
                  static_cast<int>(update::min) == CAIRN__MAP_MIN &&
                  static_cast<int>(update::max) == CAIRN__MAP_MAX);
    const bool is_float = state().made_of == numbers::floats;
    const boost::compute::device device = command_queue().get_device();
    if (layout().element_bytes == 8 && (is_float || what != update::add) &&
        !(device.supports_extension("cl_khr_int64_base_atomics") &&
          device.supports_extension("cl_khr_int64_extended_atomics") &&
          (!is_float || device.supports_extension("cl_khr_fp64")))) {
        throw error("this device cannot make that update of a 64-bit value atomically: it can only "
                    "add integers");
    }
    const cl_uint number = is_float    ? CAIRN__MAP_FLOAT
                           : is_signed ? CAIRN__MAP_SIGNED
                                       : CAIRN__MAP_UNSIGNED;
    map_state &own = as_map(whole());
    map_state::updates all{keys, amounts};
    if (what == update::add && !(is_float && layout().element_bytes == 8)) {
        all = own.shortened(all, number);
    }
    own.expect_keys(all.keys);
    return add_keys(own, all.keys, [&](bool is_retry) {
        return run_on_keys(own,
                           {{"update_keys", embedded::structures::map_bulk_update_cl}, !is_retry},
                           all.keys, all.amounts.buffer, cl_ulong{all.amounts.first}, all.stride(),
                           static_cast<cl_uint>(what), number, cl_uint{is_retry});
    });
}

void untyped_map::gather(const entry_room &room_for) const {
    map_state &own = as_map(whole());
    const map_state::shares all = own.share_out();
    const std::size_t count = own.place_entries(all);
    if (count > UINT32_MAX) {
        throw error("at most 2^32 - 1 entries can be copied out, not " + std::to_string(count));
    }
    const entry_buffers out = room_for(count);
    if (count != 0) {
        own.run_on(all, "copy_entries", own.workspace(0), out.keys, out.values);
    }
}

} // namespace cairn::detail
