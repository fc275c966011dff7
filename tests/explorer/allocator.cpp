// The allocator's scenarios, and the faults that they must catch.
#include "tests/explorer/checks/allocator_experiment.hpp"
#include "tests/explorer/harness.hpp"
#include "tests/explorer/scripts.hpp"

namespace cairn::explorer {
namespace {

constexpr std::size_t page = CAIRN__PAGE_BYTES;
constexpr std::size_t sixth = 10240; // a superblock holds 6 of these,
constexpr std::size_t eighth = 8192; // 8 of these,
constexpr std::size_t narrow = 1792; // and 36 of these, in two bitmap words

// clang-format off
const std::vector<allocator_scenario> allocator_scenarios = {
    {"two_classes_share_an_empty_superblock", {1, 1}, {},
     {lane(take(sixth), give_back()), lane(take(eighth), give_back())}},
    {"a_superblock_is_recycled", {1, 1}, {take(sixth)},
     {lane(give(0), take(eighth)), lane(take(sixth), give_back())}},
    {"a_slot_is_reused", {1, 1}, {take(sixth, 5)},
     {lane(take(sixth), give_back()), lane(take(sixth), give_back())}},
    {"memory_passes_to_another_class", {1, 1}, {take(narrow, 33), give(0, 32)},
     {lane(give(32)), lane(take(eighth, 8))}},
    {"memory_passes_to_another_bitmap", {1, 1}, {take(256)},
     {lane(give(0)), lane(take(eighth))}},
    {"a_joiner_gets_memory_of_another_class", {1, 1}, {take(256, 33), give(0, 32)},
     {lane(give(32)), lane(take(eighth)), lane(take(eighth))}},
    {"three_want_the_last_slot", {1, 1}, {take(sixth, 5)},
     {lane(take(sixth)), lane(take(sixth)), lane(take(sixth))}},
    {"cohorts_move_to_the_next_superblock", {3, 2}, {take(sixth, 5)},
     {lane(take(sixth, 2)), lane(take(sixth)), lane(take(sixth)), lane(give(1))}},
    {"a_team_lies_in_two_cohorts", {2, 1}, {take(sixth, 4)},
     {lanes(3, take(sixth), give_back()), lane(take(sixth), give_back())}},
    {"cohorts_of_two_classes_collide", {2, 2}, {},
     {lanes(2, take(sixth)), lanes(2, take(eighth)), lane(take(sixth))}},
    {"a_memo_outlives_its_superblock", {2, 1}, {take(sixth), give(0)},
     {lane(take(sixth), give_back()), lane(take(32 * page), give_back()), lane(take(eighth))}},
    {"a_free_meets_a_search", {2, 1}, {take(sixth, 12)},
     {lane(take(sixth)), lane(give(0))}},
    {"two_searches_meet_a_free", {2, 1}, {take(sixth, 12)},
     {lane(take(sixth)), lane(take(sixth)), lane(give(7))}},
    {"two_frees_withdraw_one_proof", {2, 1}, {fill(sixth)},
     {lane(give(0), take(eighth)), lane(give(7), take(eighth))}},
    {"two_frees_meet_an_examiner", {2, 1}, {take(sixth, 12)},
     {lane(take(sixth)), lane(give(0)), lane(give(7), take(sixth))}},
    {"a_superblock_empties_under_a_proof", {2, 1}, {take(32 * page), take(sixth), fill(12 * page)},
     {lane(give(1)), lane(take(12 * page)), lane(take(eighth), give_back())}},
    {"a_superblock_changes_class_behind_a_search", {1, 1}, {take(sixth)},
     {lane(take(narrow)), lane(give(0), take(narrow))}},
    {"pages_become_slots_behind_a_search", {1, 1}, {take(6 * page)},
     {lane(take(sixth)), lane(give(0), take(sixth))}},
    {"pages_become_slots_under_a_proof", {1, 1}, {take(31 * page), take(narrow), give(1)},
     {lane(take(narrow)), lane(give(0), take(narrow), take(sixth))}},
    {"slots_become_pages_under_a_proof", {2, 1}, {take(31 * page), take(3072), take(2 * page)},
     {lane(take(2816)), lane(give(1), take(6 * page), take(2816))}},
    {"alignment_rules_out_a_class", {1, 1}, {take(144)},
     {lane(take_aligned(128, 128)), lane(take(128), give_back()), lane(give(0))}},
    {"runs_cross_a_superblock", {2, 1}, {},
     {lane(take(40 * page), give_back()), lane(take(20 * page), give_back())}},
    {"a_run_is_rolled_back", {2, 1}, {},
     {lane(take(48 * page)), lane(take(40 * page)), lane(take(sixth), give_back())}},
    {"runs_want_one_hole", {1, 1}, {take(8 * page, 4), give(1)},
     {lane(take(8 * page), give_back()), lane(take(6 * page), give_back())}},
    {"holes_merge_under_a_proof", {2, 1}, {take(16 * page, 4), give(1)},
     {lane(take(24 * page)), lane(give(2), take(32 * page))}},
    {"a_run_grows_into_a_rival", {2, 1}, {take(24 * page)},
     {lane(grow(0, 48 * page), give(0)), lane(take(12 * page), give_back()), lane(take(sixth))}},
    {"a_run_grows_as_its_neighbour_goes", {2, 1}, {take(16 * page, 4)},
     {lane(grow(0, 40 * page)), lane(give(1), give(2)), lane(take(24 * page))}},
    {"a_proof_gives_the_longest_hole", {2, 1}, {take(8 * page, 8), give(1), give(5)},
     {lane(take(32 * page)), lane(give(2)), lane(take(16 * page), take(8 * page))}},
    {"a_block_is_freed_by_another", {2, 1}, {},
     {lane(take(sixth), send(), take(12 * page), send()), lane(receive(), give_back(), take(sixth))}},
    {"blocks_are_freed_twice", {2, 1}, {take(sixth, 2), take(12 * page)},
     {lanes(2, give(0)), lane(give(0), give(2)), lane(give(2))}},
    {"blocks_are_retired", {2, 1}, {take(sixth, 3), take(12 * page)},
     {lane(retire(0), retire(3)), lane(retire(0), take(sixth)), lane(retire(1), give(2))}},
    {"a_team_is_served_in_part", {1, 1}, {take(sixth, 4)},
     {lanes(3, take(sixth), give_back()), lane(give(0))}},
    {"a_team_reuses_slots", {1, 1}, {take(narrow, 3)},
     {lane(give(0, 3)), lanes(2, take(narrow))}},
    {"a_team_meets_a_free", {1, 1}, {take(narrow, 3)},
     {lanes(2, take(narrow)), lane(give(0, 3))}},
    {"teams_want_one_word", {1, 1}, {take(narrow), give(0)},
     {lanes(2, take(narrow), give_back()), lane(take(narrow)), lanes(2, take(narrow))}},
    {"teams_want_one_superblock", {2, 1}, {take(eighth, 5)},
     {lanes(2, take(eighth), give_back()), lane(take(sixth)), lanes(2, take(eighth))}},
    {"teams_cross_a_bitmap_word", {1, 1}, {take(narrow, 32), give(3)},
     {lanes(3, take(narrow)), lanes(2, take(narrow), give_back())}},
    {"lanes_want_different_classes", {2, 1}, {},
     {{{take(sixth), give_back()}, {take(eighth), give_back()}, {take(sixth)}}, lane(take(sixth))}},
    {"lanes_want_many_classes", {4, 1}, {},
     {{{take(sixth)}, {take(eighth)}, {take(narrow)}}, lane(take(sixth), give_back())}},
    {"lanes_free_together", {2, 1}, {fill(sixth)},
     {{{give(0), take(sixth)}, {give(1)}, {give(6)}}, lanes(2, take(sixth))}},
    {"a_drained_heap_lowers_its_reach", {40, 1}, {take(32 * page, 32), take(sixth), give(1, 31)},
     {lane(give(0), take(sixth)), lane(take(sixth, 2)), lane(give(32), take(eighth))}},
    {"a_slot_is_freed_behind_a_claim", {1, 1}, {take(sixth, 6), give(3)},
     {lane(take(sixth)), lane(give(0)), lane(give(1))}},
    {"seats_are_freed_behind_a_claim", {1, 1}, {take(sixth, 6), give(4, 2)},
     {lanes(2, take(sixth)), lane(give(0, 2))}},
    {"a_team_scouts_for_scraps", {4, 1}, {take(sixth, 24), give(1), give(8), give(15)},
     {lanes(2, take(sixth)), lanes(2, take(sixth)), lane(give(20))}},
    {"a_hole_grows_into_the_next_leaf", {34, 1},
     {take(1016 * page), take(8 * page), take(8 * page), take(56 * page), give(1), fill(12 * page)},
     {lane(give(2)), lane(take(16 * page))}},
    {"a_leaf_is_proven_for_the_root", {34, 1},
     {take(1016 * page), take(8 * page), take(8 * page), take(56 * page), give(1)},
     {lane(take(12 * page)), lane(take(10 * page)), lane(give(2))}},
    {"proofs_cover_two_nodes", {34, 2}, {take(sixth, 6), take(32 * page), fill(16 * 32 * page)},
     {lane(take(sixth), give_back()), lane(give(0)), lane(give(6))}},
};
// clang-format on

const bool allocator_tests =
    add_tests("allocator", allocator_scenarios, [](const allocator_scenario &scenario) {
        allocator_experiment subject(scenario);
        expect_sound(subject);
    });

// clang-format off
const std::vector<planting> allocator_faults = {
    {"missing_undo", {fault::omitted, std::nullopt, "cairn__drop_claims", "cairn__try_claim"},
     "three_want_the_last_slot", "leaked"},
    {"missing_release_of_a_slot", {fault::omitted, operation::fence, "cairn__free_slot"},
     "a_slot_is_reused", "data race"},
    {"missing_release_of_a_run", {fault::omitted, operation::fence, "cairn__release_pages"},
     "runs_want_one_hole", "data race"},
    {"missing_acquire_of_a_superblock", {fault::relaxed, operation::cas, "cairn__try_claim"},
     "memory_passes_to_another_bitmap", "data race"},
    {"missing_sync_of_a_team", {fault::omitted, operation::sync_lanes, "cairn__allocate_slot"},
     "seats_are_freed_behind_a_claim", "data race"},
    {"missing_acquire_of_a_slot", {fault::relaxed, operation::bit_or, "cairn__allocate_slot"},
     "seats_are_freed_behind_a_claim", "data race"},
    {"missing_acquire_of_a_stray_slot", {fault::relaxed, operation::bit_or, "cairn__find_slot"},
     "a_slot_is_freed_behind_a_claim", "data race"},
    {"missing_release_of_a_run_mark", {fault::omitted, operation::fence, "cairn__begin_run_proof"},
     "holes_merge_under_a_proof", "false null|P3"},
    {"lost_retraction_of_a_run_proof", {fault::omitted, operation::bit_and, "cairn__clear_marks"},
     "a_hole_grows_into_the_next_leaf", "false null|P3"},
    {"exchange_for_the_cas_of_a_state", {fault::unconditional, operation::cas, "cairn__try_claim"},
     "two_classes_share_an_empty_superblock", "overlap|lost its claim|leaked"},
    {"exchange_for_the_cas_of_pages", {fault::unconditional, operation::cas, "cairn__claim_piece"},
     "runs_want_one_hole", "overlap|corrupt|free memory"},
    {"lost_hint", {fault::omitted, operation::bit_and, "cairn__clear_marks"},
     "two_frees_withdraw_one_proof", "false null"},
    {"lost_watch", {fault::omitted, operation::bit_or, "cairn__examine_children"},
     "a_free_meets_a_search", "false null|P1"},
    {"missing_release_of_a_mark", {fault::omitted, operation::fence, "cairn__prove_exhausted"},
     "a_free_meets_a_search", "false null|P1"},
    {"missing_acquire_of_a_mark", {fault::omitted, operation::fence, "cairn__drop_claims"},
     "a_free_meets_a_search", "false null|P1"},
    {"missing_acquire_before_pages", {fault::omitted, operation::fence, "cairn__search_for_block"},
     "slots_become_pages_under_a_proof", "false null"},
    {"missing_release_before_pages", {fault::omitted, operation::fence, "cairn__claim_pages"},
     "a_superblock_empties_under_a_proof", "false null"},
    {"missing_acquire_before_a_null", {fault::omitted, operation::fence, "cairn__slot_is_ruled_out"},
     "pages_become_slots_under_a_proof", "false null"},
    {"exchange_for_the_cas_of_a_run_proof", {fault::unconditional, operation::cas, "cairn__end_run_proof"},
     "a_proof_gives_the_longest_hole", "false null|P3"},
    {"spin_wait_for_an_examiner", {fault::waits, operation::load, "cairn__prove_exhausted", "", 0xFFFF0000},
     "two_searches_meet_a_free", "does not end"},
};
// clang-format on

const bool allocator_fault_tests =
    add_tests("allocator_faults", allocator_faults, [](const planting &entry) {
        allocator_experiment subject(named(allocator_scenarios, entry.scenario));
        expect_caught(subject, entry);
    });

} // namespace
} // namespace cairn::explorer
