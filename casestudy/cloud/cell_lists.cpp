#include "casestudy/cloud/cell_lists.hpp"

#include "casestudy/cloud/cell_lists.cl.hpp"

namespace casestudy::cloud {
namespace {

using split_point = std::array<cl_float, 6>; ///< the nearest floats, and then what they leave

split_point split(const point &whole) {
    split_point parts{};
    for (std::size_t axis = 0; axis < 3; ++axis) {
        // GCC 12's vectoriser would drop the rounding from double to float and back.
        const volatile auto nearest = static_cast<float>(whole[axis]);
        parts[axis] = nearest;
        parts[3 + axis] = static_cast<float>(whole[axis] - nearest);
    }
    return parts;
}

} // namespace

cell_lists::cell_lists(const compute::command_queue &queue, const device_cells &cells)
    : cells_(cells), heap_(queue), kernels_(queue, embedded::casestudy::cell_lists_cl),
      latest_(heap_), earlier_(queue, cells.of_points.size()) {
    earlier_.zero();
    latest_.size(); // Builds the map's own kernels now, and not within a batch.
}

void cell_lists::insert(std::size_t count) {
    kernels_.run_allocating("insert_points", count, heap_, latest_, cells_.of_points, earlier_,
                            size_);
    size_ += count;
}

std::vector<cl_uint> cell_lists::labels() {
    const device_array<cl_uint> found(heap_.queue(), size_);
    kernels_.run("label_points", size_, heap_, latest_, cells_.of_points, earlier_, found);
    return found.read();
}

std::vector<cl_uchar> cell_lists::outliers(const std::vector<point> &points, double radius,
                                           std::uint32_t min_neighbours) {
    std::vector<split_point> parts(points.size());
    std::transform(points.begin(), points.end(), parts.begin(), split);
    const device_array<split_point> positions(heap_.queue(), parts);
    const device_array<cl_uchar> is_outlier(heap_.queue(), size_);
    kernels_.run("find_outliers", size_, heap_, latest_, cells_.of_points, earlier_, positions,
                 static_cast<cl_float>(radius), min_neighbours, is_outlier);
    return is_outlier.read();
}

} // namespace casestudy::cloud
