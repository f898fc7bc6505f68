#pragma once

#include "cubist/model/bodies.hpp"
#include "cubist/physics/outline.hpp"
#include "physics/rigid.hpp"

#include <vector>

namespace cubist::physics {

/// Adds the edges of a shape, whose `size` is as `RigidBody` describes it.
void add_wireframe(BodyShape shape, glm::vec3 size, const Rigid& pose, LineKind kind,
                   std::vector<Line>& lines);

} // namespace cubist::physics
