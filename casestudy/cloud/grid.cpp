#include "casestudy/cloud/grid.hpp"

#include <algorithm>
#include <cmath>

namespace casestudy::cloud {
namespace {

struct box {
    point low;
    point high;
};

box box_around(const std::vector<point> &points) {
    const point any = points.empty() ? point{} : points.front();
    box found{any, any};
    for (const point &next : points) {
        for (std::size_t axis = 0; axis < 3; ++axis) {
            found.low[axis] = std::min(found.low[axis], next[axis]);
            found.high[axis] = std::max(found.high[axis], next[axis]);
        }
    }
    return found;
}

/// A whole number modulo 2^32. From 2^84 on that is always 0, so such numbers, which come from a
/// scanner's marks for no data, are hashed to keep them out of one another's cells.
cl_uint wrapped(double whole) {
    return static_cast<cl_uint>(std::abs(whole) < 0x1p84
                                    ? static_cast<std::int64_t>(std::fmod(whole, 0x1p32))
                                    : std::hash<double>()(whole));
}

grid grid_over(const box &bounds, double cell_size) {
    grid frame{cell_size, {}, 1};
    frame.lowest = frame.cell_of(bounds.low);
    for (std::size_t axis = 0; axis < 3; ++axis) {
        const double span =
            std::floor(bounds.high[axis] / cell_size) - std::floor(bounds.low[axis] / cell_size);
        frame.cell_bits = std::max(
            frame.cell_bits, bits_for(static_cast<std::uint64_t>(std::min(span + 1, 0x1p32))));
    }
    return frame;
}

} // namespace

cell grid::cell_of(const point &place) const {
    cell found{};
    for (std::size_t axis = 0; axis < 3; ++axis) {
        found[axis] = wrapped(std::floor(place[axis] / cell_size)) - lowest[axis];
    }
    return found;
}

grid grid_around(const std::vector<point> &points, std::optional<double> voxel_size) {
    const auto [low, high] = box_around(points);
    const double extent = std::max({high[0] - low[0], high[1] - low[1], high[2] - low[2], 0x1p-60});
    const grid frame = grid_over({low, high}, voxel_size.value_or(extent));
    if (frame.cell_bits > 31) {
        throw cairn::error("the voxels are too small: the cloud spans more than 2^31 of them");
    }
    return frame;
}

grid grid_for_radius(const std::vector<point> &points, double radius) {
    return grid_over(box_around(points), 0.55 * radius); // The excess covers the rounding.
}

device_cells::device_cells(const compute::command_queue &queue, const grid &chosen,
                           const std::vector<point> &points)
    : frame(chosen), of_points(queue, as_uint(points.size())) {
    std::vector<cell> cells(points.size());
    std::transform(points.begin(), points.end(), cells.begin(),
                   [&](const point &place) { return frame.cell_of(place); });
    of_points.assign(cells);
}

} // namespace casestudy::cloud
