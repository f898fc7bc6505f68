#include "base/failure.hpp"
#include "texture/png.hpp"

#include <algorithm>
#include <array>
#include <cstring>

namespace cubist::png {
namespace {

/// In blocks of fixed length, which are compiled to SIMD.
template <class Operation>
void combine_rows(std::span<std::uint8_t> result, const std::uint8_t* first,
                  const std::uint8_t* second, Operation operation) {
    std::array<std::uint8_t, 16> block{};
    std::size_t at = 0;
    for (; at + block.size() <= result.size(); at += block.size()) {
        for (std::size_t lane = 0; lane < block.size(); ++lane) {
            block[lane] = operation(first[at + lane], second[at + lane]);
        }
        std::memcpy(&result[at], block.data(), block.size());
    }
    for (; at < result.size(); ++at) {
        result[at] = operation(first[at], second[at]);
    }
}

constexpr auto predict_left = [](int left, int, int) { return left; };
constexpr auto predict_average = [](int left, int up, int) { return (left + up) >> 1; };

/// The neighbour that is nearest to `left + up - corner`, and of equals the first. Each is packed
/// below its distance and its rank, so that the choice takes no branch.
constexpr auto predict_paeth = [](int left, int up, int corner) {
    const int rise = up - corner;
    const int run = left - corner;
    const int by_left = std::abs(rise) * 1024 + left;
    const int by_up = std::abs(run) * 1024 + 256 + up;
    const int by_corner = std::abs(rise + run) * 1024 + 512 + corner;
    return std::min(std::min(by_left, by_up), by_corner);
};

/// Each pixel needs the one before it, so the channels are spelled out to keep them in registers.
template <std::size_t Step, class Predict>
void add_predictions(std::span<std::uint8_t> row, const std::uint8_t* above, Predict predict) {
    std::array<int, Step> left{};
    std::array<int, Step> corner{};
    for (std::size_t at = 0; at < row.size(); at += Step) {
#pragma GCC unroll 8
        for (std::size_t lane = 0; lane < Step; ++lane) {
            const int up = above[at + lane];
            row[at + lane] += static_cast<std::uint8_t>(predict(left[lane], up, corner[lane]));
            left[lane] = row[at + lane];
            corner[lane] = up;
        }
    }
}

template <class Predict>
void add_predictions(std::span<std::uint8_t> row, const std::uint8_t* above, std::size_t step,
                     Predict predict) {
    switch (step) {
    case 1:
        return add_predictions<1>(row, above, predict);
    case 2:
        return add_predictions<2>(row, above, predict);
    case 3:
        return add_predictions<3>(row, above, predict);
    case 4:
        return add_predictions<4>(row, above, predict);
    case 6:
        return add_predictions<6>(row, above, predict);
    default:
        return add_predictions<8>(row, above, predict);
    }
}

} // namespace

void unfilter(RowFilter filter, std::span<std::uint8_t> row, const std::uint8_t* above,
              std::size_t step) {
    switch (filter) {
    case RowFilter::none:
        return;
    case RowFilter::left:
        return add_predictions(row, above, step, predict_left);
    case RowFilter::up:
        return combine_rows(row, row.data(), above, std::plus<std::uint8_t>());
    case RowFilter::average:
        return add_predictions(row, above, step, predict_average);
    case RowFilter::paeth:
        return add_predictions(row, above, step, predict_paeth);
    }
    fail("cannot decode the image: a row has an unknown filter");
}

void subtract_rows(std::span<std::uint8_t> difference, const std::uint8_t* row,
                   const std::uint8_t* above) {
    combine_rows(difference, row, above, std::minus<std::uint8_t>());
}

} // namespace cubist::png
