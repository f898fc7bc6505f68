#pragma once

#include "cubist/animation/pose.hpp"
#include "cubist/scene/backend.hpp"
#include "cubist/scene/camera.hpp"
#include "cubist/scene/instance.hpp"
#include "cubist/scene/look.hpp"

#include <span>
#include <vector>

namespace cubist {

class Scene;

struct DrawItem {
    Instance instance;
    /// From model space to world axes, with the camera's position as their origin.
    Affine placement;
    PoseView pose;
    /// Grows with the distance of its middle from the camera. Blend the greatest first.
    float depth = 0;
    Look look;
    /// The placement or some bone turns triangles inside out.
    bool mirrors = false;
};

/// The instances of one model that are in view.
struct DrawBatch {
    const ModelPtr& model;
    std::span<const DrawItem> items;
};

/// What one backend has to draw for one view. It points into the scene, and is good until the scene
/// next changes. Reuse it: it allocates only to grow.
class DrawList {
public:
    DrawList() = default;
    DrawList(DrawList&&) = default;
    DrawList& operator=(DrawList&&) = default;

    /// Culls the instances that were added to that backend, by their posed bounds. Those of opacity
    /// 0 are left out.
    void gather(const Scene& scene, const Backend& backend, const Camera& camera);

    [[nodiscard]] std::span<const DrawBatch> batches() const { return batches_; }

private:
    std::vector<DrawItem> items_;
    std::vector<DrawBatch> batches_;
};

} // namespace cubist
