#include <cairn/array.hpp>

#include "host/src/containers/many.hpp"
#include "structures/array/bulk.cl.hpp"
#include "structures/array/bulk_growth.cl.hpp"
#include "structures/array/bulk_many.cl.hpp"

#include <array>

namespace cairn::detail {

#include "structures/array/layout.h"

namespace {

/// Kernels that allocate are built apart, and only when one is run: some drivers compile a whole
/// program at once, and take a second or two over each.
constexpr const char *array_growth = embedded::structures::array_bulk_growth_cl;

void destroy_arrays(container_state &arrays, std::size_t first) {
    arrays.run("destroy_arrays", arrays.root_count - first, static_cast<cl_uint>(first),
               static_cast<cl_uint>(arrays.root_count));
}

class array_state final : public container_state {
  public:
    explicit array_state(heap_state &owner)
        : container_state(owner, embedded::structures::array_bulk_cl, sizeof(cairn__array)) {}

    bool can_tidy() const override { return true; }

    void tidy() override {
        for (cl_uint height = 0; height <= CAIRN__SPINE_HEIGHT; ++height) {
            trim(height);
        }
    }

  private:
    void trim(cl_uint height) {
        const cl_uint parts = root_count == 1 && height == 0 ? 4096 : 1; // One array may be long.
        run("trim", root_count * parts, static_cast<cl_uint>(root_count), height, parts);
    }

    void free_blocks() override {
        if (root_count == 1) {
            fill_roots(offsetof(cairn__array, room), sizeof(cl_uint), 0);
            trim(0);
        }
        destroy_arrays(*this, 0);
    }
};

shortage lack_of_chunks(const std::string &what, const container_state &arrays,
                        std::uint64_t elements) {
    const std::uint64_t element_bytes = arrays.layout.element_bytes;
    return {what, elements * element_bytes, element_bytes};
}

std::uint64_t write_offsets(container_state &arrays, const boost::compute::buffer &offsets) {
    const auto count = static_cast<cl_uint>(arrays.root_count);
    arrays.run("write_sizes", count, count, offsets);
    arrays.heap.sums.scan(offsets, count);
    return arrays.heap.sums.total();
}

} // namespace

const kind_facts array_kind{make_as<array_state>, sizeof(cairn__array),
                            embedded::structures::array_bulk_many_cl};

array_roots::array_roots(const heap &owner, const element_type &element, std::size_t count)
    : container(owner, sequence_layout("array", element), element.made_of, count) {}

void array_roots::clear() {
    state().drop_elements(0, [&] {
        state().run("clear_arrays", state().root_count, static_cast<cl_uint>(state().root_count));
    });
}

void array_roots::release() { state().release(); }

void array_roots::verify() const { state().verify(); }

std::size_t untyped_array::size() const { return whole().root<cairn__array>().claims; }

std::size_t untyped_array::capacity() const { return state().root<cairn__array>().room; }

void untyped_array::reserve(std::size_t count) {
    const std::string cannot = "cannot make room for " + std::to_string(count) + " elements: ";
    if (count > max_size) {
        throw error(cannot + past_limit_text);
    }
    const std::size_t room = capacity();
    state().with_room([&] {
        if (std::uint64_t{count} * layout().element_bytes > state().heap.size_bytes()) {
            throw lack_of_chunks(cannot + "the heap is too small", state(), count - room);
        }
        if (room < count) {
            // At least as many work-items as there are chunks to install.
            state().run({"install_chunks", array_growth}, (count - room) / 32 + 9,
                        static_cast<cl_uint>(count));
            state().run_one({"reserve", array_growth}, static_cast<cl_uint>(count));
            if (capacity() < count) {
                state().tidy();
                throw lack_of_chunks(cannot + "the heap is full", state(), count - room);
            }
        }
    });
}

void untyped_array::append(const device_range &values) {
    const std::size_t old_size = size();
    reserve(old_size + values.count);
    state().run("append", values.count, static_cast<cl_uint>(old_size), values.buffer,
                cl_ulong{values.first}, static_cast<cl_uint>(values.count));
}

void untyped_array::copy(std::size_t count, const boost::compute::buffer &out) const {
    state().run("copy_out", count, static_cast<cl_uint>(count), out);
}

void untyped_array::gather(const device_range &indices, const boost::compute::buffer &out) const {
    const boost::compute::buffer misses = state().zeroed_scratch(sizeof(cl_uint));
    whole().run("gather", indices.count, indices.buffer, cl_ulong{indices.first},
                cl_ulong{indices.count}, out, misses);
    if (const auto count = state().read<cl_uint>(misses); count != 0) {
        throw error(std::to_string(count) + " of the indices are past the end of an array of " +
                    std::to_string(size()) + " elements");
    }
}

std::size_t untyped_arrays::count() const { return state().root_count; }

void untyped_arrays::resize(std::size_t count) {
    if (count < state().root_count) {
        state().drop_elements(count, [&] { destroy_arrays(state(), count); });
    }
    state().resize_roots(count);
}

std::size_t untyped_arrays::size() const {
    return write_offsets(whole(), state().workspace((count() + 1) * sizeof(cl_uint)));
}

void untyped_arrays::append(const device_range &indices, const device_range &values) {
    const boost::compute::buffer pending = whole().workspace(indices.count);
    cl_uint resuming = 0;
    cl_uint strays = 0;
    state().with_room([&] {
        const boost::compute::buffer misses = state().zeroed_scratch(2 * sizeof(cl_uint));
        state().run({"scatter", array_growth}, indices.count, static_cast<cl_uint>(count()),
                    indices.buffer, cl_ulong{indices.first}, values.buffer, cl_ulong{values.first},
                    cl_ulong{indices.count}, misses, pending, std::exchange(resuming, 1));
        const auto [stray, refused] = state().read<std::array<cl_uint, 2>>(misses);
        strays = stray;
        if (refused != 0) {
            state().tidy();
            throw lack_of_chunks("cannot append " + std::to_string(refused) + " of " +
                                     std::to_string(indices.count) + " elements: the heap is full",
                                 state(), refused);
        }
    });
    if (strays != 0) {
        throw error(std::to_string(strays) + " of the indices name none of the " +
                    std::to_string(count()) + " arrays");
    }
}

void untyped_arrays::flatten_to(const boost::compute::buffer &offsets,
                                const value_room &room_for) const {
    const std::uint64_t total = write_offsets(whole(), offsets);
    if (total > UINT32_MAX) {
        throw error("cannot flatten " + std::to_string(total) + " elements: offsets have 32 bits");
    }
    const boost::compute::buffer values = room_for(total);
    constexpr cl_uint tile_shift = 6;
    constexpr cl_uint turns = 4;
    if (total == 0) {
        return;
    }
    const std::size_t tiles = ((total - 1) >> tile_shift) + 1;
    const boost::compute::buffer &owners = state().workspace((tiles + 1) * sizeof(cl_uint));
    state().run("find_tile_owners", tiles + 1, static_cast<cl_uint>(count()), offsets, tile_shift,
                static_cast<cl_uint>(tiles), owners);
    state().run("write_values", (total + turns - 1) / turns, offsets, tile_shift, owners,
                static_cast<cl_uint>(total), turns, values);
}

} // namespace cairn::detail
