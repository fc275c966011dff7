#include "casestudy/commands/commands.hpp"

#include "casestudy/cloud/study.hpp"
#include "casestudy/formats/lines.hpp"
#include "casestudy/graph/study.hpp"
#include "casestudy/spgemm/study.hpp"
#include "host/cli/command.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <iomanip>

namespace casestudy {
namespace {

const CLI::Range any_count(std::int64_t{1}, std::int64_t{1} << 31, "COUNT");

/// Within this range a length's square is a normal float. CLI::Range would let NaN pass.
const CLI::Validator any_length(
    [](const std::string &text) {
        double value = 0;
        const bool is_valid =
            CLI::detail::lexical_cast(text, value) && value >= 1e-18 && value <= 1e18;
        return is_valid ? std::string() : text + " is not a length from 1e-18 to 1e18";
    },
    "LENGTH");

/// As in a file. CLI11's own conversion would read 010 as octal.
std::uint64_t vertex_id(const std::string &text) {
    const std::optional<std::uint64_t> id = parse_whole(text);
    if (!id) {
        throw CLI::ValidationError("--source", text + " is not a vertex id");
    }
    return *id;
}

void print_json(const report &found) {
    nlohmann::ordered_json object;
    for (const auto &row : found.rows) {
        std::visit([&](const auto &value) { object[row.first] = value; }, row.second);
    }
    std::cout << object.dump(2, ' ', false, nlohmann::json::error_handler_t::replace) << '\n';
}

void print_table(const report &found) {
    for (auto [key, value] : found.rows) {
        std::replace(key.begin(), key.end(), '_', ' ');
        const bool is_time = key.size() > 3 && key.substr(key.size() - 3) == " ms";
        std::cout << std::left << std::setw(26) << key
                  << std::setprecision(is_time || key == "speedup" ? 5 : 15);
        std::visit([](const auto &shown) { std::cout << shown << '\n'; }, value);
    }
}

/// Adds the options that every command has, parses, and prints what `study` returns.
template <class Study> int run_study(CLI::App &app, int argc, char **argv, Study study) {
    cairn::cli::common_options common;
    common.add_to(app);
    return cairn::cli::run(app, argc, argv, [&] {
        (common.json ? print_json : print_table)(study(common.device));
        return cairn::cli::exit_done;
    });
}

} // namespace

int graph_command(int argc, char **argv) {
    CLI::App app("Builds and changes a graph on an OpenCL device, and finds its triangles, "
                 "components and distances.",
                 "cairn-graph");
    graph::options options;
    CLI::Option *file = app.add_option("FILE", options.file,
                                       "An edge list, or a Matrix Market, METIS or DIMACS file "
                                       "(default: a generated power-law graph)");
    CLI::Option *updates = app.add_option("--updates", options.updates_file,
                                          "Then apply this file's lines, in order: '+ ID ID' "
                                          "inserts an edge, and '- ID ID' deletes it");
    app.add_option("--batch", options.batch_size, "The edges or updates in each batch")
        ->check(any_count)
        ->capture_default_str();
    app.add_option_function<std::string>(
           "--source", [&](const std::string &text) { options.source = vertex_id(text); },
           "Find breadth-first distances from this vertex")
        ->type_name("ID");
    app.add_option("-o,--output", options.output,
                   "Write each vertex's degree, component and distance to this file");
    app.add_option("--generate", options.generated_edges, "The edges drawn for the generated graph")
        ->check(any_count)
        ->capture_default_str()
        ->excludes(file);
    app.add_option("--generate-updates", options.generated_updates,
                   "Then apply this many generated updates, half of them deletions")
        ->check(any_count)
        ->excludes(file)
        ->excludes(updates);
    app.add_option("--heap", options.heap_mib, "Start with a heap of this many MiB (default: 4)")
        ->check(CLI::Range(4, 1 << 16));
    app.add_flag("--baseline", options.baseline,
                 "Also time merging each sorted batch into a CSR, and compare");
    return run_study(app, argc, argv,
                     [&](const std::string &device) { return graph::run(device, options); });
}

int spgemm_command(int argc, char **argv) {
    CLI::App app("Multiplies sparse matrices on an OpenCL device, in one pass.", "cairn-spgemm");
    spgemm::options options;
    CLI::Option *file =
        app.add_option("A", options.a_file, "A Matrix Market file (default: generated)");
    app.add_option("B", options.b_file, "Another (default: A)");
    app.add_option("-o,--output", options.output, "Write the product to this Matrix Market file");
    app.add_flag("--single", options.single, "Use single precision even if the device has double");
    app.add_option("--generate", options.generated_rows, "The rows of the generated matrix")
        ->check(CLI::Range(1, 1 << 26))
        ->capture_default_str()
        ->excludes(file);
    app.add_option("--shape", options.generated_shape, "The kind of generated matrix")
        ->check(CLI::IsMember({"mesh", "power-law"}))
        ->capture_default_str()
        ->excludes(file);
    app.add_flag("--baseline", options.baseline, "Also time count, scan and fill, and compare");
    return run_study(app, argc, argv,
                     [&](const std::string &device) { return spgemm::run(device, options); });
}

int cloud_command(int argc, char **argv) {
    CLI::App app("Streams points into a hashed grid on an OpenCL device, removes outliers, and "
                 "downsamples.",
                 "cairn-cloud");
    cloud::options options;
    CLI::Option *file =
        app.add_option("FILE", options.file, "A PLY, XYZ or PTS file (default: a generated scan)");
    app.add_option("--voxel", options.voxel_size,
                   "Keep the mean of the points in each cube of this size (default: 1/256 for a "
                   "generated scan)")
        ->check(any_length);
    CLI::Option *radius =
        app.add_option("--radius", options.radius,
                       "First remove the points that have too few others within this distance")
            ->check(any_length);
    app.add_option("--min-neighbours,--min-neighbors", options.min_neighbours,
                   "How many others are enough")
        ->check(CLI::Range(0, INT32_MAX))
        ->capture_default_str()
        ->needs(radius);
    CLI::Option *output =
        app.add_option("-o,--output", options.output,
                       "Write what is kept to this file: PLY if it ends in .ply, and else XYZ");
    app.add_flag("--ascii", options.ascii, "Write PLY as text")->needs(output);
    app.add_option("--batch", options.batch_size, "The points in each batch")
        ->check(any_count)
        ->capture_default_str();
    app.add_option("--generate", options.generated_points, "The points in the generated scan")
        ->check(any_count)
        ->capture_default_str()
        ->excludes(file);
    app.add_flag("--sweep", options.generated_sweep,
                 "Generate them from pole to pole, not in random order")
        ->excludes(file);
    app.add_flag("--baseline", options.baseline,
                 "Also time merging each sorted batch into an array, and compare");
    return run_study(app, argc, argv, [&](const std::string &device) {
        if (!options.file && !options.voxel_size) {
            options.voxel_size = 0x1p-8;
        }
        return cloud::run(device, options);
    });
}

} // namespace casestudy
