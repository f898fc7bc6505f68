#pragma once

#include "cubist/model/model.hpp"
#include "cubist/scene/camera.hpp"

#include <memory>
#include <span>

namespace cubist::bench {

/// OpenSceneGraph as it is ordinarily used: a transform node for each instance and each bone, over
/// geometry that they share. It draws in a context of its own, which it makes current.
class SceneGraphCrowd {
public:
    /// The model has one bone a vertex and one texture.
    SceneGraphCrowd(const Model& model, std::span<const Transform> places, const Camera& camera,
                    glm::ivec2 size);
    SceneGraphCrowd(const SceneGraphCrowd&) = delete;
    SceneGraphCrowd& operator=(const SceneGraphCrowd&) = delete;
    ~SceneGraphCrowd();

    /// One model-space matrix for each bone.
    void set_pose(std::size_t instance, std::span<const glm::mat4> bones);

    /// Returns once the picture is finished.
    void draw();
    [[nodiscard]] Image read() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace cubist::bench
