#pragma once

#include "fuzz/bundle.hpp"

#include <optional>
#include <span>

namespace cubist::fuzz {

struct Outcome {
    /// How many models, expressions or items came of an input.
    std::size_t products = 0;
    std::vector<Diagnostic> problems;

    /// A problem that does not say where and what it is.
    [[nodiscard]] std::optional<Diagnostic> unexplained() const;
};

/// A way into the library for a stranger's files. It uses one thread, and small limits.
struct Target {
    std::string_view name;
    Outcome (*run)(const Bundle& input);
};

[[nodiscard]] std::span<const Target> targets();

} // namespace cubist::fuzz
