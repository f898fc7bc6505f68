#pragma once

#include "cubist/model/model.hpp"

#include <string>
#include <vector>

namespace viewer {

/// The queries and variables that a model's scripts use and a host can set, sorted.
[[nodiscard]] std::vector<std::string> molang_inputs(const cubist::Model& model);

} // namespace viewer
