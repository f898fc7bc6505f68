#include "geyser/block_light.hpp"
#include "geyser/block_properties.hpp"
#include "geyser/conversion.hpp"

#include <fmt/format.h>

namespace cubist::test {
namespace {

using testing::HasSubstr;

Files with_block(std::string_view block, std::string states) {
    return {{fmt::format("blockstates/{}.json", block), std::move(states)},
            {"demo:models/ore.json", cube_model("demo:grid")},
            {"demo:models/arm.json", R"({"textures":{"t":"demo:grid"},"elements":[
                {"from":[2,3,0],"to":[7,12,6],"faces":{"north":{"texture":"#t"},"up":{"texture":"#t","rotation":90},
                 "down":{"texture":"#t","uv":[9,1,2,7]},"west":{"texture":"#t","uv":[1,2,8,13],"rotation":180}}},
                {"from":[9,1,9],"to":[12,5,15],"rotation":{"origin":[9,2,9],"axis":"x","angle":22.5},
                 "faces":{"east":{"texture":"#t"},"south":{"texture":"#t"}}}]})"},
            {"demo:textures/grid.png", png(coordinate_image({16, 16}))}};
}

json overrides_of(const Conversion& result, const std::string& block) {
    return result.mappings("blocks")["blocks"]["minecraft:" + block]["state_overrides"];
}

std::string tile_of(const Conversion& result, const json& instance) {
    return result.json_file(
        "textures/terrain_texture.json")["texture_data"][instance["texture"].get<std::string>()]
                                        ["textures"];
}

Surface surface_of(const Conversion& result, const json& components) {
    return Surface(result.load(
        {result.path_of("models/blocks/", components["geometry"]),
         {.texture = tile_of(result, components["material_instances"]["texture_0"]) + ".png"}}));
}

TEST(BlockProperties, IncludeThoseThatNoFileNames) {
    const auto count = [](std::string_view block) {
        return geyser::all_states(geyser::properties_of(block)).size();
    };
    EXPECT_EQ(count("stone"), 1);
    EXPECT_EQ(count("note_block"), 27 * 25 * 2);
    EXPECT_EQ(count("dark_oak_leaves"), 7 * 2 * 2);
    EXPECT_EQ(count("waxed_cut_copper_stairs"), 4 * 2 * 5 * 2);
    EXPECT_EQ(count("deepslate"), 3);
    EXPECT_EQ(count("polished_deepslate"), 1);
    EXPECT_THAT(geyser::properties_of("note_block")["instrument"],
                testing::Contains("wither_skeleton"));
}

TEST(Blocks, PartialKeysBecomeCompleteStatesAndOrdinaryOnesStay) {
    const Conversion result(with_block("note_block", R"({"variants":{
        "note=1,instrument=harp":{"model":"demo:ore"},"note=2":{"model":"block/note_block"}}})"));
    json mappings = result.mappings("blocks");
    EXPECT_EQ(mappings["format_version"], 1);
    EXPECT_EQ(mappings["blocks"]["minecraft:note_block"]["only_override_states"], true);
    EXPECT_THAT(result.report.blocks.at("note_block"),
                testing::ElementsAre("instrument=harp,note=1,powered=false",
                                     "instrument=harp,note=1,powered=true"));
    json state = overrides_of(result, "note_block")["instrument=harp,note=1,powered=true"];
    EXPECT_EQ(state["geometry"], "minecraft:geometry.full_block");
    EXPECT_EQ(state["material_instances"]["*"]["render_method"], "opaque");
    EXPECT_EQ(result.image(tile_of(result, state["material_instances"]["*"])),
              coordinate_image({16, 16}));
}

TEST(Blocks, AReplacedModelMapsTheGamesOwnStates) {
    const Conversion result(
        {{"models/block/stone.json",
          R"({"parent":"block/cube_top","textures":{"side":"block/plain","top":"demo:moss"}})"},
         {"models/block/hopper.json",
          cube_model("minecraft:block/plain", R"("display":{"gui":{}})")},
         {"demo:textures/moss.png", png({2, 2}, {0, 255, 0, 100})}});
    json blocks = result.mappings("blocks")["blocks"];
    EXPECT_EQ(blocks.size(), 1);
    json instances = blocks["minecraft:stone"]["material_instances"];
    EXPECT_EQ(result.image(tile_of(result, instances["up"])).at(0, 0), Rgba(0, 255, 0, 100));
    EXPECT_EQ(result.image(tile_of(result, instances["*"])).at(0, 0), white);
    EXPECT_EQ(instances["*"]["render_method"], "blend");
}

TEST(Blocks, EveryTurnKeepsItsSurface) {
    json variants;
    for (int note = 0; note < 25; ++note) {
        for (const bool uv_lock : {false, true}) {
            variants[fmt::format("instrument=harp,note={},powered={}", note, uv_lock)] = {
                {"model", "demo:arm"},
                {"x", note % 4 * 90},
                {"y", note / 4 * 90},
                {"z", note / 16 * 90},
                {"uvlock", uv_lock}};
        }
    }
    const Files files = with_block("note_block", json{{"variants", variants}}.dump());
    const Conversion result(files);
    json states = overrides_of(result, "note_block");
    for (int index = 0; index < 50; ++index) {
        const Properties state{{"note", std::to_string(index / 2)},
                               {"powered", index % 2 == 0 ? "false" : "true"}};
        const std::string key = fmt::format("instrument=harp,note={},powered={}", state.at("note"),
                                            state.at("powered"));
        SCOPED_TRACE(key);
        expect_same_surface(Surface(load(files, {"blockstates/note_block.json", {.state = state}})),
                            surface_of(result, states[key]));
    }
}

TEST(Blocks, PartsAreMergedForEachState) {
    const Files files = with_block("oak_fence", R"({"multipart":[{"apply":{"model":"demo:arm"}},
        {"when":{"east":true},"apply":[{"model":"demo:arm","y":90,"uvlock":true},{"model":"demo:ore"}]}]})");
    const Conversion result(files);
    json states = overrides_of(result, "oak_fence");
    EXPECT_EQ(states.size(), 32);
    expect_same_surface(
        Surface(load(files, {"blockstates/oak_fence.json", {.state = {{"east", "true"}}}})),
        surface_of(result,
                   states["east=true,north=false,south=false,waterlogged=true,west=false"]));
    EXPECT_THAT(lines(result.report.approximated), HasSubstr("random models"));
}

TEST(Blocks, AnAnimatedTextureIsAFlipbook) {
    Files files = with_block("stone", R"({"variants":{"":{"model":"demo:ore"}}})");
    files["demo:textures/grid.png"] = png(Image{{3, 1}, {red, green, blue}});
    files["demo:textures/grid.png.mcmeta"] =
        R"({"animation":{"frametime":5,"interpolate":true,"frames":[2,0,2,1]}})";
    const Conversion result(files);
    json flipbook = result.json_file("textures/flipbook_textures.json")[0];
    EXPECT_EQ(flipbook["atlas_tile"],
              result.mappings(
                  "blocks")["blocks"]["minecraft:stone"]["material_instances"]["*"]["texture"]);
    EXPECT_EQ(result.image(flipbook["flipbook_texture"]), (Image{{1, 3}, {blue, red, green}}));
    EXPECT_EQ(flipbook["frames"].dump(), "[0,1,0,2]");
    EXPECT_EQ(flipbook["ticks_per_frame"], 5);
    EXPECT_EQ(flipbook["blend_frames"], true);
}

TEST(Blocks, WhatGeyserOrBedrockWouldRefuseIsLeftOut) {
    Files files = with_block("oak_slab", R"({"variants":{"type=top":{"model":"demo:ore"},
        "type=bottom":{"model":"demo:huge"},"type=sideways":{"model":"demo:ore"}}})");
    files["demo:models/huge.json"] = cube_model(
        "demo:grid",
        R"("elements":[{"from":[-16,0,0],"to":[32,1,1],"faces":{"up":{"texture":"#all"}}}])");
    files["blockstates/hopper.json"] = R"({"variants":{"colour=red":{"model":"demo:ore"}}})";
    files["demo:blockstates/pipe.json"] = R"({"variants":{"":{"model":"demo:ore"}}})";
    const Conversion result(files);
    EXPECT_EQ(result.report.blocks.size(), 1);
    EXPECT_EQ(overrides_of(result, "oak_slab").size(), 2);
    EXPECT_THAT(lines(result.report.left_out),
                testing::AllOf(HasSubstr("more than 30 pixels"),
                               HasSubstr("no state with type=sideways"),
                               HasSubstr(R"(no property "colour")"),
                               HasSubstr("pipe.json: Geyser maps only")));
}

TEST(BlockLight, FollowsTheBlockAndItsState) {
    EXPECT_EQ(geyser::light_of("stone", ""), 0);
    EXPECT_EQ(geyser::light_of("torchflower", ""), 0);
    EXPECT_EQ(geyser::light_of("potted_brown_mushroom", ""), 0);
    EXPECT_EQ(geyser::light_of("wall_torch", "facing=east"), 14);
    EXPECT_EQ(geyser::light_of("soul_lantern", "hanging=true,waterlogged=false"), 10);
    EXPECT_EQ(geyser::light_of("blast_furnace", "facing=east,lit=false"), 0);
    EXPECT_EQ(geyser::light_of("waxed_exposed_copper_bulb", "lit=true,powered=false"), 12);
    EXPECT_EQ(geyser::light_of("red_candle", "candles=3,lit=true,waterlogged=false"), 9);
    EXPECT_EQ(geyser::light_of("sea_pickle", "pickles=2,waterlogged=true"), 9);
    EXPECT_EQ(geyser::light_of("vault", "facing=east,ominous=false,vault_state=active"), 12);
    EXPECT_EQ(geyser::light_of("respawn_anchor", "charges=2"), 7);
}

TEST(BlockLight, ARemodelledLampKeepsIt) {
    const Conversion result(
        with_block(
            "redstone_lamp",
            R"({"variants": {"lit=true": {"model": "demo:ore"}, "lit=false": {"model": "demo:arm"}}})"),
        {});
    EXPECT_EQ(overrides_of(result, "redstone_lamp")["lit=true"]["light_emission"], 15);
    EXPECT_FALSE(overrides_of(result, "redstone_lamp")["lit=false"].contains("light_emission"));
}

TEST(BlockLimits, WhatIsClimbedOrDrawnInCodeStaysAsBedrockHasIt) {
    const Conversion ladder(with_block("ladder", R"({"variants": {"": {"model": "demo:arm"}}})"),
                            {});
    EXPECT_TRUE(ladder.report.blocks.empty());
    EXPECT_THAT(lines(ladder.report.left_out), HasSubstr("could not climb"));

    Files game = small_game();
    game["blockstates/chest.json"] = R"({"variants": {"": {"model": "block/chest"}}})";
    game["models/block/chest.json"] = "{}";
    Files pack = with_block("chest", R"({"variants": {"": {"model": "demo:dust"}}})");
    pack["demo:models/dust.json"] = R"({"textures": {"particle": "demo:grid"}})";
    EXPECT_TRUE(Conversion(pack, game).report.blocks.empty());
}

} // namespace
} // namespace cubist::test
