#pragma once

#include "cubist/animation/pose.hpp"

#include <memory>

namespace cubist {

/// Poses a model at chosen times of one clip, without a scene: for exporters and tools.
///
/// `query.anim_time` is the time in the clip and `query.life_time` the time asked for. Other
/// queries are 0. The model's behaviour runs beneath the clip. Use it from one thread at a time.
class ClipSampler {
public:
    /// Without a clip it gives the rest pose.
    explicit ClipSampler(ModelPtr model, std::shared_ptr<const Clip> clip = nullptr);
    ClipSampler(ClipSampler&&) noexcept;
    ClipSampler& operator=(ClipSampler&&) noexcept;
    ~ClipSampler();

    /// The clip loops, holds or ends as it says. A host's own clip that is not valid is an error.
    [[nodiscard]] Result<Pose> at(double seconds);

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace cubist
