#pragma once

#include "resource/json.hpp"

#include <string>

namespace cubist::blocks {

/// A value as strict, compact JSON, with members sorted by name.
[[nodiscard]] std::string json_text(Json value);

} // namespace cubist::blocks
