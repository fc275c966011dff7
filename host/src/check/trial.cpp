#include "host/src/check/trial.hpp"

#include <cairn/error.hpp>
#include <cairn/program.hpp>

#include "host/src/program/fill.hpp"

#include <algorithm>
#include <chrono>
#include <random>

namespace cairn::detail {

trial::trial(const boost::compute::device &device, const check_options &options)
    : options_(options), context_(device), queue_(context_, device),
      // A simulator claims to be every type of device, and so gets the smaller crowd.
      crowd_(device.compute_units() * (device.type() == CL_DEVICE_TYPE_GPU ? 1024 : 256)) {}

cl_uint trial::random() {
    std::seed_seq sequence{std::uint64_t{options_.seed}, ++draws_};
    cl_uint value = 0;
    sequence.generate(&value, &value + 1);
    return value;
}

boost::compute::kernel trial::kernel(const char *source, const char *name) {
    boost::compute::program &built = programs_[source];
    if (built.get() == nullptr) {
        built = build_program(context_, source, options_.build_options);
    }
    return built.create_kernel(name);
}

void trial::launch(const boost::compute::kernel &kernel, std::size_t work_items,
                   std::size_t group) {
    const auto largest =
        kernel.get_work_group_info<std::size_t>(queue_.get_device(), CL_KERNEL_WORK_GROUP_SIZE);
    while (group > largest) {
        group /= 2;
    }
    queue_.enqueue_1d_range_kernel(kernel, 0, work_items, group).wait();
}

void trial::repeat(double seconds, cl_uint most_turns,
                   const std::function<void(cl_uint turns)> &round) {
    using clock = std::chrono::steady_clock;
    constexpr std::chrono::milliseconds short_round(100);
    cl_uint turns = std::min(2U, most_turns);
    round(turns);
    const clock::time_point start = clock::now();
    do {
        const clock::time_point before = clock::now();
        round(turns);
        if (clock::now() - before < short_round) {
            turns = std::min(turns * 2, most_turns);
        }
    } while (std::chrono::duration<double>(clock::now() - start).count() < seconds);
}

boost::compute::buffer trial::zeros(std::size_t words) {
    boost::compute::buffer result(context_, words * sizeof(cl_uint));
    fill_with_zeros(queue_, result);
    return result;
}

std::vector<cl_uint> trial::read(const boost::compute::buffer &words) {
    std::vector<cl_uint> values(words.size() / sizeof(cl_uint));
    queue_.enqueue_read_buffer(words, 0, words.size(), values.data());
    return values;
}

void expect_none(std::uint64_t count, const std::string &what) {
    if (count != 0) {
        throw error(std::to_string(count) + " " + what);
    }
}

void expect_equal(std::uint64_t found, std::uint64_t wanted, const std::string &what) {
    if (found != wanted) {
        throw error(what + ": " + std::to_string(found) + " instead of " + std::to_string(wanted));
    }
}

void expect_drained(const heap &subject, std::uint64_t invalid_frees) {
    subject.verify();
    const heap_stats stats = subject.stats();
    expect_none(stats.live_blocks, "blocks are still live after all were freed");
    expect_equal(stats.invalid_frees, invalid_frees, "invalid frees");
}

} // namespace cairn::detail
