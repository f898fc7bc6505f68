#include "animation/controller_player.hpp"

#include <algorithm>
#include <utility>

// Recursion here is as deep as controllers nest, which binding limits.

namespace cubist {

ControllerPlayer::ControllerPlayer(std::shared_ptr<const BoundController> controller)
    : bound_(std::move(controller)), cues_(bound_->cues.size()) {
    cues_.front().state = this->controller()->initial_state;
}

PlaybackStatus ControllerPlayer::status() const {
    const CueState& root = cues_.front();
    return {.name = controller()->name,
            .state = controller()->states[root.state].name,
            .time = root.state_time,
            .finished = root.all_finished};
}

void ControllerPlayer::enter(std::size_t cue, std::uint32_t state, ScriptScope& scope) {
    const BoundController::BoundCue& bound = bound_->cues[cue];
    const BoundController::State& entered = bound.states[state];
    cues_[cue].state = state;
    cues_[cue].state_time = 0;
    std::fill_n(cues_.begin() + static_cast<std::ptrdiff_t>(entered.first_cue), entered.cue_count,
                CueState{});

    scope.run_all(entered.on_entry);
    if (scope.events != nullptr) {
        scope.run_all(entered.event_scripts);
        for (const ClipEvent& event : bound.controller->states[state].events) {
            scope.events->push_back({{bound.controller, &event}, bound.controller->name});
        }
    }
}

void ControllerPlayer::leave(std::size_t cue, std::uint32_t next_state, ScriptScope& scope) {
    CueState& own = cues_[cue];
    const BoundController::BoundCue& bound = bound_->cues[cue];
    const BoundController::State& left = bound.states[own.state];
    scope.run_all(left.on_exit);
    own.fading_state = own.state;
    own.fade_left = next_state == own.state ? 0 : bound.controller->states[own.state].fade_out;
    for (CueState& child : std::span(cues_).subspan(left.first_cue, left.cue_count)) {
        child.clock.hold_if_just_ended();
    }
}

void ControllerPlayer::advance_cues(const BoundController::State& state, double seconds,
                                    ScriptScope& scope) {
    for (std::size_t cue = state.first_cue; cue < state.first_cue + state.cue_count; ++cue) {
        const BoundController::BoundCue& bound = bound_->cues[cue];
        CueState& own = cues_[cue];
        own.weight = bound.weight(scope);
        if (own.weight != 0 && bound.clip) {
            own.clock.advance(*bound.clip, bound.clip->clip()->loop, seconds, scope);
        } else if (own.weight != 0 && bound.controller) {
            advance_controller(cue, seconds, scope);
        }
    }
}

void ControllerPlayer::publish_progress(std::size_t cue, ScriptScope& scope) {
    const BoundController::State& state = bound_->cues[cue].states[cues_[cue].state];
    bool all = true;
    bool any = false;
    for (std::size_t child = state.first_cue; child < state.first_cue + state.cue_count; ++child) {
        const BoundController::BoundCue& bound = bound_->cues[child];
        if (cues_[child].weight != 0 && (bound.clip || bound.controller)) {
            const bool finished =
                bound.clip ? cues_[child].clock.finished() : cues_[child].all_finished;
            all = all && finished;
            any = any || finished;
        }
    }
    cues_[cue].all_finished = all;
    scope.set(Query::all_animations_finished, all ? 1 : 0);
    scope.set(Query::any_animation_finished, any ? 1 : 0);
    scope.set(Query::state_time, cues_[cue].state_time);
    scope.set(Query::anim_time, cues_[cue].state_time);
}

[[gnu::noinline]] void ControllerPlayer::advance_controller(std::size_t cue, double seconds,
                                                            ScriptScope& scope) {
    const BoundController::BoundCue& bound = bound_->cues[cue];
    CueState& own = cues_[cue];
    if (!std::exchange(own.started, true)) {
        enter(cue, bound.controller->initial_state, scope);
    }

    own.fade_left = static_cast<float>(std::max(own.fade_left - std::abs(seconds), 0.0));
    if (own.fade_left > 0) {
        std::vector<FiredEvent>* events = std::exchange(scope.events, nullptr);
        advance_cues(bound.states[own.fading_state], seconds, scope);
        scope.events = events;
    }

    own.state_time += seconds;
    const BoundController::State& state = bound.states[own.state];
    scope.set(Query::state_time, own.state_time);
    scope.run_all(state.on_update);
    advance_cues(state, seconds, scope);

    // Tested after the clips have moved, so that a state that waits for its clip never shows the
    // rest pose in between.
    publish_progress(cue, scope);
    const auto taken = std::ranges::find_if(
        state.conditions, [&scope](const molang::Function& test) { return scope.run(test) != 0; });
    if (taken != state.conditions.end()) {
        const std::uint32_t next =
            bound.controller->states[own.state].transitions[taken - state.conditions.begin()].state;
        leave(cue, next, scope);
        enter(cue, next, scope);
        scope.run_all(bound.states[next].on_update);
        advance_cues(bound.states[next], 0, scope);
        publish_progress(cue, scope);
    }
}

void ControllerPlayer::visit_cue(std::size_t cue, float weight, ClipVisitor visit) const {
    const BoundController::BoundCue& bound = bound_->cues[cue];
    const CueState& own = cues_[cue];
    if (bound.clip && own.clock.shows()) {
        visit(*bound.clip, own.clock.time(), weight);
    }
    if (!own.started) {
        return;
    }
    const auto visit_state = [&](std::uint32_t index, float share) {
        const BoundController::State& state = bound.states[index];
        for (std::size_t child = state.first_cue; child < state.first_cue + state.cue_count;
             ++child) {
            if (const float total = weight * share * cues_[child].weight; total != 0) {
                visit_cue(child, total, visit);
            }
        }
    };
    const float fading =
        own.fade_left > 0 ? own.fade_left / bound.controller->states[own.fading_state].fade_out : 0;
    visit_state(own.fading_state, fading);
    visit_state(own.state, 1 - fading);
}

} // namespace cubist
