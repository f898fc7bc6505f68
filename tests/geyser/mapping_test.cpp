#include "geyser/conversion.hpp"
#include "geyser/durability.hpp"

#include <fmt/format.h>
#include <rapidcheck/gtest.h>

namespace cubist::test {
namespace {

using testing::HasSubstr;

constexpr int hoe_durability = 1561;

Stack hoe(int damage, bool unbreakable = false, float number = 0) {
    return {.item = "minecraft:diamond_hoe",
            .number = number,
            .damage = damage,
            .max_damage = hoe_durability,
            .unbreakable = unbreakable};
}

Files with_overrides(std::string_view item, std::string_view overrides) {
    Files files = flat_models({"a", "b", "c"});
    files[fmt::format("models/item/{}.json", item)] =
        flat_model("item/plain", fmt::format(R"("overrides":{})", overrides));
    return files;
}

std::string leaf(std::string_view model) {
    return fmt::format(R"({{"type":"model","model":"{}"}})", model);
}

/// `@A`, `@B` and `@C` in the node stand for the demo models.
Files with_definition(const Key& file, std::string node) {
    for (const auto& [mark, model] : {std::pair{"@A", "a"}, {"@B", "b"}, {"@C", "c"}}) {
        while (node.find(mark) != std::string::npos) {
            node.replace(node.find(mark), 2, leaf(fmt::format("demo:item/{}", model)));
        }
    }
    Files files = flat_models({"a", "b", "c"});
    files[file] = fmt::format(R"({{"model":{}}})", node);
    return files;
}

TEST(Durability, FollowsTheGamesTable) {
    EXPECT_EQ(geyser::max_damage("diamond_hoe"), 1561);
    EXPECT_EQ(geyser::max_damage("netherite_chestplate"), 592);
    EXPECT_EQ(geyser::max_damage("copper_boots"), 143);
    EXPECT_EQ(geyser::max_damage("turtle_helmet"), 275);
    EXPECT_EQ(geyser::max_damage("leather_sword"), std::nullopt);
    EXPECT_EQ(geyser::max_damage("demo:bow"), std::nullopt);
}

TEST(Durability, EveryFractionOfAHoeComesBackWhole) {
    for (int damage = 0; damage <= hoe_durability; ++damage) {
        ASSERT_EQ(
            geyser::least_damage(static_cast<float>(1.0 * damage / hoe_durability), hoe_durability),
            damage);
    }
}

TEST(Overrides, DamageIsRoundedInFloat) {
    // In double, the ceiling of this times 1561 is one too many.
    const double fraction = 0.0044843049327354265;
    ASSERT_EQ(std::ceil(fraction * hoe_durability), 8);
    const Conversion result(with_overrides(
        "diamond_hoe",
        fmt::format(R"([{{"predicate":{{"damage":{}}},"model":"demo:item/a"}}])", fraction)));
    EXPECT_EQ(result.shown(hoe(6)), "vanilla");
    EXPECT_EQ(result.shown(hoe(7)), "demo:item/a");
}

TEST(Overrides, DamagedDoesNotHoldAtDamageZero) {
    const Conversion result(
        with_overrides("diamond_hoe", R"([{"predicate":{"damaged":1},"model":"demo:item/a"}])"));
    EXPECT_EQ(result.shown(hoe(0)), "vanilla");
    EXPECT_EQ(result.shown(hoe(1)), "demo:item/a");
    EXPECT_EQ(result.shown(hoe(1, true)), "vanilla");
}

constexpr std::string_view unbreakable_variants = R"([
    {"predicate":{"damaged":0,"damage":0},"model":"item/diamond_hoe"},
    {"predicate":{"damaged":0,"damage":0.0006402048655569782},"model":"demo:item/a"},
    {"predicate":{"damaged":0,"damage":0.5},"model":"demo:item/b"},
    {"predicate":{"damaged":1,"damage":0},"model":"item/diamond_hoe"}])";

TEST(Overrides, UnbreakableVariantsLeaveOrdinaryToolsAlone) {
    const Conversion result(with_overrides("diamond_hoe", unbreakable_variants));
    EXPECT_EQ(result.report.items.size(), 2);
    EXPECT_EQ(result.shown(hoe(0, true)), "vanilla");
    EXPECT_EQ(result.shown(hoe(1, true)), "demo:item/a");
    EXPECT_EQ(result.shown(hoe(781, true)), "demo:item/b");
    EXPECT_EQ(result.shown(hoe(781)), "vanilla");
}

TEST(Overrides, GeyserShowsWhatJavaShows) {
    const auto property = [] {
        const std::array<std::string, 4> models{"minecraft:item/diamond_hoe", "demo:item/a",
                                                "demo:item/b", "demo:item/c"};
        json overrides = json::array();
        for (int count = *rc::gen::inRange(1, 7); count > 0; --count) {
            overrides.push_back({{"model", *rc::gen::elementOf(models)},
                                 {"predicate",
                                  {{"damaged", *rc::gen::element(0, 0, 1)},
                                   {"damage", *rc::gen::element(0.0, 0.0, 0.0006, 0.5)}}}});
            if (const int number = *rc::gen::element(0, 0, 1, 2)) {
                overrides.back()["predicate"]["custom_model_data"] = number;
            }
        }
        const Conversion result(with_overrides("diamond_hoe", overrides.dump()));
        for (int index = 0; index < 18; ++index) {
            const Stack stack = hoe(std::array{0, 1, 900}[index % 3], index >= 9,
                                    static_cast<float>(index / 3 % 3));
            std::string java = models[0];
            for (const json& entry : overrides) {
                const json& least = entry["predicate"];
                if ((least["damaged"] == 0 || (stack.damage > 0 && !stack.unbreakable)) &&
                    least["damage"] <= 1.0 * stack.damage / hoe_durability &&
                    least.value("custom_model_data", 0.0F) <= stack.number) {
                    java = entry["model"];
                }
            }
            const std::string bedrock = result.shown(stack);
            RC_ASSERT((bedrock.starts_with("demo:") ? bedrock : models[0]) == java);
        }
    };
    EXPECT_TRUE(rc::check(property));
}

TEST(Overrides, TheOrdinaryLookAboveAThresholdIsALookAlike) {
    const Conversion result(
        on_paper(flat_models({"a"}), {"item/paper", "demo:item/a", "item/paper"}));
    EXPECT_EQ(result.shown({.number = 1}), "vanilla");
    EXPECT_EQ(result.shown({.number = 2}), "demo:item/a");
    EXPECT_EQ(result.shown({.number = 3}), "look-alike");
}

TEST(Overrides, WhatGeyserCannotTestIsAtRest) {
    const Conversion result(with_overrides("crossbow", R"([
        {"predicate":{"custom_model_data":1,"pull":0},"model":"demo:item/c"},
        {"predicate":{"custom_model_data":1},"model":"demo:item/a"},
        {"predicate":{"custom_model_data":1,"pulling":1},"model":"demo:item/c"},
        {"predicate":{"custom_model_data":1,"charged":1},"model":"demo:item/b"}])"));
    EXPECT_EQ(result.report.items.size(), 3);
    EXPECT_EQ(result.shown({.item = "minecraft:crossbow", .number = 1}), "demo:item/a");
    EXPECT_EQ(result.shown({.item = "minecraft:crossbow", .number = 1, .charge = "rocket"}),
              "demo:item/b");
    EXPECT_THAT(lines(result.report.left_out), HasSubstr(R"(need "pulling")"));
}

TEST(Overrides, ATrimTypeHoldsFromItsMaterialOn) {
    const Conversion result(with_overrides("paper", R"([
        {"predicate":{"trim_type":0.3},"model":"demo:item/a"},
        {"predicate":{"trim_type":0.35},"model":"demo:item/c"},
        {"predicate":{"trim_type":0.7},"model":"demo:item/b"}])"));
    EXPECT_EQ(result.shown({}), "vanilla");
    EXPECT_EQ(result.shown({.trim = "minecraft:iron"}), "vanilla");
    EXPECT_EQ(result.shown({.trim = "minecraft:netherite"}), "demo:item/a");
    EXPECT_EQ(result.shown({.trim = "minecraft:emerald"}), "demo:item/b");
    EXPECT_EQ(result.shown({.trim = "minecraft:amethyst"}), "demo:item/b");
    EXPECT_THAT(lines(result.report.left_out), HasSubstr(R"(need "trim_type")"));
}

TEST(Overrides, AFaultCostsOnlyItself) {
    Files files = with_overrides("paper", R"([
        {"predicate":{"custom_model_data":1},"model":"demo:item/a"},
        {"predicate":{"custom_model_data":2},"model":"demo:item/b"},
        {"predicate":{"custom_model_data":[]},"model":"demo:item/b"},
        {"predicate":{"custom_model_data":4},"model":"demo:item/c"}])");
    files["demo:models/item/b.json"] = "{";
    files["demo:models/item/c.json"] = flat_model("demo:absent");
    files["models/item/stick.json"] = "[";
    const Conversion result(files);
    EXPECT_EQ(result.shown({.number = 1}), "demo:item/a");
    EXPECT_EQ(result.shown({.number = 3}), "demo:item/b");
    EXPECT_EQ(result.icon("demo:item/c"), *Texture::placeholder("").image);
    EXPECT_THAT(lines(result.report.approximated), HasSubstr("item/b.json: it cannot be loaded"));
    EXPECT_THAT(lines(result.report.left_out), HasSubstr("stick.json: it is faulty"));
    EXPECT_THAT(lines(result.report.problems), HasSubstr("no pack has demo:textures/absent.png"));
}

TEST(Overrides, NamesOutlastOtherChanges) {
    const auto name = [](const std::vector<std::string>& models, const Key& model) {
        return Conversion(on_paper(flat_models({"a", "b"}), models))
            .definition(model)["bedrock_identifier"];
    };
    EXPECT_EQ(name({"demo:item/a"}, "demo:item/a"),
              name({"demo:item/b", "demo:item/a"}, "demo:item/b"));
}

TEST(Definitions, NestedSelectionsKeepTheirOrder) {
    const Conversion result(with_definition("items/stick.json", R"({
        "type":"select","property":"custom_model_data","fallback":{"type":"model","model":"item/stick"},
        "cases":[{"when":["wand","ro\"d'"],"model":{"type":"range_dispatch","property":"custom_model_data",
            "scale":2,"entries":[{"threshold":4,"model":@B}],"fallback":
            {"type":"condition","property":"custom_model_data","on_true":@C,"on_false":@A}}}]})"));
    const std::string stick = "minecraft:stick";
    EXPECT_EQ(result.shown({.item = stick, .number = 2}), "vanilla");
    EXPECT_EQ(result.shown({.item = stick, .number = 1.9F, .text = "wand"}), "demo:item/a");
    EXPECT_EQ(result.shown({.item = stick, .number = 2, .text = "ro\"d'", .flag = true}),
              "demo:item/b");
    EXPECT_EQ(result.shown({.item = stick, .text = "wand", .flag = true}), "demo:item/c");
}

TEST(Definitions, OwnItemModelsNeedABaseItem) {
    const Files files = with_definition("demo:items/saw.json", R"({"type":"range_dispatch",
        "property":"damage","entries":[{"threshold":0.1,"model":@B}],"fallback":@A})");
    EXPECT_THAT(lines(Conversion(files).report.left_out), HasSubstr("saw.json: no base item"));

    const Conversion result(files, small_game(), {.base_items = {"paper", "stick"}});
    EXPECT_EQ(result.shown({}), "vanilla");
    EXPECT_EQ(result.shown({.item = "minecraft:stick", .item_model = "demo:saw"}), "demo:item/a");
    // 0.1 as a float is more than a tenth.
    EXPECT_EQ(result.shown({.item_model = "demo:saw", .damage = 9, .max_damage = 100}),
              "demo:item/a");
    EXPECT_EQ(result.shown({.item_model = "demo:saw", .damage = 10, .max_damage = 100}),
              "demo:item/b");
}

TEST(Definitions, DisplayContextSeparatesIconAndHand) {
    Files files =
        with_definition("items/stick.json", R"({"type":"select","property":"display_context",
        "cases":[{"when":"gui","model":@A}],"fallback":
        {"type":"condition","property":"using_item","on_true":@C,"on_false":@B}})");
    files["demo:models/item/b.json"] = cube_model("block/plain");
    const Conversion result(files);
    EXPECT_EQ(result.icon("demo:item/b"), Image::filled({16, 16}, red));
    EXPECT_TRUE(result.attachable("demo:item/b").is_object());
    EXPECT_THAT(lines(result.report.left_out), HasSubstr("using_item"));
}

TEST(Definitions, ATreeThatExplodesIsLeftOut) {
    std::string node = "@A";
    for (int index = 0; index < 40; ++index) {
        node = fmt::format(R"({{"type":"select","property":"custom_model_data","index":{},
                               "cases":[{{"when":["x","y"],"model":{}}}]}})",
                           index, node);
    }
    const Conversion result(with_definition("items/stick.json", node));
    EXPECT_THAT(lines(result.report.left_out), HasSubstr("pass the limit of 500000"));
}

TEST(VanillaModels, OnlyThoseThatDifferAreMapped) {
    Files files = flat_models({});
    files["models/item/paper.json"] =
        R"({"textures":{"layer0":"minecraft:item/plain"},"parent":"minecraft:item/generated"})";
    files["models/item/stick.json"] = flat_model("demo:red");
    const Conversion result(files);
    EXPECT_EQ(result.shown({}), "vanilla");
    EXPECT_EQ(result.shown({.item = "minecraft:stick"}), "minecraft:item/stick");

    const Conversion without_jar(files, {});
    EXPECT_THAT(lines(without_jar.report.left_out),
                HasSubstr("stick.json: without the game's jar"));
    EXPECT_THAT(lines(without_jar.report.problems), HasSubstr("jar was not given"));
}

TEST(VanillaModels, AnOldJarsStatesAreNoItems) {
    const Files game{
        {"models/item/bow.json",
         flat_model("x",
                    R"("overrides":[{"predicate":{"pulling":1},"model":"item/bow_pulling_0"}])")},
        {"models/item/bow_pulling_0.json", flat_model("x")},
        {"models/item/stick.json", flat_model("x")}};
    Files files = flat_models({});
    files["models/item/bow_pulling_0.json"] = files["models/item/stick.json"] =
        flat_model("demo:red");
    const Conversion result(files, game);
    EXPECT_EQ(result.report.items.size(), 1);
    EXPECT_EQ(result.shown({.item = "minecraft:stick"}), "minecraft:item/stick");
    EXPECT_THAT(lines(result.report.left_out), HasSubstr("bow_pulling_0.json"));
}

TEST(Format1, HasNamesAndWholeNumbers) {
    Files files = on_paper(with_overrides("diamond_hoe", unbreakable_variants), {"demo:item/c"});
    files.merge(with_definition("demo:items/saw.json", "@A"));
    const Conversion result(files, small_game(),
                            {.base_items = {"paper"}, .mappings = geyser::MappingsFormat::v1});
    json mappings = result.mappings();
    EXPECT_EQ(mappings["format_version"], 1);

    ASSERT_EQ(mappings["items"]["minecraft:paper"].size(), 1);
    json paper = mappings["items"]["minecraft:paper"][0];
    EXPECT_EQ(paper["custom_model_data"].dump(), "1");
    EXPECT_EQ(result.report.items.at("geyser_custom:" + paper["name"].get<std::string>()).model,
              "demo:item/c");
    EXPECT_TRUE(
        result.json_file("textures/item_texture.json")["texture_data"].contains(paper["icon"]));

    json hoes = mappings["items"]["minecraft:diamond_hoe"];
    ASSERT_EQ(hoes.size(), 2);
    EXPECT_EQ(hoes[0]["damage_predicate"], 1);
    EXPECT_EQ(hoes[1]["damage_predicate"], 781);
    EXPECT_EQ(hoes[1]["unbreakable"], true);
    EXPECT_THAT(lines(result.report.approximated), HasSubstr("damage only in format 2"));
    EXPECT_THAT(lines(result.report.left_out), HasSubstr("saw.json: format 1 cannot"));
}

TEST(Mappings, ACopyOfAnItemThatAColourMapTintsIsNoCustomItem) {
    const Files fern{{"items/fern.json", R"({"model": {"type": "model", "model": "item/fern",
        "tints": [{"type": "grass", "temperature": 0.5, "downfall": 1}]}})"}};
    Files game = small_game();
    game.insert(fern.begin(), fern.end());
    game["models/item/fern.json"] = flat_model("item/fern");
    game["textures/item/fern.png"] = png({16, 16}, red);
    game["textures/colormap/grass.png"] = png({256, 256}, blue);
    EXPECT_TRUE(Conversion(fern, game).report.items.empty());
}

TEST(Mappings, SayWhatArmourLosesAsACustomItem) {
    Files pack = flat_models({"vest"});
    pack["items/iron_chestplate.json"] =
        R"({"model": {"type": "model", "model": "demo:item/vest"}})";
    EXPECT_THAT(lines(Conversion(pack, {}).report.approximated),
                HasSubstr("no armour on the body"));
}

} // namespace
} // namespace cubist::test
