#include "geyser/block_light.hpp"

#include "base/text.hpp"

#include <algorithm>
#include <array>

namespace cubist::geyser {
namespace {

struct LightLevel {
    int level;
    /// The last words of blocks' names. The first row that has one counts.
    std::string_view endings;
};

constexpr auto light_levels = std::to_array<LightLevel>(
    {{1,
      "brewing_stand brown_mushroom dragon_egg end_portal_frame sculk_sensor small_amethyst_bud"},
     {2, "firefly_bush medium_amethyst_bud"},
     {3, "candle candle_cake magma_block"},
     {4, "large_amethyst_bud oxidized_copper_bulb"},
     {5, "amethyst_cluster"},
     {6, "sculk_catalyst"},
     {7, "enchanting_table ender_chest glow_lichen redstone_torch redstone_wall_torch"},
     {8, "weathered_copper_bulb"},
     {9, "redstone_ore"},
     {10, "crying_obsidian soul_campfire soul_fire soul_lantern soul_torch soul_wall_torch"},
     {11, "nether_portal"},
     {12, "exposed_copper_bulb"},
     {13, "furnace smoker"},
     {14, "cave_vines cave_vines_plant end_rod torch"},
     {15, "beacon campfire conduit copper_bulb end_gateway end_portal fire froglight glowstone "
          "lantern lava_cauldron redstone_lamp shroomlight"}});

std::string_view value_in(std::string_view state, std::string_view property) {
    for (const std::string_view pair : split(state, ',')) {
        if (pair.substr(0, pair.find('=')) == property) {
            return pair.substr(property.size() + 1);
        }
    }
    return {};
}

int brightest_level(std::string_view name) {
    const std::string words = "_" + std::string(name);
    const auto* row = std::ranges::find_if(light_levels, [&words](const LightLevel& candidate) {
        return std::ranges::any_of(split(candidate.endings, ' '), [&](std::string_view ending) {
            return words.ends_with("_" + std::string(ending));
        });
    });
    return row == light_levels.end() || name.starts_with("potted_") ? 0 : row->level;
}

} // namespace

int light_of(const Key& block, std::string_view state) {
    const std::string_view name = block.path();
    const auto count = [state](std::string_view property, int fallback) {
        return static_cast<int>(parse_number(value_in(state, property)).value_or(fallback));
    };
    if (name == "sea_pickle") {
        return value_in(state, "waterlogged") == "true" ? 3 + 3 * count("pickles", 1) : 0;
    }
    if (name == "light") {
        return count("level", 15);
    }
    if (name == "vault") {
        return value_in(state, "vault_state") == "inactive" ? 6 : 12;
    }
    if (name == "trial_spawner") {
        const std::string_view phase = value_in(state, "trial_spawner_state");
        const int when_awake = phase == "waiting_for_players" ? 4 : 8;
        return phase == "inactive" || phase == "cooldown" ? 0 : when_awake;
    }
    if (name == "respawn_anchor") {
        return 15 * count("charges", 0) / 4;
    }
    const bool is_out = value_in(state, "lit") == "false" || value_in(state, "berries") == "false";
    return is_out ? 0 : brightest_level(name) * count("candles", 1);
}

} // namespace cubist::geyser
