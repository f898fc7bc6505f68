#include "formats/bedrock/painter.hpp"

#include <algorithm>

namespace cubist::bedrock {

Texture Painter::texture_of(Json entry) const {
    const auto image = entity_.find_texture(entry);
    return image ? entity_.context().or_placeholder(entity_.context().read_texture(*image),
                                                    entry.place())
                 : Texture::placeholder(std::string(entry.string()));
}

std::span<const std::uint32_t> Painter::layers(const RenderController& controller,
                                               const NamedFinish& named) {
    const auto [entry, is_new] = layers_.try_emplace({&controller, named.name});
    std::vector<std::uint32_t>& layers = entry->second;
    if (!is_new) {
        return layers;
    }
    or_throw(entity_.context().spend((2 + controller.textures.size()) *
                                     (4 * entry_steps + named.name.size())));
    const Finish& finish = named.finish;
    Material material{.name = std::string(named.name),
                      .color = controller.color,
                      .alpha_mode = finish.alpha_mode,
                      .alpha_cutoff = finish.alpha_cutoff,
                      .two_sided = finish.two_sided,
                      .glow = controller.ignores_lighting ? 1.0F : 0.0F};
    if (controller.textures.empty() || controller.textures.front().options().empty()) {
        material.name = names_.take(material.name);
        layers.push_back(builder_.add_material(material));
        return layers;
    }
    const Choice& base = controller.textures.front();
    layers.push_back(add_layer(material, base, controller.moves_uvs, false));

    material.alpha_mode = std::max(material.alpha_mode, AlphaMode::cutout);
    for (const Choice& overlay : std::span(controller.textures).subspan(1)) {
        if (finish.is_layered && !overlay.options().empty()) {
            layers.push_back(add_layer(material, overlay, controller.moves_uvs, false));
        }
    }
    if (finish.is_emissive && finish.alpha_mode < AlphaMode::blend) {
        material.name += " (glow)";
        material.alpha_mode = AlphaMode::blend;
        material.glow = 1;
        layers.push_back(add_layer(material, base, controller.moves_uvs, true));
    }
    return layers;
}

std::uint32_t Painter::add_layer(Material material, const Choice& choice, bool wraps,
                                 bool is_glow) {
    std::vector<TextureIndex> textures;
    for (const Json entry : choice.options()) {
        textures.push_back(add_texture(entry, wraps, is_glow));
    }
    const molang::Program pick =
        choice.compile([&](std::size_t option) { return static_cast<float>(textures[option]); });
    const float idle_pick = idle_.evaluate(pick);
    const auto shown = std::ranges::find_if(
        textures, [&](TextureIndex texture) { return static_cast<float>(texture) == idle_pick; });
    material.texture = shown == textures.end() ? textures.front() : *shown;
    material.name = names_.take(material.name);

    const std::uint32_t index = builder_.add_material(std::move(material));
    if (!pick.constant()) {
        builder_.model().behavior.textures.push_back({index, pick});
    }
    return index;
}

TextureIndex Painter::add_texture(Json entry, bool wraps, bool is_glow) {
    Texture texture = texture_of(entry);
    spend_at(entry, texture.flipbook.frames.size(), entity_.context());
    const auto [known, is_new] = textures_.try_emplace({texture.name, wraps, is_glow});
    if (is_new) {
        if (wraps) {
            texture.sampler.wrap_u = texture.sampler.wrap_v = Wrap::repeat;
        }
        known->second =
            builder_.add_texture(is_glow ? glow_of(texture, entity_.context()) : texture);
    }
    return known->second;
}

} // namespace cubist::bedrock
