// The device that the tests run on, and short ways to use it.
//
// CAIRN_DEVICE picks the device, CAIRN_TEST_OPTIONS adds build options (such as -DCAIRN_PLAIN),
// CAIRN_TEST_SEED repeats a run, and CAIRN_TEST_DATA names the folder of public data sets.
#pragma once

#include <cairn/device.hpp>
#include <cairn/error.hpp>
#include <cairn/heap.hpp>
#include <cairn/program.hpp>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace cairn::test {

constexpr std::uint64_t kib = 1 << 10;
constexpr std::uint64_t mib = 1 << 20;
constexpr std::uint64_t gib = 1 << 30;

boost::compute::command_queue &queue();
std::uint32_t seed();
bool on_gpu();

/// A count to suit the device.
inline std::size_t scaled(std::size_t cpu, std::size_t gpu) { return on_gpu() ? gpu : cpu; }

/// The path of a public data set; empty if it is not there.
std::string data_file(const std::string &name);

/// Builds a source once for all tests.
const boost::compute::program &program(std::string_view source, std::string_view options = "");

/// A launch of `items` work-items. Keep to few group sizes: PoCL compiles a kernel again for each.
struct grid {
    grid(std::size_t item_count) : grid(item_count, item_count % 64 == 0 ? 64 : 1) {}
    grid(std::size_t item_count, std::size_t group_size) : items(item_count), group(group_size) {}
    std::size_t items;
    std::size_t group;
};

/// Runs a kernel to its end.
template <class... Args>
void run(const boost::compute::program &built, const char *name, grid shape, const Args &...args) {
    boost::compute::kernel kernel(built, name);
    kernel.set_args(args...);
    queue().enqueue_1d_range_kernel(kernel, 0, shape.items, shape.group).wait();
}

template <class T> boost::compute::buffer upload(const std::vector<T> &values) {
    boost::compute::buffer buffer(queue().get_context(), values.size() * sizeof(T));
    queue().enqueue_write_buffer(buffer, 0, buffer.size(), values.data());
    return buffer;
}

template <class T = std::uint32_t> boost::compute::buffer zeros(std::size_t count) {
    return upload(std::vector<T>(count));
}

template <class T = std::uint32_t> std::vector<T> download(const boost::compute::buffer &buffer) {
    std::vector<T> values(buffer.size() / sizeof(T));
    queue().enqueue_read_buffer(buffer, 0, buffer.size(), values.data());
    return values;
}

template <class T> std::vector<T> sorted(std::vector<T> values) {
    std::sort(values.begin(), values.end());
    return values;
}

/// Expects a heap that verifies, holds no block and has seen no invalid free.
void expect_empty(const heap &subject);

/// Matches a call that throws cairn::error with `text` in its message.
inline auto fails_with(const std::string &text) {
    return testing::ThrowsMessage<error>(testing::HasSubstr(text));
}

} // namespace cairn::test
