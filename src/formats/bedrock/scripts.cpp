#include "formats/bedrock/scripts.hpp"

#include "base/text.hpp"
#include "loading/clip_reading.hpp"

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

bool is_command(std::string_view line) {
    return trimmed(line).starts_with('/') || trimmed(line).starts_with('@');
}

molang::Program compile_from(Json origin, std::string_view source, LoadContext& context,
                             const molang::Definitions& definitions) {
    auto program = molang::Program::compile(source, context.limits(), definitions);
    if (!program) {
        context.report(origin.warning(program.error().message));
    }
    return std::move(program).value_or(molang::Program());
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
    std::vector<Json> statements = one_or_many(lines);
    std::erase_if(statements, [](Json line) { return is_command(line.text()); });
    if (statements.empty()) {
        return {};
    }
    std::string whole;
    for (const Json line : statements) {
        whole.append(line.text()).push_back('\n');
    }
    if (auto program = molang::Program::compile(whole, context.limits())) {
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
    molang::Context context{.slots = slots_, .self = self};
    return function(context);
}

} // namespace cubist::bedrock
