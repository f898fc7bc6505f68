#pragma once

#include "cubist/loading/load_context.hpp"
#include "resource/json.hpp"

#include <regex>
#include <string_view>

namespace cubist::java {

/// A regular expression of an atlas's `filter`, whose cost is known before it runs.
class FilterPattern {
public:
    /// An absent one finds everything. Throws a `Failure`.
    explicit FilterPattern(Json json);

    /// About how many states its matcher has.
    [[nodiscard]] std::size_t weight() const { return weight_; }

    /// Whether it matches some part of the text. Throws a `Failure` if the load has no steps left.
    [[nodiscard]] bool finds(const LoadContext& context, std::string_view text) const;

private:
    std::size_t weight_ = 0;
    std::size_t lookaheads_ = 0;
    std::regex expression_;
};

} // namespace cubist::java
