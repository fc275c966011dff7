// How a map moves to a new table, and how its blocks are freed. See bulk_rebuild.cl.
#include "host/src/containers/map_state.hpp"

#include <algorithm>

namespace cairn::detail {

const boost::compute::buffer &map_state::successor() {
    if (successor_.get() == nullptr) {
        successor_ = scratch(sizeof(cairn__map_successor));
    }
    return successor_;
}

/// Lists the quads below the table in quads_, and gives their number. If the successor has a table,
/// the entries of the buckets and of the listed leaves are copied to it. `next` is what it has
/// become, and the walk ends early if that was refused.
cl_uint map_state::walk(const shares &all, cairn__map_successor &next) {
    const cairn__map &top = all.top;
    const auto make_room = [&](std::size_t quads, std::size_t kept) {
        if (quads_.get() == nullptr || quads_.size() < quads * sizeof(ref)) {
            const boost::compute::buffer old =
                std::exchange(quads_, scratch(2 * quads * sizeof(ref)));
            if (kept != 0) {
                attempt("copy a list", [&] {
                    heap.in_order().enqueue_copy_buffer(old, quads_, 0, 0, kept * sizeof(ref));
                });
            }
        }
    };
    make_room(static_cast<std::size_t>(seen_.waste() / 8) + top.reserved_quads / 16 + 1024, 0);
    cl_uint end = 0;
    cl_uint count = top.table != 0 ? std::max(top.reserved_quads, 1U) : 0;
    unsigned levels = 0;
    // Each turn goes down a level, or makes room for the list of the next.
    do {
        const auto capacity = static_cast<cl_uint>(quads_.size() / sizeof(ref));
        const cl_uint before = next.listed;
        const cl_uint leaves = levels == 0 ? all.count - all.parts : 0;
        run("walk_level", std::size_t{count} * CAIRN__MAP_QUAD_BUCKETS + leaves, quads_, capacity,
            end, count, before, all.leaves, leaves, successor_);
        next = read<cairn__map_successor>(successor_);
        const cl_uint below = next.listed - before;
        // A quad has at least 128 bytes.
        if (levels == CAIRN__MAP_LEVELS || std::uint64_t{end} + below > heap.size_bytes() / 128) {
            throw corrupt_heap("the " + layout.kind + " is damaged: its links form a cycle");
        }
        if (end + below > capacity) {
            make_room(std::size_t{end} + below, end);
        } else {
            count = below;
            end += below;
            ++levels;
        }
    } while (count != 0 && next.is_refused == 0);
    return end;
}

void map_state::free_listed(const shares &all, cl_uint quads) {
    prune_forks(*this, all.spill, false);
    run("free_quads", quads, quads_, quads);
    run("free_table", all.top.table != 0 ? 1 : 0);
}

/// Frees the table, the quads and the spill, but not what hangs from their slots. If this throws,
/// it has freed nothing.
void map_state::free_slots(const cairn__map &top) {
    const shares all{top, list_spill(top), 0, {}, 0};
    cairn__map_successor none{};
    if (top.table != 0) {
        attempt("clear a buffer", [&] { fill_with_zeros(heap.queue, successor()); });
    }
    const cl_uint quads = top.table != 0 ? walk(all, none) : 0;
    free_listed(all, quads);
}

void map_state::rebuild(const shares &all, std::size_t entries) {
    if (entries == 0) {
        release();
        known_quads_ = 0;
        return;
    }
    run("allocate_table", 1, successor(), cl_ulong{entries});
    run("clear_table", busy_items(), successor_);
    cairn__map_successor next{};
    const auto free_successor = [&] {
        const auto unused = read<cairn__map_successor>(successor_).map;
        const boost::compute::buffer own = std::exchange(successor_, {});
        run_one("swap_maps", own);
        try {
            free_slots(unused);
        } catch (const out_of_memory &) {
            run_one("swap_maps", own); // The map must end up with all its entries.
            throw;
        }
        run_one("swap_maps", own);
    };
    try {
        const cl_uint quads = walk(all, next);
        if (next.is_refused == 0) {
            free_listed(all, quads);
        }
    } catch (const out_of_memory &) {
        free_successor();
        throw;
    }
    if (next.is_refused != 0) {
        free_successor();
        // The table is half full, and a bucket has two words beside its three entries.
        const std::uint64_t table_bytes =
            std::min<std::uint64_t>(entries, cairn::heap::max_bytes) *
            ((is_chained() ? 4 : std::max(layout.key_bytes, 4U)) + slot_value_bytes()) * 8 / 3;
        throw shortage("the heap is full: it has no room for a new " + layout.kind + " of " +
                           std::to_string(entries) + " entries",
                       table_bytes, table_bytes);
    }
    run_one("swap_maps", successor_);
    known_quads_ = next.map.reserved_quads;
}

void map_state::reserve(std::size_t entries) {
    sweep(true);
    const shares all = share_out();
    const std::size_t wanted = std::max(entries, place(all, "count_slots"));
    with_room([&] { rebuild(all, wanted); });
    least_entries_ = entries;
}

} // namespace cairn::detail
