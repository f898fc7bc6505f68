#include "blocks/block_fixtures.hpp"
#include "cubist/model/model_builder.hpp"

namespace cubist::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

TEST(Loaders, AColoredBlockColorsItsElements) {
    const Files files = with_sprites(
        {{model_key, R"({"loader": "mantle:colored_block", "parent": "block/stairs",
             "textures": {"top": "demo:grid", "side": "demo:grid", "bottom": "demo:grid"},
             "colors": [{"color": "8000FF00", "uvlock": false}]})"},
         {state_key, only_variant(R"("model": "demo:block/m", "y": 180, "uvlock": true)")}});
    const Surface stairs(load(files, state_key));
    const Surface::Hit slab = stairs.probe(pixels(12.5, 8, 0.5), {0, 1, 0}).value();
    EXPECT_THAT(slab.material.color, is_near(glm::vec4(0, 1, 0, 128 / 255.0)));
    EXPECT_EQ(slab.material.alpha_mode, AlphaMode::blend);
    EXPECT_EQ(slab.texel, texel(3, 15));
    const Surface::Hit step = stairs.probe(pixels(2.5, 16, 0.5), {0, 1, 0}).value();
    EXPECT_EQ(step.material.color, glm::vec4(1));
    EXPECT_EQ(step.texel, texel(2, 0));
}

TEST(Loaders, ACompositesVisibilityIsInherited) {
    const Files files = with_cubes(
        {{model_key, R"({"parent": "demo:base", "visibility": {"a": false, "b": true}})"},
         {"demo:models/base.json", R"({"loader": "neoforge:composite",
              "visibility": {"b": false, "c": false}, "children": {"a": {"parent": "demo:red"},
              "b": {"parent": "demo:green"}, "c": {"parent": "demo:blue"},
              "d": {"loader": "forge:empty", "parent": "demo:grid"}}})"}});
    EXPECT_THAT(sprites_of(load(files, "demo:models/base.json")), ElementsAre("red"));
    EXPECT_THAT(sprites_of(load(files, model_key)), ElementsAre("green"));
}

TEST(Loaders, ACompositeInsideItselfIsAnError) {
    const Files files{{model_key, R"({"loader": "forge:composite",
        "children": {"a": {"parent": "demo:block/m"}, "b": {"parent": "demo:block/m"}}})"}};
    EXPECT_THAT(problems(try_load(files, model_key)), HasSubstr("Limits::references"));
}

TEST(Loaders, ARootTransformActsBeforeTheBlockStatesRotation) {
    const Files files =
        with_cubes({{model_key, R"({"parent": "demo:red",
             "transform": {"origin": "center", "scale": 0.5, "translation": [0, 0, -0.25]}})"},
                    {state_key, only_variant(R"("model": "demo:block/m", "y": 90)")}});
    EXPECT_THAT(Surface(load(files, state_key)).bounds(),
                is_near(Bounds{{0.5, 0.25, 0.25}, {1, 0.75, 0.75}}));
}

LoadOutcome transformed_slab(const std::string& transform) {
    return try_load(with_sprites({{model_key, R"({"textures": {"a": "demo:red"}, "elements": [
        {"from": [0, 0, 0], "to": [16, 8, 4], "faces": {"up": {"texture": "#a"}}}],
        "transform": )" + transform + "}"}}),
                    model_key);
}

TEST(Loaders, EverySpellingOfATurnIsTheSame) {
    for (const std::string& transform : std::vector<std::string>{
             R"({"origin": "corner", "rotation": {"y": 90}})",
             R"({"origin": [0, 0, 0], "rotation": [{"y": 30}, {"y": 60}], "scale": "1"})",
             R"({"origin": "corner", "post-rotation": [0, 90, 0], "scale": [1, 1, 1]})",
             R"({"origin": "corner", "left_rotation": {"axis": [0, 2, 0], "angle": 1.5707963}})",
             R"({"origin": "corner", "right_rotation": [0, 0.70710678, 0, 0.70710678]})",
             R"({"origin": "opposing-corner", "rotation": {"y": 90}, "translation": [0, 0, -2]})",
             R"({"matrix": [[0, 0, 1, 0], [0, 1, 0, 0], [-1, 0, 0, 0]]})",
             "[0, 0, 1, 0,  0, 1, 0, 0,  -1, 0, 0, 0,  0, 0, 0, 1]"}) {
        EXPECT_THAT(Surface(transformed_slab(transform).model.value()).bounds(),
                    is_near(Bounds{{0, 0.5, -1}, {0.25, 0.5, 0}}))
            << transform;
    }
    EXPECT_THAT(Surface(transformed_slab(R"("identity")").model.value()).bounds(),
                is_near(Bounds{{0, 0.5, 0}, {1, 0.5, 0.25}}));
}

TEST(Loaders, AMirroringTransformKeepsFacesOutward) {
    const Surface slab(
        transformed_slab(R"({"origin": "corner", "scale": [-1, 1, 1]})").model.value());
    EXPECT_EQ(slab.texel_at({-0.3, 0.5, 0.1}, {0, 1, 0}), red);
}

TEST(Loaders, ABadTransformNamesItsPlace) {
    EXPECT_THAT(problems(transformed_slab("[1, 2]")),
                HasSubstr("/transform: expected 16 numbers, or rows of 4"));
    EXPECT_THAT(problems(transformed_slab(R"({"origin": "middle"})")),
                HasSubstr("/transform/origin: expected corner, center"));
}

TEST(Loaders, AHostsSkinnedModelIsTakenAtRest) {
    blocks::Extensions extensions;
    extensions.loaders["mod:skin"] = [](const blocks::GeometryRequest& request) {
        EXPECT_EQ(request.json, R"({"loader":"mod:skin","more":[1.5,true,null]})");
        ModelBuilder builder;
        builder.add_bone({.name = "low"});
        builder.add_bone({.name = "high", .rest = {.position = {0, 2, 0}}});
        const SkinWeights skin{{0, 1, 0, 0}, {0.75, 0.25, 0, 0}};
        builder.add_polygon(std::array{Vertex{{0, 0, 0}}, Vertex{{0, 0, 1}}, Vertex{{1, 0, 0}}},
                            {.material = builder.add_material({}), .color = green},
                            std::array{skin, skin, skin});
        return std::move(builder).finish();
    };
    const Files files{{model_key, R"({"loader": "mod:skin", "more": [1.5, true, null]})"}};
    const ModelPtr model = extended_session(files, extensions)->load(model_key).model.value();
    EXPECT_THAT(Surface(model).bounds(), is_near(Bounds{{0, 0.5, 0}, {1, 0.5, 1}}));
    EXPECT_EQ(model->materials.at(0).color, glm::vec4(0, 1, 0, 1));
}

TEST(Loaders, AnUnknownOneIsNamed) {
    const LoadOutcome outcome = try_load(
        with_cubes({{model_key, R"({"loader": "mod:tank", "parent": "demo:red"})"}}), model_key);
    EXPECT_THAT(problems(outcome), HasSubstr(R"(/loader: unknown loader "mod:tank")"));
    EXPECT_THAT(sprites_of(outcome.model.value()), ElementsAre("red"));
}

TEST(Loaders, AHostAddsItsOwn) {
    std::string seen;
    blocks::Extensions extensions;
    extensions.loaders["mod:sheet"] = [&seen](const blocks::GeometryRequest& request) {
        seen = request.json;
        ModelBuilder builder;
        const TextureIndex texture = builder.add_texture(request.texture("#front"));
        builder.add_quad({{{{0, 1, 1}, {0, 0, 1}, {1, 0, 1}, {1, 1, 1}}}},
                         {.material = builder.add_material({.texture = texture})});
        return std::move(builder).finish();
    };
    const auto session = extended_session(
        with_sprites(
            {{"demo:models/base.json", R"({"loader": "mod:sheet", /* a note */ "n": 2,})"},
             {model_key, R"({"parent": "demo:base", "textures": {"front": "demo:green"}})"},
             {state_key, only_variant(R"("model": "demo:block/m", "y": 90)")}}),
        extensions);
    const LoadOutcome outcome = session->load(state_key);
    EXPECT_THAT(outcome.diagnostics, IsEmpty());
    EXPECT_EQ(side_texel(outcome.model.value(), Direction::west), green);
    EXPECT_EQ(seen, R"({"loader":"mod:sheet","n":2})");
}

ModelPtr load_forge_obj(const std::string& members) {
    return load(
        with_sprites(
            {{model_key, R"({"loader": "forge:obj", "model": "demo:models/sign.obj",
                  "textures": {"face": "demo:grid"}, )" +
                             members + "}"},
             {"demo:models/sign.obj", "mtllib sign.mtl\nv 0 0 1\nv 1 0 1\nv 1 1 1\nv 0 1 1\n"
                                      "vt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nusemtl paint\n"
                                      "o front\nf 1/1 2/2 3/3 4/4\no back\nf 4/4 3/3 2/2 1/1\n"},
             {"demo:models/sign.mtl", "newmtl paint\r\nmap_Kd #face\r\n"},
             {"demo:models/lit.mtl", "newmtl paint\nKa 1 1 1\nKd 1 0 1\nmap_Kd demo:blue\n"}}),
        model_key);
}

TEST(ForgeObj, MaterialsNameVariablesAndVFlipsOnRequest) {
    const glm::vec3 top_left = pixels(0.5, 15.5, 16);
    EXPECT_EQ(Surface(load_forge_obj(R"("flip_v": true)")).texel_at(top_left, {0, 0, 1}),
              texel(0, 0));
    EXPECT_EQ(Surface(load_forge_obj("")).texel_at(top_left, {0, 0, 1}), texel(0, 15));
}

TEST(ForgeObj, MaterialsCanBeReplaced) {
    const std::string lit = R"("mtl_override": "demo:models/lit.mtl")";
    const ModelPtr model = load_forge_obj(lit);
    EXPECT_THAT(sprites_of(model), ElementsAre("blue"));
    EXPECT_EQ(model->materials.at(0).color, glm::vec4(1, 0, 1, 1));
    EXPECT_EQ(model->materials.at(0).glow, 1);
    EXPECT_EQ(load_forge_obj(lit + R"(, "emissive_ambient": false)")->materials.at(0).glow, 0);
    EXPECT_EQ(load_forge_obj(R"("shade_quads": false)")->materials.at(0).shading, Shading::unlit);
}

TEST(ForgeObj, VisibilityHidesAGroup) {
    EXPECT_FLOAT_EQ(Surface(load_forge_obj("")).area(), 2);
    EXPECT_FLOAT_EQ(Surface(load_forge_obj(R"("visibility": {"back": false})")).area(), 1);
}

LoadOutcome load_obj_named(const std::string& name, const std::string& materials) {
    const auto session = extended_session(
        with_sprites({{model_key, R"({"loader": "forge:obj", "model": ")" + name + R"("})"},
                      {"demo:models/a.obj", "mtllib a.mtl\nv 0 0 1\nv 1 0 1\nv 1 1 1\nvt 0 0\n"
                                            "usemtl m\nf 1/1 2/1 3/1\n"},
                      {materials.empty() ? "demo:other" : "demo:models/a.mtl", materials},
                      {"demo:models/beside.png", png({1, 1}, green)}}),
        {.tint = [](const blocks::TintRequest& request) {
            return request.index == 3 ? blue : red;
        }});
    return session->load(model_key);
}

TEST(ForgeObj, AMaterialHasAFileATintAndAnOpacity) {
    const LoadOutcome outcome = load_obj_named(
        "demo:models\\\\A.OBJ", "\xEF\xBB\xBFnewmtl m\r\n\tKd\t0\t1\t0.2\r\nd 0.4\r\n"
                                "forge_TintIndex 3\r\nmap_Kd beside.png");
    const ModelPtr model = outcome.model.value();
    EXPECT_THAT(model->materials.at(0).color, is_near(glm::vec4(0, 0, 0.2, 0.4)));
    EXPECT_EQ(model->textures.at(0).image->at(0, 0), green);
}

TEST(ForgeObj, WhatIsAbsentIsNamed) {
    EXPECT_THAT(problems(load_obj_named("demo:models/a.obj", "")),
                HasSubstr("/model: no pack has its materials, demo:models/a.mtl"));
    EXPECT_THAT(problems(load_obj_named("demo:models/a.obj", "newmtl m\nmap_Kd demo:gone")),
                HasSubstr("/model: no pack has demo:textures/gone.png"));
    EXPECT_THAT(problems(load_obj_named("demo:models/b.obj", "")),
                HasSubstr("/model: no pack has demo:models/b.obj"));
    EXPECT_THAT(problems(load_obj_named("demo:a", "")), HasSubstr("/model: expected a path"));
}

TEST(ForgeLoaders, SeparateTransformsShowsItsBaseUnderForgesOwnParent) {
    const ModelPtr model = load({{"demo:models/a.json", R"({"parent": "neoforge:item/default-tool",
        "loader": "forge:separate_transforms",
        "base": {"parent": "block/cube_all", "textures": {"all": "demo:red"}},
        "perspectives": {"gui": {"parent": "item/generated"}}})"},
                                 {"demo:textures/red.png", png({1, 1}, red)}},
                                "demo:models/a.json");
    EXPECT_FLOAT_EQ(Surface(model).area(), 6);
    EXPECT_FLOAT_EQ(model->display.resolve(DisplaySlot::ground).scale.x, 0.25F);
}

} // namespace
} // namespace cubist::test
