#include <cairn/check.hpp>
#include <cairn/error.hpp>
#include <cairn/form.hpp>

#include "host/src/check/steps.hpp"

#include <algorithm>
#include <chrono>
#include <optional>

namespace cairn {
namespace {

check_step take_step(const std::string &name, const check_options &options,
                     const std::function<std::string()> &body) {
    if (options.on_progress) {
        options.on_progress(name, "");
    }
    const auto start = std::chrono::steady_clock::now();
    check_step step{name, false, "", 0};
    try {
        step.detail = body();
        step.passed = true;
    } catch (const std::exception &failure) {
        step.detail = failure.what();
    }
    step.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    if (options.on_step) {
        options.on_step(step);
    }
    return step;
}

using step_list = std::vector<std::pair<const char *, std::function<std::string(detail::trial &)>>>;

step_list steps_for(const check_options &options) {
    using namespace detail;
    step_list steps = {{"long loops", check_long_loops},
                       {"loop exits", check_loop_exits},
                       {"atomics", check_atomics},
                       {"hand-offs", check_hand_offs},
                       {"lane groups", check_lane_groups},
                       {"capacity", check_capacity},
                       {"frees", check_frees},
                       {"divergence", check_divergence},
                       {"recycling", check_recycling},
                       {"churn", check_churn}};
    if (options.stress_seconds > 0) {
        steps.emplace_back("stress", check_stress);
    }
    for (const char *kind : container_kinds) {
        steps.emplace_back(kind, [kind](trial &on) { return check_container(on, kind); });
    }
    steps.emplace_back("map updates", check_updates);
    steps.emplace_back("nesting", check_nesting);
    return steps;
}

} // namespace

check_report check(const boost::compute::device &device, const check_options &options) {
    check_report report;
    std::optional<detail::trial> on;
    report.steps.push_back(take_step("build", options, [&] {
        const device_form form = form_of(device, options.build_options);
        on.emplace(device, options);
        if (!form.refusal.empty()) { // The other steps still run, to show what goes wrong.
            throw error("Cairn refuses this device, because " + form.refusal);
        }
        return form.lane_groups + " lane groups, " + form.fence;
    }));
    for (const auto &step : on ? steps_for(options) : step_list()) {
        report.steps.push_back(take_step(step.first, options, [&] { return step.second(*on); }));
    }
    report.passed = std::all_of(report.steps.begin(), report.steps.end(),
                                [](const check_step &step) { return step.passed; });
    return report;
}

} // namespace cairn
