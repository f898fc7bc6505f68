#pragma once

#include <nlohmann/json.hpp>

#include <string>

namespace cubist::geyser {

/// Members are sorted by name.
using OutJson = nlohmann::json;

/// For a file that people read too. It is all ASCII, whatever the names in it.
[[nodiscard]] inline std::string indented(const OutJson& value) {
    return value.dump(2, ' ', true, OutJson::error_handler_t::replace) + "\n";
}

} // namespace cubist::geyser
