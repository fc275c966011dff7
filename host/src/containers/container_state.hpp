#pragma once

#include <cairn/container.hpp>

#include "host/src/heap/growth.hpp"
#include "host/src/program/driver_errors.hpp"

#include <map>
#include <utility>
#include <vector>

namespace cairn::detail {

// The types that each structures/NAME/layout.h is written in.
using uint = std::uint32_t;
using ulong = std::uint64_t;
using cairn_ref = ref;

#include "structures/common/layout.h"

/// A kernel of a bulk file in structures/. Its first two arguments are the heap and the roots. It
/// may use the types cairn__key and cairn__element, an opaque struct, where the layout
/// has them. A null source stands for the kind's own.
struct bulk_kernel {
    bulk_kernel(const char *kernel_name, const char *other_source = nullptr,
                std::size_t wanted_group = CAIRN__BULK_GROUP)
        : name(kernel_name), source(other_source), group(wanted_group) {}

    const char *name;
    const char *source;
    std::size_t group; ///< if the device allows it
};

/// What a container owns, and the means to run its bulk kernels. Each kind derives a class from it.
class container_state : public tenant {
  public:
    heap_state &heap;
    numbers made_of = numbers::opaque;

    void release() final;
    std::vector<std::byte> store() override;
    void load(const std::vector<std::byte> &stored) override;

    /// Throws unless it is sound, and all that it holds.
    virtual void verify();

    /// Frees the inner containers of the roots from `first` on, and calls `drop`, which must get
    /// rid of those roots' elements. If either fails, those roots are zeroed, and their blocks
    /// leak.
    void drop_elements(std::size_t first, const std::function<void()> &drop);

    /// Enough work-items to keep the device busy.
    cl_uint busy_items() const { return heap.queue.get_device().compute_units() * 2048; }

    /// As look_after, before a bulk call that may add these keys.
    virtual void expect_keys(const device_range & /*keys*/) {}

    /// Enqueues a bulk kernel on `work_items` rounded up to whole groups, so it must check its own
    /// bounds. With none it does nothing.
    template <class... Args>
    void run(bulk_kernel which, std::size_t work_items, const Args &...args) {
        if (work_items != 0) {
            enqueue(which, work_items, which.group, args...);
        }
    }

    /// Enqueues a bulk kernel on exactly one work-item.
    template <class... Args> void run_one(bulk_kernel which, const Args &...args) {
        enqueue(which, 1, 1, args...);
    }

    /// The text of the kind's own bulk file.
    const char *source() const { return source_; }

    /// The size of the groups that run() gives a kernel.
    std::size_t group_of(bulk_kernel which);

    /// A temporary buffer, which is never of size zero.
    boost::compute::buffer scratch(std::size_t size_bytes) const;
    boost::compute::buffer zeroed_scratch(std::size_t size_bytes) const;

    /// A buffer of at least this size that is kept from call to call, since making one can cost a
    /// driver more than a launch does.
    const boost::compute::buffer &workspace(std::size_t size_bytes);

    /// The same, with that many bytes cleared, and the rest as they were if it is large enough.
    const boost::compute::buffer &zeroed_workspace(std::size_t size_bytes);

    /// Each waits for the queue.
    void read(const boost::compute::buffer &from, std::size_t offset_bytes, std::size_t size_bytes,
              void *to) const;
    void write(const boost::compute::buffer &to, std::size_t offset_bytes, std::size_t size_bytes,
               const void *from) const;

    template <class T> T read(const boost::compute::buffer &from) const {
        T value{};
        read(from, 0, sizeof(T), &value);
        return value;
    }

    template <class Root> Root root() const { return read<Root>(roots.get()); }

    /// Enqueues the setting of words in the roots.
    void fill_roots(std::size_t offset_bytes, std::size_t size_bytes, cl_uint word);

    /// Replaces the buffer of roots, keeping the first ones. Those dropped must be empty.
    void resize_roots(std::size_t count);

    /// Runs a host call that allocates, and grows the heap for it if that was made with no size.
    void with_room(const std::function<void()> &action) {
        detail::with_room(heap, heap.is_elastic, action);
    }

  protected:
    /// The buffer of roots has `header_bytes`, and then `root_bytes` for each.
    container_state(heap_state &owner, const char *source, std::size_t root_bytes,
                    std::size_t header_bytes = 0)
        : heap(owner), source_(source), root_bytes_(root_bytes), header_bytes_(header_bytes) {}

    /// Declares the types that stand for the user's in bulk kernels.
    virtual std::string stand_in_types() const;

    /// The part of verify() that does not look into the elements.
    virtual void verify_own();

    /// Frees every block that hangs from the roots, which are then zeroed.
    virtual void free_blocks() = 0;

  private:
    template <class... Args>
    void enqueue(bulk_kernel which, std::size_t work_items, std::size_t group,
                 const Args &...args) {
        attempt("use the " + layout.kind, [&] {
            boost::compute::kernel &found = kernel(which);
            found.set_args(heap.buffer().get(), roots.get().get(), args...);
            launch(heap.queue, found, work_items, group);
        });
    }

    boost::compute::kernel &kernel(bulk_kernel which);

    const char *source_;
    std::size_t root_bytes_;
    std::size_t header_bytes_;
    bool is_damaged_ = false; ///< as the last verify() found
    boost::compute::buffer workspace_;
    std::map<std::pair<std::string, const char *>, boost::compute::kernel> kernels_;
};

/// An OpenCL C struct of this size, with the alignment that the size allows.
std::string opaque_type(std::uint32_t size_bytes);

/// Holds an empty container in a heap, and frees it at its end unless it has a name by then.
struct container_handle {
    /// Throws for a kind or a version that this release does not have.
    container_handle(std::shared_ptr<heap_state> owner, const container_layout &layout,
                     std::size_t root_count);
    container_handle(const container_handle &) = delete;
    container_handle &operator=(const container_handle &) = delete;
    ~container_handle();

    std::shared_ptr<heap_state> heap;
    std::shared_ptr<container_state> state;
};

/// A state with no roots yet, which the heap does not know of and which frees nothing by itself.
/// Throws for a layout that this release does not have.
std::shared_ptr<container_state> make_state(heap_state &heap, const container_layout &layout);

/// Frees what `to` holds and gives it the blocks of `from`, which has the same layout and count.
void move_contents(heap_state &heap, tenant &from, tenant &to);

/// The way in for the library's own code.
struct container_access {
    static container_state &state(const container &owner) { return owner.state(); }
};

} // namespace cairn::detail
