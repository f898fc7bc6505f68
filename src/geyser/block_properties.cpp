#include "geyser/block_properties.hpp"

#include "base/text.hpp"

#include <algorithm>

namespace cubist::geyser {
namespace {

/// `ENDINGS: PROPERTIES;`. A block goes by the longest ending, in whole words, of its name. A
/// property without values is true or false, and `facing4` and `facing6` face that many sides.
constexpr std::string_view property_table = R"(
acacia_sapling birch_sapling cherry_sapling jungle_sapling oak_sapling spruce_sapling: stage=0..1;
acacia_sign bamboo_sign birch_sign cherry_sign crimson_sign jungle_sign mangrove_sign oak_sign
    spruce_sign warped_sign: rotation=0..15 waterlogged;
activator_rail detector_rail powered_rail: powered shape=north_south|east_west|ascending_east|
    ascending_west|ascending_north|ascending_south waterlogged;
amethyst_cluster bud: facing6 waterlogged;
anvil attached_melon_stem attached_pumpkin_stem carved_pumpkin glazed_terracotta jack_o_lantern
    loom stonecutter wall_banner wall_torch: facing4;
bamboo: age=0..1 leaves=none|small|large stage=0..1;
bamboo_block basalt bone_block deepslate froglight hay_block hyphae log muddy_mangrove_roots
    pillar stem wood: axis=x|y|z;
banner: rotation=0..15;
barrel: facing6 open;
barrier conduit coral fan grate hanging_roots heavy_core mangrove_roots: waterlogged;
bars fence pane: east north south waterlogged west;
bed: facing4 occupied part=head|foot;
bee_nest beehive: facing4 honey_level=0..5;
beetroots frosted_ice nether_wart sweet_berry_bush: age=0..3;
bell: attachment=floor|ceiling|single_wall|double_wall facing4 powered;
big_dripleaf: facing4 tilt=none|unstable|partial|full waterlogged;
big_dripleaf_stem ender_chest ladder sign wall_fan wall_hanging_sign: facing4 waterlogged;
box end_rod: facing6;
brewing_stand: has_bottle_0 has_bottle_1 has_bottle_2;
bubble_column: drag;
bulb: lit powered;
button lever: face=floor|wall|ceiling facing4 powered;
cactus sugar_cane: age=0..15;
cake: bites=0..6;
calibrated_sculk_sensor: facing4 power=0..15 sculk_sensor_phase=inactive|active|cooldown
    waterlogged;
campfire: facing4 lit signal_fire waterlogged;
candle: candles=1..4 lit waterlogged;
candle_cake redstone_lamp redstone_ore redstone_torch: lit;
carrots melon_stem potatoes pumpkin_stem wheat: age=0..7;
cave_vines: age=0..25 berries;
cave_vines_plant: berries;
chain: axis=x|y|z waterlogged;
chest: facing4 type=single|left|right waterlogged;
chiseled_bookshelf: facing4 slot_0_occupied slot_1_occupied slot_2_occupied slot_3_occupied
    slot_4_occupied slot_5_occupied;
chiseled_deepslate cobbled_deepslate polished_deepslate potted_acacia_sapling potted_bamboo
    potted_birch_sapling potted_cactus potted_cherry_sapling potted_dark_oak_sapling
    potted_jungle_sapling potted_mangrove_propagule potted_oak_sapling potted_pale_oak_sapling
    potted_spruce_sapling powder_snow reinforced_deepslate sea_lantern smooth_basalt soul_fire:;
chorus_flower: age=0..5;
chorus_plant mushroom_block mushroom_stem: down east north south up west;
cocoa: age=0..2 facing4;
command_block: conditional facing6;
comparator: facing4 mode=compare|subtract powered;
composter: level=0..8;
crafter: crafting orientation=down_east|down_north|down_south|down_west|up_east|up_north|up_south|
    up_west|west_up|east_up|north_up|south_up triggered;
creaking_heart: axis=x|y|z creaking_heart_state=uprooted|dormant|awake natural;
daylight_detector: inverted power=0..15;
decorated_pot: cracked facing4 waterlogged;
dispenser dropper: facing6 triggered;
door: facing4 half=upper|lower hinge=left|right open powered;
dried_ghast: facing4 hydration=0..3 waterlogged;
end_portal_frame: eye facing4;
farmland: moisture=0..7;
fire: age=0..15 east north south up west;
furnace redstone_wall_torch smoker: facing4 lit;
gate: facing4 in_wall open powered;
glow_lichen resin_clump sculk_vein: down east north south up waterlogged west;
grass_block mycelium podzol: snowy;
grindstone: face=floor|wall|ceiling facing4;
hanging_sign: attached rotation=0..15 waterlogged;
head skull: powered rotation=0..15;
hopper: enabled facing=down|north|south|west|east;
jigsaw: orientation=down_east|down_north|down_south|down_west|up_east|up_north|up_south|up_west|
    west_up|east_up|north_up|south_up;
jukebox: has_record;
kelp vines: age=0..25;
lantern: hanging waterlogged;
large_fern lilac peony pitcher_plant rose_bush sunflower tall_grass tall_seagrass: half=upper|
    lower;
lava water: level=0..15;
leaf_litter: facing4 segment_amount=1..4;
leaves: distance=1..7 persistent waterlogged;
lectern: facing4 has_book powered;
light: level=0..15 waterlogged;
mangrove_propagule: age=0..4 hanging stage=0..1 waterlogged;
moving_piston: facing6 type=normal|sticky;
nether_portal: axis=x|z;
note_block: instrument=harp|basedrum|snare|hat|bass|flute|bell|guitar|chime|xylophone|
    iron_xylophone|cow_bell|didgeridoo|bit|banjo|pling|trumpet|trumpet_exposed|trumpet_oxidized|
    trumpet_weathered|zombie|skeleton|creeper|dragon|wither_skeleton|piglin|custom_head
    note=0..24 powered;
observer: facing6 powered;
pale_hanging_moss: tip;
pale_moss_carpet: bottom east=none|low|tall north=none|low|tall south=none|low|tall west=none|low|
    tall;
pink_petals wildflowers: facing4 flower_amount=1..4;
piston: extended facing6;
piston_head: facing6 short type=normal|sticky;
pitcher_crop: age=0..4 half=upper|lower;
plate: powered;
pointed_dripstone sulfur_spike: thickness=tip_merge|tip|frustum|middle|base vertical_direction=up|
    down waterlogged;
potent_sulfur: potent_sulfur_state=dry|wet|dormant|erupting|continuous;
powder_snow_cauldron water_cauldron: level=1..3;
rail: shape=north_south|east_west|ascending_east|ascending_west|ascending_north|ascending_south|
    south_east|south_west|north_west|north_east waterlogged;
redstone_wire: east=up|side|none north=up|side|none power=0..15 south=up|side|none west=up|side|
    none;
repeater: delay=1..4 facing4 locked powered;
respawn_anchor: charges=0..4;
rod: facing6 powered waterlogged;
scaffolding: bottom distance=0..7 waterlogged;
sculk_catalyst: bloom;
sculk_sensor: power=0..15 sculk_sensor_phase=inactive|active|cooldown waterlogged;
sculk_shrieker: can_summon shrieking waterlogged;
sea_pickle: pickles=1..4 waterlogged;
shelf: facing4 powered side_chain=unconnected|right|center|left waterlogged;
slab: type=top|bottom|double waterlogged;
small_dripleaf: facing4 half=upper|lower waterlogged;
sniffer_egg: hatch=0..2;
snow: layers=1..8;
stairs: facing4 half=top|bottom shape=straight|inner_left|inner_right|outer_left|outer_right
    waterlogged;
statue: copper_golem_pose=standing|sitting|running|star facing4 waterlogged;
structure_block: mode=save|load|corner|data;
suspicious_gravel suspicious_sand: dusted=0..3;
target weighted_pressure_plate: power=0..15;
test_block: mode=start|log|fail|accept;
tnt: unstable;
torchflower_crop: age=0..1;
trapdoor: facing4 half=top|bottom open powered waterlogged;
trial_spawner: ominous trial_spawner_state=inactive|waiting_for_players|active|
    waiting_for_reward_ejection|ejecting_reward|cooldown;
tripwire: attached disarmed east north powered south west;
tripwire_hook: attached facing4 powered;
turtle_egg: eggs=1..4 hatch=0..2;
vault: facing4 ominous vault_state=inactive|active|unlocking|ejecting;
vine: east north south up west;
wall: east=none|low|tall north=none|low|tall south=none|low|tall up waterlogged west=none|low|
    tall;
wall_head wall_skull: facing4 powered;)";

std::vector<std::string> values_of(std::string_view list) {
    std::vector<std::string> values;
    if (const std::size_t dots = list.find(".."); dots != std::string_view::npos) {
        const auto last = static_cast<int>(*parse_number(list.substr(dots + 2)));
        for (auto value = static_cast<int>(*parse_number(list.substr(0, dots))); value <= last;
             ++value) {
            values.push_back(std::to_string(value));
        }
    } else {
        const std::vector<std::string_view> names = split(list, '|');
        values = {names.begin(), names.end()};
    }
    return values;
}

PropertyValues read_properties(std::string_view words) {
    PropertyValues properties;
    for (const std::string_view word : split(words, ' ')) {
        const std::size_t equals = word.find('=');
        if (word == "facing4") {
            properties["facing"] = values_of("north|south|west|east");
        } else if (word == "facing6") {
            properties["facing"] = values_of("north|south|west|east|up|down");
        } else {
            properties[std::string(word.substr(0, equals))] = values_of(
                equals == std::string_view::npos ? "false|true" : word.substr(equals + 1));
        }
    }
    return properties;
}

/// The table on one line. A list of values goes on without a space.
std::string unwrapped_table() {
    std::string table;
    for (const std::string_view line : split(property_table, '\n')) {
        table.append(table.ends_with('|') ? "" : " ").append(trimmed(line));
    }
    return table;
}

} // namespace

PropertyValues properties_of(std::string_view block) {
    const std::string table = unwrapped_table();
    const std::string name = "_" + std::string(block);
    std::size_t longest = 0;
    std::string_view words;
    for (const std::string_view row : split(table, ';')) {
        const std::size_t colon = row.find(':');
        for (const std::string_view ending : split(trimmed(row.substr(0, colon)), ' ')) {
            if (ending.size() > longest && name.ends_with("_" + std::string(ending))) {
                longest = ending.size();
                words = trimmed(row.substr(colon + 1));
            }
        }
    }
    return read_properties(words);
}

std::vector<Properties> all_states(const PropertyValues& properties) {
    std::vector<Properties> states(1);
    for (const auto& [name, values] : properties) {
        std::vector<Properties> longer;
        for (const Properties& state : states) {
            for (const std::string& value : values) {
                longer.emplace_back(state)[name] = value;
            }
        }
        states = std::move(longer);
    }
    return states;
}

} // namespace cubist::geyser
