#pragma once

#include <string>
#include <string_view>

namespace viewer {

/// With ASCII letters in lower case.
[[nodiscard]] std::string folded(std::string_view text);

/// Whether each word of the query is somewhere in the name, in any letter case.
[[nodiscard]] bool matches(std::string_view name, std::string_view query);

} // namespace viewer
