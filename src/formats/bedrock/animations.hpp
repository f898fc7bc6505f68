#pragma once

#include "cubist/loading/load_context.hpp"
#include "resource/json.hpp"

#include <vector>

namespace cubist::bedrock {

/// These take the name of the member that they read.
[[nodiscard]] Clip read_clip(Json body, LoadContext& context);
[[nodiscard]] Controller read_controller(Json body, LoadContext& context);

/// Adds one sound or particle effect, or a list of them.
void read_effects(Json effects, EventKind kind, float time, LoadContext& context,
                  std::vector<ClipEvent>& events);

/// A name that may come with a condition or a weight.
struct Weighted {
    std::string_view name;
    /// Absent for a bare name.
    Json weight;
    /// For messages.
    Json source;
};

/// A list such as `["idle", {"walk": "query.ground_speed"}]`.
[[nodiscard]] std::vector<Weighted> read_weighted(Json list);
[[nodiscard]] std::vector<Cue> read_cues(Json list, LoadContext& context);

/// The number that is a member's name, as in `{"0.5": ...}`.
[[nodiscard]] float time_of(Json member);

} // namespace cubist::bedrock
