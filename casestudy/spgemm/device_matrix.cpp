#include "casestudy/spgemm/device_matrix.hpp"

#include <cstring>

namespace casestudy::spgemm {
namespace {

template <class Real> void append_values(std::vector<cl_uint> &words, const csr_matrix &matrix) {
    for (const double value : matrix.values) {
        const auto rounded = static_cast<Real>(value);
        std::array<cl_uint, sizeof(Real) / 4> parts{};
        std::memcpy(parts.data(), &rounded, sizeof(Real));
        words.insert(words.end(), parts.begin(), parts.end());
    }
}

template <class Real> double value_at(const std::vector<cl_uint> &words, std::size_t index) {
    Real value = 0;
    std::memcpy(&value, &words[index * (sizeof(Real) / 4)], sizeof(Real));
    return value;
}

std::vector<cl_uint> words_of(const csr_matrix &matrix, precision real) {
    std::vector<cl_uint> words = matrix.offsets;
    words.insert(words.end(), matrix.indices.begin(), matrix.indices.end());
    words.resize(words.size() + words.size() % 2);
    (real.is_double ? append_values<double> : append_values<float>)(words, matrix);
    return words;
}

} // namespace

factor::factor(const compute::command_queue &queue, const csr_matrix &matrix, precision real)
    : rows(matrix.rows), columns(matrix.columns), size(rows, columns, matrix.offsets.back(), 0),
      words(queue, words_of(matrix, real)) {}

product::product(const compute::command_queue &queue, const factor &a, const factor &b,
                 precision real)
    : type(real), column_count(b.columns), offsets(queue, std::size_t{a.rows} + 1), columns(queue),
      value_words(queue) {
    offsets.zero();
}

void product::resize(std::size_t entries) {
    columns.resize(entries);
    value_words.resize(entries * type.words());
}

std::uint64_t product::bytes() const {
    return offsets.capacity_bytes() + columns.capacity_bytes() + value_words.capacity_bytes();
}

csr_matrix product::read() const {
    csr_matrix matrix{
        as_uint(offsets.size() - 1), column_count, offsets.read(), columns.read(), {}};
    const std::vector<cl_uint> words = value_words.read();
    const auto value = type.is_double ? value_at<double> : value_at<float>;
    matrix.values.resize(matrix.indices.size());
    std::vector<std::uint64_t> order; // a column, above the entry that has it
    for (std::size_t row = 0; row < matrix.rows; ++row) {
        order.clear();
        for (std::size_t i = matrix.offsets[row]; i < matrix.offsets[row + 1]; ++i) {
            order.push_back(std::uint64_t{matrix.indices[i]} << 32 | i);
        }
        std::sort(order.begin(), order.end());
        std::size_t place = matrix.offsets[row];
        for (const std::uint64_t entry : order) {
            matrix.indices[place] = static_cast<std::uint32_t>(entry >> 32);
            matrix.values[place++] = value(words, static_cast<std::uint32_t>(entry));
        }
    }
    return matrix;
}

} // namespace casestudy::spgemm
