// The scenarios of queues, lists and arrays, and the faults that they must catch.
#include "tests/explorer/container_tests.hpp"

namespace cairn::explorer {
namespace {

using device::array;
using device::list;
using device::queue;

call push_back() { return {verb::push_back}; }
call push_front() { return {verb::push_front}; }
call pop() { return {verb::pop}; }
call insert_anywhere() { return {verb::insert_anywhere}; }
call insert_after(unsigned value) { return {verb::insert_after, value}; }
call remove(unsigned value) { return {verb::remove, value}; }
call push() { return {verb::push}; }
call push_n(unsigned count) { return {verb::push_n, count}; }
call extend(unsigned count) { return {verb::extend, count}; }
call size() { return {verb::size}; }

/// A queue's first segment has 8 chunks of 8 slots.
calls used_queue(unsigned pushes, unsigned pops) { return pushes * push_back() + pops * pop(); }

/// A long queue's chunks have 256 slots, and are freed at once.
calls long_queue(unsigned used_tickets) { return {reserve(used_tickets)}; }

// clang-format off
const std::vector<container_scenario> sequence_scenarios = {
    {"a_queue_gets_its_first_segment", queue, {},
     {lane(push_back(), pop()), lane(push_back()), lane(pop())}},
    {"a_consumer_overtakes_a_producer", queue, used_queue(2, 2),
     {lane(push_back()), lane(push_back(), pop()), lane(pop(), pop())}},
    {"a_leader_pops_for_lanes_that_pushed", queue, used_queue(2, 2),
     {lanes(3, push_back(), pop()), lane(push_back(), pop()), lane(push_back(), pop())}},
    {"a_chunk_is_sealed", queue, used_queue(8, 7),
     {lane(push_back(), push_back()), lane(push_back()), lane(pop(), pop(), pop())}},
    {"a_segment_ends", queue, used_queue(63, 62),
     {lane(push_back(), push_back()), lane(push_back(), pop()), lane(pop(), pop())}},
    {"consumers_pass_the_end_of_a_segment", queue, used_queue(64, 63),
     {lane(pop(), push_back()), lane(pop()), lane(push_back(), pop())}},
    {"lanes_share_a_queue", queue, used_queue(6, 5),
     {lanes(3, push_back()), lanes(3, pop())}},
    {"lanes_cross_a_segment", queue, used_queue(62, 62),
     {lanes(3, push_back(), pop()), lanes(2, pop())}},
    {"a_queue_is_refused_a_chunk", queue, used_queue(7, 6) + calls{hold(128), fill_heap()},
     {lane(push_back(), push_back()), lane(let_go(0), push_back()), lane(pop(), pop())}},
    {"the_last_to_leave_frees_a_chunk", queue, long_queue(253) + 3 * push_back(),
     {lane(pop(), push_back()), lane(pop()), lanes(2, pop())}},
    {"a_chunk_is_used_again", queue, long_queue(254) + 2 * push_back() + calls{fill_heap()},
     {lane(pop()), lane(pop(), push_back())}},
    {"a_late_producer_frees_a_chunk", queue, long_queue(254),
     {lane(push_back()), lane(push_back(), pop()), lane(pop(), pop())}},
    {"consumers_depart_for_producers", queue, long_queue(253) + 2 * push_back(),
     {lanes(2, pop()), lanes(2, pop()), lane(push_back(), push_back())}},
    {"a_refused_producer_departs", queue, long_queue(256) + calls{hold(2080), fill_heap()},
     {lane(push_back()), lane(let_go(0), push_back()), lane(pop(), pop())}},

    {"a_list_is_a_stack", list, {push_front()},
     {lane(push_front(), pop()), lane(pop(), push_front()), lane(pop())}},
    {"the_front_changes_behind_a_pop", list, 2 * push_front(),
     {lane(remove(2)), lane(pop()), lane(push_front(), remove(1))}},
    {"neighbours_are_removed", list, 4 * push_front(),
     {lane(remove(3), walk()), lane(remove(2), walk()), lane(remove(3))}},
    {"a_node_is_removed_under_an_insert", list, 2 * push_front(),
     {lane(insert_after(2)), lane(remove(2)), lane(insert_after(2), walk())}},
    {"an_unlink_publishes_a_new_node", list, {push_front()},
     {lane(insert_after(1)), lane(remove(1), walk()), lane(walk())}},
    {"lanes_share_a_list", list, {push_front()},
     {lanes(3, insert_anywhere()), lanes(2, insert_anywhere(), pop())}},
    {"lanes_pop_in_turn", list, 4 * push_front(),
     {lanes(3, pop()), lanes(2, pop()), lane(push_front(), pop())}},
    {"a_push_and_a_removal_come_between_lanes", list, 3 * push_front(),
     {lanes(3, pop()), lane(push_front(), remove(2))}},
    {"a_run_of_nodes_is_unlinked", list, 4 * push_front() + calls{remove(4), remove(3)},
     {lane(walk()), lane(remove(2), walk()), lanes(2, pop())}},

    {"an_array_gets_its_first_chunks", array, {},
     {lane(push(), size()), lane(push()), lane(push(), size())}},
    {"appends_cross_chunks", array, {extend(2)},
     {lane(push_n(3)), lane(push_n(4)), lane(reserve(20), push())}},
    {"an_array_gets_a_directory", array, {extend(62)},
     {lane(push_n(2)), lane(extend(64), push()), lane(push())}},
    {"an_array_looks_ahead", array, {extend(702)},
     {lane(push_n(2)), lane(extend(64), push())}},
    {"lanes_share_an_array", array, {push()},
     {lanes(3, push()), {{push_n(2)}, {push_n(3)}}}},
    {"appends_are_refused", array, {extend(5), fill_heap()},
     {lane(push_n(3), push()), lane(push(), push()), lane(push_n(2))}},
    {"an_array_closes_twice", array, {extend(5), fill_heap()},
     {lane(push_n(3), push(), push_n(3)), lane(push_n(3), push_n(3)), lane(push_n(3))}},
    {"room_is_lowered_under_an_append", array, {extend(5), hold(512), fill_heap(), let_go(0)},
     {lane(push()), {{push_n(8)}, {push_n(3)}}}},
    {"room_is_lowered_between_lanes", array, {extend(5), fill_heap()},
     {lanes(2, push()), lane(push_n(3))}},
    {"a_huge_append_is_refused", array, {extend(5), fill_heap()},
     {lane(extend(5000), push()), lane(push_n(3)), lane(push())}},
    {"room_comes_while_appends_are_refused", array, {extend(6), hold(512), fill_heap()},
     {lane(push_n(2), push()), lane(push(), push()), lane(let_go(0), push_n(2))}},
    {"a_reserve_meets_a_refusal", array, {extend(6), hold(512), fill_heap()},
     {lane(push_n(2), push_n(2)), lane(let_go(0), reserve(12), push())}},
};

const std::vector<planting> sequence_faults = {
    {"missing_release_of_an_element", {fault::omitted, operation::fence, "cairn__queue_fill"},
     "a_consumer_overtakes_a_producer", "data race"},
    {"exchange_for_the_cas_of_a_link", {fault::unconditional, operation::cas, "cairn__settle"},
     "a_queue_gets_its_first_segment", "not linearizable|free memory"},
    {"missing_release_of_a_chunk", {fault::omitted, operation::fence, "cairn__depart"},
     "a_chunk_is_used_again", "data race"},
    {"exchange_for_the_cas_of_a_pop", {fault::unconditional, operation::cas, "cairn__list_take_in_turn"},
     "lanes_pop_in_turn", "not linearizable|leaked|invalid|does not end"},
    {"exchange_for_the_cas_of_a_splice", {fault::unconditional, operation::cas, "cairn__list_splice"},
     "a_list_is_a_stack", "not linearizable|does not end|data race"},
    {"missing_undo_of_an_append", {fault::omitted, operation::add, "cairn__array_give_back"},
     "appends_are_refused", "refused by a heap with room"},
};
// clang-format on

const bool sequence_tests = add_container_tests("sequences", sequence_scenarios, sequence_faults);

} // namespace
} // namespace cairn::explorer
