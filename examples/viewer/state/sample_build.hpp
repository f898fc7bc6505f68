#pragma once

#include "cubist/blocks/mesher.hpp"

namespace viewer {

/// Where to put the build so that the world's origin is on its path, before the house's door. The
/// path runs along X from -13 to 7 and is 3 blocks wide. The house faces it from the north.
inline constexpr glm::dvec3 sample_build_position{-13.5, -2, -9.5};

/// Meshes a garden house from the bundled pack's blocks. Fails if any of them is at fault.
[[nodiscard]] cubist::Result<cubist::ModelPtr> mesh_sample_build(cubist::blocks::Mesher mesher);

} // namespace viewer
