// The steps of check(). Each says what it did, or throws to say what went wrong.
#pragma once

#include "host/src/check/trial.hpp"

#include <array>

namespace cairn::detail {

std::string check_long_loops(trial &on);
std::string check_loop_exits(trial &on);
std::string check_atomics(trial &on);
std::string check_hand_offs(trial &on);
std::string check_lane_groups(trial &on);

std::string check_capacity(trial &on);
std::string check_frees(trial &on);
std::string check_divergence(trial &on);
std::string check_recycling(trial &on);
std::string check_churn(trial &on);
std::string check_stress(trial &on);

/// `kind` is one of container_kinds.
std::string check_container(trial &on, const std::string &kind);
constexpr std::array container_kinds = {"output",     "array",     "vector",   "list",
                                        "queue",      "map",       "set",      "tree",
                                        "best_first", "wide_keys", "multimap", "long_queue"};

std::string check_updates(trial &on);
std::string check_nesting(trial &on);

} // namespace cairn::detail
