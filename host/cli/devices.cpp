#include "host/cli/device_rows.hpp"
#include "host/cli/subcommands.hpp"
#include "host/src/heap/resize.hpp"

#include <cairn/error.hpp>
#include <cairn/form.hpp>
#include <cairn/heap.hpp>

namespace cairn::cli {
namespace {

/// The driver is asked, because NVIDIA's gives buffers four times as large as it reports.
std::uint64_t largest_heap_bytes(const boost::compute::device &device) {
    try {
        return boost::compute::buffer(boost::compute::context(device),
                                      detail::most_heap_bytes(device))
            .size();
    } catch (const boost::compute::opencl_error &) {
        return std::min<std::uint64_t>(heap::max_bytes, device.max_memory_alloc_size());
    }
}

json describe_form(const boost::compute::device &device) {
    json row = identify(device);
    row["largest_heap_bytes"] = largest_heap_bytes(device);
    try {
        const device_form form = form_of(device);
        row.update({{"lane_groups", form.lane_groups},
                    {"reason", form.reason},
                    {"fence", form.fence},
                    {"build_options", form.build_options}});
        if (!form.refusal.empty()) {
            row["refusal"] = form.refusal;
        }
    } catch (const error &failure) {
        row["error"] = failure.what();
    }
    return row;
}

void print_form(const json &row) {
    const auto text = [&](const char *key) { return row[key].get<std::string>(); };
    std::cout << text("device") << "\n  driver        " << text("driver") << "\n  largest heap  "
              << (row["largest_heap_bytes"].get<std::uint64_t>() >> 20) << " MiB\n";
    if (row.contains("error")) {
        std::cout << "  error         " << text("error") << '\n';
        return;
    }
    std::cout << "  lane groups   " << text("lane_groups") << ", because " << text("reason")
              << "\n  fence         " << text("fence") << "\n  options       "
              << (text("build_options").empty() ? "none" : text("build_options")) << '\n';
    if (row.contains("refusal")) {
        std::cout << "  REFUSED       no heap can be made, because " << text("refusal") << '\n';
    }
}

} // namespace

action define_devices(CLI::App &) {
    return [](const common_options &common) {
        json rows = json::array();
        for (const boost::compute::device &device : named_or_all_devices(common)) {
            rows.push_back(describe_form(device));
            if (!common.json) {
                print_form(rows.back());
            }
        }
        if (common.json) {
            std::cout << json_text({{"devices", rows}}, 2) << '\n';
        }
        return exit_done;
    };
}

} // namespace cairn::cli
