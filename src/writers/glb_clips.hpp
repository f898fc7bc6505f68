#pragma once

#include "writers/glb_meshes.hpp"

#include <span>

namespace cubist::glb {

/// Writes a clip's baked form as an animation.
void write_clip(const Clip& clip, const BakedClip& baked, const Frame& rest,
                std::span<const MorphedNode> morphed, File& file);

} // namespace cubist::glb
