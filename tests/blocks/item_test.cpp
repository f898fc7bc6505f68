#include "blocks/block_fixtures.hpp"

namespace cubist::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

const Key item_key = "demo:items/i.json";

std::string model_node(const std::string& name) {
    return R"({"type": "minecraft:model", "model": "demo:)" + name + R"("})";
}

Files item_files(const std::string& node) {
    return with_cubes({{item_key, R"({"model": )" + node + "}"},
                       {"demo:items/apple.json", R"({"model": )" + model_node("green") + "}"}});
}

std::vector<std::string> sprites_of_stack(const std::string& node, const Properties& stack) {
    return sprites_of(load(item_files(node), {item_key, {.item = stack}}));
}

bool condition_holds(const std::string& members, const Properties& stack) {
    return sprites_of_stack(R"({"type": "condition", "on_true": )" + model_node("green") +
                                R"(, "on_false": )" + model_node("red") + ", " + members + "}",
                            stack)
               .at(0) == "green";
}

TEST(Items, AConditionIsFalseAtRest) {
    EXPECT_FALSE(condition_holds(R"("property": "minecraft:using_item")", {}));
    EXPECT_TRUE(condition_holds(R"("property": "minecraft:using_item")", {{"using_item", "true"}}));
    EXPECT_TRUE(condition_holds(R"("property": "has_component", "component": "minecraft:dye")",
                                {{"minecraft:has_component[minecraft:dye]", "true"}}));
    EXPECT_TRUE(condition_holds(R"("property": "custom_model_data", "index": 2)",
                                {{"custom_model_data.flags[2]", "true"}}));
    EXPECT_FALSE(
        condition_holds(R"("property": "custom_model_data")", {{"custom_model_data", "1"}}));
}

TEST(Items, DamagedAndBrokenFollowFromDamage) {
    EXPECT_FALSE(condition_holds(R"("property": "damaged")", {{"damage", "0"}}));
    EXPECT_TRUE(condition_holds(R"("property": "damaged")", {{"damage", "1"}}));
    EXPECT_FALSE(
        condition_holds(R"("property": "damaged")", {{"damage", "1"}, {"unbreakable", "true"}}));
    EXPECT_FALSE(
        condition_holds(R"("property": "broken")", {{"damage", "8"}, {"max_damage", "10"}}));
    EXPECT_TRUE(
        condition_holds(R"("property": "broken")", {{"damage", "9"}, {"max_damage", "10"}}));
}

TEST(Items, ASelectTakesValuesAndLists) {
    const std::string select =
        R"({"type": "select", "property": "trim_material", "cases": [
        {"when": "minecraft:gold", "model": )" +
        model_node("red") + R"(}, {"when": ["iron", {"b": 1, "a": 2}], "model": )" +
        model_node("green") + R"(}], "fallback": )" + model_node("blue") + "}";
    EXPECT_THAT(sprites_of_stack(select, {{"trim_material", "gold"}}), ElementsAre("red"));
    EXPECT_THAT(sprites_of_stack(select, {{"trim_material", "minecraft:iron"}}),
                ElementsAre("green"));
    EXPECT_THAT(sprites_of_stack(select, {{"trim_material", R"({"a":2,"b":1})"}}),
                ElementsAre("green"));
    EXPECT_THAT(sprites_of_stack(select, {}), ElementsAre("blue"));
}

TEST(Items, ARangeTakesTheHighestThresholdReached) {
    const std::string range = R"({"type": "range_dispatch", "property": "damage", "scale": 10,
        "entries": [{"threshold": 5, "model": )" +
                              model_node("red") + R"(}, {"threshold": 2, "model": )" +
                              model_node("green") + R"(}], "fallback": )" + model_node("blue") +
                              "}";
    const auto at = [&range](const char* damage) {
        return sprites_of_stack(range, {{"damage", damage}, {"max_damage", "100"}}).at(0);
    };
    EXPECT_EQ(at("19"), "blue");
    EXPECT_EQ(at("49"), "green");
    EXPECT_EQ(at("50"), "red");
}

TEST(Items, ACompositeShowsAllItsModelsTransformed) {
    const ModelPtr model = load(item_files(R"({"type": "composite",
        "transformation": {"translation": [0, 2, 0]}, "models": [{"type": "empty"}, )" +
                                           model_node("red") + R"(,
        {"type": "model", "model": "demo:blue", "transformation": {"scale": [2, 1, 1],
            "left_rotation": {"axis": [0, 0, 1], "angle": 1.5707963}}}]})"),
                                item_key);
    EXPECT_THAT(sprites_of(model), ElementsAre("red", "blue"));
    EXPECT_THAT(Surface(model).bounds(), is_near(Bounds{{-1, 2, 0}, {1, 4, 1}}));
}

TEST(Items, ABundleShowsItsSelectedItem) {
    const std::string node = R"({"type": "bundle/selected_item"})";
    EXPECT_THAT(sprites_of_stack(node, {}), IsEmpty());
    EXPECT_THAT(sprites_of_stack(node, {{"bundle/selected_item", "demo:apple"}}),
                ElementsAre("green"));
}

TEST(Items, ASpecialModelSaysThatNoPackHasIt) {
    const LoadOutcome outcome = try_load(
        item_files(
            R"({"type": "special", "base": "block/block", "model": {"type": "minecraft:chest"}})"),
        item_key);
    EXPECT_THAT(outcome.model.value()->mesh.vertices, IsEmpty());
    EXPECT_THAT(outcome.model.value()->display.resolve(DisplaySlot::fixed).scale,
                is_near(0.5, 0.5, 0.5));
    ASSERT_EQ(outcome.diagnostics.size(), 1U);
    EXPECT_EQ(outcome.diagnostics[0].severity, Severity::warning);
    EXPECT_THAT(outcome.diagnostics[0].message,
                HasSubstr(R"("chest" is drawn by the game's code)"));
}

TEST(Items, TintsGoByLayer) {
    Files files = item_files(R"({"type": "model", "model": "demo:block/m", "tints": [
        {"type": "constant", "value": [1, 0, 0]}, {"type": "minecraft:dye", "default": -16711936}]})");
    files[model_key] = R"({"parent": "item/generated",
        "textures": {"layer0": "demo:red", "layer1": "demo:green", "layer2": "demo:blue"}})";
    const ModelPtr plain = load(files, item_key);
    EXPECT_EQ(plain->materials.at(0).color, glm::vec4(1, 0, 0, 1));
    EXPECT_EQ(plain->materials.at(1).color, glm::vec4(0, 1, 0, 1));
    EXPECT_EQ(plain->materials.at(2).color, glm::vec4(1));
    EXPECT_EQ(load(files, {item_key, {.item = {{"dye", "0000FF"}}}})->materials.at(1).color,
              glm::vec4(0, 0, 1, 1));
}

TEST(Items, ATintSavedAsTextIsADecimalNumber) {
    Files files = item_files(R"({"type": "model", "model": "demo:block/m", "tints": [
        {"type": "constant", "value": "16711680"},
        {"type": "grass", "temperature": 1, "downfall": 0}]})");
    files[model_key] =
        R"({"parent": "item/generated", "textures": {"layer0": "demo:red", "layer1": "demo:red"}})";
    files["textures/colormap/grass.png"] = png(coordinate_image({256, 256}));
    const ModelPtr model = load(files, item_key);
    EXPECT_EQ(model->materials.at(0).color, glm::vec4(1, 0, 0, 1));
    EXPECT_EQ(model->materials.at(1).color, glm::vec4(0, 1, 0, 1));
    EXPECT_THAT(problems(try_load(files, {item_key, {.item = {{"grass", "lime"}}}})),
                HasSubstr(R"(the item's grass must be a colour as RRGGBB, not "lime")"));
}

TEST(Items, AFlatModelOfTheGamesHasItsUsualTint) {
    const auto tint_of = [](const std::string& name) {
        const Key key = "models/item/" + name + ".json";
        const Files files = with_sprites(
            {{key, R"({"parent": "item/generated", "textures": {"layer0": "demo:red"}})"}});
        return Rgba(glm::round(load(files, key)->materials.at(0).color * 255.0F));
    };
    EXPECT_EQ(tint_of("leather_boots"), Rgba(0xA0, 0x65, 0x40, 255));
    EXPECT_EQ(tint_of("splash_potion"), Rgba(0x38, 0x5D, 0xC6, 255));
    EXPECT_EQ(tint_of("lily_pad"), Rgba(0x20, 0x80, 0x30, 255));
    EXPECT_EQ(tint_of("stick"), white);
}

TEST(Items, WithoutOptionsEveryBranchIsChecked) {
    const LoadOutcome outcome =
        try_load(item_files(R"({"type": "condition", "property": "broken", "on_true": )" +
                            model_node("gone") + R"(, "on_false": )" + model_node("red") + "}"),
                 item_key);
    EXPECT_THAT(sprites_of(outcome.model.value()), ElementsAre("red"));
    EXPECT_THAT(problems(outcome), HasSubstr("/model/on_true/model: no pack has demo:models/gone"));
}

TEST(Items, AnUnknownNodeIsNamed) {
    EXPECT_THAT(problems(try_load(item_files(R"({"type": "mod:tank"})"), item_key)),
                HasSubstr(R"(/model/type: unknown item model "mod:tank")"));
}

TEST(Items, ABedrockPacksItemIsNoError) {
    const LoadOutcome outcome = try_load({{item_key, R"({"minecraft:item": {}})"}}, item_key);
    EXPECT_THAT(outcome.model.value()->mesh.vertices, IsEmpty());
    EXPECT_EQ(outcome.diagnostics.at(0).severity, Severity::warning);
}

TEST(ItemOverrides, TheLastThatHoldsWins) {
    const Files files = with_cubes({{model_key, R"({"parent": "demo:grid", "overrides": [
        {"predicate": {"custom_model_data": 1}, "model": "demo:red"},
        {"predicate": {"custom_model_data": 5, "minecraft:damage": 0.5}, "model": "demo:green"},
        {"predicate": {"damaged": 1, "damage": 0.9}, "model": "demo:blue"}]})"}});
    const auto shown = [&files](const Properties& stack) {
        return sprites_of(load(files, {model_key, {.item = stack}})).at(0);
    };
    EXPECT_EQ(shown({}), "grid");
    EXPECT_EQ(shown({{"custom_model_data", "0"}}), "grid");
    EXPECT_EQ(shown({{"custom_model_data", "7"}}), "red");
    EXPECT_EQ(shown({{"custom_model_data", "7"}, {"damage", "0.5"}}), "green");
    EXPECT_EQ(shown({{"custom_model_data", "7"}, {"damage", "0.95"}}), "blue");
    EXPECT_EQ(shown({{"damage", "0.95"}, {"unbreakable", "true"}}), "grid");
}

TEST(ItemOverrides, AreCheckedWithoutOptions) {
    const LoadOutcome outcome = try_load(
        {{model_key, R"({"overrides": [{"predicate": {"pull": 1}, "model": "block/cross"}]})"}},
        model_key);
    ASSERT_EQ(outcome.diagnostics.size(), 1U);
    EXPECT_EQ(outcome.diagnostics[0].severity, Severity::error);
    EXPECT_EQ(outcome.diagnostics[0].message, "no texture for #cross");
}

} // namespace
} // namespace cubist::test
