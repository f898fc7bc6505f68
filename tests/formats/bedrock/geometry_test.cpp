#include "geometries.hpp"

#include <rapidcheck/gtest.h>

#include <algorithm>

namespace cubist::test {
namespace {

using testing::HasSubstr;

constexpr glm::vec3 north{0, 0, -1};
constexpr glm::vec3 east{1, 0, 0};
constexpr glm::vec3 up{0, 1, 0};

Files with_grid(const std::string& geometry) {
    return {{"models/thing.geo.json", geometry},
            {"models/thing.png", png(coordinate_image({64, 64}))}};
}

ModelPtr model_of_file(const std::string& geometry, const std::string& name = {}) {
    return load(with_grid(geometry), {"models/thing.geo.json", {.geometry = name}});
}

ModelPtr model_of(const std::string& bones) { return model_of_file(geometry_file(bones)); }

Surface cube_surface(const std::string& members) {
    return Surface(model_of(R"({"name": "a", "cubes": [{)" + members + "}]}"));
}

std::string problems_in_file(const std::string& geometry) {
    return problems(try_load(with_grid(geometry), "models/thing.geo.json"));
}

TEST(BedrockGeometry, MirrorsXAndKeepsPivotsAbsolute) {
    const ModelPtr model = model_of(R"(
        {"name": "hand", "parent": "ARM", "pivot": [4, 10, 0], "cubes": [{"origin": [1, 2, 3], "size": [4, 5, 6]}]},
        {"name": "arm", "pivot": [2, 20, 1]})");
    EXPECT_THAT(Surface(model).bounds(), spans_pixels({-5, 2, 3}, {-1, 7, 9}));
    EXPECT_THAT(bone_matrix(model, "hand").translation(), is_near(pixels(-4, 10, 0)));
    const Skeleton& skeleton = model->skeleton;
    EXPECT_EQ(skeleton.bones[*skeleton.find_bone("hand")].parent, skeleton.find_bone("arm"));
}

TEST(BedrockGeometry, NegatesXAndYAnglesAndTurnsAboutXFirst) {
    const ModelPtr model = model_of(
        R"({"name": "a", "rotation": [90, 90, 0]}, {"name": "b", "rotation": [0, 0, 90]})");
    EXPECT_THAT(bone_matrix(model, "a").vector(up), is_near(1, 0, 0));
    EXPECT_THAT(bone_matrix(model, "b").vector(up), is_near(-1, 0, 0));
}

TEST(BedrockGeometry, ACubeTurnsAboutItsPivotOrElseItsCentre) {
    const std::string cube = R"("origin": [0, 10, 0], "size": [2, 4, 2], "rotation": [90, 0, 0])";
    EXPECT_THAT(cube_surface(cube).bounds(), spans_pixels({-2, 11, -1}, {0, 13, 3}));
    EXPECT_THAT(cube_surface(cube + R"(, "pivot": [0, 10, 0])").bounds(),
                spans_pixels({-2, 10, -4}, {0, 12, 0}));
}

TEST(BedrockGeometry, BoxUvIsLaidOutOnFlooredSizes) {
    const Surface cube = cube_surface(R"("size": [4, 6, 2.9], "uv": [10, 20])");
    EXPECT_EQ(cube.texel_at(pixels(-0.5, 5.5, 0), north), texel(12, 22));
    EXPECT_EQ(cube.texel_at(pixels(0, 0.5, 2.8), east), texel(10, 27));
}

TEST(BedrockGeometry, ACubeOverridesItsBonesMirrorAndInflate) {
    const Surface surface(model_of(R"({"name": "a", "mirror": true, "inflate": 1, "cubes": [
        {"size": [4, 6, 2], "uv": [0, 0], "inflate": 0},
        {"origin": [0, 10, 0], "size": [4, 6, 2], "uv": [0, 0], "mirror": false}]})"));
    EXPECT_EQ(surface.texel_at(pixels(-0.5, 5.5, 0), north), texel(5, 2));
    EXPECT_EQ(surface.texel_at(pixels(0.5, 16.5, -1), north), texel(2, 2));
}

TEST(BedrockGeometry, ReadsFaceUvs) {
    const Surface cube = cube_surface(R"("size": [4, 4, 4], "mirror": true, "uv": {
        "north": {"uv": [10, 20], "material_instance": "screen"},
        "east": {"uv": [30, 20], "uv_size": [-4, 4]},
        "up": {"uv": [40, 40], "uv_size": [4, 4]},
        "south": {"uv": [0, 0], "uv_size": [4, 4], "uv_rotation": 90}})");
    EXPECT_EQ(cube.triangle_count(), 8);
    EXPECT_EQ(cube.texel_at(pixels(-0.5, 3.5, 0), north), texel(10, 20));
    EXPECT_EQ(cube.texel_at(pixels(0, 3.5, 3.5), east), texel(29, 20));
    EXPECT_EQ(cube.texel_at(pixels(-3.5, 4, 0.5), up), texel(43, 43));
    EXPECT_EQ(cube.texel_at(pixels(-0.5, 3.5, 4), -north), texel(0, 0));
    EXPECT_EQ(cube.probe(pixels(-1, 2, 0), north)->material.name, "screen");
}

TEST(BedrockGeometry, ANegativeSizeIsInsideOut) {
    EXPECT_TRUE(
        cube_surface(R"("origin": [0, 4, 0], "size": [4, -4, 4])").probe(pixels(-1, 0, 2), up));
}

TEST(BedrockGeometry, UvsGoByTheDeclaredSizeOrElseBy64) {
    const std::string bones =
        R"("bones": [{"name": "a", "cubes": [{"size": [1, 1, 1], "uv": [3, 3]}]}])";
    const auto front_of = [](const std::string& file) {
        return Surface(model_of_file(file)).texel_at(pixels(-0.1, 0.9, 0), north);
    };
    EXPECT_EQ(
        front_of(R"({"geometry.a": {"texturewidth": 32, "textureheight": 32, )" + bones + "}}"),
        texel(8, 8));
    EXPECT_EQ(front_of(R"({"geometry.a": {)" + bones + "}}"), texel(4, 4));
    EXPECT_EQ(front_of(R"({"minecraft:geometry": [{"description": {}, )" + bones + "}]}"),
              texel(4, 4));
}

TEST(BedrockGeometry, ABindPoseTurnsOnlyTheBonesOwnCubes) {
    const ModelPtr model = model_of_file(R"({"geometry.a": {"bones": [
        {"name": "body", "pivot": [0, 10, 0], "bind_pose_rotation": [90, 0, 0], "cubes": [{"origin": [0, 10, 0], "size": [2, 4, 2]}]},
        {"name": "leg", "parent": "body", "pivot": [0, 5, 0]}]}})");
    EXPECT_THAT(Surface(model).bounds(), spans_pixels({-2, 10, -4}, {0, 12, 0}));
    EXPECT_THAT(bone_matrix(model, "leg"), is_near(Affine::compose(pixels(0, 5, 0))));
}

TEST(BedrockGeometry, NeverRenderHidesABoneButNotItsChildren) {
    const ModelPtr model = model_of_file(R"({"geometry.a": {"bones": [
        {"name": "waist", "neverRender": true, "cubes": [{"size": [9, 9, 9]}]},
        {"name": "body", "parent": "waist", "inflate": 1, "cubes": [{"size": [1, 1, 1]}]}]}})");
    EXPECT_THAT(Surface(model).bounds(), spans_pixels({-2, -1, -1}, {1, 2, 2}));
}

TEST(BedrockGeometry, InheritsAcrossFiles) {
    Files files = with_grid(R"({"geometry.witch:geometry.villager": {"bones": [
        {"name": "Nose", "cubes": [{"origin": [0, 5, 0], "size": [1, 1, 1]}]},
        {"name": "robe", "reset": true}]}})");
    files["models/entity/other.json"] =
        R"({"geometry.villager": {"texturewidth": 32, "textureheight": 32, "bones": [
        {"name": "nose", "pivot": [0, 7, 0], "cubes": [{"size": [1, 1, 1], "uv": [3, 3]}]},
        {"name": "robe", "cubes": [{"size": [9, 9, 9]}]}]}})";
    const ModelPtr model = load(files, "models/thing.geo.json");
    EXPECT_THAT(Surface(model).bounds(), spans_pixels({-1, 0, 0}, {0, 6, 1}));
    EXPECT_THAT(bone_matrix(model, "nose").translation(), is_near(pixels(0, 7, 0)));
    EXPECT_EQ(Surface(model).texel_at(pixels(-0.1, 0.9, 0), north), texel(8, 8));
}

TEST(BedrockGeometry, ChoosesAmongAFilesGeometries) {
    const std::string file =
        R"({"geometry.small": {"bones": [{"name": "a", "cubes": [{"size": [1, 1, 1]}]}]},
        "geometry.big:geometry.small": {"bones": [{"name": "a", "inflate": 1}]}})";
    EXPECT_THAT(Surface(model_of_file(file)).bounds(), spans_pixels({-1, 0, 0}, {0, 1, 1}));
    EXPECT_THAT(Surface(model_of_file(file, "geometry.big")).bounds(),
                spans_pixels({-2, -1, -1}, {1, 2, 2}));
    EXPECT_THAT(
        problems(try_load(with_grid(file), {"models/thing.geo.json", {.geometry = "huge"}})),
        HasSubstr("the file has geometry.small, geometry.big"));
}

TEST(BedrockGeometry, ReadsPolyMeshes) {
    const Surface indexed(
        model_of(R"({"name": "a", "pivot": [1, 2, 3], "poly_mesh": {"normalized_uvs": true,
        "positions": [[0, 0, 0], [64, 0, 0], [64, 64, 0], [0, 64, 0]], "normals": [[0, 0, -1]],
        "uvs": [[0, 0], [1, 0], [1, 1], [0, 1]],
        "polys": [[[0, 0, 0], [1, 0, 1], [2, 0, 2], [2, 0, 2]], [[3, 0, 3], [2, 0, 2], [0, 0, 0]]]}})"));
    EXPECT_EQ(indexed.triangle_count(), 2);
    EXPECT_EQ(indexed.texel_at(pixels(-10.5, 2.5, 0), north), texel(10, 61));
    EXPECT_EQ(indexed.texel_at(pixels(-2.5, 10.5, 0), north), texel(2, 53));

    const Surface listed(model_of(R"({"name": "a", "poly_mesh": {"polys": "tri_list",
        "positions": [[0, 0, 0], [0, 8, 0], [0, 0, 8]], "normals": [[1, 0, 0], [1, 0, 0], [1, 0, 0]],
        "uvs": [[0, 0], [0, 8], [8, 0]]}})"));
    EXPECT_EQ(listed.texel_at(pixels(0, 1.5, 2.5), -east), texel(2, 62));
}

TEST(BedrockGeometry, ExtrudesTextureMeshes) {
    const auto mesh_of = [](const std::string& members) {
        Files files = with_grid(geometry_file(
            R"({"name": "a", "pivot": [0, 8, 0], "texture_meshes": [{)" + members + "}]}"));
        files["models/thing.png"] = png(coordinate_image({16, 16}));
        return Surface(load(files, "models/thing.geo.json"));
    };
    const Surface moved =
        mesh_of(R"("position": [1, 2, 3], "local_pivot": [10, 0, 20], "scale": [0.5, 2, 0.5])");
    EXPECT_THAT(moved.bounds(), spans_pixels({-23, 4, -17}, {9, 6, 15}));
    EXPECT_EQ(moved.texel_at(pixels(6, 6, -12), up), texel(1, 2));
    EXPECT_THAT(mesh_of(R"("use_pixel_depth": false)").bounds(),
                spans_pixels({-64, 4, 0}, {0, 8, 64}));
}

TEST(BedrockGeometry, ReadsLocators) {
    const ModelPtr model =
        model_of(R"({"name": "a", "pivot": [0, 4, 0], "locators": {"_null_lead": [1, 6, 3],
        "muzzle": {"offset": [0, 4, 0], "rotation": [90, 0, 0], "ignore_inherited_scale": true}}})");
    const auto& locators = model->skeleton.locators;
    ASSERT_EQ(locators.size(), 2);
    EXPECT_EQ(locators[0].name, "lead");
    EXPECT_EQ(locators[0].bone, model->skeleton.find_bone("a"));
    EXPECT_THAT(locators[0].offset.translation(), is_near(pixels(-1, 2, 3)));
    EXPECT_THAT(locators[1].offset.vector(up), is_near(0, 0, -1));
    EXPECT_FALSE(locators[1].inherits_scale);
}

TEST(BedrockGeometry, FindsItsTextureAndClipsByTheUsualNames) {
    const std::vector<std::array<Key, 3>> layouts{
        {"mod:geo/entity/bat.geo.json", "mod:textures/entity/bat.png",
         "mod:animations/entity/bat.animation.json"},
        {"mod:geckolib/models/block/bat.geo.json", "mod:textures/block/bat.png",
         "mod:geckolib/animations/block/bat.animation.json"},
        {"models/entity/bat.geo.json", "textures/entity/bat/Bat.png",
         "animations/bat.animation.json"},
        {"models/entity/bat.json", "textures/entity/bat.png", "animations/bat.animation.json"}};
    for (const auto& [geometry, texture, clips] : layouts) {
        const ModelPtr model =
            load({{geometry, geometry_file(R"({"name": "a", "cubes": [{"size": [1, 1, 1]}]})")},
                  {texture, png({4, 4}, red)},
                  {clips, R"({"animations": {"animation.bat.fly": {}}})"}},
                 geometry);
        EXPECT_EQ(Surface(model).texel_at(pixels(-0.5, 0.4, 0), north), red) << geometry.str();
        EXPECT_TRUE(model->find_clip("fly")) << geometry.str();
    }
}

TEST(BedrockGeometry, IsDrawnUntexturedWithAWarning) {
    const auto outcome = try_load(
        {{"a.geo.json", geometry_file(R"({"name": "a", "cubes": [{"size": [1, 1, 1]}]})")}},
        "a.geo.json");
    EXPECT_EQ(Surface(outcome.model.value()).texel_at(pixels(-0.5, 0.4, 0), north), white);
    ASSERT_EQ(outcome.diagnostics.size(), 1);
    EXPECT_EQ(outcome.diagnostics[0].severity, Severity::warning);
}

TEST(BedrockGeometry, PlaysATallTextureAsAStrip) {
    Files files = with_grid(geometry_file(""));
    files["tall.png"] = png({8, 24}, red);
    const ModelPtr model = load(files, {"models/thing.geo.json", {.texture = "tall.png"}});
    EXPECT_EQ(model->textures.at(0).flipbook.grid, glm::ivec2(1, 3));

    files["tall.png.mcmeta"] = R"({"animation": {"frametime": 10}})";
    const ModelPtr timed = load(files, {"models/thing.geo.json", {.texture = "tall.png"}});
    EXPECT_EQ(timed->textures.at(0).flipbook.at(0.6).cell, 1);
}

TEST(BedrockGeometry, DrawsTheLowAlphaOfATgaAsSolid) {
    Files files = with_grid(geometry_file(R"({"name": "a", "cubes": [{"size": [1, 1, 1]}]})"));
    files["models/thing.tga"] = Bytes("\0\0\2\0\0\0\0\0\0\0\0\0\1\0\1\0\x20\x08\0\0\xFF\1", 22);
    const Material material = load(files, "models/thing.geo.json")->materials.at(0);
    EXPECT_EQ(material.alpha_mode, AlphaMode::cutout);
    EXPECT_LT(material.alpha_cutoff, 1.0F / 255);
}

TEST(BedrockGeometry, SaysWhatIsWrongAndWhere) {
    EXPECT_THAT(problems_in_file("{}"), HasSubstr(R"(expected "minecraft:geometry")"));
    EXPECT_THAT(problems_in_file(geometry_file(R"({"name": "a", "cubes": [{"size": [1, 1]}]})")),
                HasSubstr("/minecraft:geometry/0/bones/0/cubes/0/size: expected 3 numbers"));
    EXPECT_THAT(problems_in_file(geometry_file(R"({"name": "a", "parent": "b"})")),
                HasSubstr(R"(/parent: there is no bone "b")"));
    EXPECT_THAT(
        problems_in_file(geometry_file(
            R"({"name": "a", "poly_mesh": {"positions": [], "polys": [[[0], [1], [2]]]}})")),
        HasSubstr("/polys/0/0: index 0 is out of range"));
    EXPECT_THAT(problems_in_file(R"({"geometry.a:geometry.b": {}})"),
                HasSubstr("no pack has the parent geometry.b"));
    EXPECT_THAT(problems_in_file(R"({"geometry.a:geometry.b": {}, "geometry.b:geometry.a": {}})"),
                HasSubstr("inherits from itself"));
}

RC_GTEST_PROP(BedrockGeometry, AnyParentsLeaveEveryBoneAtItsPivot, ()) {
    const int count = *rc::gen::inRange(1, 12);
    std::string bones;
    for (int bone = 0; bone < count; ++bone) {
        const std::string name = std::to_string(bone);
        bones.append(R"({"name": ")").append(name).append(R"(", "pivot": [0, )").append(name);
        bones.append(R"(, 0], "parent": ")")
            .append(std::to_string(*rc::gen::inRange(0, count + 2)))
            .append("\"},");
    }
    const ModelPtr model =
        try_load(with_grid(geometry_file(bones)), "models/thing.geo.json").model.value();
    for (int bone = 0; bone < count; ++bone) {
        RC_ASSERT(difference(bone_matrix(model, std::to_string(bone)).translation(),
                             pixels(0, bone, 0)) < 1e-5);
    }
}

TEST(BedrockNames, GeometryAndClipsNeedNoSpecialSuffix) {
    const Bytes clips = R"({"animations": {"fly": {"animation_length": 1}}})";
    const Bytes imp = geometry_file(R"({"name": "body", "cubes": [{"size": [4, 4, 4]}]})");
    const Files files{
        {"m:geo/imp.json", imp},
        {"m:models/blocks/imp.json", imp},
        {"m:textures/imp.png", png({64, 64}, red)},
        {"m:animations/imp_animation.json", clips},
        {"m:other/moves.json", R"({"animations": {"hop": {"animation_length": 1}}})"}};
    for (const char* key : {"m:geo/imp.json", "m:models/blocks/imp.json"}) {
        const ModelPtr model = load(files, {key, {.animations = {"m:other/moves.json"}}});
        EXPECT_EQ(model->mesh.indices.size(), 36);
        EXPECT_TRUE(model->find_clip("fly"));
        EXPECT_TRUE(model->find_clip("hop"));
    }
}

TEST(BedrockNames, AnIconOfTheSameNameIsNotTakenForTheTexture) {
    const ModelPtr model =
        load({{"m:geo/hat.geo.json",
               geometry_file(R"({"name": "body", "cubes": [{"size": [4, 4, 4]}]})")},
              {"m:textures/item/hat.png", png({8, 8}, red)},
              {"m:textures/armor/hat.png", png({64, 64}, blue)}},
             "m:geo/hat.geo.json");
    EXPECT_EQ(model->textures.at(0).name, "m:textures/armor/hat.png");
    EXPECT_THAT(problems(try_load({{"m:geo/hat.geo.json", geometry_file(R"({"name": "body"})")},
                                   {"m:textures/item/hat.png", png({4, 12}, red)}},
                                  "m:geo/hat.geo.json")),
                testing::HasSubstr("may be an icon"));
}

} // namespace
} // namespace cubist::test
