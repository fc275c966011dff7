#pragma once

#include <cairn/argument.hpp>
#include <cairn/fault.hpp>
#include <cairn/opencl.hpp>
#include <cairn/pending_count.hpp>
#include <cairn/range.hpp>
#include <cairn/raw_buffer.hpp>
#include <cairn/ref.hpp>
#include <cairn/root.hpp>
#include <cairn/stats.hpp>

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <type_traits>
#include <vector>

namespace cairn {

namespace detail {
struct heap_state;
struct heap_access;

unsigned run(heap &owner, boost::compute::kernel &kernel, const range &work_items,
             const std::vector<argument> &arguments, bool is_repeatable);
} // namespace detail

/// Owns the device buffer that kernels allocate from. Each call is ordered after the work already
/// on the heap's queue, and must not overlap a kernel that uses the heap on another queue.
class heap {
  public:
    static constexpr std::uint64_t min_bytes = std::uint64_t{1} << 20;
    static constexpr std::uint64_t max_bytes = std::uint64_t{64} << 30;

    /// A small empty heap, which grows as it is needed: in run() and run_growing(), and also in the
    /// host's calls that allocate. Both constructors throw on a device that form_of() refuses.
    explicit heap(const boost::compute::command_queue &queue);

    /// An empty heap whose whole footprint, bookkeeping included, is `size_bytes`. It grows only in
    /// run(), run_growing() and grow(). Throws unless the size lies between min_bytes and
    /// max_bytes, and the driver gives such a buffer.
    heap(const boost::compute::command_queue &queue, std::uint64_t size_bytes);

    heap(heap &&) noexcept = default;
    heap &operator=(heap &&) noexcept = default;
    heap(const heap &) = delete;
    heap &operator=(const heap &) = delete;
    ~heap() = default;

    /// Launches a kernel with all its arguments, and returns the number of runs that it took. After
    /// a run in which an allocation failed, it restores the heap, its containers and the buffers
    /// that the kernel may have written, grows the heap, and runs the kernel again. So the effects
    /// of exactly one run remain, and none if it throws. Inside a step of run_growing it adds the
    /// buffers to the step's roll-back, and does not wait.
    template <class... Args>
    unsigned run(boost::compute::kernel kernel, const range &work_items, const Args &...args) {
        return detail::run(*this, kernel, work_items, {detail::argument_of(args)...}, false);
    }

    /// The same, but only outputs and the counts of failures are restored.
    template <class... Args>
    unsigned run(repeatable_t /*tag*/, boost::compute::kernel kernel, const range &work_items,
                 const Args &...args) {
        return detail::run(*this, kernel, work_items, {detail::argument_of(args)...}, true);
    }

    /// The heap's buffer until it grows. `kernel.set_arg(index, heap)` goes on working after that.
    const raw_buffer &buffer() const;
    boost::compute::command_queue &queue() const;
    std::uint64_t size_bytes() const;

    /// The most that its buffers have taken at once: while it grows, it has two.
    std::uint64_t peak_bytes() const;

    heap_stats stats() const;

    /// stats().failed_allocations alone, which takes one small read.
    std::uint64_t failed_allocations() const;

    /// Asks for stats().failed_allocations as it stands after the work now on the queue, and
    /// returns at once.
    pending_count failed_allocations_async() const;

    /// Checks every invariant of the bookkeeping; throws, naming the first that is broken.
    void verify() const;

    /// What kernels built with -DCAIRN_CHECKED have done wrong since the last reset(), and last
    /// their blocks that are still live, as leaks. It changes nothing.
    std::vector<fault> faults() const;

    /// Says that the program has dealt with the container calls that kernels were refused. Until
    /// then, reading a container, save(), run() and the bulk calls throw heap_full.
    void accept_refusals();

    /// Frees every block, empties the containers, clears the counts and forgets the named refs.
    void reset();

    /// Frees the blocks that cairn_free_later or checked mode holds, and those that the host's
    /// containers can do without.
    void collect();

    /// As cairn_malloc, but throws heap_full where that gives null. Zero bytes gives 0.
    ref allocate(std::uint64_t size_bytes);

    /// As cairn_free, but also throws where that counts an invalid free.
    void free(ref block);

    /// Copies `size_bytes`, from `offset_bytes` past a ref. Throws unless they lie in one live
    /// block.
    void read(ref block, void *to, std::size_t size_bytes, std::uint64_t offset_bytes = 0) const;
    void write(ref block, const void *from, std::size_t size_bytes, std::uint64_t offset_bytes = 0);

    template <class T> std::vector<T> read(ref block, std::size_t count) const {
        static_assert(std::is_trivially_copyable_v<T>);
        std::vector<T> values(count);
        read(block, values.data(), count * sizeof(T));
        return values;
    }

    template <class T> void write(ref block, const std::vector<T> &values) {
        static_assert(std::is_trivially_copyable_v<T>);
        write(block, values.data(), values.size() * sizeof(T));
    }

    /// Moves to a buffer of `size_bytes`, which is no less than the present size. Refs and
    /// containers stay valid. If it throws, the heap is as it was.
    void grow(std::uint64_t size_bytes);

    /// Gives the memory above the last live block back to the device.
    void shrink();

    /// Growth stops at this size, with out_of_memory.
    void set_limit(std::uint64_t size_bytes);

    /// Runs `step` until no allocation fails in it, and returns the number of runs. After a run
    /// with a failure it rolls back the heap, its containers, the buffers that the step gave to
    /// run(), and those in `restored`, and grows the heap.
    ///
    /// It throws out_of_memory once the heap cannot grow within `limit_bytes`, and passes on what
    /// `step` throws with no failed allocation; both come after a roll-back.
    unsigned run_growing(const std::function<void()> &step,
                         const std::vector<boost::compute::buffer> &restored = {},
                         std::uint64_t limit_bytes = max_bytes);

    /// Gives a name to a ref, or to a container of this heap, under which it is found after save()
    /// and load(). A name is 1 to 255 bytes of UTF-8 with no control character, and passes from
    /// whatever had it. A container has one name. With it, it belongs to the heap and outlives its
    /// handle.
    void set_root(const std::string &name, ref block);
    void set_root(const std::string &name, const container &named);

    /// Forgets a name. A container that has no handle is freed.
    void remove_root(const std::string &name);

    /// The ref that has a name; throws if none does.
    ref root(const std::string &name) const;

    /// Every name, in ascending order.
    std::vector<root_info> roots() const;

    /// A handle for the container that has a name. It is made as `Container(heap, arguments...)`,
    /// or as `Container(heap, saved count, arguments...)` if it is a buffer of many. Throws,
    /// changing nothing, if it has a handle already or another layout.
    template <class Container, class... Arguments>
    Container open(const std::string &name, const Arguments &...arguments) {
        Container opened = [&] {
            if constexpr (std::is_constructible_v<Container, heap &, const Arguments &...>) {
                return Container(*this, arguments...);
            } else {
                return Container(*this, unopened_root(name).container_count, arguments...);
            }
        }();
        adopt_root(name, opened);
        return opened;
    }

    /// Writes the live blocks, the counts, the named refs and the containers, of which those with
    /// no name get one in the file. An earlier file at `path` is
    /// replaced at once and whole, or not at all.
    void save(const std::filesystem::path &path) const;

    /// A saved heap, with the same refs, on any device that can hold it. With `size_bytes` 0 it has
    /// the saved size, or the device's largest if that is refused, and grows for the host's calls
    /// if the saved heap did. Throws snapshot_error for a bad file.
    static heap load(const boost::compute::command_queue &queue, const std::filesystem::path &path,
                     std::uint64_t size_bytes = 0);

  private:
    friend struct detail::heap_access;

    /// Throws unless the name is that of a container that has no handle.
    root_info unopened_root(const std::string &name) const;
    void adopt_root(const std::string &name, container &into);

    /// Throws if the heap was moved from.
    detail::heap_state &state() const;

    std::shared_ptr<detail::heap_state> state_;
};

} // namespace cairn

/// After `kernel.set_arg(index, heap)`, the kernel follows the heap when that grows.
template <> struct boost::compute::detail::set_kernel_arg<cairn::heap> {
    void operator()(kernel &target, std::size_t index, const cairn::heap &heap) const;
};
