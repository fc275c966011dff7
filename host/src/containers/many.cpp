#include <cairn/many.hpp>

#include "host/src/containers/key_forms.hpp"
#include "host/src/containers/many.hpp"

namespace cairn::detail {
namespace {

/// A round trip to the host takes about as long as this many steps of one work-item.
constexpr float steps_per_trip = 1024;

bulk_kernel many_kernel(const container_state &many, const char *name) {
    return {name, facts_of(many.layout)->many_source};
}

class many_state final : public container_state {
  public:
    many_state(heap_state &owner, const kind_facts &kind)
        : container_state(owner, kind.many_source, kind.root_bytes) {}

    void destroy(std::size_t first) {
        tend(CAIRN__DESTROY, first, [](tenant &one) { one.release(); });
    }

    bool can_tidy() const override { return true; }
    void tidy() override {
        tend(CAIRN__TIDY, 0, [](tenant &one) { one.tidy(); });
    }

    void look_after(const upkeep &when) override {
        const char *rebuild_source = facts_of(layout)->rebuild_source;
        if (when.occasion == upkeep::collection && rebuild_source != nullptr &&
            try_each(nullptr, CAIRN__RENEW, 0, 0) != 0) {
            tend(
                CAIRN__RENEW, 0, [&](tenant &one) { one.look_after(when); }, rebuild_source);
        }
    }

  private:
    std::string stand_in_types() const override {
        return (layout.key_bytes != 0 ? stand_in_key(layout) : "") +
               container_state::stand_in_types();
    }

    void free_blocks() override { destroy(0); }

    /// Gives the number of containers left undone, which the workspace lists after it.
    cl_uint try_each(const char *source, cl_uint chore, std::size_t first, cl_float most_steps) {
        const boost::compute::buffer undone = workspace((root_count + 1) * sizeof(cl_uint));
        run({"tend_each", source}, root_count - first, static_cast<cl_uint>(first),
            static_cast<cl_uint>(root_count), chore, most_steps, zeroed_workspace(sizeof(cl_uint)));
        return read<cl_uint>(undone);
    }

    /// Each container gets one work-item. But if a few would keep theirs busy for long, they are
    /// lent in turn to the state of a single one, whose kernels use the whole device.
    void tend(cl_uint chore, std::size_t first, const std::function<void(tenant &)> &alone,
              const char *source = nullptr) {
        cl_uint count = 0;
        cl_float most_steps = steps_per_trip;
        do {
            most_steps *= 4;
            count = try_each(source, chore, first, most_steps);
        } while (static_cast<float>(count) * steps_per_trip > most_steps);
        std::vector<cl_uint> indices(count);
        read(workspace(0), sizeof(count), count * sizeof(count), indices.data());
        for (const cl_uint index : indices) {
            lend(index, alone);
        }
    }

    void lend(std::size_t index, const std::function<void(tenant &)> &action) {
        container_layout shallow = singular(layout);
        shallow.inner.clear();
        const std::shared_ptr<container_state> one = make_state(heap, shallow);
        std::vector<std::byte> root(facts_of(layout)->root_bytes);
        read(roots.get(), index * root.size(), root.size(), root.data());
        one->resize_roots(1);
        one->load(root);
        const auto take_back = [&] {
            write(roots.get(), index * root.size(), root.size(), one->store().data());
        };
        try {
            action(*one);
        } catch (...) {
            take_back();
            throw;
        }
        take_back();
    }
};

/// Counts the parts of the containers from `first` on, and leaves in the workspace where the
/// entries of each begin. Gives the parts of a container.
cl_uint place_parts(container_state &many, std::size_t first) {
    const std::size_t count = many.root_count - first;
    const auto parts =
        static_cast<cl_uint>(many.busy_items() / std::max<std::size_t>(count, 1) + 1);
    const boost::compute::buffer &places = many.workspace((count * parts + 1) * sizeof(cl_uint));
    many.run(many_kernel(many, "visit_each"), count * parts, static_cast<cl_uint>(first),
             static_cast<cl_uint>(count), parts, places, boost::compute::buffer(),
             boost::compute::buffer(), boost::compute::buffer());
    many.heap.sums.scan(places, static_cast<cl_uint>(count * parts));
    return parts;
}

/// The entries of some containers. If their elements are containers, `inner` has those.
struct level {
    boost::compute::buffer offsets;
    boost::compute::buffer keys;
    boost::compute::buffer elements;
    std::size_t count = 0;
    std::shared_ptr<container_state> inner;
};

level level_of(container_state &many, std::size_t first, bool with_keys) {
    level found;
    found.offsets = many.scratch((many.root_count - first + 1) * sizeof(cl_uint));
    flatten_entries(many, first, found.offsets, [&](std::size_t count) {
        found.count = count;
        if (with_keys && many.layout.key_bytes != 0) {
            found.keys = many.scratch(count * many.layout.key_bytes);
        }
        if (!many.layout.inner.empty()) {
            found.inner = make_state(many.heap, plural(inner_layout(many.layout)));
            found.inner->resize_roots(count);
            found.elements = found.inner->roots.get();
        } else if (many.layout.element_bytes != 0) {
            found.elements = many.scratch(count * many.layout.element_bytes);
        }
        return entry_buffers{found.keys, found.elements};
    });
    return found;
}

template <class T>
std::vector<T> read_all(const container_state &state, const boost::compute::buffer &from,
                        std::size_t count) {
    std::vector<T> values(count);
    state.read(from, 0, count * sizeof(T), values.data());
    return values;
}

} // namespace

std::uint64_t count_entries(container_state &many) {
    place_parts(many, 0);
    return many.heap.sums.total();
}

void flatten_entries(container_state &many, std::size_t first,
                     const boost::compute::buffer &offsets, const entry_room &room_for) {
    const std::size_t count = many.root_count - first;
    const cl_uint parts = place_parts(many, first);
    const std::uint64_t total = many.heap.sums.total();
    if (total > UINT32_MAX) {
        throw error("at most 2^32 - 1 elements can be copied out, not " + std::to_string(total));
    }
    const auto [keys, elements] = room_for(total);
    const auto copy_alone = many.root_count == 1 && count == 1 && elements.get() != nullptr
                                ? facts_of(many.layout)->copy_alone
                                : nullptr;
    many.run(many_kernel(many, "visit_each"), count * parts + 1, static_cast<cl_uint>(first),
             static_cast<cl_uint>(count), parts, many.workspace(0), offsets, keys,
             copy_alone != nullptr ? boost::compute::buffer() : elements);
    if (copy_alone != nullptr) {
        copy_alone(many, elements);
    }
}

void verify_each(container_state &many) {
    const boost::compute::buffer &report = many.zeroed_workspace(sizeof(cairn__finding));
    many.run(many_kernel(many, "verify_each"), many.root_count,
             static_cast<cl_uint>(many.root_count), report);
    if (const auto found = many.read<cairn__finding>(report); found.number != 0) {
        const std::string kind = singular(many.layout).kind;
        throw corrupt_heap((kind == many.layout.kind && many.root_count == 1
                                ? "the " + kind
                                : kind + " " + std::to_string(found.number - 1)) +
                           " is corrupt: " + found.text);
    }
}

std::shared_ptr<container_state> inner_containers(container_state &outer, std::size_t first) {
    return level_of(outer, first, false).inner;
}

std::shared_ptr<container_state> make_many(heap_state &heap, const kind_facts &kind) {
    return std::make_shared<many_state>(heap, kind);
}

std::vector<host_level> read_levels(const container &owner) {
    container_state *many = &container_access::state(owner);
    expect_no_refusals(many->heap, read_counts(many->heap));
    std::vector<host_level> levels;
    for (level found; many != nullptr; many = found.inner.get()) {
        level next = level_of(*many, 0, true);
        const std::size_t element_bytes = next.inner ? 0 : many->layout.element_bytes;
        levels.push_back(
            {read_all<cl_uint>(*many, next.offsets, many->root_count + 1),
             read_all<std::byte>(*many, next.keys, next.count * many->layout.key_bytes),
             read_all<std::byte>(*many, next.elements, next.count * element_bytes)});
        found = std::move(next);
    }
    return levels;
}

untyped_many::untyped_many(const heap &owner, const container_layout &each, numbers made_of,
                           std::size_t count)
    : container(owner, plural(each), made_of, count) {}

std::size_t untyped_many::count() const { return state().root_count; }

void untyped_many::resize(std::size_t count) {
    if (count < state().root_count) {
        state().drop_elements(count, [&] { static_cast<many_state &>(state()).destroy(count); });
    }
    state().resize_roots(count);
}

std::size_t untyped_many::size() const { return count_entries(whole()); }

std::vector<std::size_t> untyped_many::sizes() const {
    const boost::compute::buffer offsets = whole().scratch((count() + 1) * sizeof(cl_uint));
    flatten_to(offsets, [](std::size_t) { return entry_buffers(); });
    const std::vector<cl_uint> starts = read_all<cl_uint>(state(), offsets, count() + 1);
    std::vector<std::size_t> each(count());
    std::transform(starts.begin() + 1, starts.end(), starts.begin(), each.begin(), std::minus());
    return each;
}

void untyped_many::clear() { state().release(); }

void untyped_many::verify() const { state().verify(); }

void untyped_many::flatten_to(const boost::compute::buffer &offsets,
                              const entry_room &room_for) const {
    flatten_entries(whole(), 0, offsets, room_for);
}

} // namespace cairn::detail
