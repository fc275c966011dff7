// A sorted array that takes its keys in batches. The baselines of the graph and the cloud use it.
#pragma once

#include "casestudy/common/device.hpp"

namespace casestudy {

/// It has all its memory from the start. No key may be 2^64 - 1.
class sorted_keys {
  public:
    enum class kind {
        distinct, ///< no key is ever given twice
        set,      ///< keys are even, repeats are dropped, and a key + 1 deletes the key
    };

    sorted_keys(const compute::command_queue &queue, kind keys_are, std::size_t most_keys,
                std::size_t most_in_batch);

    /// The caller resizes and fills this before each merge, which sorts it.
    device_array<cl_ulong> &batch() { return batch_; }

    /// Enqueues the sort and the merge. In a set, deletions come after insertions.
    void start_merge();

    /// For a set, what the keys before each place of the sorted batch add to the number of keys.
    const device_array<cl_uint> &shifts() const { return shifts_; }

    /// Waits for the merge, and for all that has been enqueued since.
    void finish_merge();

    std::vector<cl_ulong> read() const { return keys_.read(); }
    std::uint64_t peak_bytes() const;

  private:
    void sort_batch();

    compute::command_queue queue_;
    bool is_set_;
    kernel_set kernels_;
    cairn::prefix_sums sums_;
    device_array<cl_ulong> keys_;
    device_array<cl_ulong> merged_;
    device_array<cl_ulong> batch_;
    device_array<cl_ulong> spare_batch_;
    device_array<cl_uint> places_;
    device_array<cl_uint> shifts_;
    device_array<cl_uint> tile_starts_;
};

} // namespace casestudy
