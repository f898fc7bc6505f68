#pragma once

#include "cli/crowd.hpp"

namespace cubist::cli {

/// Switches physics on, with a floor at height 0, and runs the scene up to that time. Returns what
/// is wrong with the model's bodies, and widens the crowd's bounds to where they have swung.
[[nodiscard]] std::vector<Diagnostic> simulate_up_to(Scene& scene, double time, const Key& model,
                                                     Crowd& crowd);

} // namespace cubist::cli
