// Each device is checked in a child process, which sends one JSON object for each event.
#include "host/cli/child.hpp"
#include "host/cli/device_rows.hpp"
#include "host/cli/subcommands.hpp"

#include <cairn/check.hpp>

#include <unistd.h>

#include <chrono>
#include <iomanip>
#include <random>

namespace cairn::cli {
namespace {

struct check_settings {
    check_options options;
    double time_limit_seconds = 120;
    int child_device = -1; ///< in a child, the index in devices()
};

json step_row(const check_step &step) {
    return {{"name", step.name},
            {"passed", step.passed},
            {"detail", step.detail},
            {"seconds", step.seconds}};
}

int check_as_child(check_settings settings) {
    child::follow_parent();
    settings.options.on_progress = [](const std::string &step, const std::string &so_far) {
        child::send_line(json_text({{"running", step}, {"so_far", so_far}}));
    };
    settings.options.on_step = [](const check_step &step) {
        child::send_line(json_text(step_row(step)));
    };
    check(devices().at(settings.child_device), settings.options);
    child::send_line(json_text({{"running", "exit"}, {"so_far", ""}}));
    return exit_done;
}

std::vector<std::string> child_arguments(const boost::compute::device &device,
                                         const check_options &options) {
    const std::vector<boost::compute::device> all = devices();
    const auto index = std::find(all.begin(), all.end(), device) - all.begin();
    std::vector<std::string> arguments = {"/proc/self/exe", "check",
                                          "--child=" + std::to_string(index),
                                          "--seed=" + std::to_string(options.seed),
                                          "--stress=" + json(options.stress_seconds).dump()};
    if (!options.build_options.empty()) {
        arguments.push_back("--build-options=" + options.build_options);
    }
    return arguments;
}

/// On a terminal, one line that is written over.
void show_progress(const std::string &text) {
    if (isatty(STDERR_FILENO) != 0) {
        std::cerr << "\r\033[K" << text.substr(0, 79) << std::flush;
    }
}

void print_step(std::ostream &table, const json &step) {
    show_progress("");
    table << "  " << std::left << std::setw(13) << step["name"].get<std::string>()
          << (step["passed"] ? "ok    " : "FAILED") << std::right << std::fixed
          << std::setprecision(1) << std::setw(7) << step["seconds"].get<double>() << " s  "
          << step["detail"].get<std::string>() << std::endl;
}

/// The steps that a child reports, and one more if it hangs or crashes.
json follow_steps(child &worker, double time_limit_seconds, std::ostream &table) {
    using clock = std::chrono::steady_clock;
    json steps = json::array();
    std::string running = "start";
    clock::time_point started = clock::now();
    while (const std::optional<std::string> line = worker.read_line(time_limit_seconds)) {
        const json event = json::parse(*line, nullptr, false);
        if (event.contains("running")) {
            running = event["running"];
            show_progress("  " + running + "... " + event["so_far"].get<std::string>());
        } else if (event.contains("name")) {
            print_step(table, steps.emplace_back(event));
            running = "next step";
            started = clock::now();
        }
    }
    const std::string mishap = worker.mishap();
    if (!mishap.empty() || running != "exit") {
        const std::chrono::duration<double> took = clock::now() - started;
        const std::string what = mishap.empty() ? "the driver ended the process" : mishap;
        print_step(table, steps.emplace_back(step_row({running, false, what, took.count()})));
    }
    show_progress("");
    return steps;
}

int check_devices(const check_settings &settings, const common_options &common) {
    // Beside JSON, the table is progress.
    std::ostream &table = common.json ? std::cerr : std::cout;
    json rows = json::array();
    std::size_t passes = 0;
    for (const boost::compute::device &device : named_or_all_devices(common)) {
        table << describe(device) << std::endl;
        child worker(child_arguments(device, settings.options));
        const json steps = follow_steps(worker, settings.time_limit_seconds, table);
        const bool passed = std::all_of(steps.begin(), steps.end(),
                                        [](const json &step) { return step["passed"] == true; });
        rows.emplace_back(identify(device)).update({{"passed", passed}, {"steps", steps}});
        passes += passed ? 1 : 0;
    }
    const bool passed = passes == rows.size();
    table << (passed ? "Passed" : "FAILED") << " on " << (passed ? passes : rows.size() - passes)
          << " of " << rows.size() << (rows.size() == 1 ? " device" : " devices")
          << ", with --seed " << settings.options.seed << '\n';
    if (common.json) {
        const json report = {
            {"passed", passed}, {"seed", settings.options.seed}, {"devices", rows}};
        std::cout << json_text(report, 2) << '\n';
    }
    return passed ? exit_done : exit_failed;
}

/// CLI::Range lets "nan" through.
CLI::Validator seconds_from(double least) {
    const std::string range = "seconds from " + json(least).dump() + " to 1000000";
    const auto problem = [=](const std::string &text) {
        const double value = std::strtod(text.c_str(), nullptr);
        return value >= least && value <= 1e6 ? "" : text + " is not a number of " + range;
    };
    return {problem, ""};
}

} // namespace

action define_check(CLI::App &command) {
    const auto settings = std::make_shared<check_settings>();
    settings->options.seed = std::random_device()();
    command.footer("With no --device and no CAIRN_DEVICE, it checks every device.");
    command
        .add_option("--stress", settings->options.stress_seconds,
                    "Add a step of mixed calls, on a heap that keeps running full, for this long")
        ->type_name("SECONDS")
        ->check(seconds_from(0));
    command.add_option("--seed", settings->options.seed, "Repeat a run's sizes, keys and branches");
    command
        .add_option("--time-limit", settings->time_limit_seconds,
                    "Give a device up after this long with no progress (default: 120)")
        ->type_name("SECONDS")
        ->check(seconds_from(0.001));
    command.add_option("--build-options", settings->options.build_options,
                       "Further kernel options, as in --build-options=-DCAIRN_PLAIN");
    command.add_option("--child", settings->child_device)->group("");
    return [settings](const common_options &common) {
        return settings->child_device >= 0 ? check_as_child(*settings)
                                           : check_devices(*settings, common);
    };
}

} // namespace cairn::cli
