// A grid of cubic cells. The host finds each point's cell, in double precision.
#pragma once

#include "casestudy/common/device.hpp"
#include "casestudy/formats/points.hpp"

#include <optional>

namespace casestudy::cloud {

/// Counted along each axis from the cloud's lowest cell, modulo 2^32.
using cell = std::array<cl_uint, 3>;

struct grid {
    double cell_size;
    cell lowest;
    cl_uint cell_bits; ///< that hold each number of a cell; 32 if those wrap

    cell cell_of(const point &place) const;
};

/// A grid of voxels, which with no size given are as large as the cloud. Throws if the cloud is
/// more than 2^31 voxels across, so that no two voxels share a cell.
grid grid_around(const std::vector<point> &points, std::optional<double> voxel_size);

/// The grid that find_outliers needs. Places that lie far apart may share a cell, which is harmless
/// because the search measures each distance.
grid grid_for_radius(const std::vector<point> &points, double radius);

/// The cell of each point.
struct device_cells {
    device_cells(const compute::command_queue &queue, const grid &chosen,
                 const std::vector<point> &points);

    grid frame;
    device_array<cell> of_points;
};

} // namespace casestudy::cloud
