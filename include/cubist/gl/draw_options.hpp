#pragma once

#include "cubist/base/math.hpp"

#include <array>
#include <cstdint>
#include <functional>
#include <optional>

namespace cubist::gl {

/// Directions point towards the light, in world axes, and may have any length.
struct Lighting {
    // For metallic-roughness and toon materials. Colours are linear.

    glm::vec3 to_sun{0.5F, 1, 0.5F};
    glm::vec3 sun{0.6F};
    glm::vec3 sky{0.66F, 0.68F, 0.72F};
    glm::vec3 ground{0.3F, 0.28F, 0.26F};

    // For blocky materials.

    /// Minecraft's two lights for entities, which here are the meshes that have bones.
    std::array<glm::vec3, 2> lamps{{{0.2F, 1, -0.7F}, {-0.2F, 1, 0.7F}}};
    /// Otherwise a mesh without bones has a block's fixed brightness for each side.
    bool lamps_light_blocks = false;

    /// Scales every instance's sky light, from 0 to 1.
    float daylight = 1;

    /// Minecraft's inventory, for a camera that looks along -Z. Pass `Display::front_light`.
    [[nodiscard]] static Lighting inventory(bool front_light) {
        using Lamps = std::array<glm::vec3, 2>;
        return {.lamps = front_light
                             ? Lamps{{{-0.222F, -0.171F, 0.96F}, {-0.215F, -0.972F, 0.097F}}}
                             : Lamps{{{-0.933F, 0.263F, -0.244F}, {-0.104F, 0.977F, 0.188F}}},
                .lamps_light_blocks = true};
    }
};

enum class Pass : std::uint8_t {
    all,
    /// Opaque and cut-out surfaces. With `translucent`, it lets a host draw its own in between.
    solid,
    /// Blended and additive surfaces.
    translucent,
    /// For shadow maps: no colour, and the depth of whatever is at least half opaque.
    depth
};

struct DrawOptions {
    Pass pass = Pass::all;
    Lighting lighting;
    /// Draws only the triangles' edges, in this colour, whatever the pass.
    std::optional<glm::vec4> wireframe;
    /// The factor and units of `glPolygonOffset`.
    glm::vec2 depth_bias{0};
    /// Sets the uniforms of `RendererOptions::fragment_code`. It is called once a draw for each
    /// program that has that code, while the program is current.
    std::function<void(unsigned program)> set_uniforms;
};

} // namespace cubist::gl
