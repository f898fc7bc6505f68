#include "model/validation.hpp"

#include <algorithm>

namespace cubist {
namespace {

void check_key_value(const KeyValue& value, const Clip& clip, const Subject& subject) {
    subject.require_finite(value.constant);
    for (const ProgramIndex program : value.programs) {
        if (program != no_program) {
            subject.require_index(program, clip.programs.size(), "program");
        }
    }
}

void check_clip(const Clip& clip, const Limits& limits) {
    const Subject subject("clip", clip.name);
    subject.require_finite(clip.length);
    subject.require(clip.length >= 0, "its length is negative");
    std::size_t key_count = 0;
    for (const Track& track : clip.tracks) {
        key_count += track.keys.size();
        subject.require(!track.keys.empty(), "a track has no keys");
        for (const Keyframe& key : track.keys) {
            subject.require_finite(key.time, key.easing.argument, key.start_handle.time,
                                   key.start_handle.value, key.end_handle.time,
                                   key.end_handle.value);
            check_key_value(key.value, clip, subject);
            if (key.pre) {
                check_key_value(*key.pre, clip, subject);
            }
        }
        subject.require(std::ranges::is_sorted(track.keys, {}, &Keyframe::time),
                        "a track's keys are out of order");
    }
    check_limit(key_count, limits.keyframes, "keys", "keyframes");
    check_list(clip.events.size(), "events", limits);
    for (const ClipEvent& event : clip.events) {
        subject.require_finite(event.time);
    }
    subject.require(std::ranges::is_sorted(clip.events, {}, &ClipEvent::time),
                    "its events are out of order");
}

void check_controller(const Controller& controller, const Limits& limits) {
    check_list(controller.states.size(), "states", limits);
    const Subject subject("controller", controller.name);
    subject.require_index(controller.initial_state, controller.states.size(), "state");
    for (const ControllerState& state : controller.states) {
        check_list(state.cues.size() + state.transitions.size() + state.events.size(),
                   "cues, transitions and events", limits);
        subject.require_finite(state.fade_out);
        for (const Transition& transition : state.transitions) {
            subject.require_index(transition.state, controller.states.size(), "state");
        }
    }
}

} // namespace

void check_animations(const Animations& animations, const Limits& limits) {
    const Subject subject("animations", {});
    check_list(animations.clips.size(), "clips", limits);
    check_list(animations.controllers.size(), "controllers", limits);
    for (const auto& clip : animations.clips) {
        subject.require(clip != nullptr, "a clip is null");
        check_clip(*clip, limits);
    }
    for (const auto& controller : animations.controllers) {
        subject.require(controller != nullptr, "a controller is null");
        check_controller(*controller, limits);
    }
}

Result<void> validate(const Animations& animations, const Limits& limits) {
    return guarded([&] { check_animations(animations, limits); });
}

} // namespace cubist
