#pragma once

#include "cubist/model/material.hpp"
#include "gl/gpu_atlas.hpp"

#include <array>

// Materials as the shaders read them.

namespace cubist::gl {

struct PictureRows {
    /// The cell's corner and page, and flags: two bits for each wrap, and then those of
    /// pictures.glsl.
    glm::vec4 near{0};
    /// The corner and page of its small copy, and the level at which that takes over.
    glm::vec4 far{0};
    /// Its size, which is 0 if there is none; how much of the next frame shows; the last level.
    glm::vec4 extent{0};
};

struct MaterialRows {
    glm::vec4 color{1};
    /// Cutoff; glow; steps of depth towards the eye; 1 if it has blocky shading.
    glm::vec4 style{0};
    PictureRows picture;
    glm::vec4 next_near{0};
    glm::vec4 next_far{0};
};

struct MapRows {
    PictureRows picture;
    /// The rows of the UV transform. The first ends in the strength, the second in the UV set.
    glm::vec4 to_u{0};
    glm::vec4 to_v{0};
};

/// Follows each material's rows in a model that has metallic-roughness or toon materials.
struct DetailRows {
    std::array<glm::vec4, 7> values{};
    std::array<MapRows, image_unit_count - 1> maps{};
};

template <class Rows>
inline constexpr std::size_t texels_in = sizeof(Rows) / sizeof(glm::vec4);

/// One of a material's textures. Both are null if it has none there.
struct Picture {
    const Texture* texture = nullptr;
    const GpuSprite* sprite = nullptr;
};

/// The texture, and then the maps.
using Pictures = std::array<Picture, image_unit_count>;

[[nodiscard]] inline bool is_detailed(const Material& material) {
    return material.shading == Shading::metallic_roughness || material.shading == Shading::toon;
}

[[nodiscard]] bool has_outline(const Material& material);

/// In the order of `Pictures`.
[[nodiscard]] std::array<TextureMap, image_unit_count> maps_of(const Material& material);

[[nodiscard]] MaterialRows material_rows(const Material& material, const Picture& picture,
                                         double time, int lift);
[[nodiscard]] DetailRows detail_rows(const Material& material, const Pictures& pictures,
                                     double time);

} // namespace cubist::gl
