#pragma once

#include "molang/code.hpp"

#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>
#include <numbers>
#include <span>

// The operations that the compiler folds and the evaluator runs, so that both agree.

namespace cubist::molang {

[[nodiscard]] inline float finite_or_zero(float value) {
    return std::abs(value) <= std::numeric_limits<float>::max() ? value : 0.0F;
}

[[nodiscard]] inline float truth_of(bool condition) { return condition ? 1.0F : 0.0F; }

/// As exact as a float, and exactly 0 or ±1 at right angles.
[[nodiscard, gnu::always_inline]] inline float sine_of_degrees(double degrees) {
    if (!(std::abs(degrees) < 1e15)) {
        return 0;
    }
    // Adding this leaves the nearest whole number in the low bits.
    constexpr double rounder = 0x1.8p52;
    const double shifted = degrees * (1.0 / 180) + rounder;
    const double x = (degrees - (shifted - rounder) * 180) * (std::numbers::pi / 180);
    const double x2 = x * x;
    const double x4 = x2 * x2;
    const double tail = (1.0 / 362'880 - x2 * (1.0 / 39'916'800)) + x4 * (1.0 / 6'227'020'800);
    const double series = (1 - x2 * (1.0 / 6)) + x4 * ((1.0 / 120 - x2 * (1.0 / 5040)) + x4 * tail);
    const std::uint64_t odd_half_turn = std::bit_cast<std::uint64_t>(shifted) << 63U;
    return static_cast<float>(
        std::bit_cast<double>(std::bit_cast<std::uint64_t>(x * series) ^ odd_half_turn));
}

/// A negative index is the first element, and one past the end wraps around.
[[nodiscard]] inline float element_at(std::span<const float> array, float index) {
    return array[index > 0 && index < 1e18F ? static_cast<std::uint64_t>(index) % array.size() : 0];
}

/// For `negate_truth` to `not_equal`.
[[nodiscard, gnu::always_inline]] inline float operate(Op op, const float* operands) {
    const float left = operands[0];
    switch (op) {
    case Op::negate_truth:
        return truth_of(left == 0);
    case Op::truth:
        return truth_of(left != 0);
    case Op::sine:
        return sine_of_degrees(left);
    case Op::cosine:
        return sine_of_degrees(left + 90.0);
    case Op::add:
        return left + operands[1];
    case Op::subtract:
        return left - operands[1];
    case Op::multiply:
        return left * operands[1];
    case Op::divide:
        return finite_or_zero(left / operands[1]);
    case Op::less:
        return truth_of(left < operands[1]);
    case Op::less_equal:
        return truth_of(left <= operands[1]);
    case Op::greater:
        return truth_of(left > operands[1]);
    case Op::greater_equal:
        return truth_of(left >= operands[1]);
    case Op::equal:
        return truth_of(left == operands[1]);
    default:
        return truth_of(left != operands[1]);
    }
}

} // namespace cubist::molang
