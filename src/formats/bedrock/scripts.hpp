#pragma once

#include "cubist/molang/function.hpp"
#include "loading/clip_reading.hpp"

#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

namespace cubist::bedrock {

/// An array's items, or else the value alone, or nothing if it is absent.
[[nodiscard]] std::vector<Json> one_or_many(Json value);

/// A value as an operand for a larger expression. Bad Molang is a warning, and 0.
[[nodiscard]] std::string operand_text(Json value, LoadContext& context, float fallback);

/// Lines of Molang, which share their temps and may split a block between them.
[[nodiscard]] std::vector<molang::Program> read_script(Json lines, LoadContext& context);

/// Evaluates programs as an entity would of which the host says nothing. They share the
/// Molang steps of one frame.
class IdleEntity {
public:
    explicit IdleEntity(const Limits& limits)
        : steps_left_(
              static_cast<std::int64_t>(std::min<std::size_t>(limits.molang_steps, INT64_MAX))) {}

    float evaluate(const molang::Program& program, float self = 0);

private:
    molang::Symbols symbols_;
    std::vector<float> slots_;
    std::int64_t steps_left_;
};

} // namespace cubist::bedrock
