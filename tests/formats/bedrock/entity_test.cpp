#include "entity_pack.hpp"

namespace cubist::test {
namespace {

using testing::HasSubstr;

constexpr glm::vec3 top_side{0, 1, 0};

TEST(BedrockEntity, PlaysItsScriptsAndControllersUnasked) {
    const ModelPtr model = EntityPack{.description = R"(
        "animations": {"lift": "animation.pet.lift", "move": "controller.animation.pet"},
        "sound_effects": {"hop": "mob.pet.hop"},
        "scripts": {"initialize": ["v.base = 3;"], "pre_animation": ["v.height = v.base * 2;"],
                    "animate": ["move", {"lift": "0.5"}], "scale": "2", "scaleY": "v.base / 6"})"}
                               .model();
    EXPECT_THAT(Surface(model).bounds(), spans_pixels({-8, 9, 0}, {0, 18, 8}));
    EXPECT_EQ(model->find_clip("lift")->events.at(0).name, "mob.pet.hop");
    EXPECT_TRUE(model->find_controller("move"));
}

TEST(BedrockEntity, ALegacyControllerMayShareItsShortNameWithAClip) {
    const EntityPack pack{.description = R"("animations": {"lift": "animation.pet.lift"},
        "animation_controllers": [{"lift": "controller.animation.pet"}], "scripts": {"initialize": "v.height = 5;"})"};
    EXPECT_THAT(Surface(pack.model()).bounds(), spans_pixels({-4, 5, 0}, {0, 14, 4}));
}

TEST(BedrockEntity, PicksItsGeometry) {
    EntityPack pack{.controller = R"("geometry": "v.young ? Geometry.baby : Geometry.default")"};
    EXPECT_THAT(pack.with("").bounds(), spans_pixels({-4, 0, 0}, {0, 9, 4}));
    EXPECT_THAT(pack.with("v.young = 1;").bounds(), spans_pixels({-2, 0, 0}, {0, 2, 2}));

    pack.description = R"("animations": {"lift": "animation.pet.lift"},
        "scripts": {"pre_animation": ["v.young = q.life_time > 1; v.height = 1;"]})";
    EXPECT_THAT(Surface(pack.model(), "lift", 2).bounds(), spans_pixels({-2, 1, 0}, {0, 3, 2}));
}

TEST(BedrockEntity, PicksItsTextureFromArrays) {
    const EntityPack pack{.controller =
                              R"("arrays": {"textures": {"Array.plain": ["Texture.default"],
        "Array.skins": ["Texture.blue", "Array.plain"]}}, "textures": ["Array.skins[v.skin]"])"};
    EXPECT_EQ(pack.with("").texel_at(pixels(-2, 4, 1), top_side), blue);
    EXPECT_EQ(pack.with("v.skin = 3;").texel_at(pixels(-2, 4, 1), top_side), red);
    EXPECT_EQ(pack.model()->behavior.textures.size(), 1);
}

TEST(BedrockEntity, AHiddenPartLeavesItsChildrenShowing) {
    const EntityPack pack{.controller = R"("part_visibility": [{"*": "v.whole"}, {"*ear": true}])"};
    EXPECT_THAT(pack.with("").bounds(), spans_pixels({-1, 8, 0}, {0, 9, 1}));
    EXPECT_THAT(pack.with("v.whole = 1;").bounds(), spans_pixels({-4, 0, 0}, {0, 9, 4}));
}

TEST(BedrockEntity, UsesAControllerWhileItsConditionHolds) {
    const EntityPack pack{
        .controller = R"("geometry": "Geometry.baby")",
        .controllers = R"("controller.render.default", {"controller.render.pet": "v.carries"})"};
    EXPECT_EQ(pack.with("").triangle_count(), 24);
    EXPECT_EQ(pack.with("v.carries = 1;").triangle_count(), 36);
}

TEST(BedrockEntity, TheDefaultsStandInForAMissingFirstController) {
    const EntityPack pack{.controller = R"("geometry": "Geometry.baby")",
                          .controllers = R"("controller.render.lost", "controller.render.pet")"};
    const LoadOutcome outcome = try_load(pack.files(), "entity/pet.json");
    EXPECT_THAT(problems(outcome), HasSubstr("no pack has the render controller"));
    EXPECT_EQ(Surface(outcome.model.value()).triangle_count(), 36);
}

TEST(BedrockEntity, GivesEachBoneItsMaterial) {
    const Surface surface =
        EntityPack{.controller =
                       R"("materials": [{"*": "Material.default"}, {"left*": "Material.glass"}],
        "textures": ["Texture.default"], "ignore_lighting": true, "color": {"g": "this / 2"},
        "uv_anim": {"offset": [0, "v.frame"], "scale": [1, 0.5]})"}
            .with("v.frame = 0.25;");
    const auto body = surface.probe(pixels(-2, 4, 1), top_side).value();
    EXPECT_EQ(body.material.alpha_mode, AlphaMode::cutout);
    EXPECT_EQ(body.material.glow, 1);
    EXPECT_EQ(body.material.color, glm::vec4(1, 0.5, 1, 1));
    EXPECT_NEAR(body.uv.y, 0.25 + 1.5 / 64, 1e-5);
    EXPECT_EQ(surface.probe(pixels(-0.5, 9, 0.4), top_side)->material.alpha_mode, AlphaMode::blend);
}

TEST(BedrockEntity, KnowsWhatMaterialsMean) {
    const auto meaning = [](const char* name) {
        const Material material =
            EntityPack{.controller = R"("materials": [{"*": "Material.default"}])",
                       .material = name}
                .model()
                ->materials.at(0);
        return std::tuple(material.alpha_mode, material.two_sided,
                          material.alpha_cutoff < 1.0F / 255);
    };
    EXPECT_EQ(meaning("entity"), std::tuple(AlphaMode::opaque, false, true));
    EXPECT_EQ(meaning("entity_nocull"), std::tuple(AlphaMode::opaque, true, true));
    EXPECT_EQ(meaning("entity_alphatest"), std::tuple(AlphaMode::cutout, true, false));
    EXPECT_EQ(meaning("entity_alphatest_one_sided"), std::tuple(AlphaMode::cutout, false, false));
    EXPECT_EQ(meaning("sheep"), std::tuple(AlphaMode::cutout, true, true));
    EXPECT_EQ(meaning("slime_outer"), std::tuple(AlphaMode::blend, false, true));
    EXPECT_EQ(meaning("ghost"), std::tuple(AlphaMode::blend, false, true));
    EXPECT_EQ(meaning("spark"), std::tuple(AlphaMode::additive, false, true));
    EXPECT_EQ(std::get<AlphaMode>(meaning("sieve")), AlphaMode::cutout);
    EXPECT_EQ(std::get<AlphaMode>(meaning("wall")), AlphaMode::opaque);
    EXPECT_EQ(std::get<AlphaMode>(meaning("entity_beam_additive")), AlphaMode::additive);
}

TEST(BedrockEntity, AnEmissiveMaterialGlowsWhereAlphaIsLow) {
    const ModelPtr model =
        EntityPack{.controller =
                       R"("materials": [{"*": "Material.default"}], "textures": ["Texture.green"])",
                   .material = "entity_emissive_alpha"}
            .model();
    ASSERT_EQ(model->materials.size(), 2);
    EXPECT_EQ(model->materials[0].glow, 0);
    EXPECT_EQ(model->materials[1].glow, 1);
    EXPECT_EQ(model->textures.at(*model->materials[1].texture).image->at(0, 0),
              Rgba(0, 255, 0, 200));
}

TEST(BedrockEntity, OnlyAMultitextureMaterialLaysOnFurtherTextures) {
    EntityPack pack{
        .controller =
            R"("materials": [{"*": "Material.default"}], "textures": ["Texture.default", "Texture.blue"])"};
    EXPECT_EQ(pack.with("").triangle_count(), 24);
    pack.material = "entity_multitexture";
    EXPECT_EQ(pack.with("").triangle_count(), 48);
}

TEST(BedrockEntity, AnAttachableIsAModelToo) {
    Files files = EntityPack().files();
    files["attachables/hat.json"] = R"({"minecraft:attachable": {"description": {
        "geometry": {"default": "geometry.baby"}, "textures": {"default": "textures/blue"},
        "render_controllers": ["controller.render.item_default"]}}})";
    EXPECT_EQ(Surface(load(files, "attachables/hat.json")).texel_at(pixels(-1, 2, 0.5), top_side),
              blue);
}

TEST(BedrockEntity, LendsItsTextureToItsGeometryFiles) {
    const Surface baby(load(EntityPack().files(), "models/baby.geo.json"));
    EXPECT_EQ(baby.texel_at(pixels(-1, 2, 0.5), top_side), red);
}

TEST(BedrockEntity, DoesNotLoadWithoutAGeometry) {
    Files files = EntityPack().files();
    files.erase("models/entity/adult.json");
    EXPECT_THAT(try_load(files, "entity/pet.json").model.error().str(),
                HasSubstr("/geometry: no geometry could be loaded"));
}

TEST(BedrockEntity, ReportsAllThatIsMissing) {
    Files files = EntityPack{.description = R"("scripts": {"animate": ["wlak"]},
        "animations": {"run": "animation.pet.run", "look": "animation.common.look_at_target"})"}
                      .files();
    files.erase("textures/blue.png");
    files["models/baby.geo.json"] = "{oops";
    const LoadOutcome outcome = try_load(files, "entity/pet.json");
    EXPECT_EQ(Surface(outcome.model.value()).triangle_count(), 24);

    std::map<Severity, std::string> said;
    for (const Diagnostic& diagnostic : outcome.diagnostics) {
        said[diagnostic.severity] += diagnostic.str();
    }
    EXPECT_THAT(said[Severity::error],
                HasSubstr("/geometry/baby: no pack has the geometry geometry.baby"));
    EXPECT_THAT(said[Severity::error],
                HasSubstr("/textures/blue: no pack has the texture textures/blue"));
    EXPECT_THAT(said[Severity::error],
                HasSubstr("/animations/run: no pack has the animation animation.pet.run"));
    EXPECT_THAT(said[Severity::warning], HasSubstr("look_at_target, which may be the game's own"));
    EXPECT_THAT(said[Severity::warning], HasSubstr(R"(it plays "wlak")"));
    EXPECT_THAT(said[Severity::warning], HasSubstr("models/baby.geo.json"));
}

TEST(BedrockEntity, AStarMayStandAnywhereInAPattern) {
    const auto triangles_without = [](const std::string& pattern) {
        return Surface(
                   EntityPack{.controller = R"("part_visibility": [{")" + pattern + R"(": false}])"}
                       .model())
            .triangle_count();
    };
    EXPECT_EQ(triangles_without("l*T*r"), 12);
    EXPECT_EQ(triangles_without("*ear*ear"), 24);
    EXPECT_EQ(triangles_without("*x*"), 24);
}

TEST(BedrockEntity, AScaleMayBeReturned) {
    const EntityPack pack{.description =
                              R"("scripts": {"scale": "return v.unset + 2;", "scaleY": 0.5})"};
    EXPECT_THAT(Surface(pack.model()).bounds(), spans_pixels({-8, 0, 0}, {0, 9, 8}));
}

TEST(BedrockEntity, WhatAControllerAsksForInVainIsNamed) {
    const EntityPack pack{.controller = R"("textures": ["q.a ? Array.skins[0] : Texture.gold"])"};
    EXPECT_THAT(problems(try_load(pack.files(), "entity/pet.json")),
                testing::AllOf(HasSubstr("/textures/0: there is no array.skins"),
                               HasSubstr("texture.gold, which the entity lacks")));
}

TEST(EntityScripts, TheGlidingSpeedIsOneAndTheOlderListGivesWayToAnimate) {
    const EntityPack pack{
        R"("animations": {"lift": "animation.pet.lift", "main": "controller.animation.pet"},
        "animation_controllers": [{"main": "controller.animation.pet"}],
        "scripts": {"pre_animation": ["v.height = 16 / v.gliding_speed_value;"], "animate": ["main"]})"};
    EXPECT_NEAR(Surface(pack.model()).bounds().min.y, 1, 1e-5);
}

TEST(EntityTextures, AGeometryTakesTheDefaultOfItsOwnName) {
    Files files = EntityPack{R"("enable_attachables": false)"}.files();
    Bytes& entity = files["entity/pet.json"];
    entity.replace(entity.find(R"("blue":)"), 6, R"("baby_default")");
    EXPECT_EQ(load(files, "models/baby.geo.json")->textures.at(0).name,
              "minecraft:textures/blue.png");
}

} // namespace
} // namespace cubist::test
