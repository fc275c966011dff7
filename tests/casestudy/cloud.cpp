#include "casestudy/cloud/cell_lists.hpp"
#include "casestudy/cloud/generate.hpp"
#include "casestudy/common/random.hpp"
#include "tests/casestudy/programs.hpp"

#include <cmath>
#include <set>

namespace casestudy::test {
namespace {

/// Replaces each key by the index of the first that equals it.
template <class Key> std::vector<std::size_t> first_equals(const std::vector<Key> &keys) {
    std::map<Key, std::size_t> firsts;
    std::vector<std::size_t> indices;
    indices.reserve(keys.size());
    for (const Key &key : keys) {
        indices.push_back(firsts.emplace(key, indices.size()).first->second);
    }
    return indices;
}

std::vector<std::size_t> reference_voxels(std::vector<point> points, double size) {
    for (point &next : points) {
        next = {std::floor(next[0] / size), std::floor(next[1] / size), std::floor(next[2] / size)};
    }
    return first_equals(points);
}

bool is_within(const point &a, const point &b, double radius) {
    float sum = 0;
    for (std::size_t axis = 0; axis < 3; ++axis) {
        const auto apart = static_cast<float>(a[axis] - b[axis]);
        const volatile float square = apart * apart;
        sum += square; // Volatile, so that it is rounded first.
    }
    return sum <= static_cast<float>(radius) * static_cast<float>(radius);
}

/// Looks only at the points that are near in x.
std::vector<cl_uchar> reference_outliers(const std::vector<point> &points, double radius,
                                         std::uint32_t least) {
    std::vector<point> by_x = points;
    std::sort(by_x.begin(), by_x.end());
    std::vector<cl_uchar> is_outlier;
    for (const point &centre : points) {
        std::uint32_t found = 0;
        auto other = std::partition_point(by_x.begin(), by_x.end(), [&](const point &next) {
            return centre[0] - next[0] > 1.01F * radius;
        });
        for (; other != by_x.end() && found <= least && (*other)[0] - centre[0] <= 1.01F * radius;
             ++other) {
            found += is_within(*other, centre, radius) ? 1 : 0;
        }
        is_outlier.push_back(found <= least ? 1 : 0);
    }
    return is_outlier;
}

struct cloud_case {
    std::vector<point> points;
    double voxel_size;
    double radius;
    std::uint32_t min_neighbours;
};

/// Inserts the points in three batches, calls `check`, and returns the bytes that the map took.
template <class Check>
std::uint64_t with_lists(const std::vector<point> &points, const cloud::grid &frame, Check check) {
    const cloud::device_cells cells(queue(), frame, points);
    cloud::cell_lists lists(queue(), cells);
    for (const std::size_t share : {7, 2, 1}) {
        lists.insert(points.size() / share - lists.size());
    }
    check(lists);
    const std::uint64_t used_bytes = lists.heap().stats().used_bytes;
    lists.clear();
    expect_empty(lists.heap());
    return used_bytes;
}

void expect_reference_outliers(const std::vector<point> &points, double radius,
                               std::uint32_t least) {
    with_lists(points, cloud::grid_for_radius(points, radius), [&](cloud::cell_lists &lists) {
        EXPECT_EQ(lists.outliers(points, radius, least), reference_outliers(points, radius, least));
    });
}

/// Returns the bytes that the voxels took.
std::uint64_t expect_reference_cloud(const cloud_case &given) {
    expect_reference_outliers(given.points, given.radius, given.min_neighbours);
    return with_lists(given.points, cloud::grid_around(given.points, given.voxel_size),
                      [&](cloud::cell_lists &lists) {
                          EXPECT_EQ(first_equals(lists.labels()),
                                    reference_voxels(given.points, given.voxel_size));
                      });
}

TEST(Cloud, FiltersAScanInEitherOrderAsItsHeapGrows) {
    const std::size_t count = scaled(50'000, 200'000);
    expect_reference_cloud({cloud::scan_of_ball(count, false, seed()), 0.001F, 0.001F, 1});
    expect_reference_cloud({cloud::scan_of_ball(count / 10, true, seed()), 0.3F, 0.05F, 4});
}

TEST(Cloud, CountsRepeatedPointsWithoutAllocatingForThem) {
    random_source random(seed());
    std::vector<point> points(scaled(20'000, 200'000), {1, -2, 3});
    // The map's first four buckets, and a leaf if one writer of the key overtakes another.
    EXPECT_THAT(expect_reference_cloud({points, 0.5F, 0.5F, 20}), testing::AnyOf(192U, 208U));
    const std::vector<point> distinct = cloud::scan_of_ball(500, false, seed());
    points.resize(10'000);
    std::generate(points.begin(), points.end(), [&] { return distinct[random.below(500)]; });
    EXPECT_LE(expect_reference_cloud({points, 0.01F, 0.001F, 20}), 500 * 512U);
}

TEST(Cloud, PartsPointsWhoseDistancesAreTinyBesideTheCloud) {
    std::vector<point> points = cloud::scan_of_ball(2000, false, seed());
    for (point &next : points) {
        next = {next[0] * 1e-9F, next[1] * 1e-9F, next[2] * 1e-9F};
    }
    points.push_back({-9e8F, 9e8F, 0});
    expect_reference_cloud({points, 1, 1e-10F, 3});
}

TEST(Cloud, PartsVoxelsThatShareAKey) {
    std::vector<point> points = cloud::scan_of_ball(3000, false, seed());
    for (std::size_t i = 0; i < points.size(); ++i) {
        points[i][i % 3] += i % 2 == 0 ? 0x1p20 : 0;
    }
    expect_reference_cloud({points, 0.5, 0.125 / 0.55, 5});
}

TEST(Cloud, SearchesACloudThatHasMarksForNoData) {
    constexpr float radius = 0.05F;
    std::vector<point> points = cloud::scan_of_ball(2000, false, seed());
    points.resize(5000, {3.4e38F, 3.4e38F, 3.4e38F});
    points.insert(points.end(), {{-3.4e38F, 0, 0}, {1e15F, 0, 1e20F}});
    expect_reference_outliers(points, radius, 3);
}

TEST(Cloud, KeepsThePrecisionOfSitesFarFromTheOriginAndFromEachOther) {
    std::vector<point> points = cloud::scan_of_ball(4000, false, seed());
    for (std::size_t i = 0; i < points.size(); ++i) {
        const point site = i % 2 == 0 ? point{500'000, 5'000'000, 10} : point{-700'000, 40, 3000};
        for (std::size_t axis = 0; axis < 3; ++axis) {
            points[i][axis] = site[axis] + std::round(1000 * points[i][axis]) / 1000;
        }
    }
    // No two points on a millimetre lattice are within rounding of this radius apart.
    expect_reference_cloud({points, 0.05, 0.0605, 2});
}

TEST(Cloud, GivesMapCoordinatesAndMarksCellsOfTheirOwn) {
    const std::vector<point> points = {{0, 5e6, 0},    {0, 5e6 + 1e-4, 0}, {0, 0, 0},
                                       {3.4e38, 0, 0}, {-3.4e38, 0, 0},    {1e30, 0, 0}};
    const cloud::grid frame = cloud::grid_for_radius(points, 1e-4);
    std::set<cloud::cell> cells;
    for (const point &next : points) {
        cells.insert(frame.cell_of(next));
    }
    EXPECT_EQ(cells.size(), points.size());
}

TEST(Cloud, PutsPointsOnTheEdgesOfVoxelsAndOfTheRadiusWhereTheReferenceDoes) {
    std::vector<point> points;
    for (int i = 0; i < 4000; ++i) {
        const std::array steps = {i % 20 - 10, i / 20 % 20 - 10, i / 400 + 1000};
        points.push_back({0.1F * static_cast<float>(steps[0]), 0.1F * static_cast<float>(steps[1]),
                          0.1F * static_cast<float>(steps[2])});
    }
    expect_reference_cloud({points, 0.1F, 0.1F, 3});
    expect_reference_cloud({{}, 1, 1, 1});
}

TEST(CloudCommand, GivesTheReferenceValuesOfTheBunny) {
    const std::string path = data_file("bun000.ply");
    if (path.empty()) {
        GTEST_SKIP() << "the public data set bun000.ply is absent";
    }
    const outcome run = run_program("cairn-cloud", {path, "--voxel", "0.00390625", "--json"});
    EXPECT_EQ(run.number("points"), 40256);
    EXPECT_EQ(run.number("voxels"), 2175);
}

TEST(CloudCommand, RemovesOutliersAndWritesTheMeanOfEachVoxel) {
    const std::string path = scratch_file("few.xyz", "0.25 0 0\n-0.25 0 0\n9 9 9\n0.75 0.5 0\n");
    for (const char *name : {"kept.xyz", "kept.PLY"}) {
        const outcome run =
            run_program("cairn-cloud", {path, "--voxel", "1", "--radius", "1", "--min-neighbours",
                                        "1", "--batch", "3", "-o", scratch_path(name), "--json"});
        EXPECT_EQ(run.number("outliers"), 1);
        EXPECT_EQ(run.number("voxels"), 2);
        EXPECT_THAT(parse_points(read_file(scratch_path(name))),
                    testing::ElementsAre(point{0.5F, 0.25F, 0}, point{-0.25F, 0, 0}));
    }
    EXPECT_THAT(read_file(scratch_path("kept.PLY")).bytes, HasSubstr("binary_little_endian"));
    EXPECT_EQ(run_program("cairn-cloud", {path, "--radius", "1", "--json"}).number("kept"), 1);
}

TEST(CloudCommand, KeepsTheDigitsOfMapCoordinates) {
    const std::string survey =
        "500000.01 5000000.01 10\n500000.01 5000000.11 10\n500000.01 5000000.21 10\n";
    const std::string path = scratch_file("survey.xyz", survey);
    for (const char *name : {"kept.ply", "kept.xyz"}) {
        const outcome run = run_program(
            "cairn-cloud", {path, "--voxel", "0.05", "-o", scratch_path(name), "--json"});
        EXPECT_EQ(run.number("voxels"), 3);
        EXPECT_EQ(parse_points(read_file(scratch_path(name))), parse_points(read_file(path)));
    }
    EXPECT_EQ(read_file(scratch_path("kept.xyz")).bytes, survey);
    EXPECT_EQ(run_program("cairn-cloud", {path, "--radius", "0.099", "--json"}).number("kept"), 0);
    EXPECT_EQ(run_program("cairn-cloud", {path, "--radius", "0.101", "--json"}).number("kept"), 1);
}

TEST(CloudCommand, RefusesBadSizes) {
    for (const char *size : {"0", "-1", "nan", "inf", "big"}) {
        expect_failure(run_program("cairn-cloud", {"--voxel", size}), 2, "--voxel");
    }
    expect_failure(run_program("cairn-cloud", {"--voxel", "1e-12"}), 1, "voxels are too small");
    expect_failure(run_program("cairn-cloud", {"--min-neighbours", "3"}), 2, "--radius");
}

} // namespace
} // namespace casestudy::test
