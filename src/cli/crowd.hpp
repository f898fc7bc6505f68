#pragma once

#include "cubist/scene/scene.hpp"

#include <vector>

namespace cubist::cli {

/// Instances of one model on a square grid about the origin.
struct Crowd {
    std::vector<Instance> instances;
    /// Around all of them, through the clip. One alone is taken at `framed_time`.
    Bounds bounds;
};

/// With one instance, the clip plays as it says. In a larger crowd it loops, and each instance is
/// at its own time. `base` is each one's transform, about its place on the grid. `clip` may be
/// null. Throws a `Failure`.
Crowd make_crowd(Scene& scene, const ModelRequest& model, const std::shared_ptr<const Clip>& clip,
                 std::size_t count, const Transform& base = {}, double framed_time = 0);

/// The direction from which a model shows its front, a side and its top.
[[nodiscard]] glm::vec3 usual_view(const Library& library, const Key& model);

} // namespace cubist::cli
