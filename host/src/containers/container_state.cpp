#include "host/src/containers/container_state.hpp"

#include "host/src/containers/many.hpp"

#include <algorithm>

namespace cairn::detail {
namespace {

/// Roots of up to this size are read to see whether there is anything to free.
constexpr std::size_t small_roots_bytes = 4096;

bool all_zero(const std::vector<std::byte> &bytes) {
    return std::all_of(bytes.begin(), bytes.end(), [](std::byte b) { return b == std::byte{0}; });
}

} // namespace

std::string opaque_type(std::uint32_t size_bytes) {
    static const std::map<std::uint32_t, std::string> units{
        {1, "uchar"}, {2, "ushort"}, {4, "uint"}, {8, "uint2"}, {16, "uint4"}};
    const std::uint32_t unit_bytes = std::min(size_bytes & -size_bytes, 16U);
    return "struct { " + units.at(unit_bytes) + " units[" +
           std::to_string(size_bytes / unit_bytes) + "]; }";
}

std::string container_state::stand_in_types() const {
    return layout.element_bytes == 0
               ? "#define CAIRN__WITHOUT_VALUES\n"
               : "typedef " + opaque_type(layout.element_bytes) + " cairn__element;\n";
}

void container_state::release() {
    if (roots.get().size() > small_roots_bytes || !all_zero(container_state::store())) {
        drop_elements(0, [&] { free_blocks(); });
        fill_roots(0, roots.get().size(), 0);
        reload();
    }
}

void container_state::verify() {
    is_damaged_ = true;
    verify_own();
    if (!layout.inner.empty()) {
        inner_containers(*this, 0)->verify();
    }
    is_damaged_ = false;
}

void container_state::verify_own() { verify_each(*this); }

void container_state::drop_elements(std::size_t first, const std::function<void()> &drop) {
    if (is_damaged_) {
        verify(); // Throws, where a walk might not end.
    }
    if (layout.inner.empty()) {
        drop();
        return;
    }
    const std::shared_ptr<container_state> inner = inner_containers(*this, first);
    try {
        inner->release();
        drop();
    } catch (const error &) {
        fill_roots(first * root_bytes_, (root_count - first) * root_bytes_, 0);
        reload();
        throw;
    }
}

std::vector<std::byte> container_state::store() {
    std::vector<std::byte> bytes(root_count * root_bytes_);
    read(roots.get(), 0, bytes.size(), bytes.data());
    return bytes;
}

void container_state::load(const std::vector<std::byte> &stored) {
    if (stored.size() != root_count * root_bytes_) {
        throw error("a stored " + layout.kind + " has " + std::to_string(stored.size()) +
                    " bytes of roots, not " + std::to_string(root_count * root_bytes_));
    }
    write(roots.get(), 0, stored.size(), stored.data());
}

boost::compute::buffer container_state::scratch(std::size_t size_bytes) const {
    return attempt("make a buffer of " + std::to_string(size_bytes) + " bytes", [&] {
        return boost::compute::buffer(heap.context, std::max(size_bytes, sizeof(cl_uint)));
    });
}

boost::compute::buffer container_state::zeroed_scratch(std::size_t size_bytes) const {
    boost::compute::buffer buffer = scratch(size_bytes);
    attempt("clear a buffer", [&] { fill_with_zeros(heap.queue, buffer); });
    return buffer;
}

const boost::compute::buffer &container_state::workspace(std::size_t size_bytes) {
    if (workspace_.get() == nullptr || workspace_.size() < size_bytes) {
        workspace_ = scratch(size_bytes);
    }
    return workspace_;
}

const boost::compute::buffer &container_state::zeroed_workspace(std::size_t size_bytes) {
    attempt("clear a buffer", [&] { fill(heap.queue, workspace(size_bytes), 0, size_bytes); });
    return workspace_;
}

void container_state::read(const boost::compute::buffer &from, std::size_t offset_bytes,
                           std::size_t size_bytes, void *to) const {
    if (size_bytes != 0) {
        attempt("read the " + layout.kind,
                [&] { heap.mail.read(from, offset_bytes, size_bytes, to); });
    }
}

void container_state::write(const boost::compute::buffer &to, std::size_t offset_bytes,
                            std::size_t size_bytes, const void *from) const {
    if (size_bytes != 0) {
        // Even a blocking write may return before the device has the bytes.
        attempt("write the " + layout.kind, [&] {
            heap.in_order().enqueue_write_buffer(to, offset_bytes, size_bytes, from).wait();
        });
    }
}

void container_state::fill_roots(std::size_t offset_bytes, std::size_t size_bytes, cl_uint word) {
    attempt("write the " + layout.kind,
            [&] { fill(heap.queue, roots.get(), offset_bytes, size_bytes, word); });
}

void container_state::resize_roots(std::size_t count) {
    if (count > UINT32_MAX - 1) {
        throw error("one buffer holds at most 2^32 - 2 containers or rows, not " +
                    std::to_string(count));
    }
    const boost::compute::buffer resized = zeroed_scratch(header_bytes_ + count * root_bytes_);
    attempt("make the " + layout.kind, [&] {
        if (const std::size_t kept = std::min(count, root_count); kept != 0) {
            heap.queue.enqueue_copy_buffer(roots.get(), resized, 0, 0, kept * root_bytes_);
        }
        heap.queue.finish();
        roots.replace(resized);
    });
    root_count = count;
}

std::size_t container_state::group_of(bulk_kernel which) {
    return attempt("use the " + layout.kind,
                   [&] { return group_size(heap.queue, kernel(which), which.group); });
}

boost::compute::kernel &container_state::kernel(bulk_kernel which) {
    boost::compute::kernel &found = kernels_[{which.name, which.source}];
    if (found.get() == nullptr) {
        const char *source = which.source != nullptr ? which.source : source_;
        found = {cached_program(heap.context, stand_in_types() + source), which.name};
    }
    return found;
}

container_handle::container_handle(std::shared_ptr<heap_state> owner,
                                   const container_layout &layout, std::size_t root_count)
    : heap(std::move(owner)), state(make_state(*heap, layout)) {
    state->serial = heap->tenants_made++;
    state->ordinal = heap->next_ordinal++;
    state->resize_roots(root_count);
    state->reload();
    heap->tenants[state->serial] = state;
}

container_handle::~container_handle() {
    state->has_handle = false;
    try {
        if (heap.use_count() > 1) { // Otherwise the heap goes too.
            heap->dismiss_if_unowned(*state);
        }
    } catch (const std::exception &) { // NOLINT(bugprone-empty-catch)
        // The device has failed, as the heap's next call will report.
    }
}

void move_contents(heap_state &heap, tenant &from, tenant &to) {
    to.release();
    attempt("move a " + from.layout.kind, [&] {
        heap.in_order().enqueue_copy_buffer(from.roots.get(), to.roots.get(), 0, 0,
                                            to.roots.get().size());
        fill_with_zeros(heap.queue, from.roots.get());
    });
    from.reload();
    to.reload();
}

} // namespace cairn::detail
