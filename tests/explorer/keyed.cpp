// The scenarios of maps, sets and trees, and the faults that they must catch.
#include "tests/explorer/container_tests.hpp"

namespace cairn::explorer {
namespace {

using device::chained;
using device::map32;
using device::map64;
using device::multimap;
using device::set32;
using device::set64;
using device::tree;

call insert(std::uint64_t key) { return {verb::insert, key}; }
call get(std::uint64_t key) { return {verb::insert_or_get, key}; }
call find(std::uint64_t key) { return {verb::find, key}; }
call erase(std::uint64_t key) { return {verb::erase, key}; }
call add_value() { return {verb::push_front}; }
call take_all() { return {verb::take_all}; }
call walk_back() { return {verb::walk_back}; }

/// Keys with small hashes share every bucket on their way down. Hash 0 can have no slot.
std::uint64_t key(std::uint32_t hash, std::uint32_t high = 0) {
    return device::key_with_hash(hash, high);
}

calls insert_hashes(std::uint32_t first, std::uint32_t last) {
    calls made;
    for (std::uint32_t hash = first; hash <= last; ++hash) {
        made.push_back(insert(key(hash)));
    }
    return made;
}

/// Keys of one hash. Its 16 buckets hold 48.
calls insert_wide_keys(std::uint32_t count) {
    calls made;
    for (std::uint32_t high = 1; high <= count; ++high) {
        made.push_back(insert(key(1, high)));
    }
    return made;
}

// clang-format off
const std::vector<container_scenario> keyed_scenarios = {
    {"one_key_enters_an_empty_map", map32, {},
     {lane(insert(7), find(7)), lane(get(7)), lane(find(7))}},
    {"a_pending_slot_is_overtaken", map32, {insert(key(1))},
     {lane(get(key(2))), lane(get(key(2)), erase(key(2))), lane(find(key(2)), find(key(2)))}},
    {"a_key_is_erased_and_inserted_again", map32, {insert(7)},
     {lane(erase(7), insert(7)), lane(erase(7), get(7)), lane(find(7))}},
    {"keys_want_the_last_slot_of_a_bucket", map32, insert_hashes(1, 2),
     {lane(insert(key(3)), find(key(4))), lane(insert(key(4)), find(key(3))), lane(insert(key(5)))}},
    {"keys_move_on_within_a_reserved_quad", map32, insert_hashes(1, 2) + calls{reserve(4)},
     {lane(insert(key(3)), find(key(4))), lane(insert(key(4)), get(key(5))), lane(get(key(5)), walk())}},
    {"a_reserved_quad_overflows", map64, calls{reserve(4)} + insert_hashes(1, 11),
     {lane(insert(key(12)), find(key(13))), lanes(2, get(key(13))), lane(insert(key(12, 1)))}},
    {"wide_keys_share_a_hash", map64, {insert(key(1))},
     {lane(insert(key(2, 1))), lane(insert(key(2, 2))), lane(get(key(2, 1)), find(key(2, 2)))}},
    {"keys_have_no_slot", map64, {},
     {lane(insert(key(0, 1)), erase(key(0, 2))), lane(insert(key(0, 2)), get(key(0, 1)))}},
    {"the_last_level_fills", map64, insert_wide_keys(47),
     {lane(insert(key(1, 48)), find(key(1, 49))), lane(insert(key(1, 49)), insert(key(1, 48)))}},
    {"a_set_is_published_by_another", set32, insert_hashes(1, 3),
     {lane(insert(key(4))), lane(insert(key(4)), erase(key(4))), lane(find(key(4)), insert(key(4)))}},
    {"a_wide_set_is_walked", set64, insert_hashes(1, 2),
     {lane(insert(key(3, 1)), erase(key(1))), lane(insert(key(3, 2))), lane(walk())}},
    {"a_growing_map_is_walked", map32, insert_hashes(1, 3),
     {lane(insert(key(4)), erase(key(2)), insert(key(2))), lane(walk())}},
    {"lanes_grow_a_map", map32, insert_hashes(1, 3),
     {{{get(key(4))}, {get(key(4))}, {get(key(5))}}, lanes(2, insert(key(5)), erase(key(4)))}},
    {"a_map_wants_the_last_block", map32,
     insert_hashes(1, 3) + calls{hold(256), fill_heap(), let_go(0)},
     {lane(insert(key(4))), lane(insert(key(4)), find(key(4))), lane(erase(key(1)), insert(key(1)))}},
    {"a_map_meets_the_allocator", map32, {},
     {lane(insert(7)), lane(insert(7), erase(7), insert(7))}, true},

    {"keys_start_one_chain", chained, {},
     {lane(insert(1), find(2)), lane(get(2), find(1)), lane(get(1))}},
    {"a_chained_key_is_erased_and_inserted_again", chained, {insert(1), insert(2)},
     {lane(erase(1), insert(1)), lane(erase(1), get(1)), lane(find(1), walk())}},
    {"a_chain_is_swept", chained, {insert(1), insert(2), insert(0x10), erase(0x10), erase(1), reserve(4)},
     {lanes(2, get(0x10)), lane(insert(1), erase(2))}},
    {"a_chain_wants_the_last_block", chained, {insert(1), hold(32), fill_heap(), let_go(0)},
     {lane(insert(2), find(2)), lane(insert(2), insert(3))}},

    {"lanes_give_a_key_its_first_values", multimap, {},
     {lanes(3, add_value()), lane(add_value()), lane(walk())}},
    {"values_are_erased_while_others_come", multimap, {add_value()},
     {lanes(2, add_value()), lane(take_all(), add_value()), lane(take_all())}},

    {"leaves_want_one_link", tree, {},
     {lane(insert(1), find(2)), lane(insert(2), find(1)), lane(get(1))}},
    {"a_leaf_is_erased_while_it_moves_down", tree, {insert(0x10)},
     {lane(erase(0x10), insert(0x10)), lane(insert(0x11)), lane(erase(0x10), find(0x11))}},
    {"forks_are_put_above_a_fork", tree, {insert(0x110), insert(0x111)},
     {lane(insert(0x120)), lane(insert(0x200), erase(0x111)), lane(insert(0x112), find(0x120))}},
    {"a_changing_tree_is_walked", tree, {insert(0x10), insert(0x20), insert(0x21)},
     {lane(erase(0x20), insert(0x11)), lane(insert(~0ULL), walk_back()), lane(walk())}},
    {"an_emptied_fork_is_wanted_again", tree, {insert(0x10), insert(0x1F), erase(0x10)},
     {lane(erase(0x1F), find(0x10)), lane(insert(0x10), find(0x10)), lane(insert(0x1E), find(0x1E))}},
    {"a_rescued_fork_is_emptied_again", tree, {insert(0x10), insert(0x1F), erase(0x10)},
     {lane(erase(0x1F)), lane(insert(0x10), erase(0x10)), lane(insert(0x10), find(0x10))}},
    {"a_dead_fork_moves_down", tree, {insert(0x10), insert(0x11), erase(0x10)},
     {lane(erase(0x11), walk()), lane(insert(0x20), insert(0x12), find(0x12))}},
    {"two_erases_empty_two_forks", tree, {insert(0x10), insert(0x11), insert(0x20), erase(0x10)},
     {lane(erase(0x11)), lane(erase(0x20), find(0x10)), lane(insert(0x10), walk())}},
    {"a_spill_is_emptied_and_filled", map64, {insert(key(0, 1)), insert(key(0, 2)), erase(key(0, 2))},
     {lane(erase(key(0, 1)), find(key(0, 2))), lanes(2, get(key(0, 2)))}},
    {"lanes_insert_sorted_keys", tree, {insert(0)},
     {{{insert(1)}, {insert(2)}, {insert(2)}}, {{insert(3), erase(1)}, {insert(1), erase(1)}}}},
    {"a_tree_wants_the_last_blocks", tree,
     {insert(1), hold(32), hold(32), hold(80), fill_heap(), let_go(0), let_go(1)},
     {lane(insert(2), find(2)), lane(insert(2), insert(3)), lane(let_go(2), erase(1))}},
    {"a_fork_is_had_but_no_leaf", tree,
     {insert(0x10), hold(32), hold(80), hold(80), fill_heap(), let_go(0), let_go(1), let_go(2)},
     {lane(insert(0x11), find(0x12)), lane(insert(0x12), find(0x11))}},
};

const std::vector<planting> keyed_faults = {
    {"missing_release_of_a_value", {fault::omitted, operation::fence, "cairn__map_publish"},
     "one_key_enters_an_empty_map", "data race"},
    {"missing_release_of_a_chained_node", {fault::omitted, operation::fence, "cairn__map_try_push"},
     "keys_start_one_chain", "data race"},
    {"missing_release_of_a_multimaps_values", {fault::omitted, operation::fence, "cairn__multimap_hang"},
     "lanes_give_a_key_its_first_values", "data race"},
    {"missing_release_of_a_leaf", {fault::omitted, operation::fence, "cairn__tree_swing"},
     "leaves_want_one_link", "data race"},
    {"exchange_for_the_cas_of_a_slot", {fault::unconditional, operation::cas, "cairn__map_try_word"},
     "keys_want_the_last_slot_of_a_bucket", "not linearizable"},
    {"exchange_for_the_cas_of_an_erase", {fault::unconditional, operation::cas, "cairn__tree_take"},
     "a_leaf_is_erased_while_it_moves_down", "not linearizable"},
    {"exchange_for_the_cas_of_a_seal", {fault::unconditional, operation::cas, "cairn__tree_close"},
     "an_emptied_fork_is_wanted_again", "not linearizable"},
    {"exchange_for_the_cas_of_a_rescue", {fault::unconditional, operation::cas, "cairn__tree_unseal"},
     "a_rescued_fork_is_emptied_again", "not linearizable|leaked"},
};
// clang-format on

const bool keyed_tests = add_container_tests("keyed", keyed_scenarios, keyed_faults);

} // namespace
} // namespace cairn::explorer
