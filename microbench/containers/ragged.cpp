// Rows for many arrays of skewed lengths, filled and flattened, against count, scan and fill. Both
// sides use the same scan, read the total back, and write to buffers that already exist.
#include "host/src/program/fill.hpp"
#include "host/src/program/scan.hpp"
#include "microbench/containers/ragged.cl.hpp"
#include "microbench/containers/sequences.hpp"

namespace cairn::bench::sequences {
namespace {

constexpr unsigned cheap_work = 1;
constexpr unsigned costly_work = 256;
constexpr unsigned very_costly_work = 4096;

class ragged_rig {
  public:
    ragged_rig(const std::string &shape, unsigned work)
        : built(program(embedded::microbench::ragged_cl, "-DWORK=" + std::to_string(work))),
          scatters_(shape == "scatter"), count_(built, shape + "_count"),
          fill_(built, shape + "_fill") {
        count_.set_args(offsets_);
        fill_.set_args(offsets_, values_);
    }

    std::size_t work_items() const { return scatters_ ? elements() : rows; }

    void launch(const boost::compute::kernel &kernel) const {
        queue().enqueue_1d_range_kernel(kernel, 0, work_items(), group_size);
    }

    /// Runs the baseline, and gives its time.
    double two_passes_ms() {
        return wall_ms([&] {
            if (scatters_) {
                detail::fill_with_zeros(queue(), offsets_);
            }
            launch(count_);
            scanner_.scan(offsets_, rows + 1);
            total = scanner_.total();
            check(total * sizeof(cl_uint) <= values_.size(), "the baseline's output fits");
            launch(fill_);
        });
    }

    std::vector<cl_uint> row_sums(const boost::compute::buffer &offsets,
                                  const boost::compute::buffer &values) const {
        time_ms(built, "sum_rows", rows, offsets, values, sums);
        return download(sums, rows);
    }

    std::vector<cl_uint> baseline_sums() const { return row_sums(offsets_, values_); }

    const cl_uint rows = static_cast<cl_uint>(elements() / 16);
    const boost::compute::program &built;
    const heap owner = make_heap();
    const boost::compute::buffer sums = zeroed_buffer(rows * sizeof(cl_uint));
    std::size_t total = 0;

  private:
    bool scatters_;
    detail::scanner scanner_{queue()};
    boost::compute::kernel count_;
    boost::compute::kernel fill_;
    boost::compute::buffer offsets_ = zeroed_buffer((rows + 2) * sizeof(cl_uint));
    boost::compute::buffer values_ = zeroed_buffer(2 * elements() * sizeof(cl_uint));
};

figures measure_arrays(const std::string &kernel_name, unsigned work) {
    ragged_rig rig(kernel_name == "scatter" ? "scatter" : "own", work);
    arrays<cl_uint> target(rig.owner, rig.rows);
    csr<cl_uint> flat(queue().get_context());
    boost::compute::kernel kernel(rig.built, kernel_name);
    kernel.set_args(rig.owner, target);
    rig.two_passes_ms();
    const std::vector<cl_uint> expected = rig.baseline_sums();
    return median_of_rounds([&] {
        figures round{{"baseline_ms", rig.two_passes_ms()}};
        round["ms"] = wall_ms([&] {
            rig.launch(kernel);
            target.flatten(flat);
        });
        check(flat.values.size() == rig.total &&
                  rig.row_sums(flat.offsets.get_buffer(), flat.values.get_buffer()) == expected,
              "both ways give the same rows");
        round["flatten_ms"] = wall_ms([&] { target.flatten(flat); });
        round["elements"] = static_cast<double>(rig.total);
        round["bytes_per_element"] = bytes_each(rig.owner, target.buffer().size(), rig.total);
        round["release_ms"] = wall_ms([&] { target.release(); });
        return round;
    });
}

figures measure_vectors() {
    ragged_rig rig("own", cheap_work);
    const boost::compute::buffer vectors = zeroed_buffer(rig.rows * 3 * sizeof(cl_uint));
    return median_of_rounds([&] {
        figures round{{"baseline_ms", rig.two_passes_ms()}};
        round["ms"] = time_ms(rig.built, "own_vector", rig.rows, rig.owner, vectors);
        round["bytes_per_element"] = bytes_each(rig.owner, vectors.size(), rig.total);
        round["pop_ms"] = time_ms(rig.built, "sum_vectors", rig.rows, rig.owner, vectors, rig.sums);
        const std::vector<cl_uint> sums = download(rig.sums, rig.rows);
        check(sums == rig.baseline_sums(), "both ways give the same rows");
        return round;
    });
}

const bool ragged_rows = [] {
    for (const std::string kernel : {"own", "own_push", "scatter"}) {
        add_row("arrays/" + kernel + "/cheap", [=] { return measure_arrays(kernel, cheap_work); });
        add_row("arrays/" + kernel + "/costly",
                [=] { return measure_arrays(kernel, costly_work); });
    }
    add_row("arrays/scatter/very_costly",
            [] { return measure_arrays("scatter", very_costly_work); });
    return add_row("vector/push", measure_vectors);
}();

} // namespace
} // namespace cairn::bench::sequences
