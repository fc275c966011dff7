#include <cairn/tree.hpp>

#include "host/src/containers/key_forms.hpp"
#include "host/src/containers/levels.hpp"
#include "host/src/containers/many.hpp"
#include "structures/tree/bulk.cl.hpp"
#include "structures/tree/bulk_many.cl.hpp"

namespace cairn::detail {

#include "structures/tree/layout.h"

namespace {

class tree_state final : public container_state {
  public:
    explicit tree_state(heap_state &owner)
        : container_state(owner, embedded::structures::tree_bulk_cl, sizeof(cairn__tree)) {}

    /// Erases take out the forks that they empty, except those that an insert had a use for.
    bool can_tidy() const override { return true; }
    void tidy() override { prune_forks(*this, list_forks(*this), true); }

  private:
    std::string stand_in_types() const override {
        return stand_in_key(layout) + container_state::stand_in_types();
    }
    void verify_own() override { list_forks(*this); }
    void free_blocks() override { prune_forks(*this, list_forks(*this), false); }
};

} // namespace

const kind_facts tree_kind{make_as<tree_state>, sizeof(cairn__tree),
                           embedded::structures::tree_bulk_many_cl};

std::size_t untyped_tree::size() const { return list_forks(whole()).leaves; }

void untyped_tree::verify() const { state().verify(); }

void untyped_tree::compact() { state().tidy(); }

void untyped_tree::gather(const entry_room &room_for) const {
    const auto [levels, leaves] = list_forks(whole());
    const entry_buffers out = room_for(leaves);
    for (auto level = levels.rbegin(); level != levels.rend(); ++level) {
        state().run("count_leaves", level->count, level->nodes, level->count);
    }
    for (const trie_level &level : levels) {
        state().run("copy_leaves", level.count, level.nodes, level.count, out.keys, out.values);
    }
}

} // namespace cairn::detail
