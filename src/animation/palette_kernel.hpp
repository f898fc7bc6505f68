#pragma once

#include "animation/channels.hpp"

#include <array>
#include <span>

// The arithmetic of a crowd. Each function poses up to `pose_lanes` instances of one model, one in
// each SIMD lane. An instance's result does not depend on which others share its block.

namespace cubist {

/// One matrix of every instance in a block: its twelve numbers by rows, each with all its lanes.
struct alignas(64) LaneMatrix {
    std::array<std::array<float, pose_lanes>, 12> numbers;
};

/// The box around the vertices that one palette matrix moves, before it moves them.
struct MatrixReach {
    PaletteIndex matrix = 0;
    glm::vec3 center{0};
    glm::vec3 half_size{0};
};

/// What culling and drawing need to know of a pose.
struct PoseExtent {
    /// In model space. It holds the whole surface, hidden parts included.
    Bounds bounds;
    /// Some matrix turns its triangles inside out.
    bool mirrors = false;
    /// The pose is more than its palette.
    bool has_appearance = false;
};

/// Where each instance's palette starts.
using Palettes = std::span<Affine* const>;

/// Sets every lane of each channel to its value in `rest`.
void fill_channels(std::span<const glm::vec4> rest, LaneChannel* channels);

/// Turns channels into the bones' model-space matrices, in `matrices` and in the palettes.
void compose_bones(std::span<const BoneIndex> parents, const LaneChannel* channels,
                   LaneMatrix* matrices, Palettes palettes);

/// Reads the bones back from palettes that have been changed since.
void gather_bones(std::size_t bone_count, Palettes palettes, LaneMatrix* matrices);

/// Adds the skin joints to `matrices` and to the palettes.
void compose_joints(const Skeleton& skeleton, LaneMatrix* matrices, Palettes palettes);

/// `still` holds what no matrix moves.
void measure_poses(std::span<const MatrixReach> reaches, const Bounds& still,
                   const LaneMatrix* matrices, std::span<PoseExtent* const> extents);

} // namespace cubist
