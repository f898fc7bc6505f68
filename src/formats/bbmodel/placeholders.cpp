#include "cubist/molang/function.hpp"
#include "formats/bbmodel/animations.hpp"
#include "loading/clip_reading.hpp"
#include "molang/lexer.hpp"

#include <fmt/core.h>

namespace cubist::bbmodel {
namespace {

/// A line such as `v.speed = 2`. Queries are the host's to answer, and a line that is not Molang,
/// such as a slider, means nothing outside the editor.
void add_placeholder(const Project& project, Json script, std::string_view line,
                     Behavior& behavior) {
    const std::size_t equals = line.find('=');
    if (equals == std::string_view::npos) {
        return;
    }
    const std::string_view spelled = trimmed(line.substr(0, equals));
    const std::string name = molang::is_name(spelled) ? molang::canonical_name(spelled) : "";
    std::string_view value = trimmed(line.substr(equals + 1));
    if (value.ends_with(';')) {
        value.remove_suffix(1);
    }
    const auto expression = try_compile(script, value, project.context);
    if (!name.starts_with("variable.") || !expression) {
        return;
    }
    // A value that changes is renewed only while the variable holds what it was last given here.
    const bool is_constant = expression->constant().has_value();
    const std::string statement =
        is_constant ? fmt::format("{0} = {0} ?? ({1});", name, value)
                    : fmt::format("({0} == {0}__preview) ? {{ {0} = {1}; {0}__preview = {0}; }};",
                                  name, value);
    if (auto program = try_compile(script, statement, project.context)) {
        (is_constant ? behavior.initialize : behavior.on_update).push_back(std::move(*program));
    }
}

} // namespace

Behavior read_placeholders(const Project& project) {
    Behavior behavior;
    const Json text = either(project.root["animation_variable_placeholders"],
                             project.root["variable_placeholders"]);
    for (const std::string_view line : read_lines(project, text)) {
        add_placeholder(project, text, line, behavior);
    }
    return behavior;
}

} // namespace cubist::bbmodel
