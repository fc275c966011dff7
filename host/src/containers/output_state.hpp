#pragma once

#include <cairn/csr.hpp>

#include "host/src/containers/output_sizing.hpp"

#include <optional>

namespace cairn::detail {

/// output.cpp reads an output, and output_lease.cpp looks after its memory.
class output_state final : public container_state {
  public:
    explicit output_state(heap_state &owner);

    /// Writes the offsets, and the values too if they fit in a buffer that is not null. Gives their
    /// number, whatever the state of the output.
    std::uint64_t survey(const boost::compute::buffer &offsets,
                         const boost::compute::buffer &values);
    std::uint64_t survey();

    /// Each throws for what the latest survey has found.
    void expect_no_misuse();
    void expect_whole();

    void flatten_to(const boost::compute::buffer &offsets, const value_room &room_for);
    void verify() override;

    void take_first_lease();
    void clear();
    void reserve(std::uint64_t elements);

    void reload() override;
    std::vector<std::byte> store() override;
    void load(const std::vector<std::byte> &stored) override;
    extent lease() const override;
    std::vector<extent> used_lease() override;
    void measure_lease(bool again) override;
    void renew_lease() override;

  private:
    void free_blocks() override;

    std::vector<cl_uint> row_words() const;
    std::uint64_t taken_slots(uint pool) const;
    bool holds_nothing() { return survey() == 0 || shape_.lease_granules == 0; }
    bool is_full() const;
    bool fits_its_use() const;
    std::uint64_t needed_in_earlier_run() const;
    void plan_for(const output_demand &demand, bool may_reshape);
    void follow_plan(bool may_grow);
    bool try_lease(cairn__output_shape shape, const std::vector<extent> &carried);

    cairn__output_shape shape_{}; ///< as the device has it
    cairn__output_shape plan_{};  ///< what the next lease will be
    cairn__output seen_{};        ///< the root, as it was last read
    bool is_seen_ = false;        ///< by a flattening, since the last clear or heap::run
    bool is_tuned_ = false;       ///< whether the plan comes from a launch
    bool is_reserved_ = false;
    std::optional<output_demand> shortfall_;
    bool is_short_again_ = false;
};

} // namespace cairn::detail
