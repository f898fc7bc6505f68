#include "blocks/tints.hpp"

#include "base/failure.hpp"
#include "base/text.hpp"
#include "formats/java/elements.hpp"
#include "formats/java/ids.hpp"

#include <algorithm>
#include <initializer_list>

namespace cubist::blocks {
namespace {

constexpr float plains_temperature = 0.8F;
constexpr float plains_downfall = 0.4F;

constexpr Rgba from_rgb(std::uint32_t rgb) { return java::from_argb(rgb | 0xFF000000U); }

Rgba climate_color(LoadContext& context, const Key& map, std::uint32_t on_plains,
                   float temperature = plains_temperature, float downfall = plains_downfall) {
    or_throw(context.spend(32));
    const Key file = java::texture_file(map);
    if (!context.packs().contains(file)) {
        return from_rgb(on_plains);
    }
    const auto texture = context.read_texture(file);
    if (!texture || !texture->image) {
        return from_rgb(on_plains);
    }
    const double warmth = std::clamp(temperature, 0.0F, 1.0F);
    const double wetness = warmth * std::clamp(downfall, 0.0F, 1.0F);
    const glm::ivec2 at(glm::dvec2(1 - warmth, 1 - wetness) * glm::dvec2(texture->size - 1));
    return {glm::u8vec3(texture->image->at(at.x, at.y)), 255};
}

float level_of(const BlockState& state, std::string_view property, double most) {
    const auto found = state.properties.find(property);
    const double level =
        found == state.properties.end() ? 0 : parse_number(found->second).value_or(0);
    return static_cast<float>(std::clamp(level, 0.0, most));
}

Rgba redstone_color(const BlockState& state) {
    const float power = level_of(state, "power", 15) / 15;
    const glm::vec3 color(power * 0.6F + (power > 0 ? 0.4F : 0.3F), power * power * 0.7F - 0.5F, 0);
    return {glm::u8vec3(glm::clamp(color, 0.0F, 1.0F) * 255.0F), 255};
}

Rgba stem_color(const BlockState& state) {
    const float age = state.block.path().starts_with("attached") ? 7 : level_of(state, "age", 7);
    return {age * 32, 255 - age * 8, age * 4, 255};
}

} // namespace

Rgba grass_color(LoadContext& context, float temperature, float downfall) {
    return climate_color(context, "colormap/grass", 0x91BD59, temperature, downfall);
}

Rgba usual_block_tint(LoadContext& context, const BlockState& state) {
    const auto mentions = [&state](std::initializer_list<std::string_view> words) {
        return std::ranges::any_of(words, [&state](std::string_view word) {
            return state.block.path().find(word) != std::string_view::npos;
        });
    };
    if (mentions({"cherry", "pale_oak", "azalea", "seagrass", "bamboo"})) {
        return Rgba(255);
    }
    constexpr std::array<std::pair<std::string_view, std::uint32_t>, 4> constants{
        {{"spruce_leaves", 0x619961},
         {"birch_leaves", 0x80A755},
         {"lily_pad", 0x208030},
         {"water", 0x3F76E4}}};
    for (const auto& [word, color] : constants) {
        if (mentions({word})) {
            return from_rgb(color);
        }
    }
    if (mentions({"redstone_wire", "redstone_dust"})) {
        return redstone_color(state);
    }
    if (mentions({"melon_stem", "pumpkin_stem"})) {
        return stem_color(state);
    }
    if (mentions({"leaf_litter"})) {
        return climate_color(context, "colormap/dry_foliage", 0xA37546);
    }
    if (mentions({"leaves", "vine"})) {
        return climate_color(context, "colormap/foliage", 0x77AB2F);
    }
    if (mentions({"grass", "fern", "bush", "sugar_cane", "petals", "wildflowers"})) {
        return grass_color(context, plains_temperature, plains_downfall);
    }
    return Rgba(255);
}

Rgba usual_layer_tint(LoadContext& context, const Key& item) {
    constexpr std::array<std::string_view, 7> plants{
        "grass", "short_grass", "tall_grass", "fern", "large_fern", "vine", "lily_pad"};
    const std::string_view name = item.name_space() == "minecraft" ? item.path() : "";
    if (name.starts_with("leather_")) {
        return from_rgb(0xA06540);
    }
    if (name.ends_with("potion") || name == "tipped_arrow") {
        return from_rgb(0x385DC6);
    }
    return std::ranges::count(plants, name) > 0 ? usual_block_tint(context, {item}) : Rgba(255);
}

} // namespace cubist::blocks
