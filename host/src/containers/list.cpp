#include <cairn/list.hpp>

#include "host/src/containers/many.hpp"
#include "structures/list/bulk.cl.hpp"
#include "structures/list/bulk_growth.cl.hpp"

#include <unordered_map>

namespace cairn::detail {

#include "structures/list/layout.h"

namespace {

using stretches = std::vector<cairn__list_stretch>;

[[noreturn]] void throw_corrupt_list(const std::string &fault) {
    throw corrupt_heap("the list is corrupt: " + fault);
}

/// The sound stretches that begin at the heap's landmarks, by their first nodes.
std::unordered_map<ref, cairn__list_stretch> walk_from_landmarks(container_state &list,
                                                                 std::uint64_t refs) {
    const auto windows = static_cast<cl_uint>(refs / CAIRN__LIST_WINDOW);
    const boost::compute::buffer found = list.scratch(windows * sizeof(cairn__list_stretch));
    const boost::compute::buffer &count = list.zeroed_workspace(sizeof(cl_uint));
    list.run("walk_from_landmarks", windows, windows, found, count);
    stretches all(list.read<cl_uint>(count));
    list.read(found, 0, all.size() * sizeof(cairn__list_stretch), all.data());
    std::unordered_map<ref, cairn__list_stretch> known(all.size());
    for (const cairn__list_stretch &stretch : all) {
        known[stretch.first] = stretch;
    }
    return known;
}

/// Cuts a list into stretches, and throws if its links are broken. Walking from all landmarks at
/// once may visit the whole heap, so it is put off until one work-item has walked about as long.
stretches cut_up(container_state &list) {
    const boost::compute::device device = list.heap.queue.get_device();
    const std::uint64_t lanes = std::uint64_t{device.compute_units()} *
                                ((device.type() & CL_DEVICE_TYPE_GPU) != 0 ? 256 : 8);
    const std::uint64_t refs = list.heap.size_bytes() / CAIRN__GRANULE_BYTES;
    std::optional<std::unordered_map<ref, cairn__list_stretch>> known;
    stretches all;
    std::uint64_t nodes = 0;
    do {
        if (!known && nodes * lanes >= refs) {
            known = walk_from_landmarks(list, refs);
        }
        const ref first = all.empty() ? 0 : all.back().next;
        if (known && known->count(first) != 0) {
            all.push_back(known->at(first));
        } else {
            const boost::compute::buffer &found = list.workspace(sizeof(cairn__list_stretch));
            list.run_one("walk", first, cl_uint{known.has_value()}, found);
            all.push_back(list.read<cairn__list_stretch>(found));
        }
        nodes += all.back().nodes;
        const cl_uint fault = nodes > refs ? cl_uint{CAIRN__LIST_CYCLE} : all.back().fault;
        if (fault != CAIRN__LIST_SOUND) {
            throw_corrupt_list(CAIRN__LIST_FAULT_TEXT(fault));
        }
    } while (all.back().next != 0);
    return all;
}

/// Runs a kernel with a work-item for each stretch, and gives the list's first element.
template <class Argument>
ref run_on_stretches(container_state &list, const char *kernel, stretches all,
                     const Argument &argument) {
    ref following = 0;
    for (auto stretch = all.rbegin(); stretch != all.rend(); ++stretch) {
        stretch->next = following;
        following = stretch->first_kept != 0 ? stretch->first_kept : following;
    }
    cl_uint before = 0;
    for (cairn__list_stretch &stretch : all) {
        before += std::exchange(stretch.elements, before);
    }
    const std::size_t bytes = all.size() * sizeof(cairn__list_stretch);
    list.write(list.workspace(bytes), 0, bytes, all.data());
    list.run(kernel, all.size(), list.workspace(bytes), static_cast<cl_uint>(all.size()), argument);
    return following;
}

/// The same stretches, after a check that they have as many elements as the list's size says.
stretches counted(container_state &list, stretches all) {
    std::size_t elements = 0;
    for (const cairn__list_stretch &stretch : all) {
        elements += stretch.elements;
    }
    if (const cl_uint size = list.root<cairn__list>().size; elements != size) {
        throw_corrupt_list("its size is " + std::to_string(size) + ", but it has " +
                           std::to_string(elements) + " elements");
    }
    return all;
}

void copy_list(container_state &list, const boost::compute::buffer &out) {
    run_on_stretches(list, "copy_stretches", counted(list, cut_up(list)), out);
}

class list_state final : public container_state {
  public:
    explicit list_state(heap_state &owner)
        : container_state(owner, embedded::structures::list_bulk_cl, sizeof(cairn__list)) {}

    bool can_tidy() const override { return true; }
    void tidy() override {
        const stretches all = cut_up(*this);
        if (std::any_of(all.begin(), all.end(),
                        [](const cairn__list_stretch &one) { return one.nodes != one.elements; })) {
            fill_roots(offsetof(cairn__list, first), sizeof(ref),
                       run_on_stretches(*this, "sweep_stretches", all, cl_uint{true}));
        }
    }

  private:
    void verify_own() override { counted(*this, cut_up(*this)); }

    void free_blocks() override {
        run_on_stretches(*this, "sweep_stretches", cut_up(*this), cl_uint{false});
    }
};

} // namespace

const kind_facts list_kind{make_as<list_state>, sizeof(cairn__list),
                           embedded::structures::list_bulk_cl, nullptr, copy_list};

untyped_list::untyped_list(const heap &owner, const element_type &element)
    : container(owner, sequence_layout("list", element), element.made_of) {}

std::size_t untyped_list::size() const { return whole().root<cairn__list>().size; }

void untyped_list::clear() { state().release(); }

void untyped_list::sweep() { state().tidy(); }

void untyped_list::verify() const { state().verify(); }

void untyped_list::push_front(const device_range &values) {
    const std::string cannot = "cannot insert " + std::to_string(values.count) + " elements: ";
    if (values.count > UINT32_MAX - size()) {
        throw error(cannot + "a list holds at most 2^32 - 1");
    }
    const auto count = static_cast<cl_uint>(values.count);
    const std::uint64_t node_bytes = layout().element_bytes + sizeof(cairn__list_node);
    const boost::compute::buffer nodes = state().scratch(count * sizeof(ref));
    state().with_room([&] {
        const auto lack = [&](const char *cause) {
            return shortage(cannot + cause,
                            count * std::max<std::uint64_t>(node_bytes, CAIRN__GRANULE_BYTES),
                            node_bytes);
        };
        if (count * node_bytes > state().heap.size_bytes()) {
            throw lack("the heap is too small");
        }
        const boost::compute::buffer refused = state().zeroed_scratch(sizeof(cl_uint));
        state().run({"make_nodes", embedded::structures::list_bulk_growth_cl}, count, values.buffer,
                    cl_ulong{values.first}, count, nodes, refused);
        if (state().read<cl_uint>(refused) != 0) {
            state().run("free_nodes", count, nodes, count);
            throw lack("the heap is full");
        }
    });
    state().run("link_nodes", count, nodes, count);
}

void untyped_list::copy(const boost::compute::buffer &out) const { copy_list(state(), out); }

} // namespace cairn::detail
