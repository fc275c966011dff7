#include "casestudy/spgemm/one_pass.hpp"

#include "casestudy/common/timing.hpp"
#include "casestudy/spgemm/one_pass.cl.hpp"

namespace casestudy::spgemm {

one_pass::one_pass(const compute::command_queue &queue, const factor &a, const factor &b,
                   precision real)
    : a_(a), b_(b), heap_(queue), tables_(queue),
      kernels_(queue, embedded::casestudy::one_pass_cl, real.build_options(group_size)),
      blocks_(queue, a.rows), lengths_(queue, a.rows), long_rows_(queue, std::size_t{a.rows} + 1) {
    blocks_.zero();
    lengths_.zero();
}

void one_pass::multiply() {
    in_batches("Multiplying", a_.rows, slab_size(heap_.queue()),
               [&](std::size_t first, std::size_t count) { multiply_rows(first, count); });
}

void one_pass::multiply_rows(std::size_t first, std::size_t count) {
    long_rows_.zero(1);
    heap_.run(cairn::repeatable, kernels_.kernel("multiply_short_rows"),
              cairn::range(count * short_group).in_groups(short_group), heap_, a_.words, a_.size,
              b_.words, b_.size, first, blocks_, lengths_, long_rows_);
    heap_.run(cairn::repeatable, kernels_.kernel("multiply_long_rows"),
              long_rows_.read(0) * group_size, heap_, tables_, a_.words, a_.size, b_.words, b_.size,
              blocks_, lengths_, long_rows_);
}

void one_pass::gather(cairn::prefix_sums &sums, product &out) {
    if (a_.rows > 0) {
        heap_.queue().enqueue_copy_buffer(lengths_.get_buffer(), out.offsets.get_buffer(), 0, 0,
                                          a_.rows * sizeof(cl_uint));
    }
    out.resize(scan_to_total(sums, out.offsets));
    // A work-item copies about four entries of a row of the mean length.
    const std::size_t mean_length = out.columns.size() / std::max(a_.rows, 1U);
    const cl_uint width_bits = bits_for(std::max(mean_length / 4, short_group));
    kernels_.run_groups("gather_rows", parts_of(std::size_t{a_.rows} << width_bits, group_size),
                        group_size, heap_, blocks_, out.offsets, out.columns, out.value_words,
                        width_bits, a_.rows);
    heap_.queue().finish();
}

void one_pass::free_rows() {
    kernels_.run("free_rows", a_.rows, heap_, blocks_, lengths_);
    heap_.queue().finish();
}

void one_pass::verify_freed() const {
    verify_empty(heap_);
    verify_empty(tables_);
}

std::uint64_t one_pass::peak_bytes() const {
    return heap_.peak_bytes() + tables_.peak_bytes() + blocks_.capacity_bytes() +
           lengths_.capacity_bytes() + long_rows_.capacity_bytes();
}

} // namespace casestudy::spgemm
