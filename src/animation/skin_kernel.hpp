#pragma once

#include "cubist/base/affine.hpp"
#include "cubist/model/flat_mesh.hpp"

#include <span>

namespace cubist {

/// Moves each vertex by the weighted sum of its matrices, across SIMD lanes. Normals go by
/// `Affine::normal_matrix`, and one that would lose its direction stays as it is.
void skin_linearly(std::span<const Affine> palette, std::span<const SkinWeights> weights,
                   std::span<Vertex> vertices);

} // namespace cubist
