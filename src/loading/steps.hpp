#pragma once

#include "cubist/loading/load_context.hpp"
#include "resource/json.hpp"

#include <string_view>

// What the formats that are written in JSON pay towards `Limits::load_steps`.

namespace cubist {

/// For the memory of one face of a mesh, with room to grow.
inline constexpr std::size_t face_steps = 20;

/// For a key, an event, a state, or any other entry of a list.
inline constexpr std::size_t entry_steps = 14;

/// For asking the packs for one file, which may mean asking the disk.
inline constexpr std::size_t lookup_steps = 200;

[[nodiscard]] inline std::size_t steps_to_copy(std::string_view text) { return text.size() / 16; }

/// Fails at `source` once the load has passed its limit.
void spend_at(Json source, std::size_t steps, const LoadContext& context);

/// Pays for all of a value's text, and `steps_each` for everything in it but a vector's numbers.
void spend_on_whole(Json value, std::size_t steps_each, const LoadContext& context);

} // namespace cubist
