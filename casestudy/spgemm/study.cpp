#include "casestudy/spgemm/study.hpp"

#include "casestudy/common/timing.hpp"
#include "casestudy/spgemm/generate.hpp"
#include "casestudy/spgemm/one_pass.hpp"
#include "casestudy/spgemm/two_pass.hpp"

#include <cmath>
#include <numeric>

namespace casestudy::spgemm {
namespace {

constexpr int timed_rounds = 5;

csr_matrix read_factor(const std::string &path) {
    const progress shown("Reading " + path);
    return parse_real_matrix(read_file(path));
}

csr_matrix first_factor(const options &chosen) {
    if (chosen.a_file) {
        return read_factor(*chosen.a_file);
    }
    return (chosen.generated_shape == "mesh" ? mesh : power_law)(chosen.generated_rows, 1);
}

void check_shapes(const factor &a, const factor &b) {
    if (a.columns != b.rows) {
        throw cairn::error("the matrices cannot be multiplied: the first has " +
                           std::to_string(a.columns) + " columns, and the second " +
                           std::to_string(b.rows) + " rows");
    }
}

double sum_of(const csr_matrix &matrix) {
    const auto sum =
        static_cast<double>(std::accumulate(matrix.values.begin(), matrix.values.end(), 0.0L));
    if (!std::isfinite(sum)) {
        throw cairn::error("the product overflows the range of floating-point numbers");
    }
    return sum;
}

/// Times both ways again, with their memory already in hand, and compares their results.
void compare(report &result, one_pass &ours, two_pass theirs, cairn::prefix_sums &sums,
             product &out, const csr_matrix &expected) {
    const progress shown("Timing the baseline");
    std::vector<double> multiply_ms;
    std::vector<double> gather_ms;
    std::vector<double> baseline_ms;
    theirs.multiply(sums, out);
    for (int round = 0; round < timed_rounds; ++round) {
        multiply_ms.push_back(milliseconds_for([&] { ours.multiply(); }));
        gather_ms.push_back(milliseconds_for([&] { ours.gather(sums, out); }));
        ours.free_rows();
        out.value_words.zero();
        out.offsets.read(0); // Waits for that.
        baseline_ms.push_back(milliseconds_for([&] { theirs.multiply(sums, out); }));
    }
    const csr_matrix found = out.read();
    if (found.offsets != expected.offsets || found.indices != expected.indices ||
        found.values != expected.values) {
        throw cairn::error("the baseline's product differs");
    }
    result.add("multiply_ms", median(multiply_ms));
    result.add("gather_ms", median(gather_ms));
    result.add("baseline_ms", median(baseline_ms));
    result.add("baseline_peak_bytes", out.bytes() + theirs.scratch_bytes());
    result.add("speedup", median(baseline_ms) / median(multiply_ms));
}

} // namespace

report run(const std::string &device, const options &chosen) {
    const compute::command_queue queue = open_queue(device);
    const precision real{!chosen.single && queue.get_device().supports_extension("cl_khr_fp64")};
    const factor a(queue, first_factor(chosen), real);
    const factor b = chosen.b_file ? factor(queue, read_factor(*chosen.b_file), real) : a;
    check_shapes(a, b);

    one_pass ours = during("Building kernels", [&] { return one_pass(queue, a, b, real); });
    cairn::prefix_sums sums(queue);
    product out(queue, a, b, real);
    const double first_ms = milliseconds_for([&] { ours.multiply(); });
    const std::uint64_t used_bytes = ours.heap().stats().used_bytes;
    ours.gather(sums, out);
    ours.free_rows();
    const csr_matrix found = during("Sorting the rows", [&] { return out.read(); });

    report result;
    result.add("device", cairn::describe(queue.get_device()));
    result.add("precision", real.is_double ? "double" : "single");
    result.add("rows", std::uint64_t{found.rows});
    result.add("columns", std::uint64_t{found.columns});
    result.add("nonzeros", found.indices.size());
    result.add("sum", sum_of(found));
    result.add("first_multiply_ms", first_ms);
    result.add("used_bytes", used_bytes);
    result.add("peak_bytes", ours.peak_bytes());
    if (chosen.baseline) {
        compare(result, ours, two_pass(queue, a, b, real), sums, out, found);
    }
    ours.verify_freed();
    if (chosen.output) {
        during("Writing", [&] { write_matrix_market(*chosen.output, found); });
    }
    return result;
}

} // namespace casestudy::spgemm
