#pragma once

#include "host/src/containers/key_forms.hpp"
#include "host/src/containers/levels.hpp"

namespace cairn::detail {

#include "structures/map/layout.h"

/// What a hash map or set owns. map_upkeep.cpp decides when it is rebuilt, and map_rebuild.cpp does
/// that.
class map_state : public container_state {
  public:
    map_state(heap_state &owner, const char *source);

    /// How a pass over the entries is divided among work-items. See bulk_shares.cl.
    struct shares {
        cairn__map top;
        trie_levels spill;
        cl_uint parts = 0;
        boost::compute::buffer leaves;
        cl_uint count = 0; ///< 0 if the map has no block
    };

    shares share_out();

    template <class... Args>
    void run_on(const shares &all, const char *kernel, const Args &...args) {
        run(kernel, all.count, all.parts, all.leaves, all.count, args...);
    }

    /// Counts with a kernel, and leaves in the workspace where the things of each share begin.
    std::size_t place(const shares &all, const char *kernel);

    /// The same for the entries.
    std::size_t place_entries(const shares &all);

    /// Throws unless a kernel that checks each share finds no fault.
    void check(const shares &all, const char *kernel);

    void verify_own() override;

    /// Before any bulk kernel has run. Throws if there are functions whose source does not build.
    void begin(std::size_t size_hint, const custom_key *functions);

    /// The user's rebuild, below whose size upkeep then never goes.
    void reserve(std::size_t entries);

    /// There is an amount for each key, or one for all.
    struct updates {
        device_range keys;
        device_range amounts;

        cl_uint stride() const { return amounts.count == keys.count ? 1 : 0; }
    };

    /// Fewer sums with the same effect, if the keys are few. It is not tried if they were many at
    /// the last look. See bulk_subtotals.cl.
    updates shortened(const updates &sums, cl_uint number);

    void look_after(const upkeep &when) override;
    void expect_keys(const device_range &keys) override;
    void reload() override { is_look_due_ = true; }
    bool can_tidy() const override { return true; }
    void tidy() override;

  protected:
    bool is_chained() const { return CAIRN__MAP_IS_CHAINED(layout.key_bytes, key_form_of(layout)); }
    virtual std::uint32_t slot_value_bytes() const;

    /// Frees what hangs from the slots: all of it, or only what was erased.
    virtual void sweep(bool keep_entries);

  private:
    /// What a survey makes of the map. See cairn__map_sample.
    struct estimate {
        double slots = 0;
        double placed = 0;
        double strays = 0;
        double dead = 0;
        double most_live = 0; ///< by any one path

        double live() const { return placed + strays; }
        double waste() const { return strays + dead; }
    };

    std::string stand_in_types() const override;
    void free_blocks() override;

    const boost::compute::buffer &successor();
    cl_uint walk(const shares &all, cairn__map_successor &next);
    void free_listed(const shares &all, cl_uint quads);
    void free_slots(const cairn__map &top);
    std::vector<trie_level> list_quads();
    trie_levels list_spill(const cairn__map &top);

    /// Moves the entries to a table for `entries`. Throws a shortage, and changes nothing, if the
    /// heap has no room.
    void rebuild(const shares &all, std::size_t entries);
    void trim();

    /// Gives about how many different keys of a range are absent.
    double survey(const device_range &keys = {});
    bool pays(double incoming) const;
    void renew(const upkeep &when, double incoming);
    bool try_table(const shares &all, std::size_t entries, bool may_grow);
    bool try_rebuild(bool may_grow, double incoming);

    custom_key functions_;
    boost::compute::buffer successor_;
    boost::compute::buffer quads_;
    boost::compute::buffer subtotals_;

    estimate seen_;
    double settled_waste_ = 0;       ///< what the last upkeep could not remove
    std::size_t least_entries_ = 0;  ///< the user's reserve
    cl_uint known_quads_ = 0;        ///< a table of another size was reserved by someone else
    double held_entries_ = 0;        ///< when it was last seen with any
    double expected_entries_ = 0;    ///< that a range of keys was to add, since the last survey
    std::uint64_t unseen_items_ = 0; ///< that have been launched on it since the last survey
    unsigned unseen_launches_ = 0;
    bool is_look_due_ = true;
};

inline map_state &as_map(container_state &state) { return static_cast<map_state &>(state); }

} // namespace cairn::detail
