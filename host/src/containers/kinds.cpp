// Every kind of container, by the name that layouts and snapshots have for it. An "s" follows it
// for many side by side, and then a slash and the type of its keys may.
#include "host/src/containers/many.hpp"

#include <sstream>

namespace cairn::detail {

/// A snapshot keeps a layout's kind and its `inner` as one name.
constexpr std::size_t most_layout_bytes = 255;

const kind_facts *facts_of(const container_layout &layout) {
    static const std::map<std::string, const kind_facts *> kinds = {
        {"array", &array_kind},       {"list", &list_kind},     {"map", &map_kind},
        {"multimap", &multimap_kind}, {"output", &output_kind}, {"queue", &queue_kind},
        {"set", &map_kind},           {"tree", &tree_kind},     {"vector", &vector_kind}};
    const std::string name = singular(layout).kind;
    const auto found = kinds.find(name.substr(0, name.find('/')));
    return found != kinds.end() ? found->second : nullptr;
}

container_layout plural(container_layout layout) {
    layout.kind.insert(std::min(layout.kind.find('/'), layout.kind.size()), "s");
    return layout;
}

container_layout singular(container_layout layout) {
    const std::size_t end = std::min(layout.kind.find('/'), layout.kind.size());
    if (end != 0 && layout.kind[end - 1] == 's') {
        layout.kind.erase(end - 1, 1);
    }
    return layout;
}

element_type element_holding(const container_layout &inner) {
    std::ostringstream text;
    text << inner.kind << ' ' << inner.key_bytes << ' ' << inner.key_is_signed << ' '
         << inner.element_bytes << (inner.inner.empty() ? "" : " ") << inner.inner;
    return {static_cast<std::uint32_t>(facts_of(inner)->root_bytes), numbers::opaque, text.str()};
}

container_layout inner_layout(const container_layout &outer) {
    container_layout inner;
    std::istringstream text(outer.inner);
    const bool is_whole =
        !(text >> inner.kind >> inner.key_bytes >> inner.key_is_signed >> inner.element_bytes)
             .fail();
    std::getline(text >> std::ws, inner.inner);
    const kind_facts *kind = facts_of(inner);
    if (!is_whole || kind == nullptr || kind->many_source == nullptr || inner != singular(inner) ||
        kind->root_bytes != outer.element_bytes) {
        throw error("this release of Cairn has no container \"" + outer.inner + "\" of " +
                    std::to_string(outer.element_bytes) + " bytes");
    }
    return inner;
}

std::shared_ptr<container_state> make_state(heap_state &heap, const container_layout &layout) {
    const kind_facts *kind = facts_of(layout);
    const bool is_many = layout != singular(layout);
    if (kind == nullptr || layout.version != 1 || (!is_many && kind->make == nullptr) ||
        ((is_many || !layout.inner.empty()) && kind->many_source == nullptr)) {
        throw error("this release of Cairn has no " + to_string(layout));
    }
    if (layout.kind.size() + layout.inner.size() >= most_layout_bytes) {
        throw error("containers are nested too deeply in this " + to_string(layout));
    }
    for (container_layout level = layout; !level.inner.empty();) {
        level = inner_layout(level);
    }
    std::shared_ptr<container_state> made = is_many ? make_many(heap, *kind) : kind->make(heap);
    made->layout = layout;
    return made;
}

} // namespace cairn::detail
