// The points of each cell of a grid, in a map that grows on the device as points arrive.
#pragma once

#include "casestudy/cloud/grid.hpp"

#include <cairn/map.hpp>

namespace casestudy::cloud {

/// It holds the numbers of the points in `cells`, which must outlive it.
class cell_lists {
  public:
    cell_lists(const compute::command_queue &queue, const device_cells &cells);

    /// Inserts the next `count` points.
    void insert(std::size_t count);

    /// For each point, the number (from 1) of one point that stands for its whole cell.
    std::vector<cl_uint> labels();

    /// For each point, whether fewer than `min_neighbours` others lie within `radius` of it. The
    /// grid must be the one for that radius, and all the points must have been inserted.
    std::vector<cl_uchar> outliers(const std::vector<point> &points, double radius,
                                   std::uint32_t min_neighbours);

    /// Frees every cell. Nothing may follow but heap().
    void clear() { latest_.clear(); }

    std::size_t size() const { return size_; }
    cairn::heap &heap() { return heap_; }
    std::uint64_t peak_bytes() const { return heap_.peak_bytes() + earlier_.capacity_bytes(); }

  private:
    const device_cells &cells_;
    cairn::heap heap_;
    kernel_set kernels_;
    cairn::map<cl_ulong, cl_uint> latest_;
    device_array<cl_uint> earlier_;
    std::size_t size_ = 0;
};

} // namespace casestudy::cloud
