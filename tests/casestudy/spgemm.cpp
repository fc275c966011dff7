#include "casestudy/spgemm/generate.hpp"
#include "casestudy/spgemm/one_pass.hpp"
#include "casestudy/spgemm/two_pass.hpp"
#include "tests/casestudy/programs.hpp"

namespace casestudy::test {
namespace {

template <class Real> csr_matrix reference_product(const csr_matrix &a, const csr_matrix &b) {
    csr_matrix c{a.rows, b.columns, {0}, {}, {}};
    for (std::uint32_t row = 0; row < a.rows; ++row) {
        std::map<std::uint32_t, Real> sums;
        for (std::uint32_t k = a.offsets[row]; k < a.offsets[row + 1]; ++k) {
            for (std::uint32_t j = b.offsets[a.indices[k]]; j < b.offsets[a.indices[k] + 1]; ++j) {
                const volatile Real term =
                    static_cast<Real>(a.values[k]) * static_cast<Real>(b.values[j]);
                sums[b.indices[j]] += term; // Volatile, so that it is rounded first.
            }
        }
        for (const auto &[column, sum] : sums) {
            c.indices.push_back(column);
            c.values.push_back(sum);
        }
        c.offsets.push_back(c.indices.size());
    }
    return c;
}

void expect_same_matrix(const csr_matrix &found, const csr_matrix &expected) {
    EXPECT_EQ(found.rows, expected.rows);
    EXPECT_EQ(found.columns, expected.columns);
    EXPECT_EQ(found.offsets, expected.offsets);
    EXPECT_EQ(found.indices, expected.indices);
    EXPECT_EQ(found.values, expected.values);
}

/// Both ways must give the reference's very bits.
void expect_reference_product(const csr_matrix &left, const csr_matrix &right) {
    const spgemm::precision real{queue().get_device().supports_extension("cl_khr_fp64")};
    const csr_matrix expected =
        (real.is_double ? reference_product<double> : reference_product<float>)(left, right);
    const spgemm::factor a(queue(), left, real);
    const spgemm::factor b(queue(), right, real);
    cairn::prefix_sums sums(queue());

    spgemm::one_pass subject(queue(), a, b, real);
    spgemm::product gathered(queue(), a, b, real);
    subject.multiply();
    subject.gather(sums, gathered);
    expect_same_matrix(gathered.read(), expected);
    subject.free_rows();
    expect_empty(subject.heap());
    subject.verify_freed();

    spgemm::product filled(queue(), a, b, real);
    spgemm::two_pass(queue(), a, b, real).multiply(sums, filled);
    expect_same_matrix(filled.read(), expected);
}

TEST(Spgemm, SquaresAMeshAsItsHeapGrows) {
    const csr_matrix a = spgemm::mesh(scaled(2003, 10'007), seed());
    expect_reference_product(a, a);
}

TEST(Spgemm, MultipliesMatricesWithLongRows) {
    const std::uint32_t rows = scaled(1201, 3001);
    expect_reference_product(spgemm::power_law(rows, seed()), spgemm::power_law(rows, seed() + 1));
}

TEST(Spgemm, HandlesEveryRowLengthAroundTheLimitOfLocalMemory) {
    stored_matrix a{600, 600, symmetry::general, false, {}};
    stored_matrix b{600, 1'000'000, symmetry::general, false, {}};
    for (std::uint32_t row = 0; row < 600; ++row) {
        a.entries.push_back({row, row, 0.5});
        for (std::uint32_t i = 0; i < row; ++i) {
            b.entries.push_back({row, i * 1024, i + 0.1});
        }
    }
    expect_reference_product(to_csr(a), to_csr(b));
}

TEST(Spgemm, HandlesEmptyMatrices) {
    expect_reference_product({}, {});
    expect_reference_product(to_csr({3, 2, symmetry::general, false, {}}),
                             to_csr({2, 5, symmetry::general, false, {{1, 4, 1.0}}}));
}

TEST(SpgemmCommand, GivesTheReferenceValuesOfJagmesh) {
    const std::string path = data_file("jagmesh7.mtx");
    if (path.empty()) {
        GTEST_SKIP() << "the public data set jagmesh7.mtx is absent";
    }
    const outcome run = run_program("cairn-spgemm", {path, "--json"});
    EXPECT_EQ(run.number("rows"), 1138);
    EXPECT_EQ(run.number("columns"), 1138);
    EXPECT_EQ(run.number("nonzeros"), 19078);
    EXPECT_EQ(run.number("sum"), 49582);
}

TEST(SpgemmCommand, WritesTheProductAndKeepsEntriesThatCancel) {
    const std::string start = "%%MatrixMarket matrix coordinate real general\n";
    const std::string a = scratch_file("a.mtx", start + "1 2 2\n1 1 1\n1 2 -1\n");
    const std::string b = scratch_file("b.mtx", start + "2 3 3\n1 3 2\n2 3 2\n2 1 0.25\n");
    const std::string c = scratch_path("c.mtx");
    EXPECT_EQ(run_program("cairn-spgemm", {a, b, "-o", c}).status, 0);
    EXPECT_EQ(read_file(c).bytes, start + "1 3 2\n1 1 -0.25\n1 3 0\n");
    expect_failure(run_program("cairn-spgemm", {b}), 1, "3 columns, and the second 2 rows");
}

TEST(SpgemmCommand, WorksInSinglePrecision) {
    const std::string path = scratch_path("single.mtx");
    const outcome run = run_program("cairn-spgemm", {"--generate", "100", "--single", "-o", path});
    ASSERT_EQ(run.status, 0) << run.err;
    const csr_matrix a = spgemm::mesh(100, 1);
    expect_same_matrix(to_csr(parse_matrix_market(read_file(path))),
                       reference_product<float>(a, a));
}

TEST(SpgemmCommand, RefusesComplexValuesMirrorImagesAndOverflow) {
    const auto square = [](const std::string &text) {
        return run_program("cairn-spgemm",
                           {scratch_file("m.mtx", "%%MatrixMarket matrix coordinate " + text)});
    };
    expect_failure(square("complex general\n1 1 1\n1 1 1 1\n"), 1, "complex");
    expect_failure(square("real symmetric\n2 2 2\n2 1 3\n1 2 3\n"), 1, "mirror image");
    expect_failure(square("real general\n1 1 1\n1 1 1e300\n"), 1, "overflows");
}

} // namespace
} // namespace casestudy::test
