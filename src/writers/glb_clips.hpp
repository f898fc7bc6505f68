#pragma once

#include "writers/glb_meshes.hpp"

#include <span>

namespace cubist::glb {

/// What a clip's channels can drive.
struct ClipTargets {
    Channels channels;
    const NodeWriter& nodes;
    std::span<const MorphedNode> morphed;
    std::span<const float> rest_weights;
};

/// Writes a clip's baked form as an animation.
void write_clip(const Clip& clip, const BakedClip& baked, const ClipTargets& targets, File& file);

} // namespace cubist::glb
