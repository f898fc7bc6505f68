#pragma once

#include "cubist/base/affine.hpp"
#include "cubist/model/flat_mesh.hpp"

#include <array>
#include <cstring>
#include <span>

namespace cubist {

/// An `Affine` that fills a cache line, so that the widest SIMD reads it at once.
struct alignas(64) WideMatrix {
    WideMatrix() = default;
    explicit WideMatrix(const Affine& matrix) {
        std::memcpy(numbers.data(), &matrix, sizeof(matrix));
    }

    std::array<float, 16> numbers{};
};

/// Moves a vertex for each of `weights` by the weighted sum of its matrices. Normals go by
/// `Affine::normal_matrix`, and one that would lose its direction stays as it is. `to` may be
/// `from`.
void skin_linearly(std::span<const WideMatrix> palette, std::span<const SkinWeights> weights,
                   const Vertex* from, Vertex* to);

} // namespace cubist
