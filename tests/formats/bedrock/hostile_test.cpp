#include "entity_pack.hpp"
#include "support/text.hpp"

namespace cubist::test {
namespace {

/// A hundredth of the default, so that the inputs can be small.
const LoadSettings few_steps{.limits = {.load_steps = 200'000}};

testing::AssertionResult runs_out(const Files& files, const Key& key) {
    const LoadOutcome outcome = try_load(files, key, few_steps);
    if (!outcome.model &&
        outcome.model.error().message.find("Limits::load_steps") != std::string::npos) {
        return testing::AssertionSuccess();
    }
    return testing::AssertionFailure() << "it gave: " << problems(outcome).substr(0, 300);
}

/// With some of the pack's files replaced.
testing::AssertionResult runs_out(const EntityPack& pack, Files files = {}) {
    files.merge(pack.files());
    return runs_out(files, "entity/pet.json");
}

Files adult_with(const std::string& bones) {
    return {{"models/entity/adult.json", geometry_file(bones, "adult")}};
}

Files lift_with(const std::string& body) {
    return {{"animations/any.json", R"({"animations": {"animation.pet.lift": {)" + body + "}}}"}};
}

TEST(BedrockHostile, AnOrdinaryEntityTakesFewSteps) {
    EXPECT_EQ(problems(try_load(EntityPack().files(), "entity/pet.json",
                                {.limits = {.load_steps = 20'000}})),
              "");
}

TEST(BedrockHostile, AChainOfBonesMayBeLongOrARing) {
    const std::string chain = listed(R"({"name": "$", "parent": "%"})", 20'000);
    const Files ring{
        {"a.geo.json", geometry_file(chain + R"(, {"name": "20000", "parent": "0"})")}};
    const LoadOutcome outcome = try_load(ring, "a.geo.json");
    EXPECT_THAT(problems(outcome),
                testing::HasSubstr("/bones/20000/parent: the bone is its own ancestor"));
    EXPECT_EQ(outcome.model.value()->skeleton.bones.back().parent, 20'000);
}

TEST(BedrockHostile, AChainOfParentsNamesTheLimit) {
    const Files geometries{
        {"a.geo.json", "{" + listed(R"("geometry.$:geometry.%": {})", 1'000) + "}"}};
    EXPECT_THAT(problems(try_load(geometries, "a.geo.json")),
                testing::HasSubstr("Limits::references"));
    Files materials =
        EntityPack{.controller = R"("materials": [{"*": "Material.default"}])", .material = "a"}
            .files();
    materials["materials/entity.material"] = R"({"materials": {"a:b": {}, "b:a": {}}})";
    EXPECT_THAT(problems(try_load(materials, "entity/pet.json")),
                testing::HasSubstr("Limits::references"));
}

TEST(BedrockHostile, ListsOfNextToNothingArePaidFor) {
    EXPECT_TRUE(runs_out(
        {{"a.geo.json", geometry_file(R"({"name": "a", "cubes": [)" + listed("{}", 3'000) + "]}")}},
        "a.geo.json"));
    const EntityPack lifting{.description = R"("animations": {"lift": "animation.pet.lift"})"};
    EXPECT_TRUE(runs_out(
        lifting, lift_with(R"("bones": {"a": {"scale": {)" + listed(R"("$": 1)", 20'000) + "}}}")));
    EXPECT_TRUE(
        runs_out(lifting, lift_with(R"("timeline": {"0": [)" + listed("1", 20'000) + "]}")));
}

TEST(BedrockHostile, ADefinitionIsPaidForAtEachUse) {
    const EntityPack aliases{.description = R"("animations": {)" +
                                            listed(R"("a$": "animation.pet.lift")", 100) + "}"};
    EXPECT_TRUE(
        runs_out(aliases, lift_with(R"("blend_weight": "1)" + repeated("+a", 2'000) + '"')));

    const EntityPack passes{.controllers = listed(R"("controller.render.pet")", 100)};
    EXPECT_TRUE(
        runs_out(passes, adult_with(R"({"name": "a", "cubes": [)" + listed("{}", 100) + "]}")));
}

TEST(BedrockHostile, HeirsPayForWhatTheyInherit) {
    const EntityPack heirs{
        .description = R"("geometry": {)" + listed(R"("g$": "geometry.heir$")", 50) + "}",
        .controller =
            R"("geometry": "Array.all[q.variant]", "arrays": {"geometries": {"Array.all": [)" +
            listed(R"("Geometry.g$")", 50) + "]}}"};
    Files files = adult_with(R"({"name": "a", "cubes": [)" + listed("{}", 100) + "]}");
    files["models/heirs.json"] = "{" + listed(R"("geometry.heir$:geometry.adult": {})", 50) + "}";
    EXPECT_TRUE(runs_out(heirs, files));
}

TEST(BedrockHostile, ArraysThatDoubleArePaidFor) {
    EXPECT_TRUE(
        runs_out({.controller = R"("arrays": {"textures": {"Array.0": ["Texture.blue"], )" +
                                listed(R"("Array.%": ["Array.$", "Array.$"])", 40) + "}}"}));
}

TEST(BedrockHostile, RulesArePaidForAtEachBone) {
    const Files bones = adult_with(listed(R"({"name": "b$", "cubes": [{}]})", 300));
    EXPECT_TRUE(runs_out(
        {.controller = R"("part_visibility": [)" + listed(R"({"x$": true})", 1'000) + "]"}, bones));
    EXPECT_TRUE(runs_out(
        {.controller = R"("part_visibility": [{"*": "1)" + repeated("+a", 1'000) + R"("}])"},
        bones));
}

TEST(BedrockHostile, EachSearchForATextureIsPaidFor) {
    EXPECT_TRUE(
        runs_out({.description = R"("textures": {)" + listed(R"("t$": "textures/$")", 200) + "}"}));
}

TEST(BedrockHostile, EachExtrusionIsPaidFor) {
    Files files = adult_with(R"({"name": "a", "texture_meshes": [)" + listed("{}", 100) + "]}");
    files["textures/red.png"] = png({256, 256}, red);
    EXPECT_TRUE(runs_out(EntityPack(), files));
}

TEST(BedrockHostile, AnImageUnderManySpellingsGlowsOnce) {
    const EntityPack pack{
        .description = R"("textures": {)" + listed(R"("t$": "textures/$/../green")", 20) + "}",
        .controller =
            R"("materials": [{"*": "Material.default"}], "textures": ["Array.all[q.variant]"],
                              "arrays": {"textures": {"Array.all": [)" +
            listed(R"("Texture.t$")", 20) + "]}}",
        .material = "entity_emissive"};
    EXPECT_EQ(pack.model()->textures.size(), 2);
}

TEST(BedrockHostile, ScriptsShareOneFramesLoopsWhileLoading) {
    const auto is_shown = [](std::size_t molang_steps) {
        const EntityPack pack{.description = R"("scripts": {"initialize": "loop(100, {v.a = 1;});",
                                  "pre_animation": "loop(100, {v.a = 1;}); v.shows = 1;"})",
                              .controller = R"("part_visibility": [{"*": "v.shows"}])"};
        return try_load(pack.files(), "entity/pet.json", {.limits = {.molang_steps = molang_steps}})
            .model.value()
            ->skeleton.bones.back()
            .visible;
    };
    EXPECT_TRUE(is_shown(1'000));
    EXPECT_FALSE(is_shown(500));
}

TEST(BedrockHostile, AVariablesNameIsOnlyAName) {
    const Files files{
        {"a.geo.json", geometry_file("")},
        {"a.png", png({1, 1}, red)},
        {"a.animation_controllers.json", R"({"animation_controllers": {"c": {"states": {"s": {
                           "variables": {"a = 1; v.b": {"input": 2}}}}}}})"}};
    EXPECT_THAT(problems(try_load(files, "a.geo.json")),
                testing::HasSubstr("a variable's name may have only"));
}

} // namespace
} // namespace cubist::test
