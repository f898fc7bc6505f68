#pragma once

#include "cubist/base/diagnostic.hpp"

#include <span>
#include <string_view>

namespace cubist {

/// Overwrites with spaces what Minecraft's tools allow and JSON does not: a BOM, comments, trailing
/// commas, and line breaks inside strings. Everything else stays where it is.
void blank_extensions(std::span<char> text);

/// How many values the text has, without parsing it. Stray punctuation counts too, as the parser
/// needs memory for it.
[[nodiscard]] std::size_t count_json_values(std::string_view text);

/// The line, column and cause of the first syntax error. The message is empty if none is found.
/// `as_written` is the text before it was blanked.
[[nodiscard]] Diagnostic find_syntax_error(std::string_view text, std::string_view as_written);

} // namespace cubist
