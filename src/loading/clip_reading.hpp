#pragma once

#include "cubist/loading/load_context.hpp"
#include "resource/json.hpp"

#include <array>
#include <span>

// What Blockbench's and Bedrock's animations have in common.

namespace cubist {

/// Molang that stands at `origin`, or was made from what does. The load pays for it.
[[nodiscard]] Result<molang::Program> try_compile(Json origin, std::string_view source,
                                                  const LoadContext& context,
                                                  const molang::Definitions& definitions = {});

/// The same, where bad Molang is a warning, and 0.
[[nodiscard]] molang::Program compile_from(Json origin, std::string_view source,
                                           LoadContext& context,
                                           const molang::Definitions& definitions = {});

/// Whether a line of a script is a slash command or an entity event, which are the server's to run.
[[nodiscard]] bool is_command(std::string_view line);

/// A number, a boolean or Molang. Absent or blank is `fallback`. A bad expression is one warning,
/// and 0.
[[nodiscard]] molang::Program read_program(Json source, LoadContext& context, float fallback = 0);

/// Three numbers or expressions, each multiplied by its `unit`. Programs are added to `clip`.
[[nodiscard]] KeyValue read_key_value(const std::array<Json, 3>& components, glm::vec3 unit,
                                      float fallback, Clip& clip, LoadContext& context);

/// GeckoLib's `easing` and `easingArgs` members of a key. An unknown name is a warning, and linear.
[[nodiscard]] Easing read_easing(Json key, LoadContext& context);

/// Editors state how each key behaves, and a `Keyframe` how its span does. This sorts keys that
/// hold the former, and rewrites them by Blockbench's rules: a step holds; else Catmull-Rom at
/// either end wins, then Bézier; and the easing and `end_handle` are those of the key being
/// approached.
void resolve_spans(std::span<Keyframe> keys);

} // namespace cubist
