#include "host/src/program/scan.hpp"

#include "host/src/program/driver_errors.hpp"
#include "host/src/program/launch.hpp"
#include "host/src/program/program_cache.hpp"
#include "host/src/program/scan.cl.hpp"

#include <cairn/prefix_sums.hpp>

namespace cairn::detail {

void scanner::build() {
    const boost::compute::device device = queue_.get_device();
    const bool is_gpu = device.type() == CL_DEVICE_TYPE_GPU;
    // The size is compiled in, and halves until the kernels can have it. A CPU is best with 1.
    for (group_ = is_gpu ? 256 : 1;; group_ /= 2) {
        const boost::compute::program built =
            cached_program(queue_.get_context(), "#define GROUP " + std::to_string(group_) + "\n" +
                                                     embedded::host::scan_cl);
        sum_groups_ = {built, "sum_groups"};
        scan_groups_ = {built, "scan_groups"};
        if (group_size(queue_, scan_groups_, group_size(queue_, sum_groups_, group_)) == group_) {
            break;
        }
    }
    most_groups_ = std::size_t{8} * device.compute_units();
    totals_ = {queue_.get_context(), (most_groups_ + 1) * sizeof(cl_ulong)};
}

void scanner::scan(const boost::compute::buffer &from, std::uint32_t skipped, std::uint32_t mask,
                   std::uint32_t count, const boost::compute::buffer &to) {
    constexpr std::size_t span = 8; // as in scan.cl
    attempt("add up sizes", [&] {
        if (totals_.get() == nullptr) {
            build();
        }
        const std::size_t all_tiles =
            std::max<std::size_t>(1, (count + group_ * span - 1) / (group_ * span));
        const auto tiles = static_cast<cl_uint>((all_tiles + most_groups_ - 1) / most_groups_);
        const std::size_t groups = (all_tiles + tiles - 1) / tiles;
        if (groups > 1) {
            sum_groups_.set_args(from, skipped, count, mask, tiles, totals_);
            launch(queue_, sum_groups_, groups * group_, group_);
        }
        scan_groups_.set_args(from, skipped, count, mask, tiles, totals_, to);
        launch(queue_, scan_groups_, groups * group_, group_);
    });
}

std::uint64_t scanner::total() {
    std::uint64_t total = 0;
    attempt("add up sizes",
            [&] { in_order(queue_).enqueue_read_buffer(totals_, 0, sizeof(total), &total); });
    return total;
}

} // namespace cairn::detail

namespace cairn {

prefix_sums::prefix_sums(const boost::compute::command_queue &queue)
    : scanner_(std::make_shared<detail::scanner>(queue)) {}

void prefix_sums::scan(const boost::compute::buffer &numbers, std::size_t count) {
    const std::size_t words = numbers.get() != nullptr ? numbers.size() / sizeof(cl_uint) : 0;
    if (count >= std::min<std::size_t>(words, UINT32_MAX)) {
        throw error("cannot scan " + std::to_string(count) + " numbers in a buffer of " +
                    std::to_string(words) + ": it needs one more, and at most 2^32 - 1");
    }
    scanner_->scan(numbers, static_cast<std::uint32_t>(count));
}

std::uint64_t prefix_sums::total() const {
    return scanner_->totals().get() != nullptr ? scanner_->total() : 0;
}

} // namespace cairn
