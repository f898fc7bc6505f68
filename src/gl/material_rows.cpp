#include "gl/material_rows.hpp"

#include <algorithm>

namespace cubist::gl {
namespace {

PictureRows picture_rows(const Picture& picture, int cell, float blend = 0) {
    const auto& [texture, sprite] = picture;
    const Sampler& sampler = texture->sampler;
    const bool is_unpadded = sprite->far == nullptr && sprite->near->cells.size() > 1;
    const unsigned flags = static_cast<unsigned>(sampler.wrap_u) |
                           static_cast<unsigned>(sampler.wrap_v) << 2U |
                           static_cast<unsigned>(sampler.filter) << 4U | (is_unpadded ? 32U : 0U) |
                           (texture->coverage == Coverage::cutout ? 64U : 0U);
    const auto place = [cell](const Sprite& copy, auto last) {
        return glm::vec4(copy.cells[cell].corner, copy.cells[cell].page, last);
    };
    return {place(*sprite->near, flags),
            sprite->far != nullptr ? place(*sprite->far, GpuAtlas::far_level)
                                   : place(*sprite->near, sprite->last_level),
            glm::vec4(texture->cell_size(), blend, sprite->last_level)};
}

/// Pixel art of two alphas looks the same up close under any cutoff, and a low one would fatten it
/// far away.
float cutoff_of(const Material& material, const Texture* texture) {
    const bool is_stencil = texture != nullptr && texture->coverage == Coverage::cutout &&
                            texture->sampler.filter == Filter::nearest &&
                            material.alpha_mode == AlphaMode::cutout && !is_detailed(material);
    return is_stencil && material.alpha_cutoff > 0
               ? std::max(material.alpha_cutoff, 0.6F * material.color.a)
               : material.alpha_cutoff;
}

/// The lit end of one of MMD's own ramps.
glm::vec3 shared_light(std::optional<std::uint8_t> ramp) {
    return ramp == 5 ? glm::vec3(255, 237, 97) / 255.0F : glm::vec3(1);
}

/// Its other end. The last four are white.
glm::vec3 shared_shadow(std::optional<std::uint8_t> ramp) {
    constexpr std::array<glm::vec3, 6> shadows{{{205, 205, 205},
                                                {245, 225, 225},
                                                {154, 154, 154},
                                                {248, 239, 235},
                                                {254, 231, 222},
                                                {195, 172, 3}}};
    return ramp && *ramp < shadows.size() ? shadows[*ramp] / 255.0F : glm::vec3(1);
}

} // namespace

bool has_outline(const Material& material) {
    const ToonColors& colors = material.toon.colors;
    return material.shading == Shading::toon && material.toon.has_outline &&
           colors.outline_width > 0 && colors.outline_color.a > 0;
}

std::array<TextureMap, image_unit_count> maps_of(const Material& material) {
    const MetallicRoughness& surface = material.surface;
    if (material.shading == Shading::metallic_roughness) {
        return {{{material.texture},
                 surface.metallic_roughness_map,
                 surface.normal_map,
                 surface.occlusion_map,
                 surface.emissive_map}};
    }
    if (material.shading == Shading::toon) {
        return {{{material.texture}, {material.toon.ramp}, {material.toon.sphere}}};
    }
    return {{{material.texture}}};
}

MaterialRows material_rows(const Material& material, const Picture& picture, double time,
                           int lift) {
    MaterialRows rows{material.color, glm::vec4(cutoff_of(material, picture.texture), material.glow,
                                                lift, material.shading == Shading::blocky ? 1 : 0)};
    if (picture.sprite != nullptr) {
        const Flipbook::Moment moment = picture.texture->flipbook.at(time);
        const PictureRows next = picture_rows(picture, moment.next_cell);
        rows.picture = picture_rows(picture, moment.cell, moment.blend);
        rows.next_near = next.near;
        rows.next_far = next.far;
    }
    return rows;
}

DetailRows detail_rows(const Material& material, const Pictures& pictures, double time) {
    DetailRows rows;
    if (material.shading == Shading::toon) {
        const ToonColors& colors = material.toon.colors;
        const glm::vec3 light = shared_light(material.toon.shared_ramp);
        const SphereMode mode =
            pictures[2].sprite != nullptr ? material.toon.sphere_mode : SphereMode::off;
        rows.values = {
            glm::vec4(colors.specular, colors.shininess),
            glm::vec4(colors.ambient, has_outline(material) ? colors.outline_width : 0),
            colors.outline_color,
            colors.texture_tint,
            colors.sphere_tint,
            colors.ramp_tint * glm::vec4(light, 1),
            glm::vec4(shared_shadow(material.toon.shared_ramp) / light, static_cast<int>(mode))};
    } else {
        const MetallicRoughness& surface = material.surface;
        rows.values = {glm::vec4(surface.emissive, surface.metallic), glm::vec4(surface.roughness)};
    }

    const auto maps = maps_of(material);
    for (std::size_t slot = 1; slot < pictures.size(); ++slot) {
        if (const Picture& picture = pictures[slot]; picture.sprite != nullptr) {
            const glm::mat2x3 transform = glm::transpose(maps[slot].uv_transform);
            rows.maps[slot - 1] = {picture_rows(picture, picture.texture->flipbook.at(time).cell),
                                   {transform[0], maps[slot].strength},
                                   {transform[1], maps[slot].uses_second_uvs ? 1 : 0}};
        }
    }
    return rows;
}

} // namespace cubist::gl
