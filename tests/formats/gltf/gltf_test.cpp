#include "formats/gltf/asset.hpp"
#include "support/fixtures.hpp"
#include "support/matchers.hpp"
#include "support/surface.hpp"

#include <fmt/core.h>

namespace cubist::test {
namespace {

using testing::ElementsAre;
using testing::SizeIs;

constexpr glm::vec3 outward{0, 0, 1};
constexpr float half_root_two = 0.70710678F;
const std::string in_primitive = Asset::primitive;
const std::string base_texture = "/materials/0/pbrMetallicRoughness/baseColorTexture";

auto spans(glm::vec3 low, glm::vec3 high) { return is_near(Bounds{low, high}); }
Bounds bounds_of(const Asset& asset) { return Surface(asset.load()).bounds(); }

Asset with_normals() {
    Asset asset;
    asset.set_attribute("NORMAL", asset.add_floats({0, 0, 1, 0, 0, 1, 0, 0, 1}, 3));
    return asset;
}

/// An accessor of three vectors, of which the second is replaced.
int add_sparse(Asset& asset, const std::vector<float>& second, bool over_positions) {
    const int index = asset.add_floats({0, 0, 0, 1, 0, 0, 0, 1, 0}, 3);
    const int indices = asset.add_view("\x01");
    asset.set(fmt::format("/accessors/{}/sparse", index),
              fmt::format(R"({{"count": 1, "indices": {{"bufferView": {}, "componentType": 5121}},
                               "values": {{"bufferView": {}}}}})",
                          indices, asset.add_view(bytes_of(second))));
    if (!over_positions) {
        asset.erase(fmt::format("/accessors/{}/bufferView", index));
    }
    return index;
}

TEST(Gltf, ABufferMayBeEmbeddedInAGlbOrBesideTheFile) {
    Asset asset;
    EXPECT_FLOAT_EQ(Surface(asset.load()).area(), 0.5);
    EXPECT_FLOAT_EQ(Surface(load({{"demo:a.GLB", asset.glb()}}, "demo:a.GLB")).area(), 0.5);
    asset.set("/buffers/0/uri", R"("Data\\a+b%20%C3%A9 100%.bin")");
    EXPECT_FLOAT_EQ(
        Surface(asset.load({{"demo:models/data/a+b é 100%.bin", asset.buffer()}})).area(), 0.5);
}

TEST(Gltf, NumbersMayBeWrittenInOtherWays) {
    Asset asset;
    asset.set("/nodes/0", R"({"mesh": "0", "translation": ["1.5", 0, 0], "skin": null})");
    asset.set("/accessors/0/count", "3.0").set("/accessors/0/min", "[null, null, null]");
    const ModelPtr model = load({{Asset::key, "\xEF\xBB\xBF" + asset.gltf()}}, Asset::key);
    EXPECT_THAT(Surface(model).bounds(), spans({1.5, 0, 0}, {2.5, 1, 0}));
}

TEST(Gltf, NodesAreBonesWithParentsFirstAndNamesOfTheirOwn) {
    Asset asset;
    asset.set("/nodes/0/scale", "[2, 2, 2]").set("/scenes/0/nodes", "[1]").set("/nodes/2", "{}");
    asset.set("/nodes/1", R"({"name": "thing", "children": [0],
                              "matrix": [0,1,0,0, -1,0,0,0, 0,0,1,0, 5,0,0,1]})");
    const ModelPtr model = asset.load();
    ASSERT_THAT(model->skeleton.bones, SizeIs(3));
    EXPECT_EQ(model->skeleton.bones[1].name, "thing.2");
    EXPECT_EQ(model->skeleton.bones[1].parent, 0);
    EXPECT_EQ(model->skeleton.bones[2].name, "node2");
    EXPECT_THAT(Surface(model).bounds(), spans({3, 0, 0}, {5, 2, 0}));
}

TEST(Gltf, AMatrixThatMirrorsOrFlattensIsKept) {
    Asset asset;
    asset.set("/nodes/0/matrix", "[1,0,0,0, 0,-2,0,0, 0,0,1,0, 0,0,0,1]");
    EXPECT_TRUE(Surface(asset.load()).probe({0.2, -0.5, 0}, outward));
    asset.set("/nodes/0/matrix", "[0,0,1,0, 0,2,0,0, 0,0,0,0, 0,0,0,1]");
    EXPECT_THAT(bounds_of(asset), spans({0, 0, 0}, {0, 2, 1}));
    asset.set("/nodes/0/matrix", "[1,0,0,0, 0,0,0,0, 0,3,0,0, 0,0,0,1]");
    EXPECT_THAT(bone_matrix(asset.load(), "thing").point({1, 1, 1}), is_near(1, 3, 0));
}

TEST(Gltf, OnlyTheDefaultSceneIsShown) {
    Asset asset;
    asset.set("/nodes/1", R"({"mesh": 0, "translation": [5, 0, 0]})").set("/scenes/1/nodes", "[1]");
    EXPECT_THAT(bounds_of(asset), spans({0, 0, 0}, {1, 1, 0}));
    EXPECT_THAT(bounds_of(asset.set("/scene", 1)), spans({5, 0, 0}, {6, 1, 0}));
    EXPECT_THAT(bounds_of(asset.erase("/scenes")), spans({0, 0, 0}, {6, 1, 0}));
    asset.set("/nodes/1/extensions/KHR_node_visibility/visible", "false");
    EXPECT_THAT(bounds_of(asset), spans({0, 0, 0}, {1, 1, 0}));
}

TEST(Gltf, StripsAndFansFaceOneWay) {
    for (const auto& [mode, order] : {std::pair{5, std::vector<std::uint8_t>{0, 1, 3, 2}},
                                      std::pair{6, std::vector<std::uint8_t>{0, 1, 2, 3}}}) {
        Asset asset;
        asset.set_attribute("POSITION", asset.add_floats({0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0}, 3));
        asset.set(in_primitive + "/indices", asset.add_bytes(order, 1));
        const Surface surface(asset.set(in_primitive + "/mode", mode).load());
        EXPECT_FLOAT_EQ(surface.area(), 1);
        EXPECT_TRUE(surface.probe({0.1, 0.5, 0}, outward) && surface.probe({0.9, 0.5, 0}, outward));
        EXPECT_THAT(surface.mesh().vertices[5].normal, is_near(outward));
    }
}

TEST(Gltf, ReadsStridedNormalizedIntegers) {
    Asset asset;
    const std::vector<std::int16_t> padded{0, 0, 0, 99, 32767, 0, 0, 99, 0, -32768, 0, 99};
    asset.set_attribute("POSITION", asset.add_accessor(bytes_of(padded), 5122, 3, "VEC3", true));
    EXPECT_THAT(bounds_of(asset.set("/bufferViews/1/byteStride", 8)), spans({0, -1, 0}, {1, 0, 0}));
}

TEST(Gltf, ASparseAccessorReplacesElements) {
    Asset asset;
    asset.set_attribute("POSITION", add_sparse(asset, {4, 0, 0}, true));
    EXPECT_THAT(bounds_of(asset), spans({0, 0, 0}, {4, 1, 0}));
}

TEST(Gltf, SparseIndicesMayBeOutOfOrder) {
    Asset asset;
    asset.set("/accessors/0", R"({"componentType": 5120, "count": 3, "type": "VEC3",
        "sparse": {"count": 2, "indices": {"componentType": 5121}}})");
    asset.set("/accessors/0/sparse/indices/bufferView",
              asset.add_view(bytes_of<std::uint8_t>({2, 1})));
    asset.set("/accessors/0/sparse/values/bufferView",
              asset.add_view(bytes_of<std::int8_t>({0, -5, 0, -2, 0, 0})));
    const ModelPtr model = asset.load();
    EXPECT_THAT(model->mesh.vertices.at(1).position, is_near(-2, 0, 0));
    EXPECT_THAT(model->mesh.vertices.at(2).position, is_near(0, -5, 0));
}

TEST(Gltf, AMorphTurnsWithEachInstance) {
    Asset asset;
    asset.set("/meshes/0/primitives/0/targets/0/POSITION", 0).set("/meshes/0/weights", "[1]");
    asset.set("/nodes/0/extensions/EXT_mesh_gpu_instancing/attributes/ROTATION",
              asset.add_floats({0, 0, 0, 1, 0, 0, 1, 0}, 4));
    EXPECT_THAT(Surface(asset.load()).bounds(), is_near(Bounds{{-2, -2, 0}, {2, 2, 0}}));
}

TEST(Gltf, InstancesLieInsideTheirNodeAndStayOutward) {
    Asset asset = with_normals();
    const std::string attributes = "/nodes/0/extensions/EXT_mesh_gpu_instancing/attributes";
    asset.set(attributes + "/TRANSLATION", asset.add_floats({0, 0, 0, 5, 0, 0}, 3));
    asset.set(attributes + "/SCALE", asset.add_floats({1, 1, 1, -2, 1, 1}, 3));
    const Surface surface(asset.set("/nodes/0/scale", "[2, 1, 1]").load());
    EXPECT_FLOAT_EQ(surface.area(), 3);
    EXPECT_THAT(surface.probe({9, 0.2, 0}, outward).value().normal, is_near(outward));
}

TEST(Gltf, ASkinIgnoresItsNodeAndKeepsTheFourGreatestWeights) {
    Asset asset;
    asset.set("/nodes/0/translation", "[100, 0, 0]").set("/nodes/0/skin", 0);
    asset.set("/nodes/1/translation", "[0, 0, 3]").set("/nodes/2/translation", "[0, 0, 9]");
    asset.set("/skins/0/joints", "[1, 2]");
    asset.set_attribute("JOINTS_0", asset.add_bytes({0, 0, 0, 1, 0, 77, 0, 0, 1, 0, 0, 0}, 4));
    asset.set_attribute("WEIGHTS_0",
                        asset.add_bytes({9, 9, 9, 1, 9, 0, 0, 0, 9, 0, 0, 0}, 4, true));
    asset.set_attribute("JOINTS_1", asset.add_bytes(std::vector<std::uint8_t>(12), 4));
    asset.set_attribute("WEIGHTS_1", asset.add_floats({1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0}, 4));
    EXPECT_THAT(bounds_of(asset), spans({0, 0, 3}, {1, 1, 9}));
    EXPECT_THAT(Surface(asset.load()).mesh().vertices[0].position, is_near(0, 0, 3));

    asset.set("/skins/0/inverseBindMatrices",
              asset.add_floats({1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, -3, 1,
                                1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, -8, 1},
                               16));
    EXPECT_THAT(bounds_of(asset), spans({0, 0, 0}, {1, 1, 1}));
}

TEST(Gltf, DefaultWeightsApplyAndTheNodesWin) {
    Asset asset = with_normals();
    asset.set(in_primitive + "/targets/0/POSITION", add_sparse(asset, {2, 0, 0}, false));
    asset.set("/meshes/0/weights", "[0.5]").set("/meshes/0/extras/targetNames", R"(["wide"])");
    EXPECT_THAT(bounds_of(asset), spans({0, 0, 0}, {2, 1, 0}));
    const ModelPtr model = asset.set("/nodes/0/weights", "[2]").load();
    EXPECT_THAT(Surface(model).bounds(), spans({0, 0, 0}, {5, 1, 0}));
    EXPECT_EQ(model->morphs.at(0).name, "wide");
    EXPECT_THAT(model->morphs[0].vertices, SizeIs(1));
}

TEST(Gltf, FlatNormalsFollowAMorph) {
    Asset asset;
    asset.set(in_primitive + "/targets/0/POSITION", add_sparse(asset, {-1, 0, -1}, false));
    const Surface surface(asset.set("/meshes/0/weights", "[1]").load());
    EXPECT_THAT(surface.mesh().vertices[0].normal, is_near(1, 0, 0));
}

TEST(Gltf, PrimitivesOfOneMaterialShareAPartAndAbsentColorsAreWhite) {
    Asset asset;
    asset.set("/materials", "[{}]").set("/meshes/0/primitives/2/attributes/POSITION", 0);
    asset.set("/meshes/0/primitives/1", R"({"material": 0, "attributes": {"POSITION": 0}})");
    asset.set("/meshes/0/primitives/2/attributes/COLOR_0",
              asset.add_floats({1, 0, 0, 0, 1, 0, 0, 0, 7}, 3));
    const ModelPtr model = asset.load();
    EXPECT_THAT(model->mesh.parts, SizeIs(2));
    EXPECT_THAT(model->mesh.colors,
                ElementsAre(white, white, white, red, green, blue, white, white, white));
}

TEST(Gltf, PrimitivesThatShareVerticesTakeOnlyThoseThatTheyUse) {
    Asset asset;
    const int points = asset.add_floats({0, 0, 1, 1, 0, 1, 0, 1, 1, 1, 1, 1, 9, 9, 9}, 3);
    for (const int i : {0, 1}) {
        asset.set(
            fmt::format("/meshes/0/primitives/{}", i),
            fmt::format(
                R"({{"attributes": {{"POSITION": {0}, "NORMAL": {0}}}, "indices": {1}, "targets": [{{"POSITION": {0}}}]}})",
                points, i == 0 ? asset.add_bytes({0, 1, 2}, 1) : asset.add_bytes({3, 2, 1}, 1)));
    }
    const Surface surface(asset.set("/meshes/0/weights", "[1]").load());
    EXPECT_THAT(surface.mesh().vertices, SizeIs(6));
    EXPECT_THAT(surface.bounds(), spans({0, 0, 2}, {2, 2, 2}));
    EXPECT_TRUE(surface.probe({1.5, 1.5, 2}, outward));
}

TEST(GltfClip, AnUnnamedClipGoesByItsIndexAndHoldsItsEnds) {
    Asset asset;
    asset.set("/nodes/0/translation", "[50, 0, 0]");
    asset.animate("translation", {1, 2}, asset.add_floats({2, 0, 0, 4, 0, 0}, 3));
    asset.animate("scale", {0, 3}, asset.add_floats({1, 1, 1, 2, 2, 2}, 3), "STEP");
    const ModelPtr model = asset.load();
    EXPECT_EQ(model->animations.clips.at(0)->name, "0");
    EXPECT_THAT(bone_matrix(model, "thing", "0", 0.5), is_near(Affine::compose({2, 0, 0})));
    EXPECT_THAT(bone_matrix(model, "thing", "0", 1.5), is_near(Affine::compose({3, 0, 0})));
    EXPECT_THAT(bone_matrix(model, "thing", "0", 9).point({1, 0, 0}), is_near(6, 0, 0));
}

TEST(GltfClip, RotationsTakeTheShortWay) {
    Asset asset;
    asset.animate("rotation", {0, 1}, asset.add_floats({0, 0, 0, 1, 0, 0, -3, -3}, 4));
    EXPECT_THAT(bone_matrix(asset.load(), "thing", "0", 0.5).point({1, 0, 0}),
                is_near(half_root_two, half_root_two, 0));
}

TEST(GltfClip, CubicTangentsArePerSecondAndMorphsAreInterleaved) {
    Asset asset;
    asset.set(in_primitive + "/targets", R"([{"POSITION": 0}, {"POSITION": 0}])");
    // For each key: two in-tangents, two values and two out-tangents.
    asset.animate("weights", {0, 2}, asset.add_floats({9, 9, 0, 1, 4, 0, 0, 2, 1, 1, 9, 9}, 1),
                  "CUBICSPLINE");
    EXPECT_THAT(pose_of(asset.load(), "0", 1).morph_weights,
                ElementsAre(testing::FloatEq(1.5), testing::FloatEq(0.5)));
}

TEST(GltfMaterial, TheBaseTransformAndSetAreBakedIntoTheUvs) {
    Asset asset;
    asset.add_texture(png(coordinate_image({4, 4})));
    EXPECT_EQ(Surface(asset.load()).texel_at({0.6, 0.1, 0}, outward), texel(2, 0));
    asset.set_attribute("TEXCOORD_1", asset.add_floats({0, 0, 2, 0, 0, 2}, 2));
    asset.set(base_texture + "/extensions/KHR_texture_transform",
              R"({"texCoord": 1, "offset": [0.5, 0], "rotation": 1.5707963, "scale": [1, 3]})");
    const ModelPtr model = asset.load();
    EXPECT_THAT(model->mesh.vertices[1].uv, is_near(glm::vec2(0.5, -2)));
    EXPECT_THAT(model->mesh.vertices[2].uv, is_near(glm::vec2(6.5, 0)));
}

TEST(GltfMaterial, FurtherMapsKeepTheirOwnUvsAndColorSpace) {
    Asset asset;
    asset.add_texture(png({2, 2}, red));
    asset.set_attribute("TEXCOORD_1", asset.add_floats({7, 7, 8, 8, 9, 9}, 2));
    asset.set(base_texture + "/extensions/KHR_texture_transform/scale", "[2, 2]");
    asset.set("/materials/0/normalTexture", R"({"index": 0, "scale": 0.5})");
    asset.set("/materials/0/occlusionTexture", R"({"index": 0, "texCoord": 1})");
    const ModelPtr model = asset.load();
    const MetallicRoughness& surface = model->materials[0].surface;
    EXPECT_THAT(surface.normal_map.uv_transform * glm::vec3(model->mesh.vertices[1].uv, 1),
                is_near(glm::vec2(1, 0)));
    EXPECT_EQ(surface.normal_map.strength, 0.5);
    EXPECT_TRUE(surface.occlusion_map.uses_second_uvs);
    EXPECT_THAT(model->mesh.second_uvs.at(1), is_near(glm::vec2(8)));
    ASSERT_THAT(model->textures, SizeIs(2));
    EXPECT_EQ(model->textures[*surface.normal_map.texture].color_space, ColorSpace::linear);
    EXPECT_EQ(model->textures[0].image, model->textures[1].image);
}

TEST(GltfMaterial, AMapOnAThirdSetOfUvsIsLeftOut) {
    Asset asset;
    asset.add_texture(png({1, 1}, red)).set("/materials/0/alphaMode", R"("BLEND")");
    asset.set("/materials/0/normalTexture", R"({"index": 0, "texCoord": 1})");
    asset.set("/materials/0/emissiveTexture", R"({"index": 0})");
    asset.set("/materials/0/occlusionTexture", R"({"index": 0, "texCoord": 2})");
    const LoadOutcome outcome = asset.try_load();
    EXPECT_THAT(problems(outcome), testing::HasSubstr("/materials/0/occlusionTexture: left out"));
    const Material& material = outcome.model.value()->materials.at(0);
    EXPECT_EQ(material.alpha_mode, AlphaMode::blend);
    EXPECT_TRUE(material.surface.normal_map.uses_second_uvs);
    EXPECT_EQ(material.surface.emissive_map, TextureMap{material.texture});
    EXPECT_FALSE(material.surface.occlusion_map.texture);
}

TEST(GltfMaterial, ReadsFactorsAlphaAndSamplers) {
    Asset asset;
    asset.add_texture(png({2, 2}, red));
    EXPECT_EQ(asset.load()->textures[0].sampler,
              (Sampler{Wrap::repeat, Wrap::repeat, Filter::linear}));
    asset.set("/samplers/0", R"({"wrapS": 33071, "wrapT": 33648, "magFilter": 9728})");
    asset.set("/textures/0/sampler", 0).set("/materials/0/alphaMode", R"("MASK")");
    asset.set("/materials/0/doubleSided", "true").set("/materials/0/emissiveFactor", "[1, 0, 0]");
    asset.set("/materials/0/extensions/KHR_materials_emissive_strength/emissiveStrength", 3);
    const ModelPtr model = asset.load();
    EXPECT_EQ(model->textures[0].sampler, (Sampler{Wrap::clamp, Wrap::mirror, Filter::nearest}));
    EXPECT_EQ(model->materials[0].alpha_mode, AlphaMode::cutout);
    EXPECT_EQ(model->materials[0].alpha_cutoff, 0.5);
    EXPECT_TRUE(model->materials[0].two_sided);
    EXPECT_THAT(model->materials[0].surface.emissive, is_near(3, 0, 0));
}

TEST(GltfMaterial, UnlitColorsAreSrgbAndSpecularGlossinessIsApproximated) {
    Asset asset;
    asset.add_texture(png({2, 2}, red)).erase(base_texture);
    asset.set("/materials/0/extensions/KHR_materials_pbrSpecularGlossiness",
              R"({"diffuseFactor": [0.214, 0, 1, 1], "glossinessFactor": 0.25,
                  "diffuseTexture": {"index": 0}})");
    EXPECT_EQ(asset.load()->materials[0].surface.roughness, 0.75);
    const Material unlit =
        asset.set("/materials/0/extensions/KHR_materials_unlit", "{}").load()->materials[0];
    EXPECT_EQ(unlit.shading, Shading::unlit);
    EXPECT_THAT(unlit.color, is_near(glm::vec4(0.5, 0, 1, 1), 1e-3));
    EXPECT_TRUE(unlit.texture);
}

TEST(GltfMaterial, GlassBlendsAndASpecularMetalKeepsItsColour) {
    const auto with = [](const std::string& json) {
        return Asset()
            .set("/materials/0", json)
            .set("/meshes/0/primitives/0/material", 0)
            .load()
            ->materials.at(0);
    };
    const Material glass = with(R"({"pbrMetallicRoughness": {"metallicFactor": 0},
        "extensions": {"KHR_materials_transmission": {"transmissionFactor": 1}}})");
    EXPECT_EQ(glass.alpha_mode, AlphaMode::blend);
    EXPECT_EQ(glass.color.a, 0.25F);

    const Material gold = with(R"({"extensions": {"KHR_materials_pbrSpecularGlossiness":
        {"diffuseFactor": [0, 0, 0, 1], "specularFactor": [1, 0.75, 0.25]}}})");
    EXPECT_THAT(gold.color, is_near(glm::vec4(1, 0.75, 0.25, 1)));
    EXPECT_EQ(gold.surface.metallic, 1);
}

TEST(GltfMaterial, BlendersMissingUvMapAndUvsThatAreNoNumbersAreZero) {
    Asset asset;
    asset.add_texture(png({1, 1}, red));
    asset.set("/materials/0/pbrMetallicRoughness/baseColorTexture/texCoord", -1);
    asset.set_attribute("TEXCOORD_0", asset.add_floats({NAN, 1, 0.5F, 0, 0, 1}, 2));
    const ModelPtr model = asset.load();
    EXPECT_EQ(model->mesh.vertices[0].uv, glm::vec2(0));
    EXPECT_EQ(model->mesh.vertices[1].uv, glm::vec2(0.5F, 0));
}

TEST(GltfMaterial, ARequiredExtensionThatOnlyConcernsLooksIsAWarning) {
    const LoadOutcome outcome =
        Asset().set("/extensionsRequired", R"(["KHR_materials_specular"])").try_load();
    EXPECT_EQ(outcome.model.value()->mesh.indices.size(), 3);
    EXPECT_THAT(problems(outcome), testing::HasSubstr("materials may look wrong"));
}

TEST(GltfMaterial, AnImageMayBeAFileADataUriOrAbsent) {
    Asset asset;
    asset.add_texture("").set("/images/0", R"({"uri": "my%20red.png"})");
    EXPECT_EQ(
        asset.load({{"demo:models/my red.png", png({1, 1}, red)}})->textures[0].image->at(0, 0),
        red);
    asset.set("/images/0/uri",
              fmt::format(R"("data:image/png;base64,{}")", base64(png({1, 1}, blue))));
    asset.set("/textures/0", R"({"extensions": {"EXT_texture_webp": {"source": 0}}})");
    EXPECT_EQ(asset.load()->textures[0].image->at(0, 0), blue);
    EXPECT_THAT(asset.set("/textures/0", "{}").problems(), testing::HasSubstr("it has no PNG"));
}

} // namespace
} // namespace cubist::test
