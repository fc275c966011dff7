// What a call costs the kernel that makes it: time to build, and on NVIDIA registers.
#include "microbench/runner/runner.hpp"

#include <chrono>
#include <random>

namespace cairn::bench {
namespace {

figures build_kernel(const std::string &preamble, const std::string &statement) {
    const bool is_nvidia = queue().get_device().supports_extension("cl_nv_compiler_options");
    // The constant keeps the build out of the driver's cache.
    const std::string source = preamble +
                               "__kernel void k(cairn_heap heap, __global uint *refs) {" +
                               "__global uint *mine = refs + get_global_id(0);" + statement +
                               "*mine ^= " + std::to_string(std::random_device()()) + "U; }";
    const auto start = std::chrono::steady_clock::now();
    const boost::compute::program &built = program(source, is_nvidia ? "-cl-nv-verbose" : "");
    // PoCL makes machine code at the first launch.
    const heap subject(queue(), heap::min_bytes);
    time_ms(built, "k", group_size, subject, zeroed_buffer(group_size * sizeof(ref)));
    const std::chrono::duration<double, std::milli> time = std::chrono::steady_clock::now() - start;
    figures result = {{"ms", time.count()}};
    if (is_nvidia) {
        const std::string log = built.build_log();
        // A container's declaration adds a kernel of its own to the log.
        const std::size_t used = log.find("Used ", log.find("entry function 'k'"));
        check(used != std::string::npos, "the build log gives the registers");
        result["registers"] = std::stoi(log.substr(used + 5));
    }
    return result;
}

figures measure_build(const std::string &statement, const std::string &declaration = "",
                      const std::string &bare_statement = "*mine += *heap;") {
    const std::string plain_types = "typedef __global uint *cairn_heap;";
    build_kernel(plain_types, "*mine = 0;"); // Loads the compiler.
    const figures without = build_kernel(plain_types, bare_statement);
    figures result = build_kernel("#include \"cairn.cl\"\n" + declaration, statement);
    for (const auto &[name, value] : without) {
        result["bare_" + name] = value;
    }
    return result;
}

/// A loop that writes a row, beside one that stores to a buffer. A zeroed output has no rows.
figures measure_writer_build() {
    const std::string loop = "for (uint n = *mine, d = 1; d <= n; ++d) if (n % d == 0) ";
    return measure_build(
        "numbers_writer row = numbers_open(heap, (__global numbers *)refs, *mine);" + loop +
            "numbers_write(heap, &row, d); numbers_close(heap, &row);",
        "CAIRN_OUTPUT(numbers, uint)\n", "uint at = *heap;" + loop + "refs[at++] = d;");
}

const bool build_rows_added =
    add_row("build/writer", measure_writer_build) &&
    add_row(
        "build/malloc",
        [] { return measure_build("*mine = cairn_ref_of(heap, cairn_malloc(heap, *mine));"); }) &&
    add_row("build/free",
            [] { return measure_build("cairn_free(heap, cairn_ptr(heap, *mine));"); });

} // namespace
} // namespace cairn::bench
