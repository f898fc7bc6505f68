#pragma once

#include "formats/bbmodel/project.hpp"

#include <vector>

namespace cubist::bbmodel {

/// One of a project's `textures`.
struct TextureEntry {
    Json source;
    Result<Texture> texture;
    /// The size that UVs are measured against.
    glm::vec2 canvas{16};
};

/// In the file's order, and decoded in parallel. A project without any gets the request's texture.
[[nodiscard]] std::vector<TextureEntry> read_textures(const Project& project);

/// The visible ones of `entries` painted over each other, as the `layered` render mode shows them.
/// Nothing if that mode is not in use.
[[nodiscard]] std::optional<TextureEntry> merge_layers(const Project& project,
                                                       const std::vector<TextureEntry>& entries);

} // namespace cubist::bbmodel
