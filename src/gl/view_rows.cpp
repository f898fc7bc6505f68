#include "gl/view_rows.hpp"

#include <algorithm>

namespace cubist::gl {
namespace {

/// Outlines are as wide as in a picture this high, whatever the real one.
constexpr float outline_rows = 720;

/// One lift is more than rasterising and a 24-bit depth buffer can be off by.
constexpr float lift_in_pixels = 0.05F;
constexpr float lift_in_clip_space = 6.0F / (1U << 24U);

float level_brightness(std::uint8_t level) {
    const float share = std::min(static_cast<float>(level) / 15, 1.0F);
    return share / (4 - 3 * share);
}

} // namespace

ViewRows view_rows(const Camera& camera, const DrawOptions& options, int viewport_height) {
    const glm::mat4& projection = camera.projection;
    const glm::mat3 axes = glm::mat3_cast(camera.rotation);
    const Lighting& lighting = options.lighting;
    // Over clip w, both of these hold for either kind of projection.
    const float view_height = 2 / glm::length(glm::vec2(projection[1]));
    const float depth_slope = projection[3].z * projection[2].w - projection[2].z * projection[3].w;
    const auto direction = [](glm::vec3 vector) {
        return glm::vec4(normalize_or(vector, {0, 1, 0}), 0);
    };
    return {.view_projection = camera.view_projection(),
            .eye = camera.is_orthographic() ? glm::vec4(axes[2], 0) : glm::vec4(0, 0, 0, 1),
            .right = {axes[0], view_height / outline_rows},
            .up = {axes[1], 0},
            .lift = {depth_slope * view_height * lift_in_pixels /
                         static_cast<float>(std::max(viewport_height, 1)),
                     camera.reversed_z ? 0 : lift_in_clip_space, 0, 0},
            .light = {light_color({}, lighting.daylight), 0},
            .to_sun = direction(lighting.to_sun),
            .sun = {lighting.sun, 0},
            .sky = {lighting.sky, 0},
            .ground = {lighting.ground, 0},
            .lamps = {direction(lighting.lamps[0]), direction(lighting.lamps[1])},
            .wireframe = options.wireframe.value_or(glm::vec4(0))};
}

/// As in Minecraft at its default brightness: block light is warm until it is full.
glm::vec3 light_color(const Look& look, float daylight) {
    const float block = level_brightness(look.block_light);
    const glm::vec3 warmth(1, 0.36F * block + 0.64F, 0.6F * block * block + 0.4F);
    const glm::vec3 light = glm::clamp(
        0.03F + block * warmth + daylight * level_brightness(look.sky_light), 0.0F, 1.0F);
    const glm::vec3 dark = (1.0F - light) * (1.0F - light);
    return glm::mix(light, 1.0F - dark * dark, 0.5F);
}

} // namespace cubist::gl
