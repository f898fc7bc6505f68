#pragma once

#include "cubist/model/model_builder.hpp"
#include "formats/bedrock/render_controller.hpp"
#include "model/names.hpp"

#include <map>
#include <span>
#include <string>
#include <tuple>
#include <vector>

namespace cubist::bedrock {

/// Makes an entity's textures and materials, as they are needed.
class Painter {
public:
    Painter(const EntityFile& entity, IdleEntity& idle, ModelBuilder& builder)
        : entity_(entity), idle_(idle), builder_(builder) {}

    /// The image that a member of the entity's `textures` names, or a placeholder.
    [[nodiscard]] Texture texture_of(Json entry) const;

    /// The materials in which a controller draws the same faces, lowest first.
    std::span<const std::uint32_t> layers(const RenderController& controller,
                                          const NamedFinish& named);

private:
    std::uint32_t add_layer(Material material, const Choice& choice, bool wraps, bool is_glow);
    TextureIndex add_texture(Json entry, bool wraps, bool is_glow);

    const EntityFile& entity_;
    IdleEntity& idle_;
    ModelBuilder& builder_;
    UniqueNames names_;
    std::map<std::tuple<std::string, bool, bool>, TextureIndex> textures_;
    std::map<std::pair<const RenderController*, std::string_view>, std::vector<std::uint32_t>>
        layers_;
};

} // namespace cubist::bedrock
