#pragma once

#include "cubist/model/clip.hpp"

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace cubist {

struct PlayOptions {
    /// Higher layers lie on top. Playing on a layer replaces what it played before.
    int layer = 0;
    /// Seconds over which it takes over from that.
    float fade = 0;
    /// Seconds before its end over which a clip that plays once gives way to the layers beneath.
    float fade_out = 0;
    float weight = 1;
    /// Backwards if negative. Events fire only forwards.
    float speed = 1;
    /// The time in the clip to start from.
    double start = 0;
    /// Instead of the clip's own.
    std::optional<LoopMode> loop;
    /// Adds to the layers beneath. Otherwise it replaces them, in the channels that it drives.
    bool additive = false;
    /// The bones that it moves, each with its descendants. All of them, if empty.
    std::vector<std::string> mask;
    /// If false, a layer that is playing this already carries on as it is.
    bool restart = true;
};

/// What a layer is playing. The names last until the layer plays something else.
struct PlaybackStatus {
    /// The clip's or the controller's.
    std::string_view name;
    /// A controller's current state.
    std::string_view state;
    /// Seconds into the clip, or into the state.
    double time = 0;
    bool paused = false;
    /// It has reached its end at least once.
    bool finished = false;
};

/// A host's change to one bone, in its parent's frame, on top of all clips.
struct BoneOverride {
    glm::vec3 position{0};
    glm::quat rotation = no_rotation;
    glm::vec3 scale{1};
    /// Starts from the rest pose instead of the animated one.
    bool replaces = false;
};

} // namespace cubist
