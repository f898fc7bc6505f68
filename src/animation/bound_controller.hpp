#pragma once

#include "animation/bound_clip.hpp"
#include "cubist/model/controller.hpp"

#include <memory>
#include <vector>

namespace cubist {

/// A controller and all that it cues, laid out flat so that an instance's state is one array.
struct BoundController {
    struct State {
        std::vector<molang::Function> on_entry;
        std::vector<molang::Function> on_update;
        std::vector<molang::Function> on_exit;
        std::vector<molang::Function> event_scripts;
        std::vector<molang::Function> conditions;
        /// Its cues' place in `cues`.
        std::size_t first_cue = 0;
        std::size_t cue_count = 0;
    };

    /// A clip, or else a controller, or neither if its name is unknown.
    struct BoundCue {
        Formula weight;
        std::shared_ptr<const BoundClip> clip;
        std::shared_ptr<const Controller> controller;
        std::vector<State> states;
    };

    /// The first is the controller itself.
    std::vector<BoundCue> cues;
};

} // namespace cubist
