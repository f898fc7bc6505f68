#pragma once

#include "cubist/base/diagnostic.hpp"
#include "cubist/model/bodies.hpp"

#include <vector>

namespace cubist::physics {

// Each brings a definition within what the solver can bear, and warns if it was absurd.

[[nodiscard]] RigidBody sane(RigidBody body, std::vector<Diagnostic>& problems);
[[nodiscard]] Constraint sane(Constraint joint, std::vector<Diagnostic>& problems);

} // namespace cubist::physics
