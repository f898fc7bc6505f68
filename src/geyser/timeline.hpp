#pragma once

#include "formats/java/atlases.hpp"
#include "geyser/notes.hpp"

#include <span>
#include <vector>

namespace cubist::geyser {

/// The flipbooks of several textures played together, as one list of equally long steps that
/// repeats.
struct Timeline {
    /// Each combination that shows, as a cell for each texture. The first shows at time 0.
    std::vector<std::vector<int>> pictures;
    /// Places in `pictures`.
    std::vector<std::size_t> steps;
    std::int64_t ticks_a_step = 1;

    [[nodiscard]] bool moves() const { return pictures.size() > 1; }
};

[[nodiscard]] inline bool is_animated(const Texture& texture) {
    return texture.flipbook.frames.size() > 1;
}

/// Takes longer steps until there are at most `most_pictures`, which is at least 1. Dropped frames
/// are noted.
[[nodiscard]] Timeline make_timeline(std::span<const java::TexturePtr> textures,
                                     std::size_t most_pictures, NoteList& approximated);

/// The same for an attachable, which cannot blend frames, with pictures of that size.
[[nodiscard]] Timeline attachable_timeline(std::span<const java::TexturePtr> textures,
                                           glm::ivec2 size, NoteList& approximated);

} // namespace cubist::geyser
