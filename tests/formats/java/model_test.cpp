#include "formats/java/java_fixtures.hpp"

#include <rapidcheck/gtest.h>

namespace cubist::test {
namespace {

using testing::HasSubstr;

Files files_with_elements(const std::string& elements) {
    return with_sprites(
        {{model_key, R"({"textures": {"t": "demo:grid"}, "elements": [)" + elements + "]}"}});
}

ModelPtr load_elements(const std::string& elements) {
    return load(files_with_elements(elements), model_key);
}

std::string box_with(const std::string& members) {
    return R"({"faces": {"down": {"texture": "#t"}, "up": {"texture": "#t"},
        "north": {"texture": "#t"}, "south": {"texture": "#t"},
        "west": {"texture": "#t"}, "east": {"texture": "t"}}, )" +
           members + "}";
}

std::string south_face_with(const std::string& members) {
    return R"({"from": [0, 0, 0], "to": [16, 16, 16], "faces": {"south": {"texture": "#t", )" +
           members + "}}}";
}

TEST(JavaFaces, DefaultUvsProjectTheBlock) {
    const Surface box(load_elements(box_with(R"("from": [1, 2, 3], "to": [6, 9, 14])")));
    EXPECT_THAT(box.bounds(), is_near(Bounds{pixels(1, 2, 3), pixels(6, 9, 14)}));
    EXPECT_EQ(box.texel_at(pixels(2.5, 9, 4.5), {0, 1, 0}), texel(2, 4));
    EXPECT_EQ(box.texel_at(pixels(2.5, 2, 4.5), {0, -1, 0}), texel(2, 11));
    EXPECT_EQ(box.texel_at(pixels(2.5, 3.5, 3), {0, 0, -1}), texel(13, 12));
    EXPECT_EQ(box.texel_at(pixels(2.5, 3.5, 14), {0, 0, 1}), texel(2, 12));
    EXPECT_EQ(box.texel_at(pixels(1, 3.5, 4.5), {-1, 0, 0}), texel(4, 12));
    EXPECT_EQ(box.texel_at(pixels(6, 3.5, 4.5), {1, 0, 0}), texel(11, 12));
}

TEST(JavaFaces, UvsMirrorAndThenTurnClockwise) {
    const auto top_left = [](const std::string& members) {
        return Surface(load_elements(south_face_with(members)))
            .texel_at(pixels(0.5, 15.5, 16), {0, 0, 1});
    };
    EXPECT_EQ(top_left(R"("uv": [16, 0, 0, 16])"), texel(15, 0));
    EXPECT_EQ(top_left(R"("rotation": 90)"), texel(0, 15));
    EXPECT_EQ(top_left(R"("rotation": -90)"), texel(15, 0));
    EXPECT_EQ(top_left(R"("uv": [16, 0, 0, 16], "rotation": 90)"), texel(15, 15));
}

TEST(JavaFaces, AnInvertedBoxFacesInwards) {
    const Surface box(load_elements(box_with(R"("from": [16, 0, 0], "to": [0, 16, 16])")));
    EXPECT_TRUE(box.probe(pixels(4, 16, 8), {0, -1, 0}));
    EXPECT_FALSE(box.probe(pixels(4, 16, 8), {0, 1, 0}));
}

TEST(JavaFaces, AFlatBoxKeepsTwoFaces) {
    const Surface sheet(load_elements(box_with(R"("from": [0, 0, 8], "to": [16, 16, 8])")));
    EXPECT_EQ(sheet.triangle_count(), 4U);
}

TEST(JavaFaces, ShadeAndLightChooseTheMaterial) {
    const ModelPtr model = load_elements(
        box_with(R"("from": [0, 0, 0], "to": [1, 1, 1])") + "," +
        box_with(R"("from": [2, 2, 2], "to": [3, 3, 3], "shade": false, "light_emission": 6)") +
        "," +
        box_with(R"("from": [4, 4, 4], "to": [5, 5, 5], "shade_direction_override": "north")"));
    ASSERT_EQ(model->materials.size(), 3U);
    EXPECT_EQ(model->materials[0].shading, Shading::blocky);
    EXPECT_EQ(model->materials[0].glow, 0);
    EXPECT_EQ(model->materials[1].shading, Shading::unlit);
    EXPECT_FLOAT_EQ(model->materials[1].glow, 0.4F);
    EXPECT_THAT(model->materials[2].color, is_near(glm::vec4(0.8, 0.8, 0.8, 1)));
    EXPECT_EQ(model->textures.size(), 1U);
}

TEST(JavaFaces, ForgeDataGivesColorAndLight) {
    const ModelPtr model = load_elements(
        south_face_with(R"("neoforge_data": {"color": "FF00FF00", "block_light": 15})"));
    EXPECT_EQ(model->materials[0].color, glm::vec4(0, 1, 0, 1));
    EXPECT_EQ(model->materials[0].glow, 1);
}

TEST(JavaRotation, IsRightHandedAboutItsOrigin) {
    const Surface box(load_elements(box_with(R"("from": [8, 0, 0], "to": [16, 2, 4],
        "rotation": {"origin": [0, 0, 0], "axis": "y", "angle": 90})")));
    EXPECT_THAT(box.bounds(), is_near(Bounds{pixels(0, 0, -16), pixels(4, 2, -8)}));
}

TEST(JavaRotation, TurnsAboutXThenYThenZ) {
    const Surface box(load_elements(box_with(R"("from": [0, 0, 0], "to": [1, 2, 4],
        "rotation": {"origin": [0, 0, 0], "x": 90, "y": 90})")));
    EXPECT_THAT(box.bounds(), is_near(Bounds{pixels(0, -4, -1), pixels(2, 0, 0)}));
}

TEST(JavaRotation, RescaleStretchesAboutTheOrigin) {
    const Surface sheet(load_elements(box_with(R"("from": [8, 0, 0], "to": [16, 16, 0],
        "rotation": {"origin": [0, 0, 0], "axis": "y", "angle": -22.5, "rescale": true})")));
    EXPECT_THAT(sheet.bounds(), is_near(Bounds{pixels(8, 0, 3.31371), pixels(16, 16, 6.62742)}));
}

RC_GTEST_PROP(JavaRotation, KeepsTheAreaWithoutRescale, ()) {
    const auto angle = [] { return std::to_string(*rc::gen::inRange(-360, 360)); };
    const Surface box(
        load_elements(box_with(R"("from": [0, 0, 0], "to": [16, 8, 4], "rotation": )"
                               R"({"x": )" +
                               angle() + R"(, "y": )" + angle() + R"(, "z": )" + angle() + "}")));
    RC_ASSERT(std::abs(box.area() - 1.75F) < 1e-4F);
}

TEST(JavaParents, TexturesMergeBeforeLinksAreFollowed) {
    const ModelPtr model = load(
        with_sprites({{model_key,
                       R"({"parent": "demo:base", "textures": {"side": "#b", "b": "demo:blue"}})"},
                      {"demo:models/base.json", R"({"parent": "block/cube_column",
                  "textures": {"side": "demo:red", "end": "demo:green", "unused": "#nowhere"}})"}}),
        model_key);
    EXPECT_EQ(side_texel(model, Direction::north), blue);
    EXPECT_EQ(side_texel(model, Direction::up), green);
}

TEST(JavaParents, AnEmptyListOfElementsHidesTheParents) {
    const ModelPtr model =
        load({{model_key, R"({"parent": "block/cube", "elements": []})"}}, model_key);
    EXPECT_TRUE(model->mesh.vertices.empty());
}

TEST(JavaParents, DisplayIsInheritedSlotBySlot) {
    const ModelPtr model = load({{model_key, R"({"parent": "block/block", "display": {
        "ground": {"translation": [160, 8, 0], "scale": [9, 1, 1]},
        "firstperson_righthand": {"rotation": [0, 90, 0]}}})"}},
                                model_key);
    const Display& display = model->display;
    EXPECT_EQ(display.pivot, glm::vec3(0.5F));
    EXPECT_THAT(display.resolve(DisplaySlot::gui).scale, is_near(0.625, 0.625, 0.625));
    EXPECT_THAT(display.resolve(DisplaySlot::ground).translation, is_near(5, 0.5, 0));
    EXPECT_THAT(display.resolve(DisplaySlot::ground).scale, is_near(4, 1, 1));
    EXPECT_THAT(glm::degrees(display.resolve(DisplaySlot::firstperson_lefthand).angles),
                is_near(0, -90, 0));
}

TEST(JavaParents, APackReplacesABuiltInOne) {
    const ModelPtr model =
        load(with_sprites({{model_key, cube_of("red")},
                           {"minecraft:models/block/cube.json", R"({"elements": [{"from": [0, 0, 0],
                           "to": [8, 8, 8], "faces": {"up": {"texture": "#up"}}}]})"}}),
             model_key);
    EXPECT_FLOAT_EQ(Surface(model).area(), 0.25F);
}

TEST(JavaParents, BuiltInShapesHaveTheGamesAreas) {
    const std::map<std::string, float> areas{
        {"slab", 4},         {"slab_top", 4},        {"stairs", 6},
        {"inner_stairs", 7}, {"outer_stairs", 5.25}, {"carpet", 2.25},
        {"crop", 8},         {"cross", 5.0912F}};
    for (const auto& [name, area] : areas) {
        const LoadOutcome outcome =
            try_load({{model_key, R"({"parent": "block/)" + name + R"("})"}}, model_key);
        EXPECT_NEAR(Surface(outcome.model.value()).area(), area, 1e-3) << name;
    }
}

TEST(JavaParents, ACycleIsAnError) {
    const LoadOutcome outcome = try_load({{model_key, R"({"parent": "demo:a"})"},
                                          {"demo:models/a.json", R"({"parent": "demo:block/m"})"}},
                                         model_key);
    EXPECT_FALSE(outcome.model);
    EXPECT_THAT(problems(outcome), HasSubstr("refers back to itself"));
}

TEST(JavaParents, AnAbsentOneIsNamed) {
    const LoadOutcome outcome = try_load({{model_key, R"({"parent": "demo:gone"})"}}, model_key);
    ASSERT_FALSE(outcome.model);
    EXPECT_EQ(
        outcome.model.error().str(),
        R"(demo:models/block/m.json (pack "test") /parent: no pack has demo:models/gone.json)");
}

TEST(JavaParents, OneOfTheGamesIsAWarningUntilTheGameIsThere) {
    Files files{{model_key, R"({"parent": "block/anvil"})"}};
    const LoadOutcome without_game = try_load(files, model_key);
    ASSERT_EQ(without_game.diagnostics.size(), 1U);
    EXPECT_EQ(without_game.diagnostics[0].severity, Severity::warning);
    EXPECT_TRUE(without_game.model.value()->textures.at(0).is_placeholder);

    files["minecraft:blockstates/air.json"] = files["minecraft:models/block/air.json"] = "{}";
    EXPECT_FALSE(try_load(files, model_key).model);
}

TEST(JavaTextures, ATemplatesOpenVariablesAreOneWarning) {
    const LoadOutcome outcome = try_load(
        {{model_key, R"({"parent": "block/slab", "textures": {"top": "#side", "side": "#top"}})"}},
        model_key);
    ASSERT_EQ(outcome.diagnostics.size(), 1U);
    EXPECT_EQ(outcome.diagnostics[0].severity, Severity::warning);
    EXPECT_EQ(outcome.diagnostics[0].message, "no texture for #bottom, #side, #top");
}

TEST(JavaTextures, AnAbsentOneIsAPlaceholderAndAnError) {
    const LoadOutcome outcome = try_load({{model_key, cube_of("gone")}}, model_key);
    ASSERT_EQ(outcome.diagnostics.size(), 1U);
    EXPECT_EQ(outcome.diagnostics[0].severity, Severity::error);
    EXPECT_THAT(problems(outcome), HasSubstr("/textures/all: no pack has demo:textures/gone.png"));
    EXPECT_TRUE(outcome.model.value()->textures.at(0).is_placeholder);
}

TEST(JavaTextures, AnIdWithoutANamespaceIsTheGames) {
    const ModelPtr model =
        load(with_sprites({{model_key, R"({"parent": "block/cube_all", "textures":
                           {"all": {"sprite": "red", "force_translucent": true}}})"},
                           {"minecraft:textures/red.png", png({16, 16}, white)}}),
             model_key);
    EXPECT_EQ(side_texel(model, Direction::up), white);
    EXPECT_EQ(model->materials.at(0).alpha_mode, AlphaMode::blend);
}

TEST(JavaGenerated, LayersAreExtrudedUpToTheFirstGap) {
    Image dot = Image::filled({4, 4}, clear);
    dot.at(1, 0) = red;
    const ModelPtr model = load(with_sprites({{model_key, R"({"parent": "item/handheld", "textures":
                                                  {"layer0": "demo:dot", "layer2": "demo:blue"}})"},
                                              {"demo:textures/dot.png", png(dot)}}),
                                model_key);
    const Surface item(model);
    EXPECT_THAT(item.bounds(), is_near(Bounds{pixels(0, 0, 7.5), pixels(16, 16, 8.5)}));
    EXPECT_FLOAT_EQ(item.area(), 2 + 4 * 0.25F / 16);
    EXPECT_EQ(item.texel_at(pixels(6, 14, 8.5), {0, 0, 1}), red);
    EXPECT_EQ(item.texel_at(pixels(6, 14, 7.5), {0, 0, -1}), red);
    EXPECT_EQ(item.texel_at(pixels(8, 14, 8), {1, 0, 0}), red);
    EXPECT_THAT(model->display.resolve(DisplaySlot::thirdperson_righthand).scale,
                is_near(0.85, 0.85, 0.85));
}

TEST(JavaErrors, NameThePlaceAndTheCause) {
    const std::map<std::string, std::string> messages{
        {R"({"from": [0, 0, 0], "to": [1, 1]})", "/elements/0/to: expected 3 numbers"},
        {south_face_with(R"("rotation": 45)"), "/faces/south/rotation: expected a multiple of 90"},
        {box_with(R"("from": [0, 0, 0], "to": [1, 1, 1], "rotation": {"axis": "w", "angle": 1})"),
         "/rotation/axis: expected x, y or z"},
        {R"({"from": [0, 0, 0], "to": [1, 1, 1], "faces": {"top": {}}})", "/faces/top: a face is"},
        {R"({"from": [0, 0, 0], "to": [33, 1, 1]})", "/to: the game refuses coordinates"}};
    for (const auto& [element, message] : messages) {
        EXPECT_THAT(problems(try_load(files_with_elements(element), model_key)),
                    HasSubstr(message));
    }
}

TEST(JavaErrors, BedrockGeometryIsToldApart) {
    EXPECT_THAT(problems(try_load({{model_key, R"({"minecraft:geometry": []})"}}, model_key)),
                HasSubstr(".geo.json"));
}

TEST(JavaLeniency, OwnElementsShowWithoutTheirParentAndWhateverTheirCullface) {
    const LoadOutcome outcome =
        try_load({{"demo:models/a.json", R"({"parent": "demo:gone", "textures": {"t": "demo:red"},
        "elements": [{"from": [0, 0, 0], "to": [8, 8, 8], "faces": {"up": {"texture": "#t", "cullface": true}}}]})"},
                  {"demo:textures/red.png", png({1, 1}, red)}},
                 "demo:models/a.json");
    EXPECT_THAT(problems(outcome), HasSubstr("/parent: no pack has demo:models/gone.json"));
    EXPECT_FLOAT_EQ(Surface(outcome.model.value()).area(), 0.25F);
}

} // namespace
} // namespace cubist::test
