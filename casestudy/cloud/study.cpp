#include "casestudy/cloud/study.hpp"

#include "casestudy/cloud/cell_lists.hpp"
#include "casestudy/cloud/generate.hpp"
#include "casestudy/cloud/morton_order.hpp"
#include "casestudy/common/timing.hpp"

#include <boost/algorithm/string/predicate.hpp>

namespace casestudy::cloud {
namespace {

template <class Index>
batch_times stream_into(Index &index, std::size_t points, const options &chosen) {
    batch_times times;
    in_batches("Inserting points", points, chosen.batch_size, [&](std::size_t, std::size_t count) {
        times.milliseconds.push_back(milliseconds_for([&] { index.insert(count); }));
    });
    return times;
}

std::vector<point> without(const std::vector<point> &points,
                           const std::vector<cl_uchar> &is_outlier) {
    std::vector<point> kept;
    kept.reserve(points.size());
    for (std::size_t i = 0; i < points.size(); ++i) {
        if (is_outlier[i] == 0) {
            kept.push_back(points[i]);
        }
    }
    return kept;
}

/// The mean of each label's points but the outliers, in the order in which the labels first appear.
std::vector<point> centroids(const std::vector<point> &points, const std::vector<cl_uint> &labels,
                             const std::vector<cl_uchar> &is_outlier) {
    std::vector<cl_uint> ranks(points.size() + 1); // from 1
    std::vector<point> means;
    std::vector<cl_uint> counts;
    for (std::size_t i = 0; i < points.size(); ++i) {
        if (is_outlier[i] != 0) {
            continue;
        }
        cl_uint &rank = ranks[labels[i]];
        if (rank == 0) {
            means.push_back(points[i]);
            counts.push_back(0);
            rank = as_uint(means.size());
        }
        point &mean = means[rank - 1];
        const double count = ++counts[rank - 1];
        // A running mean, since a sum of map coordinates would lose digits.
        for (std::size_t axis = 0; axis < 3; ++axis) {
            mean[axis] += (points[i][axis] - mean[axis]) / count;
        }
    }
    return means;
}

/// The search needs cells that suit its radius, so it cannot use voxels.
std::vector<cl_uchar> outliers_in_new_grid(const compute::command_queue &queue,
                                           const std::vector<point> &points,
                                           const options &chosen) {
    const device_cells cells(queue, grid_for_radius(points, *chosen.radius), points);
    cell_lists lists(queue, cells);
    lists.insert(points.size());
    return lists.outliers(points, *chosen.radius, chosen.min_neighbours);
}

/// Removes the outliers, and then merges what is left of each voxel.
std::vector<point> filter(cell_lists &lists, const std::vector<point> &points,
                          const options &chosen, report &result) {
    const progress shown("Filtering");
    const stopwatch watch;
    const std::vector<cl_uchar> is_outlier =
        !chosen.radius      ? std::vector<cl_uchar>(points.size())
        : chosen.voxel_size ? outliers_in_new_grid(lists.heap().queue(), points, chosen)
                            : lists.outliers(points, *chosen.radius, chosen.min_neighbours);
    std::vector<point> kept = chosen.voxel_size ? centroids(points, lists.labels(), is_outlier)
                                                : without(points, is_outlier);
    if (chosen.radius) {
        result.add("outliers",
                   static_cast<std::size_t>(std::count(is_outlier.begin(), is_outlier.end(), 1)));
    }
    if (chosen.voxel_size) {
        result.add("voxels", kept.size());
    }
    result.add("kept", kept.size());
    result.add("filter_ms", watch.milliseconds());
    return kept;
}

/// Just one point of each cell has its own number as its label.
std::size_t count_cells(const std::vector<cl_uint> &labels) {
    std::size_t count = 0;
    for (std::size_t i = 0; i < labels.size(); ++i) {
        count += labels[i] == i + 1 ? 1 : 0;
    }
    return count;
}

void compare(report &result, morton_order sorted, cell_lists &lists, const batch_times &lists_times,
             const options &chosen) {
    const batch_times times = stream_into(sorted, lists.size(), chosen);
    if (sorted.count_cells() != count_cells(lists.labels())) {
        throw cairn::error("the baseline's cells differ");
    }
    add_comparison(result, lists_times, times, sorted.peak_bytes());
}

point_format format_for(const std::string &path, bool ascii) {
    if (!boost::iends_with(path, ".ply")) {
        return point_format::xyz;
    }
    return ascii ? point_format::ascii_ply : point_format::binary_ply;
}

} // namespace

report run(const std::string &device, const options &chosen) {
    const compute::command_queue queue = open_queue(device);
    const std::vector<point> points = during("Reading", [&] {
        return chosen.file ? parse_points(read_file(*chosen.file))
                           : scan_of_ball(chosen.generated_points, chosen.generated_sweep, 1);
    });
    const grid frame = chosen.radius && !chosen.voxel_size ? grid_for_radius(points, *chosen.radius)
                                                           : grid_around(points, chosen.voxel_size);
    const device_cells on_device(queue, frame, points);
    if (chosen.baseline) { // Some kernels are built only when they are first needed.
        morton_order sorted(queue, on_device, chosen.batch_size);
        stream_into(sorted, points.size(), chosen);
        cell_lists lists(queue, on_device);
        stream_into(lists, points.size(), chosen);
    }
    cell_lists lists = during("Building kernels", [&] { return cell_lists(queue, on_device); });
    const batch_times times = stream_into(lists, points.size(), chosen);

    report result;
    result.add("device", cairn::describe(queue.get_device()));
    result.add("points", points.size());
    const std::vector<point> kept = filter(lists, points, chosen, result);
    add_batches(result, times, lists.heap().stats().used_bytes, lists.peak_bytes());
    if (chosen.baseline) {
        compare(result, morton_order(queue, on_device, chosen.batch_size), lists, times, chosen);
    }
    lists.clear();
    verify_empty(lists.heap());
    if (chosen.output) {
        const progress shown("Writing");
        write_points(*chosen.output, kept, format_for(*chosen.output, chosen.ascii));
    }
    return result;
}

} // namespace casestudy::cloud
