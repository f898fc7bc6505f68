#pragma once

#include "molang/instruction.hpp"
#include "molang/sine.hpp"

#include <algorithm>
#include <span>

namespace cubist::molang {

/// Most keys are a line or a wave in one name, such as `-math.abs(math.sin(q.x * 9 + 1)) * 2`, or a
/// wave times another name. This is such a program without its instructions, and gives the same
/// bits.
struct Shortcut {
    enum class Kind : std::uint8_t { none, line, wave, scaled_wave };

    Kind kind = Kind::none;
    /// The host may have a value for the name while it is unset.
    bool is_query = false;
    /// A place in `Code::names`.
    std::uint32_t name = 0;
    /// The name's value passes through both. That is all of a line, and a wave's angle.
    Adjustment input;
    Adjustment argument;
    Phase phase = Phase::sine;
    Adjustment amplitude;
    /// -1 for `math.abs`.
    float mirror = 1;
    Adjustment output;
    std::uint32_t factor_name = 0;
    Adjustment factor;
    Adjustment product;

    [[nodiscard]] float line_at(float value) const { return argument(input(value)); }

    /// Always finite.
    [[nodiscard]] float wave_at(float small_angle) const {
        const float height = amplitude(sine_of_small_angle(small_angle, phase));
        return output(std::max(height, height * mirror));
    }
};

/// `program` ends with `finish`.
[[nodiscard]] Shortcut shortcut_for(std::span<const Instruction> program);

} // namespace cubist::molang
