#include "base/failure.hpp"
#include "texture/png.hpp"

#include <algorithm>
#include <array>
#include <cstring>

// The loops over small arrays have fixed lengths, so that they are compiled to SIMD.

namespace cubist::png {
namespace {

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

using Sample = std::int16_t;

Sample distance(Sample value) { return std::max(value, static_cast<Sample>(-value)); }

constexpr auto predict_left = [](Sample left, Sample, Sample) { return left; };

constexpr auto predict_average = [](Sample left, Sample up, Sample) {
    return static_cast<Sample>((left + up) >> 1);
};

/// The neighbour that is nearest to `left + up - corner`.
constexpr auto predict_paeth = [](Sample left, Sample up, Sample corner) {
    const auto rise = static_cast<Sample>(up - corner);
    const auto run = static_cast<Sample>(left - corner);
    const Sample to_left = distance(rise);
    const Sample to_up = distance(run);
    const Sample to_corner = distance(static_cast<Sample>(rise + run));
    const Sample other = to_up <= to_corner ? up : corner;
    return to_left <= std::min(to_up, to_corner) ? left : other;
};

/// A pixel's channels go side by side, as each pixel needs the one before it.
template <std::size_t Step, class Predict>
void add_predictions(std::span<std::uint8_t> row, const std::uint8_t* above, Predict predict) {
    constexpr std::size_t lanes = Step <= 2 ? Step : 8;
    std::array<Sample, lanes> left{};
    std::array<Sample, lanes> corner{};
    const auto restore = [&](std::size_t at, auto readable) {
        std::array<std::uint8_t, lanes> own{};
        std::array<std::uint8_t, lanes> up{};
        std::memcpy(own.data(), &row[at], readable);
        std::memcpy(up.data(), above + at, readable);
        for (std::size_t lane = 0; lane < lanes; ++lane) {
            left[lane] = (own[lane] + predict(left[lane], up[lane], corner[lane])) & 0xFF;
            corner[lane] = up[lane];
            own[lane] = static_cast<std::uint8_t>(left[lane]);
        }
        std::memcpy(&row[at], own.data(), Step);
    };
    std::size_t at = 0;
    for (; at + lanes <= row.size(); at += Step) {
        restore(at, std::integral_constant<std::size_t, lanes>());
    }
    for (; at < row.size(); at += Step) {
        restore(at, std::integral_constant<std::size_t, Step>());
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
