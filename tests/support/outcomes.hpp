#pragma once

#include "cubist/base/result.hpp"

#include <string>
#include <vector>

namespace cubist::test {

/// The error as a user would read it, or "no error".
template <class T>
[[nodiscard]] std::string error_of(const Result<T>& result) {
    return result ? "no error" : result.error().str();
}

/// Each as a user would read it, with `warning: ` before a warning.
[[nodiscard]] inline std::vector<std::string> lines_of(const std::vector<Diagnostic>& diagnostics) {
    std::vector<std::string> lines;
    lines.reserve(diagnostics.size());
    for (const Diagnostic& diagnostic : diagnostics) {
        lines.push_back((diagnostic.severity == Severity::warning ? "warning: " : "") +
                        diagnostic.str());
    }
    return lines;
}

} // namespace cubist::test
