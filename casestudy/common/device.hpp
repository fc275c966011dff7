// Short ways to hold data on the device and to launch kernels.
#pragma once

#include <cairn/device.hpp>
#include <cairn/error.hpp>
#include <cairn/heap.hpp>
#include <cairn/prefix_sums.hpp>
#include <cairn/program.hpp>

#include "host/src/program/fill.hpp"

#include <algorithm>
#include <map>
#include <string>
#include <vector>

namespace casestudy {

namespace compute = boost::compute;

/// An in-order queue on the device that cairn::choose_device picks for `text`.
compute::command_queue open_queue(const std::string &text);

/// A buffer of `size_bytes`, or an error that names the device's limit.
compute::buffer make_buffer(const compute::command_queue &queue, std::size_t size_bytes);

/// A count for a kernel. Throws unless it is below 2^32 - 1.
cl_uint as_uint(std::size_t count);

/// Throws unless the heap is sound and every block has been freed.
void verify_empty(const cairn::heap &heap);

/// How many bits hold every number below `count`; at least 1.
unsigned bits_for(std::uint64_t count);

/// How many parts of `part_size` cover `count`.
inline std::size_t parts_of(std::size_t count, std::size_t part_size) {
    return count / part_size + (count % part_size != 0 ? 1 : 0);
}

/// How many tasks to launch at once: enough to fill the device, and few enough to show progress.
inline std::size_t slab_size(const compute::command_queue &queue) {
    return std::size_t{queue.get_device().compute_units()} << 13;
}

/// An array in a plain buffer. It keeps its buffer when it shrinks, so that steps which repeat do
/// not pay the driver for memory each time.
template <class T> class device_array {
  public:
    explicit device_array(const compute::command_queue &queue, std::size_t count = 0)
        : queue_(queue), buffer_(make_buffer(queue, std::max<std::size_t>(count, 1) * sizeof(T))),
          size_(count) {}

    device_array(const compute::command_queue &queue, const std::vector<T> &values)
        : device_array(queue, values.size()) {
        write(0, values.data(), values.size());
    }

    const compute::buffer &get_buffer() const { return buffer_; }
    std::size_t size() const { return size_; }
    std::size_t capacity_bytes() const { return buffer_.size(); }

    /// Growing loses the contents.
    void resize(std::size_t count) {
        if (count * sizeof(T) > buffer_.size()) {
            buffer_ = make_buffer(queue_, count * sizeof(T));
        }
        size_ = count;
    }

    void assign(const std::vector<T> &values) {
        resize(values.size());
        write(0, values.data(), values.size());
    }

    void write(std::size_t first, const T *values, std::size_t count) {
        if (count > 0) {
            queue_.enqueue_write_buffer(buffer_, first * sizeof(T), count * sizeof(T), values);
            queue_.finish(); // A blocking write may return before its bytes have arrived.
        }
    }

    void zero() { zero(size_); }

    void zero(std::size_t count) {
        if (count > 0) {
            cairn::detail::fill(queue_, buffer_, 0, count * sizeof(T));
        }
    }

    T read(std::size_t index) const {
        T value{};
        queue_.enqueue_read_buffer(buffer_, index * sizeof(T), sizeof(T), &value);
        return value;
    }

    std::vector<T> read() const {
        std::vector<T> values(size_);
        if (size_ > 0) {
            queue_.enqueue_read_buffer(buffer_, 0, size_ * sizeof(T), values.data());
        }
        return values;
    }

  private:
    mutable compute::command_queue queue_;
    compute::buffer buffer_;
    std::size_t size_;
};

/// Turns lengths, which one spare word follows, into offsets, and returns the last. Throws if that
/// does not fit 32 bits.
std::size_t scan_to_total(cairn::prefix_sums &sums, device_array<cl_uint> &lengths);

/// A built program, whose kernels are launched by name.
class kernel_set {
  public:
    static constexpr std::size_t items_per_group = 128;

    /// The variable CAIRN_CASESTUDY_OPTIONS adds build options, such as -DCAIRN_PLAIN.
    kernel_set(const compute::command_queue &queue, const std::string &source,
               const std::string &options = "");

    compute::kernel &kernel(const std::string &name);

    template <class... Args>
    void run_groups(const std::string &name, std::size_t groups, std::size_t group_size,
                    const Args &...args) {
        if (groups > 0) {
            compute::kernel &launched = kernel(name);
            launched.set_args(args...);
            queue_.enqueue_1d_range_kernel(launched, 0, groups * group_size, group_size);
        }
    }

    /// Launches at least `count` work-items. The kernel takes `count` as its last argument.
    template <class... Args>
    void run(const std::string &name, std::size_t count, const Args &...args) {
        run_groups(name, parts_of(count, items_per_group), items_per_group, args...,
                   as_uint(count));
    }

    /// As run, for a kernel that allocates from its first argument and can take up where it left
    /// off. The heap grows until no allocation fails.
    template <class... Args>
    void run_allocating(const std::string &name, std::size_t count, cairn::heap &heap,
                        const Args &...args) {
        const cairn::range whole_groups(parts_of(count, items_per_group) * items_per_group);
        heap.run(cairn::repeatable, kernel(name), whole_groups.in_groups(items_per_group), heap,
                 args..., as_uint(count));
    }

  private:
    compute::command_queue queue_;
    compute::program program_;
    std::map<std::string, compute::kernel> kernels_;
};

} // namespace casestudy

template <class T> struct boost::compute::detail::set_kernel_arg<casestudy::device_array<T>> {
    void operator()(kernel &target, std::size_t index, const casestudy::device_array<T> &array) {
        target.set_arg(index, array.get_buffer());
    }
};
