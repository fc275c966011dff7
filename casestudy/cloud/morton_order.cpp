#include "casestudy/cloud/morton_order.hpp"

#include "casestudy/cloud/morton.cl.hpp"

namespace casestudy::cloud {

morton_order::morton_order(const compute::command_queue &queue, const device_cells &cells,
                           std::size_t batch_size)
    : cells_(cells), index_bits_(bits_for(cells.of_points.size() + 1)), // No key is all ones.
      kernels_(queue, embedded::casestudy::morton_cl),
      keys_(queue, sorted_keys::kind::distinct, cells.of_points.size(),
            std::min(batch_size, cells.of_points.size())) {
    if (3 * cells.frame.cell_bits + index_bits_ > 64) {
        throw cairn::error("the cells are too small for the baseline, whose keys have 64 bits");
    }
}

void morton_order::insert(std::size_t count) {
    keys_.batch().resize(count);
    kernels_.run("make_keys", count, cells_.of_points, keys_.batch(), index_bits_, as_uint(size_));
    keys_.start_merge();
    keys_.finish_merge();
    size_ += count;
}

std::size_t morton_order::count_cells() const {
    std::vector<cl_ulong> keys = keys_.read();
    const auto end = std::unique(keys.begin(), keys.end(), [&](cl_ulong a, cl_ulong b) {
        return (a ^ b) >> index_bits_ == 0;
    });
    return static_cast<std::size_t>(end - keys.begin());
}

} // namespace casestudy::cloud
