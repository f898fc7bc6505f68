#pragma once

#include "cubist/base/diagnostic.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <span>

namespace cubist::cli {

using OutputJson = nlohmann::ordered_json;

[[nodiscard]] inline const char* name_of(Severity severity) {
    return severity == Severity::error ? "error" : "warning";
}

[[nodiscard]] inline OutputJson as_json(std::span<const Diagnostic> diagnostics) {
    OutputJson list = OutputJson::array();
    for (const Diagnostic& diagnostic : diagnostics) {
        list.push_back({{"severity", name_of(diagnostic.severity)},
                        {"file", diagnostic.file.str()},
                        {"pack", diagnostic.pack},
                        {"place", diagnostic.place},
                        {"message", diagnostic.message}});
    }
    return list;
}

/// All ASCII, so that no name can act on a terminal.
inline void print_json(const OutputJson& value) {
    fmt::print("{}\n", value.dump(2, ' ', true, OutputJson::error_handler_t::replace));
}

} // namespace cubist::cli
