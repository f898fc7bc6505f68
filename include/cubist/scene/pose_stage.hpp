#pragma once

#include "cubist/base/executor.hpp"
#include "cubist/base/placement.hpp"
#include "cubist/model/model.hpp"
#include "cubist/scene/instance.hpp"

#include <span>

namespace cubist {

/// An instance in the middle of being posed.
struct StagePose {
    Instance instance;
    /// A reload puts another model here.
    const ModelPtr& model;
    /// For an attached instance, as of the last frame.
    Placement placement;
    /// Each bone's model-space matrix, to be changed in place. Children do not follow by
    /// themselves.
    std::span<Affine> bones;
    std::span<const float> morph_weights;
    /// The pose does not continue from the last frame: it is the first, or the host has teleported
    /// the instance, sought, or played without a fade.
    bool jumped = false;
};

/// A step of posing between the rig and the rig's after-physics bones. Physics is one.
class PoseStage {
public:
    virtual ~PoseStage() = default;

    /// Asked of every instance at every advance, on the advancing thread. One that is wanted is
    /// posed every frame, whatever its update interval.
    [[nodiscard]] virtual bool wants(Instance instance, const Model& model) const = 0;

    /// Called once an advance with all the wanted instances, even if there are none. One that is
    /// missing since the last call may have been removed.
    virtual void run(double seconds, std::span<const StagePose> poses, Executor& executor) = 0;
};

} // namespace cubist
