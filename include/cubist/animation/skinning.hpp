#pragma once

#include "cubist/animation/pose.hpp"

#include <span>

namespace cubist {

// A pose belongs to one version of a model: for an instance's, use `Scene::model_of`. One that does
// not fit the model gives nothing.

/// Morphs and skins every vertex into model space, as the GPU does. Returns the part of `posed`
/// that it wrote, which is empty if there is not room for all.
std::span<Vertex> skin_vertices(const Model& model, const PoseView& pose, std::span<Vertex> posed);

/// The surface that a pose shows, as a mesh without bones. Triangles of hidden bones and invisible
/// materials are left out, and mirrored ones are turned to face outward again.
[[nodiscard]] FlatMesh posed_mesh(const Model& model, const PoseView& pose);

/// The tight box around that surface. It skins every vertex.
[[nodiscard]] Bounds posed_bounds(const Model& model, const PoseView& pose);

} // namespace cubist
