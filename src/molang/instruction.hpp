#pragma once

#include <cstddef>
#include <cstdint>

namespace cubist::molang {

/// A place in an evaluation's frame. Operands count up from its start, and temps down from its end.
using Register = std::uint16_t;
inline constexpr std::size_t frame_size = 1024;

/// The most turns of one `loop`, and the most dice in one roll.
inline constexpr float max_turns = 1024;

/// Below, `r` is the frame from the instruction's `target` on. The result goes to `destination`.
enum class Op : std::uint8_t {
    constant,
    self,
    // These four give `value` for what is unset. `ask` passes `count` arguments to the host.
    temp,
    variable,
    query,
    ask,
    /// Element `r[0]` of array `index`.
    element,
    negate_truth,
    truth,
    sine,
    cosine,
    add,
    subtract,
    multiply,
    divide,
    less,
    less_equal,
    greater,
    greater_equal,
    equal,
    not_equal,
    /// `builtins()[index]`.
    call,
    /// Only applies its adjustment.
    adjust,

    // The rest give no result. A jump is over the next `index` instructions.
    store_temp,
    store_variable,
    jump,
    jump_if_zero,
    jump_unless_zero,
    jump_if_set,
    /// Counts a turn in `r[1]` and goes back by `index`, unless that would pass `r[0]` turns.
    repeat,
    finish,
    // Stand-ins for jumps, until their loop has been compiled.
    pending_break,
    pending_continue
};

/// The defaults change no bit of a value.
struct Adjustment {
    float scale = 1;
    float offset = -0.0F;

    float operator()(float value) const { return value * scale + offset; }
};

/// Every result is adjusted, so `math.sin(q.x * 9 + 1) * 2 - 3` is two instructions.
struct Instruction {
    Op op = Op::constant;
    std::uint16_t count = 0;
    Register target = 0;
    Register destination = 0;
    std::uint32_t index = 0;
    float value = 0;
    Adjustment adjustment;
};

} // namespace cubist::molang
