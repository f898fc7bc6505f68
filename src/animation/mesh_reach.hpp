#pragma once

#include "animation/palette_kernel.hpp"

#include <vector>

namespace cubist {

/// Boxes from which a pose's bounds follow without touching a vertex. They allow for every morph at
/// a weight from 0 to 1.
struct MeshReach {
    std::vector<MatrixReach> by_matrix;
    /// The whole mesh, if no matrix moves it.
    Bounds unskinned;
    /// How far each morph moves a vertex at most, for weights outside that range.
    std::vector<float> by_morph;

    explicit MeshReach(const Model& model);
};

} // namespace cubist
