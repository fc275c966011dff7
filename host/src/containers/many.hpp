// What works on containers that lie side by side, whatever their kind. The inner containers of one
// are handled as such too, once their roots have been copied out. See bulk_many.cl.
#pragma once

#include <cairn/many.hpp>

#include "host/src/containers/container_state.hpp"

namespace cairn::detail {

/// What a kind of container tells the others of itself. Each is defined in that kind's own file.
struct kind_facts {
    std::shared_ptr<container_state> (*make)(heap_state &); ///< null if no class owns just one
    std::size_t root_bytes;
    const char *many_source;              ///< null if it can neither hold containers nor be held
    const char *rebuild_source = nullptr; ///< for CAIRN__RENEW, if it has that chore
    /// If not null, copies a container that is alone faster than one work-item can.
    void (*copy_alone)(container_state &, const boost::compute::buffer &) = nullptr;
};

extern const kind_facts array_kind, list_kind, map_kind, multimap_kind, output_kind, queue_kind,
    tree_kind, vector_kind;

template <class State> std::shared_ptr<container_state> make_as(heap_state &heap) {
    return std::make_shared<State>(heap);
}

/// Of the kind of a layout, or of each container in it; null if there is no such kind.
const kind_facts *facts_of(const container_layout &layout);

/// The layout of many such containers, and the way back: "map/float" and "maps/float".
container_layout plural(container_layout layout);
container_layout singular(container_layout layout);

/// The layout of the elements of a container whose `inner` is not empty. Throws if it is bad.
container_layout inner_layout(const container_layout &outer);

/// The number of entries in all the containers.
std::uint64_t count_entries(container_state &many);

/// Copies out the entries of the containers from `first` on, and where those of each begin.
void flatten_entries(container_state &many, std::size_t first,
                     const boost::compute::buffer &offsets, const entry_room &room_for);

/// Throws unless each container is sound. It does not look into their elements.
void verify_each(container_state &many);

/// Copies of the roots that are the elements of the containers from `first` on.
std::shared_ptr<container_state> inner_containers(container_state &outer, std::size_t first);

std::shared_ptr<container_state> make_many(heap_state &heap, const kind_facts &kind);

} // namespace cairn::detail
