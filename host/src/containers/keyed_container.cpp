#include <cairn/keyed_container.hpp>

#include "host/src/containers/keyed_calls.hpp"

namespace cairn::detail {

container_state &kept_up(container_state &state) {
    state.look_after({upkeep::bulk_call, state.heap.is_elastic});
    return state;
}

std::size_t add_keys(container_state &state, const device_range &keys,
                     const std::function<key_tally(bool is_retry)> &pass) {
    std::size_t added = 0;
    bool is_retry = false;
    state.with_room([&] {
        const auto [done, refused] = pass(std::exchange(is_retry, true));
        added += done;
        if (refused != 0) {
            const std::uint64_t entry_bytes =
                2 * std::uint64_t{state.layout.key_bytes + state.layout.element_bytes};
            throw shortage("the heap is full: the " + state.layout.kind + " refused " +
                               std::to_string(refused) + " of " + std::to_string(keys.count) +
                               " keys, and holds the others",
                           refused * entry_bytes, entry_bytes);
        }
    });
    return added;
}

std::size_t keyed_container::insert_range(const device_range &keys, const device_range &values) {
    whole().expect_keys(keys);
    return add_keys(state(), keys, [&](bool /*is_retry*/) {
        return run_on_keys(state(), {"insert_keys"}, keys, values.buffer, cl_ulong{values.first});
    });
}

std::size_t keyed_container::find_range(const device_range &keys,
                                        const boost::compute::buffer &values,
                                        const void *missing) const {
    const boost::compute::buffer stand_in = state().scratch(layout().element_bytes);
    state().write(stand_in, 0, layout().element_bytes, missing);
    return run_on_keys(kept_up(whole()), {"find_keys"}, keys, boost::compute::buffer(), values,
                       stand_in)
        .done;
}

std::size_t keyed_container::flag_range(const device_range &keys,
                                        const boost::compute::buffer &flags) const {
    const boost::compute::buffer none;
    return run_on_keys(kept_up(whole()), {"find_keys"}, keys, flags, none, none).done;
}

std::size_t keyed_container::erase_range(const device_range &keys) {
    return run_on_keys(kept_up(whole()), {"erase_keys"}, keys).done;
}

void keyed_container::clear() { state().release(); }

} // namespace cairn::detail
