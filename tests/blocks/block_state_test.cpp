#include "blocks/block_fixtures.hpp"

#include <rapidcheck/gtest.h>

namespace cubist::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

std::vector<std::string> sprites_in_state(const std::string& file, const Properties& state) {
    return sprites_of(load(with_cubes({{state_key, file}}), {state_key, {.state = state}}));
}

const std::string door_states = R"({"variants": {
    "facing=east,open=true": {"model": "demo:red"},
    "open=false,facing=east": {"model": "demo:green"},
    "facing=north": [{"model": "demo:blue"}, {"model": "demo:red", "weight": 9}]}})";

TEST(BlockStates, AKeyListsSomePropertiesInAnyOrder) {
    EXPECT_THAT(sprites_in_state(door_states, {{"facing", "east"}, {"open", "true"}, {"wet", "1"}}),
                ElementsAre("red"));
    EXPECT_THAT(sprites_in_state(door_states, {{"facing", "east"}, {"open", "false"}}),
                ElementsAre("green"));
}

TEST(BlockStates, WhatIsLeftOutIsAtRest) {
    EXPECT_THAT(sprites_in_state(door_states, {{"facing", "east"}}), ElementsAre("green"));
    EXPECT_THAT(sprites_in_state(door_states, {}), ElementsAre("blue"));
    EXPECT_THAT(sprites_in_state(R"({"multipart": [
                    {"when": {"up": "true"}, "apply": {"model": "demo:red"}},
                    {"when": {"north": "low"}, "apply": {"model": "demo:blue"}}]})",
                                 {}),
                ElementsAre("red"));
}

TEST(BlockStates, AStateWithoutAVariantListsTheValues) {
    EXPECT_THAT(problems(try_load(with_cubes({{state_key, door_states}}),
                                  {state_key, {.state = {{"facing", "up"}}}})),
                HasSubstr("/variants: no variant for facing=up (of east, north)"));
}

TEST(BlockStates, AHostCanListTheValues) {
    const auto session = session_of({{state_key, door_states}});
    const blocks::StateValues expected{{"facing", {"east", "north"}}, {"open", {"true", "false"}}};
    EXPECT_EQ(blocks::state_values(*session, state_key).value(), expected);
    EXPECT_EQ(blocks::state_values(*session, "demo:gone.json").error().file, "demo:gone.json");
}

TEST(BlockStates, MultipartConditionsNestAndNegate) {
    const std::string parts = R"({"multipart": [
        {"when": {"c": "a|b", "on": true}, "apply": {"model": "demo:red"}},
        {"when": {"c": "!a"}, "apply": {"model": "demo:green"}},
        {"when": {"OR": [{"n": 3}, {"AND": [{"c": "a"}, {"n": "!1"}]}]},
         "apply": {"model": "demo:blue"}}]})";
    const auto shown = [&parts](const char* c, const char* on, const char* n) {
        return sprites_in_state(parts, {{"c", c}, {"on", on}, {"n", n}});
    };
    EXPECT_THAT(shown("a", "true", "1"), ElementsAre("red"));
    EXPECT_THAT(shown("b", "true", "3"), ElementsAre("red", "green", "blue"));
    EXPECT_THAT(shown("a", "false", "2"), ElementsAre("blue"));
    EXPECT_THAT(shown("a", "false", "1"), IsEmpty());
}

ModelPtr turned_model(const std::string& model, const std::string& members) {
    return load(with_cubes({{model_key, model},
                            {state_key, only_variant(R"("model": "demo:block/m", )" + members)}}),
                state_key);
}

TEST(BlockStates, TurnClockwiseAboutXThenYThenZ) {
    const std::string marked = R"({"parent": "block/orientable",
        "textures": {"top": "demo:green", "front": "demo:red", "side": "demo:blue", "bottom": "#side"}})";
    EXPECT_EQ(sprite_on(turned_model(marked, R"("y": 90)"), Direction::east), "red");
    EXPECT_EQ(sprite_on(turned_model(marked, R"("y": -450)"), Direction::west), "red");
    EXPECT_EQ(sprite_on(turned_model(marked, R"("x": 90)"), Direction::north), "green");
    EXPECT_EQ(sprite_on(turned_model(marked, R"("z": 90)"), Direction::east), "green");
    EXPECT_EQ(sprite_on(turned_model(marked, R"("x": 90, "y": 90, "z": 90)"), Direction::down),
              "green");
}

RC_GTEST_PROP(BlockStates, UvLockLooksAsIfModelledInPlace, ()) {
    const auto angle = [] { return std::to_string(90 * *rc::gen::inRange(0, 4)); };
    const Surface locked(turned_model(cube_of("grid"), R"("uvlock": true, "x": )" + angle() +
                                                           R"(, "y": )" + angle() + R"(, "z": )" +
                                                           angle()));
    const Surface plain(turned_model(cube_of("grid"), R"("x": 0)"));
    for (const Direction side : all_directions) {
        const glm::vec3 outward(offset_of(side));
        const glm::vec3 point =
            glm::mix(pixels(2.5, 5.5, 12.5), glm::max(outward, 0.0F), glm::abs(outward));
        RC_ASSERT(locked.texel_at(point, outward) == plain.texel_at(point, outward));
    }
}

TEST(BlockStates, WithoutOptionsEveryNamedModelIsChecked) {
    const Files files = with_cubes({{state_key, R"({"variants": {"n=0": {"model": "demo:red"},
        "n=1": {"model": "demo:gone"}, "n=2": {"model": "block/cube_all"}}})"}});
    const LoadOutcome outcome = try_load(files, state_key);
    EXPECT_THAT(sprites_of(outcome.model.value()), ElementsAre("red"));
    ASSERT_EQ(outcome.diagnostics.size(), 2U);
    EXPECT_EQ(outcome.diagnostics[0].severity, Severity::error);
    EXPECT_EQ(outcome.diagnostics[1].severity, Severity::error);
    EXPECT_THAT(problems(outcome), HasSubstr("/variants/n=1/model: no pack has demo:models/gone"));
    EXPECT_THAT(problems(outcome), HasSubstr("no texture for #down"));
    EXPECT_THAT(try_load(files, {state_key, {.state = {{"n", "0"}}}}).diagnostics, IsEmpty());
}

TEST(BlockStates, TexturesThatOnlyTheGameWouldShowAreChecked) {
    const auto problems_with = [](const std::string& model) {
        return problems(
            try_load({{state_key, only_variant(R"("model": "demo:block/m")")}, {model_key, model}},
                     state_key));
    };
    EXPECT_EQ(problems_with(R"({"textures": {"spare": "demo:gone"}})"), "");
    EXPECT_THAT(problems_with(R"({"textures": {"particle": "demo:gone"}})"),
                HasSubstr("/textures/particle: no pack has"));
    EXPECT_THAT(
        problems_with(R"({"parent": "block/fence_post", "textures": {"texture": "demo:gone"}})"),
        HasSubstr("/textures/texture: no pack has"));
}

TEST(BlockStates, BadFilesNameThePlace) {
    const std::map<std::string, std::string> messages{
        {"{}", R"(expected "variants" or "multipart")"},
        {only_variant(R"("model": "demo:red", "y": 45)"), "/y: expected a multiple of 90"},
        {only_variant(R"("model": "demo:red", "weight": 0)"), "/weight: expected a number from 1"},
        {R"({"variants": {"north": {"model": "demo:red"}}})", "/variants/north: expected a key"},
        {R"({"multipart": [{"apply": []}]})", "/multipart/0/apply: expected at least one model"}};
    for (const auto& [file, message] : messages) {
        EXPECT_THAT(problems(try_load(with_cubes({{state_key, file}}), state_key)),
                    HasSubstr(message));
    }
}

Rgba tint_of_block(const std::string& name, const Properties& state = {}, Files files = {},
                   const blocks::Extensions& extensions = {}) {
    const Key key = "minecraft:blockstates/" + name + ".json";
    files[key] = only_variant(R"("model": "demo:block/m")");
    files[model_key] = R"({"parent": "block/leaves", "textures": {"all": "demo:red"}})";
    const LoadOutcome outcome =
        extended_session(with_sprites(files), extensions)->load({key, {.state = state}});
    return glm::round(outcome.model.value()->materials.at(0).color * 255.0F);
}

TEST(BlockTints, GoByTheBlocksName) {
    EXPECT_EQ(tint_of_block("grass_block"), Rgba(0x91, 0xBD, 0x59, 255));
    EXPECT_EQ(tint_of_block("oak_leaves"), Rgba(0x77, 0xAB, 0x2F, 255));
    EXPECT_EQ(tint_of_block("birch_leaves"), Rgba(0x80, 0xA7, 0x55, 255));
    EXPECT_EQ(tint_of_block("cherry_leaves"), white);
    EXPECT_EQ(tint_of_block("redstone_wire", {{"power", "0"}}), Rgba(76, 0, 0, 255));
    EXPECT_EQ(tint_of_block("melon_stem", {{"age", "7"}}), Rgba(224, 199, 28, 255));
}

TEST(BlockTints, ComeFromThePacksColorMap) {
    const Files map{{"minecraft:textures/colormap/grass.png", png(coordinate_image({256, 256}))}};
    EXPECT_EQ(tint_of_block("grass_block", {}, map), texel(50, 173));
}

TEST(BlockTints, TheHostHasTheLastWord) {
    const blocks::Extensions host{.tint = [](const blocks::TintRequest& request) {
        return request.state.block == "minecraft:lamp" ? blue : request.usual;
    }};
    EXPECT_EQ(tint_of_block("lamp", {}, {}, host), blue);
    EXPECT_EQ(tint_of_block("oak_leaves", {}, {}, host), tint_of_block("oak_leaves"));
}

TEST(OldBlockStates, NameTheirModelsFromTheBlockFolder) {
    const ModelPtr model =
        load({{"demo:blockstates/ore.json", R"({"variants": {"normal": {"model": "demo:ore"}}})"},
              {"demo:models/block/ore.json",
               R"({"parent": "block/cube_all", "textures": {"all": "demo:red"}})"},
              {"demo:textures/red.png", png({1, 1}, red)}},
             "demo:blockstates/ore.json");
    EXPECT_FLOAT_EQ(Surface(model).area(), 6);
}

} // namespace
} // namespace cubist::test
