#include <cairn/multimap.hpp>

#include "host/src/containers/keyed_calls.hpp"
#include "host/src/containers/many.hpp"
#include "host/src/containers/map_state.hpp"
#include "structures/multimap/bulk.cl.hpp"
#include "structures/multimap/bulk_many.cl.hpp"

namespace cairn::detail {
namespace {

/// A map whose values are the heads of chains.
class multimap_state final : public map_state {
  public:
    explicit multimap_state(heap_state &owner)
        : map_state(owner, embedded::structures::multimap_bulk_cl) {}

    void verify_own() override {
        map_state::verify_own();
        check(share_out(), "check_values");
    }

  private:
    std::uint32_t slot_value_bytes() const override { return sizeof(ref); }

    void sweep(bool keep_entries) override {
        const shares all = share_out();
        const std::size_t superblocks = heap.shape.superblock_count;
        if (keep_entries) {
            run_on(all, "erase_empty_keys");
        } else if (all.top.reserved_quads < superblocks) { // Tallies would outweigh the table.
            run_on(all, "free_values", boost::compute::buffer());
        } else {
            const boost::compute::buffer &tallies =
                zeroed_workspace(superblocks * CAIRN__LINE_WORDS * sizeof(cl_uint));
            run_on(all, "free_values", tallies);
            run("drop_tallied", superblocks, tallies);
        }
        map_state::sweep(keep_entries);
    }
};

cl_uint countable(std::uint64_t count, const char *what) {
    if (count >= UINT32_MAX) {
        throw error("at most 2^32 - 2 " + std::string(what) + " at once, not " +
                    std::to_string(count));
    }
    return static_cast<cl_uint>(count);
}

/// Leaves each key's cursor in the workspace.
void count_matches(container_state &state, const device_range &keys,
                   const boost::compute::buffer &counts) {
    kept_up(state);
    state.run("count_matches", keys.count, keys.buffer, cl_ulong{keys.first}, cl_ulong{keys.count},
              counts, state.workspace(keys.count * sizeof(ref)));
}

} // namespace

const kind_facts multimap_kind{make_as<multimap_state>, sizeof(cairn__map),
                               embedded::structures::multimap_bulk_many_cl};

untyped_multimap::untyped_multimap(const heap &owner, const container_layout &layout,
                                   numbers made_of, std::size_t key_hint,
                                   const custom_key *functions)
    : keyed_container(owner, layout, made_of) {
    as_map(state()).begin(key_hint, functions);
}

std::size_t untyped_multimap::size() const {
    map_state &own = as_map(whole());
    return own.place(own.share_out(), "count_values");
}

void untyped_multimap::verify() const { state().verify(); }

void untyped_multimap::reserve(std::size_t keys) { as_map(state()).reserve(keys); }

void untyped_multimap::append_range(const device_range &keys, const device_range &values) {
    whole().expect_keys(keys);
    add_keys(state(), keys, [&](bool is_retry) {
        return run_on_keys(state(), {"append_keys", !is_retry}, keys, values.buffer,
                           cl_ulong{values.first}, cl_uint{is_retry});
    });
}

std::size_t untyped_multimap::erase_values(const device_range &keys) {
    return run_on_keys(kept_up(whole()), {"erase_values"}, keys).done;
}

void untyped_multimap::count_range(const device_range &keys,
                                   const boost::compute::buffer &counts) const {
    count_matches(whole(), keys, counts);
}

void untyped_multimap::join_range(const device_range &keys, const boost::compute::buffer &offsets,
                                  const value_room &room_for) const {
    container_state &own = whole();
    const cl_uint count = countable(keys.count, "keys can be joined");
    count_matches(own, keys, offsets);
    own.heap.sums.scan(offsets, count);
    const cl_uint total = countable(own.heap.sums.total(), "values can be copied out");
    const boost::compute::buffer values = room_for(total);
    own.run("copy_matches", total != 0 ? count : 0, count, own.workspace(0), offsets, values);
}

void untyped_multimap::gather(const entry_room &room_for) const {
    map_state &own = as_map(whole());
    const map_state::shares all = own.share_out();
    const cl_uint count = countable(own.place(all, "count_values"), "values can be copied out");
    const entry_buffers out = room_for(count);
    if (count != 0) {
        own.run_on(all, "copy_values", own.workspace(0), out.keys, out.values);
    }
}

} // namespace cairn::detail
