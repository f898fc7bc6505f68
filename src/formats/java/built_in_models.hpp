#pragma once

#include "cubist/base/key.hpp"

#include <optional>
#include <string>

namespace cubist::java {

/// The JSON that stands in for one of the game's common parents, so that a mod's pack loads
/// without the game's jar.
[[nodiscard]] std::optional<std::string> built_in_model(const Key& file);

} // namespace cubist::java
