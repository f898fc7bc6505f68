#pragma once

#include "blocks/shape.hpp"

#include <span>
#include <vector>

namespace cubist::blocks {

/// What a material of another format becomes on a block.
struct ForeignLook {
    java::Paint paint;
    Rgba color{255};
    int tint_index = -1;
};

/// One for each of the model's materials, as near as a block can show it.
[[nodiscard]] std::vector<ForeignLook> looks_of(const Model& model);

/// The rest pose of a valid model, less its hidden bones. With `automatic_culling`, a face on the
/// block's boundary is hidden by the neighbour there.
[[nodiscard]] Shape shape_of(const Model& model, std::span<const ForeignLook> looks,
                             bool automatic_culling);

} // namespace cubist::blocks
