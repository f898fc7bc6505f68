#pragma once

#include "cubist/base/affine.hpp"
#include "resource/json.hpp"

namespace cubist::blocks {

/// An item node's `transformation` or Forge's root `transform`, in blocks: a matrix by rows, or a
/// translation, two rotations and a scale about an origin.
[[nodiscard]] Affine read_transformation(Json json, glm::vec3 usual_origin);

} // namespace cubist::blocks
