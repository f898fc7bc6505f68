#include "formats/bedrock/scripts.hpp"

#include "base/text.hpp"
#include "loading/steps.hpp"

#include <fmt/core.h>

namespace cubist::bedrock {

std::vector<Json> one_or_many(Json value) {
    std::vector<Json> values;
    if (value.is_array()) {
        for (const Json item : value) {
            values.push_back(item);
        }
    } else if (value) {
        values.push_back(value);
    }
    return values;
}

std::string operand_text(Json value, LoadContext& context, float fallback) {
    if (const auto constant = read_program(value, context, fallback).constant()) {
        return fmt::format("({})", *constant);
    }
    // A `return` in front would leave the larger expression too.
    std::string_view text = trimmed(value.string());
    constexpr std::string_view keyword = "return ";
    if (equal_ignoring_case(text.substr(0, keyword.size()), keyword)) {
        text.remove_prefix(keyword.size());
    }
    return fmt::format("{{{}}}", text);
}

std::vector<molang::Program> read_script(Json lines, LoadContext& context) {
    spend_at(lines, lines.size() * entry_steps, context);
    std::vector<Json> statements = one_or_many(lines);
    std::erase_if(statements, [](Json line) { return is_command(line.text()); });
    if (statements.empty()) {
        return {};
    }
    std::string whole;
    for (const Json line : statements) {
        whole.append(line.text()).push_back('\n');
    }
    if (auto program = try_compile(lines, whole, context)) {
        return {std::move(*program)};
    }
    // One by one, a bad line is named and costs no other.
    std::vector<molang::Program> programs;
    programs.reserve(statements.size());
    for (const Json line : statements) {
        programs.push_back(read_program(line, context));
    }
    return programs;
}

float IdleEntity::evaluate(const molang::Program& program, float self) {
    const molang::Function function(program, symbols_);
    slots_.resize(symbols_.names().size(), molang::unset);
    molang::Context context{.slots = slots_, .self = self, .steps_left = steps_left_};
    const float value = function(context);
    steps_left_ = context.steps_left;
    return value;
}

} // namespace cubist::bedrock
