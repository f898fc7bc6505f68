#pragma once

#include "molang/instruction.hpp"
#include "molang/sine.hpp"

#include <span>

namespace cubist::molang {

/// Most keys are a line or a wave in one name, such as `-math.abs(math.sin(q.x * 9 + 1)) * 2`. This
/// is such a program without its instructions. It gives the same bits.
struct Shortcut {
    enum class Kind : std::uint8_t { none, line, wave };

    Kind kind = Kind::none;
    /// A place in `Code::names`.
    std::uint32_t name = 0;
    /// The name's value passes through both. That is all of a line, and a wave's angle.
    Adjustment input;
    Adjustment argument;
    Phase phase = Phase::sine;
    Adjustment amplitude;
    /// Without the sign bit, for `math.abs`.
    std::uint32_t kept_bits = 0xFFFFFFFFU;
    Adjustment output;

    [[nodiscard]] float line_at(float value) const { return argument(input(value)); }

    /// Always finite.
    [[nodiscard]] float wave_at(float small_angle) const {
        const float height = amplitude(sine_of_small_angle(small_angle, phase));
        return output(std::bit_cast<float>(std::bit_cast<std::uint32_t>(height) & kept_bits));
    }
};

/// `program` ends with `finish`.
[[nodiscard]] Shortcut shortcut_for(std::span<const Instruction> program);

} // namespace cubist::molang
