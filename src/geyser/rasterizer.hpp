#pragma once

#include "cubist/base/function_ref.hpp"
#include "cubist/model/model.hpp"

namespace cubist::geyser {

/// Draws a model without bones, seen along -Z without perspective. `view` moves what is to be seen
/// into the square from -0.5 to 0.5. `brightness` lights a face by its normal in that space.
///
/// Every material has a texture, of which the first frame shows. Corners are snapped to a grid and
/// the rest is plain arithmetic, so that all machines give the same pixels.
[[nodiscard]] Image rasterize(const Model& model, const Affine& view, int side,
                              FunctionRef<float(glm::vec3 normal)> brightness);

} // namespace cubist::geyser
