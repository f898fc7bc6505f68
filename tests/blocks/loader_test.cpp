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

} // namespace
} // namespace cubist::test
