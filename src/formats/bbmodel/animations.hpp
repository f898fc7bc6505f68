#pragma once

#include "formats/bbmodel/outline.hpp"

#include <memory>
#include <vector>

namespace cubist::bbmodel {

/// One for each of the project's `animations`, read in parallel. Their names are made distinct.
[[nodiscard]] std::vector<std::shared_ptr<const Clip>> read_clips(const Project& project,
                                                                  const Outline& outline);

/// A sound or a particle, of a key or of a controller's state.
[[nodiscard]] ClipEvent read_effect(const Project& project, Json effect, EventKind kind);

/// `animations` holds what `read_clips` gave.
[[nodiscard]] std::vector<std::shared_ptr<const Controller>>
read_controllers(const Project& project, const Animations& animations);

/// Gives Molang variables the editor's preview values, until something else sets them.
[[nodiscard]] Behavior read_placeholders(const Project& project);

} // namespace cubist::bbmodel
