#include "formats/bedrock/finish.hpp"

#include "base/text.hpp"
#include "formats/bedrock/catalog.hpp"
#include "formats/bedrock/scripts.hpp"

#include <algorithm>
#include <array>

namespace cubist::bedrock {
namespace {

/// The game's general materials say what they do in their names.
Finish finish_by_words(std::string_view name) {
    const auto has = [name](std::string_view word) {
        return name.find(word) != std::string_view::npos;
    };
    Finish finish{.alpha_mode = AlphaMode::opaque,
                  .two_sided = has("nocull") || has("change_color"),
                  .is_emissive = has("emissive"),
                  .is_layered = has("multitexture")};
    if (has("additive")) {
        finish.alpha_mode = AlphaMode::additive;
        finish.two_sided = true;
    } else if (has("alphablend") || has("beam")) {
        finish.alpha_mode = AlphaMode::blend;
    } else if (has("alpha")) {
        finish.alpha_mode = AlphaMode::cutout;
        finish.two_sided = !has("one_sided");
        const bool alpha_is_a_mask = finish.is_emissive || has("color");
        finish.alpha_cutoff = alpha_is_a_mask ? any_alpha : 0.5F;
    }
    return finish;
}

/// The mobs' own materials that do more than test alpha, in the general materials' words.
constexpr auto mob_materials = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"blaze_head", "emissive_alpha"},
    {"breeze_eyes", "alphablend_nocull"},
    {"breeze_wind", "alphablend_nocull"},
    {"charged_creeper", "additive"},
    {"drowned", "emissive_alpha"},
    {"ender_dragon", "emissive_alpha"},
    {"enderman", "emissive_alpha"},
    {"glow_squid", "emissive_alpha"},
    {"guardian_ghost", "alphablend_nocull"},
    {"horse", "multitexture_alphatest_color"},
    {"horse_leather_armor", "multitexture_alphatest_color"},
    {"llama", "multitexture_alphatest_color"},
    {"magma_cube", "emissive_alpha"},
    {"phantom", "emissive_alpha"},
    {"player_spectator", "alphablend"},
    {"slime_outer", "alphablend"},
    {"spider", "emissive_alpha"},
    {"sulfur_cube_outer", "alphablend"},
    {"tropicalfish", "multitexture_alphatest_color"},
    {"villager_v2_masked", "multitexture_alphatest"},
    {"warden_bioluminescent_layer", "alphablend_nocull"},
    {"wither_boss_armor", "additive"},
    {"zombie_villager_v2_masked", "multitexture_alphatest"},
});

Finish finish_in_game(std::string_view name) {
    if (name == "entity" || name.starts_with("entity_")) {
        return finish_by_words(name);
    }
    const auto* const mob = std::ranges::find_if(
        mob_materials, [name](const auto& entry) { return entry.first == name; });
    return mob == mob_materials.end() ? Finish() : finish_by_words(mob->second);
}

/// Whether a material has a state or a define, given whether its parent has.
bool has_setting(Json material, const std::string& list, std::string_view setting, bool inherited) {
    const auto names_it = [&](const std::string& member) {
        return std::ranges::any_of(one_or_many(material[member]), [&](Json item) {
            return item.is_string() && item.string() == setting;
        });
    };
    const bool before = material[list] ? names_it(list) : inherited;
    return (before || names_it('+' + list)) && !names_it('-' + list);
}

Finish derived_finish(Json material, Finish finish) {
    const AlphaMode before = finish.alpha_mode;
    finish.two_sided = has_setting(material, "states", "DisableCulling", finish.two_sided);
    finish.is_emissive = has_setting(material, "defines", "USE_EMISSIVE", finish.is_emissive);
    finish.is_layered = has_setting(material, "defines", "MULTI_TEXTURE", finish.is_layered);
    if (has_setting(material, "states", "Blending", before >= AlphaMode::blend)) {
        const bool adds =
            material["blendDst"].string(before == AlphaMode::additive ? "One" : "") == "One";
        finish.alpha_mode = adds ? AlphaMode::additive : AlphaMode::blend;
        finish.alpha_cutoff = any_alpha;
    } else if (has_setting(material, "defines", "ALPHA_TEST", before == AlphaMode::cutout)) {
        finish.alpha_mode = AlphaMode::cutout;
        if (finish.is_emissive || before != AlphaMode::cutout) {
            finish.alpha_cutoff = finish.is_emissive ? any_alpha : 0.5F;
        }
    } else {
        finish.alpha_mode = AlphaMode::opaque;
    }
    return finish;
}

} // namespace

Finish finish_of(std::string_view material, LoadContext& context) {
    std::vector<Definition> lineage;
    while (auto definition = find_definition(context, Kind::material, material)) {
        check_limit(lineage.size() + 1, context.limits().references, "parent materials",
                    "references");
        spend_on_whole(definition->body, entry_steps, context);
        material = lineage.emplace_back(std::move(*definition)).parent;
    }
    Finish finish = finish_in_game(material.empty() ? "entity" : lowercase(material));
    for (; !lineage.empty(); lineage.pop_back()) {
        finish = derived_finish(lineage.back().body, finish);
    }
    return finish;
}

Texture glow_of(const Texture& texture, const LoadContext& context) {
    Texture glow = texture;
    if (texture.image) {
        or_throw(context.spend_pixels(texture.image->pixels.size()));
        Image image = *texture.image;
        for (Rgba& texel : image.pixels) {
            texel.a = texel == Rgba(0) ? 0 : static_cast<std::uint8_t>(255 - texel.a);
        }
        glow = Texture::from({}, std::move(image));
        glow.sampler = texture.sampler;
        glow.flipbook = texture.flipbook;
    }
    glow.name = texture.name + " (glow)";
    return glow;
}

} // namespace cubist::bedrock
