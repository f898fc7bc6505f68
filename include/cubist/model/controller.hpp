#pragma once

#include "cubist/model/clip.hpp"
#include "cubist/model/skeleton.hpp"

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace cubist {

/// A clip or a controller, by its name in the model. A name that the model lacks is skipped.
struct Cue {
    std::string name;
    /// While it is 0, the cue's time stands still.
    molang::Program weight{1};
};

struct Transition {
    /// A place in `Controller::states`.
    std::uint32_t state = 0;
    molang::Program condition;
};

struct ControllerState {
    std::string name;
    /// They add up.
    std::vector<Cue> cues;
    /// The first whose condition is not 0 is taken, at most one a frame.
    std::vector<Transition> transitions;
    std::vector<molang::Program> on_entry;
    /// Run every frame, before the cues.
    std::vector<molang::Program> on_update;
    std::vector<molang::Program> on_exit;
    /// Fired on entry; their times are not used.
    std::vector<ClipEvent> events;
    /// Seconds over which this state fades when it is left.
    float fade_out = 0;
};

/// A state machine that chooses clips.
struct Controller {
    std::string name;
    std::uint32_t initial_state = 0;
    /// At least one.
    std::vector<ControllerState> states;
};

/// What an animation file holds.
struct Animations {
    std::vector<std::shared_ptr<const Clip>> clips;
    std::vector<std::shared_ptr<const Controller>> controllers;

    /// Adds another set's entries. They replace those of the same name.
    void merge(const Animations& other);
};

/// What every instance of a model does unasked, as a Bedrock entity does.
struct Behavior {
    struct Visibility {
        BoneIndex bone = 0;
        molang::Program condition;
    };

    struct TextureChoice {
        std::uint32_t material = 0;
        /// Gives a place in `Model::textures`.
        molang::Program texture;
    };

    /// Run once, before the first frame.
    std::vector<molang::Program> initialize;
    /// Run every frame, before any clip.
    std::vector<molang::Program> on_update;
    /// Play beneath whatever the host plays.
    std::vector<Cue> cues;
    /// Scales the whole model along X, Y and Z, about its origin.
    std::optional<std::array<molang::Program, 3>> scale;
    /// Later entries win.
    std::vector<Visibility> visibility;
    std::vector<TextureChoice> textures;
};

} // namespace cubist
