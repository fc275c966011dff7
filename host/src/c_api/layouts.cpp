#include "host/src/c_api/layouts.hpp"

#include <cairn/container.hpp>
#include <cairn/error.hpp>
#include <cairn/keys.hpp>

#include <map>

namespace cairn::detail {
namespace {

element_type values_in(const cairn_layout &given) {
    const bool has_none = given.kind == CAIRN_KIND_SET || given.kind == CAIRN_KIND_SETS;
    return has_none ? element_type{0, numbers::opaque} : element_in(given.element);
}

container_layout layout_with_keys(const std::string &kind, const cairn_layout &given) {
    const auto [size_bytes, made_of, components] = given.key;
    const bool is_float = made_of == CAIRN_NUMBERS_FLOAT;
    const auto is_power = [](std::uint32_t n, std::uint32_t least, std::uint32_t most) {
        return n >= least && n <= most && (n & (n - 1)) == 0;
    };
    const std::uint32_t places = components == 3 ? 4 : std::max(components, 1U);
    if (made_of == CAIRN_NUMBERS_NONE || !is_power(places, 1, 16) || !is_power(size_bytes, 1, 64) ||
        !is_power(size_bytes / places, is_float ? 2 : 1, 8)) {
        throw error("a key is a built-in scalar or vector of up to 64 bytes, such as "
                    "uchar16 or ulong4 for a short string");
    }
    if (kind == "tree" && (places != 1 || size_bytes < 4)) {
        throw error("a tree's key is a scalar of 32 or 64 bits");
    }
    return layout_with_components(kind, std::max(components, 1U), size_bytes / places,
                                  made_of != CAIRN_NUMBERS_UNSIGNED, is_float,
                                  values_in(given).size_bytes);
}

} // namespace

element_type element_in(const cairn_type &type) {
    if (type.size_bytes == 0) {
        throw error("an element cannot have 0 bytes");
    }
    return {type.size_bytes, type.numbers == CAIRN_NUMBERS_NONE    ? numbers::opaque
                             : type.numbers == CAIRN_NUMBERS_FLOAT ? numbers::floats
                                                                   : numbers::integers};
}

container_layout layout_of_each(const cairn_layout &given) {
    static const std::map<cairn_kind, const char *> sequences{
        {CAIRN_KIND_VECTORS, "vector"}, {CAIRN_KIND_LISTS, "list"}, {CAIRN_KIND_QUEUES, "queue"}};
    static const std::map<cairn_kind, const char *> keyed{
        {CAIRN_KIND_MAP, "map"},          {CAIRN_KIND_MAPS, "map"},  {CAIRN_KIND_SET, "set"},
        {CAIRN_KIND_SETS, "set"},         {CAIRN_KIND_TREE, "tree"}, {CAIRN_KIND_TREES, "tree"},
        {CAIRN_KIND_MULTIMAP, "multimap"}};
    const auto sequence = sequences.find(given.kind);
    return sequence != sequences.end() ? sequence_layout(sequence->second, values_in(given))
                                       : layout_with_keys(keyed.at(given.kind), given);
}

numbers numbers_in_values(const cairn_layout &given) { return values_in(given).made_of; }

} // namespace cairn::detail
