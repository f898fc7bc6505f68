#include "geyser/icon.hpp"

#include "cubist/model/model_builder.hpp"
#include "geyser/rasterizer.hpp"

#include <algorithm>

namespace cubist::geyser {
namespace {

/// A slot at the game's largest usual GUI scale.
constexpr int icon_side = 64;

using Lights = std::array<glm::vec3, 2>;

/// The game's inventory lights, in view space. A block gets 1 on top, 0.65 left and 0.4 right.
constexpr Lights side_lights{{{-0.9334F, 0.2627F, -0.2443F}, {-0.1036F, 0.9766F, 0.1884F}}};
constexpr Lights front_lights{{{-0.2225F, 0.1715F, 0.9597F}, {-0.2150F, 0.9718F, 0.0966F}}};

float lit(const Lights& lights, glm::vec3 normal) {
    const float direct =
        std::max(0.0F, glm::dot(lights[0], normal)) + std::max(0.0F, glm::dot(lights[1], normal));
    return std::min(1.0F, 0.4F + 0.6F * direct);
}

std::uint32_t add_skin(ModelBuilder& builder, const Texture& texture, Rgba tint) {
    return builder.add_material({.name = texture.name,
                                 .color = glm::vec4(tint) / 255.0F,
                                 .texture = builder.add_texture(texture)});
}

Model slab_mesh(const Texture& texture) {
    ModelBuilder builder;
    const FaceStyle style{add_skin(builder, texture, Rgba(255))};
    const Affine flatten =
        Affine::about(glm::vec3(0.5F), no_rotation, {1, 1, 1 / java::pixels_a_block});
    for (const Quad& quad :
         extrude(texture, Limits{.list_entries = 4 * texture.image->pixels.size() + 2})) {
        builder.add_quad(quad.transformed(flatten), style);
    }
    return std::move(builder).finish();
}

Model box_mesh(const Figure& figure, std::span<const java::TexturePtr> textures) {
    ModelBuilder builder;
    std::vector<FaceStyle> styles;
    for (std::size_t skin = 0; skin < textures.size(); ++skin) {
        styles.push_back({add_skin(builder, *textures[skin], figure.skins[skin].tint)});
    }
    for (const auto& [element, skins] : figure.boxes) {
        const Affine placement = element.placement();
        for (const java::Face& face : element.faces) {
            builder.add_quad(cube_face(element.from, element.to, face.side,
                                       face.uv / java::pixels_a_block, face.quarter_turns)
                                 .transformed(placement),
                             styles[skins[index_of(face.side)]]);
        }
    }
    return std::move(builder).finish();
}

} // namespace

Icon draw_icon(const Figure& figure, std::span<const java::TexturePtr> textures) {
    const Model model = figure.is_flat ? slab_mesh(*textures.front()) : box_mesh(figure, textures);
    const Affine view = figure.display.matrix(DisplaySlot::gui);
    const glm::ivec2 wanted = figure.is_flat ? textures.front()->size : glm::ivec2(0);
    const Lights& lights = figure.display.front_light ? front_lights : side_lights;
    const auto is_outside = [&view](const Vertex& vertex) {
        const glm::vec3 seen = glm::abs(view.point(vertex.position));
        return std::max(seen.x, seen.y) > 0.5F + 1 / java::pixels_a_block;
    };
    return {rasterize(model, view, std::max({icon_side, wanted.x, wanted.y}),
                      [&lights](glm::vec3 normal) { return lit(lights, normal); }),
            std::ranges::any_of(model.mesh.vertices, is_outside)};
}

} // namespace cubist::geyser
