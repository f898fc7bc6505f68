#pragma once

#include "molang/instruction.hpp"
#include "molang/sine.hpp"

#include <cmath>
#include <cstdint>
#include <limits>
#include <span>

// The operations that the compiler folds and the evaluator runs, so that both agree.

namespace cubist::molang {

[[nodiscard]] inline float finite_or_zero(float value) {
    return std::abs(value) <= std::numeric_limits<float>::max() ? value : 0.0F;
}

[[nodiscard]] inline float truth_of(bool condition) { return condition ? 1.0F : 0.0F; }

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
        return sine_of_degrees(left, Phase::sine);
    case Op::cosine:
        return sine_of_degrees(left, Phase::cosine);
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
