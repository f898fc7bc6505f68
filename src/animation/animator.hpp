#pragma once

#include "animation/appearance.hpp"
#include "animation/layer_stack.hpp"

#include <memory>
#include <vector>

namespace cubist {

/// All the animation state of one instance. It shares nothing that changes with any other.
class Animator {
public:
    /// Plays nothing, whatever the model.
    Animator() = default;
    Animator(const BoundModel& model, std::uint64_t seed);

    [[nodiscard]] LayerStack& layers() { return layers_; }

    /// Made on first use, so that a plain instance pays for neither.
    [[nodiscard]] Customization& customization();
    [[nodiscard]] Appearance* appearance() const { return appearance_.get(); }

    void set_variable(molang::Slot slot, float value);
    [[nodiscard]] float variable(molang::Slot slot) const;

    void rebind(const BoundModel& from, BoundModel& to);

    /// For what `advance` will read beyond the animator itself.
    [[gnu::always_inline]] void prefetch_state() const {
        prefetch(variables_.data(), variables_.size());
        layers_.prefetch_playbacks();
    }

    /// Appends the events that fire, oldest first. Returns whether the pose may have changed.
    bool advance(const BoundModel& model, double seconds, molang::Host* host,
                 std::vector<FiredEvent>& events);

    /// Everything before the rig: clips, morphs and the host's overrides. `pose` starts at rest,
    /// and `rotations` has room for one a bone.
    void evaluate(const BoundModel& model, molang::Host* host, Channels pose,
                  const MixingRoom& room, std::span<glm::quat> rotations);

    [[nodiscard]] PoseView view(const Model& model, std::span<const Affine> palette) const {
        return appearance_ ? appearance_->view(model, palette)
                           : PoseView{palette, {}, {}, model.materials, model.textures};
    }

private:
    [[nodiscard]] ScriptScope open_scope(const BoundModel& model, molang::Host* host);
    void close_scope(const ScriptScope& scope);

    LayerStack layers_;
    std::vector<float> variables_;
    std::uint64_t random_ = 0;
    /// What is left of this frame's `Limits::molang_steps`.
    std::int64_t steps_left_ = 0;
    double age_ = 0;
    std::unique_ptr<Customization> customization_;
    std::unique_ptr<Appearance> appearance_;
};

} // namespace cubist
