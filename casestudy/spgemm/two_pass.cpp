#include "casestudy/spgemm/two_pass.hpp"

#include "casestudy/spgemm/two_pass.cl.hpp"

namespace casestudy::spgemm {

two_pass::two_pass(const compute::command_queue &queue, const factor &a, const factor &b,
                   precision real)
    : queue_(queue), a_(a), b_(b),
      long_group_(queue.get_device().max_work_group_size() >= 512 ? 512 : 256),
      kernels_(queue, embedded::casestudy::two_pass_cl, real.build_options(long_group_)),
      long_rows_(queue, std::size_t{a.rows} + 1), table_starts_(queue), table_columns_(queue),
      table_value_words_(queue) {}

void two_pass::multiply(cairn::prefix_sums &sums, product &out) {
    long_rows_.zero(1);
    kernels_.run_groups("count_short_rows", a_.rows, short_group, a_.words, a_.size, b_.words,
                        b_.size, out.offsets, long_rows_);
    const std::size_t long_count = long_rows_.read(0);
    if (long_count > 0) {
        count_long_rows(sums, out, long_count);
    }
    out.resize(scan_to_total(sums, out.offsets));
    kernels_.run_groups("fill_short_rows", a_.rows, short_group, a_.words, a_.size, b_.words,
                        b_.size, out.offsets, out.columns, out.value_words);
    kernels_.run_groups("fill_long_rows", long_count, long_group_, a_.words, a_.size, b_.words,
                        b_.size, long_rows_, table_starts_, table_columns_, table_value_words_,
                        out.offsets, out.columns, out.value_words);
    queue_.finish();
}

void two_pass::count_long_rows(cairn::prefix_sums &sums, product &out, std::size_t long_count) {
    table_starts_.resize(long_count + 1);
    kernels_.run_groups("size_long_tables", long_count, long_group_, a_.words, a_.size, b_.words,
                        b_.size, long_rows_, table_starts_);
    table_columns_.resize(scan_to_total(sums, table_starts_));
    table_value_words_.resize(table_columns_.size() * out.type.words());
    kernels_.run_groups("count_long_rows", long_count, long_group_, a_.words, a_.size, b_.words,
                        b_.size, long_rows_, table_starts_, table_columns_, out.offsets);
}

std::uint64_t two_pass::scratch_bytes() const {
    return long_rows_.capacity_bytes() + table_starts_.capacity_bytes() +
           table_columns_.capacity_bytes() + table_value_words_.capacity_bytes();
}

} // namespace casestudy::spgemm
