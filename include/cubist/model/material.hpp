#pragma once

#include "cubist/base/math.hpp"
#include "cubist/texture/texture.hpp"

#include <cstdint>
#include <optional>
#include <string>

namespace cubist {

/// A place in `Model::textures`.
using TextureIndex = std::uint32_t;

/// In the order in which they are drawn.
enum class AlphaMode : std::uint8_t { opaque, cutout, blend, additive };

/// The mode that shows a texture as it was painted.
[[nodiscard]] constexpr AlphaMode alpha_mode_for(Coverage coverage) {
    if (coverage == Coverage::opaque) {
        return AlphaMode::opaque;
    }
    return coverage == Coverage::cutout ? AlphaMode::cutout : AlphaMode::blend;
}

enum class Shading : std::uint8_t {
    unlit,
    /// Minecraft's fixed brightness for each side.
    blocky,
    metallic_roughness,
    toon
};

/// A further texture of a material.
struct TextureMap {
    std::optional<TextureIndex> texture;
    bool uses_second_uvs = false;
    /// Applied to (u, v, 1).
    glm::mat3x2 uv_transform{1};
    float strength = 1;

    bool operator==(const TextureMap&) const = default;
};

/// As glTF defines them.
struct MetallicRoughness {
    float metallic = 0;
    float roughness = 1;
    glm::vec3 emissive{0};
    TextureMap metallic_roughness_map;
    TextureMap normal_map;
    TextureMap occlusion_map;
    TextureMap emissive_map;

    bool operator==(const MetallicRoughness&) const = default;
};

enum class SphereMode : std::uint8_t { off, multiply, add, second_texture };

/// The numbers of a toon material that a morph can change.
struct ToonColors {
    glm::vec3 specular{0};
    float shininess = 0;
    glm::vec3 ambient{0};
    glm::vec4 outline_color{0};
    float outline_width = 0;
    glm::vec4 texture_tint{1};
    glm::vec4 sphere_tint{1};
    glm::vec4 ramp_tint{1};

    bool operator==(const ToonColors&) const = default;
};

/// As MikuMikuDance defines them.
struct Toon {
    ToonColors colors;
    std::optional<TextureIndex> ramp;
    /// One of the ten ramps that come with MMD, from 0.
    std::optional<std::uint8_t> shared_ramp;
    std::optional<TextureIndex> sphere;
    SphereMode sphere_mode = SphereMode::off;
    bool has_outline = false;

    bool operator==(const Toon&) const = default;
};

struct Material {
    std::string name;
    Shading shading = Shading::blocky;
    /// Multiplies the texture. Linear under `metallic_roughness`, and otherwise sRGB as the texels
    /// are. A blended material whose alpha is 0 is not drawn or exported.
    glm::vec4 color{1};
    std::optional<TextureIndex> texture;
    AlphaMode alpha_mode = AlphaMode::opaque;
    /// Under every mode but `opaque`, less alpha than this is discarded.
    float alpha_cutoff = 0.01F;
    bool two_sided = false;
    /// The least light that it shows, from 0 to 1. At 1 it glows, and shading does not darken it.
    float glow = 0;
    MetallicRoughness surface;
    Toon toon;

    [[nodiscard]] bool is_invisible() const {
        return alpha_mode == AlphaMode::blend && color.a <= 0;
    }

    bool operator==(const Material&) const = default;
};

} // namespace cubist
