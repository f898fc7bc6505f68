#pragma once

#include "cubist/loading/load_context.hpp"
#include "cubist/molang/function.hpp"
#include "resource/json.hpp"

#include <string>
#include <vector>

namespace cubist::bedrock {

/// An array's items, or else the value alone, or nothing if it is absent.
[[nodiscard]] std::vector<Json> one_or_many(Json value);

/// Whether a line is a slash command or an entity event, which are the server's to run.
[[nodiscard]] bool is_command(std::string_view line);

/// Molang that was made from `origin`. If it is bad, that is a warning there, and 0.
[[nodiscard]] molang::Program compile_from(Json origin, std::string_view source,
                                           LoadContext& context,
                                           const molang::Definitions& definitions = {});

/// A value as an operand for a larger expression. Bad Molang is a warning, and 0.
[[nodiscard]] std::string operand_text(Json value, LoadContext& context, float fallback);

/// Lines of Molang, which share their temps and may split a block between them.
[[nodiscard]] std::vector<molang::Program> read_script(Json lines, LoadContext& context);

/// Evaluates programs as an entity would of which the host says nothing.
class IdleEntity {
public:
    float evaluate(const molang::Program& program, float self = 0);

private:
    molang::Symbols symbols_;
    std::vector<float> slots_;
};

} // namespace cubist::bedrock
