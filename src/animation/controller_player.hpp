#pragma once

#include "animation/bound_controller.hpp"
#include "animation/clip_clock.hpp"
#include "cubist/animation/playback.hpp"

#include <memory>
#include <vector>

namespace cubist {

/// A clip, its time and its weight.
using ClipVisitor = FunctionRef<void(const BoundClip&, double, float)>;

/// One instance's run of a controller and of those nested in it.
class ControllerPlayer {
public:
    explicit ControllerPlayer(std::shared_ptr<const BoundController> controller);

    [[nodiscard]] const std::shared_ptr<const Controller>& controller() const {
        return bound_->cues.front().controller;
    }

    void advance(double seconds, ScriptScope& scope) { advance_controller(0, seconds, scope); }

    /// Visits the clips that show, in the order in which they add up.
    void for_each_clip(ClipVisitor visit) const { visit_cue(0, 1, visit); }

    [[nodiscard]] PlaybackStatus status() const;

private:
    struct CueState {
        float weight = 0;
        ClipClock clock;
        /// The rest is a controller's.
        bool started = false;
        bool all_finished = false;
        std::uint32_t state = 0;
        std::uint32_t fading_state = 0;
        float fade_left = 0;
        double state_time = 0;
    };

    void advance_controller(std::size_t cue, double seconds, ScriptScope& scope);
    void advance_cues(const BoundController::State& state, double seconds, ScriptScope& scope);
    void enter(std::size_t cue, std::uint32_t state, ScriptScope& scope);
    void leave(std::size_t cue, std::uint32_t next_state, ScriptScope& scope);
    void publish_progress(std::size_t cue, ScriptScope& scope);
    void visit_cue(std::size_t cue, float weight, ClipVisitor visit) const;

    std::shared_ptr<const BoundController> bound_;
    std::vector<CueState> cues_;
};

} // namespace cubist
