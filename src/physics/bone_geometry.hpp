#pragma once

#include "cubist/base/function_ref.hpp"
#include "cubist/model/model.hpp"

#include <vector>

namespace cubist::physics {

/// Visits each vertex in the frame of the bone that moves it most.
void each_bone_vertex(const Model& model, FunctionRef<void(BoneIndex, glm::vec3)> visit);

/// For each bone, whether one of the model's own bodies drives it or a bone above it.
[[nodiscard]] std::vector<bool> bones_moved_by_bodies(const Model& model);

} // namespace cubist::physics
