#include "formats/gltf/asset.hpp"
#include "support/fixtures.hpp"
#include "support/surface.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

namespace cubist::test {
namespace {

using testing::HasSubstr;

std::string problems_of_file(const Bytes& file) {
    return problems(try_load({{Asset::key, file}}, Asset::key));
}

/// A file with nothing but this member.
std::string problems_of_member(const std::string& member) {
    return problems_of_file(R"({"asset": {"version": "2.0"}, )" + member + "}");
}

/// Uses indices, a texture, a skin, a morph and a clip.
Asset complete_asset() {
    Asset asset;
    asset.set("/meshes/0/primitives/0/indices", asset.add_bytes({0, 1, 2}, 1));
    asset.add_texture(png({2, 2}, red)).set("/meshes/0/primitives/0/targets/0/POSITION", 0);
    asset.set_attribute("JOINTS_0", asset.add_bytes(std::vector<std::uint8_t>(12, 1), 4));
    asset.set_attribute("WEIGHTS_0", asset.add_floats(std::vector<float>(12, 1), 4));
    asset.set("/nodes/0/skin", 0).set("/skins/0/joints", "[0, 0]");
    return asset.animate("translation", {0, 1, 2}, 0);
}

TEST(GltfBadInput, IsALocatedError) {
    struct Case {
        const char* pointer;
        const char* value;
        const char* message;
    };
    const Asset sound = complete_asset();
    ASSERT_EQ(sound.problems(), "");
    for (const Case& bad : std::vector<Case>{
             {"/nodes/0/children", "[0]", "/nodes/0: it is its own ancestor"},
             {"/nodes/0/children", "[7]", "/nodes/0/children: index 7 is out of range"},
             {"/nodes/0/matrix", "[1, 2]", "/nodes/0/matrix: expected 16 numbers"},
             {"/nodes/0/scale", "[1]", "/nodes/0/scale: expected 3 numbers"},
             {"/nodes/0/scale", "[1, 1, 1e300]", "/nodes/0/scale/2: the number is too large"},
             {"/nodes/0/mesh", "\"hull\"", "/nodes/0/mesh: expected a whole number"},
             {"/nodes/0/mesh", "4294967296", "/nodes/0/mesh: expected a whole number"},
             {"/nodes/0/skin", "3", "/nodes/0/skin: index 3"},
             {"/nodes", "[5, {}]", "/nodes"},
             {"/scene", "4", "/scene: there is no scene 4"},
             {"/accessors/0/count", "1000000000", "/accessors/0: 1000000000 elements run past"},
             {"/accessors/0/byteOffset", "-4", "/accessors/0/byteOffset: expected a whole"},
             {"/accessors/0/bufferView", "99", "/accessors/0/bufferView: index 99"},
             {"/accessors/0/type", "\"VEC2\"", "POSITION: expected an accessor of 3 components"},
             {"/accessors/0/type", "\"VEC9\"", "/accessors/0: Unsupported `type`"},
             {"/accessors/0/componentType", "5128", "/accessors/0/componentType"},
             {"/accessors/1/bufferView", "3", "/indices: index 137 is out of range: there are 3"},
             {"/accessors/0", R"({"componentType": 5126, "count": 100000000, "type": "VEC3"})",
              "POSITION: the accessor has no data"},
             {"/accessors/1/bufferView", "null", "/indices: the accessor has no data"},
             {"/accessors/2/count", "2", "TEXCOORD_0: it has 2 elements, and POSITION has 3"},
             {"/accessors/0/sparse",
              R"({"count": 1, "values": {"bufferView": 0},
                  "indices": {"bufferView": 3, "componentType": 5121}})",
              "/accessors/0/sparse/indices: index 137"},
             {"/bufferViews/0/byteLength", "99999", "/bufferViews/0: bytes 0 to 99999 lie past"},
             {"/bufferViews/3/byteOffset", "99999", "/bufferViews/3: bytes 99999 to"},
             {"/buffers/0/uri", "\"../../../outside.bin\"", "/buffers/0/uri: cannot read"},
             {"/buffers/0/uri", "\"data:;base64,*\"", "/buffers/0/uri: cannot read"},
             {"/meshes/0/primitives/0/attributes/POSITION", "99", "POSITION: index 99"},
             {"/meshes/0/primitives/0/indices", "99", "/primitives/0/indices: index 99"},
             {"/meshes/0/primitives/0/indices", "0", "/indices: expected an accessor of unsigned"},
             {"/meshes/0/primitives/0/mode", "9", "/mode: 9 is not a primitive mode"},
             {"/meshes/0/primitives/0/material", "9", "/material: index 9"},
             {"/materials/0/alphaMode", "\"GLASS\"", "/materials/0/alphaMode"},
             {"/textures/0/source", "9", "/textures/0/source: index 9"},
             {"/skins/0/joints", "[0]", "JOINTS_0: joint 1 is out of range"},
             {"/animations/0/samplers/0/interpolation", "\"CUBICSPLINE\"", "expected 9 values"},
             {"/animations/0/samplers/0/input", "0", "/input: the time of key 2 is out of order"},
             {"/animations/0/samplers/0/interpolation", "\"SMOOTH\"", "expected STEP, LINEAR or"},
             {"/nodes/0/extensions/KHR_node_visibility/visible", "1", "visible: expected true or"},
             {"/nodes/0/extensions/EXT_mesh_gpu_instancing/attributes/SCALE", "-1",
              "SCALE: expected a whole number"},
             {"/materials/0/extensions/KHR_materials_emissive_strength/emissiveStrength", "true",
              "emissiveStrength: expected a number"},
             {"/materials/0/extensions/KHR_materials_pbrSpecularGlossiness/diffuseFactor", "[true]",
              "diffuseFactor: expected a list of numbers"},
             {"/asset/version", "\"1.0\"", "glTF 1.0 is not supported"},
             {"/extensionsRequired", "[\"EXT_new\"]", "EXT_new is not supported"}}) {
        const LoadOutcome outcome = Asset(sound).set(bad.pointer, bad.value).try_load();
        EXPECT_FALSE(outcome.model) << bad.pointer;
        EXPECT_THAT(problems(outcome), HasSubstr(bad.message)) << bad.pointer;
    }
}

TEST(GltfBadInput, WhatCannotBeShownIsReportedAndLosesNothingElse) {
    const std::vector<std::array<const char*, 3>> cases{
        {"/images/0/bufferView", "0", "/images/0"},
        {"/images/0", R"({"uri": "gone.png"})", "gone.png"},
        {"/meshes/0/primitives/1", R"({"mode": 1, "attributes": {"POSITION": 0}})", "lines"},
        {"/animations/0/channels/0/target", R"({"path": "pointer"})", "/animations/0/channels"},
        {"/nodes/1/matrix", "[1,0,0,0, 1,1,0,0, 0,0,1,0, 0,0,0,1]", "/nodes/1/matrix"}};
    for (const auto& [pointer, value, message] : cases) {
        const LoadOutcome outcome = complete_asset().set(pointer, value).try_load();
        ASSERT_TRUE(outcome.model) << problems(outcome);
        EXPECT_FLOAT_EQ(Surface(*outcome.model).area(), 0.5);
        EXPECT_THAT(problems(outcome), HasSubstr(message));
    }
}

TEST(GltfBadInput, AHugeImageIsRefusedByItsHeader) {
    Bytes image = png({1, 1}, red);
    const std::string side{'\0', '\0', '\x2E', '\xE0'};
    image.replace(16, 8, side + side);
    EXPECT_THAT(Asset().add_texture(image).problems(), HasSubstr("Limits::image_pixels"));
}

TEST(GltfBadInput, ABufferUriThatNamesAFolderIsAnError) {
    const Bytes file = Asset().set("/buffers/0/uri", R"("parts")").gltf();
    EXPECT_THAT(
        problems(try_load({{Asset::key, file}, {"demo:models/parts/a.bin", ""}}, Asset::key)),
        HasSubstr("/buffers/0/uri: cannot read \"parts\""));
}

std::string chain_of_nodes(int count, std::string_view children) {
    std::string nodes = R"("nodes": [)";
    for (int i = 1; i < count; ++i) {
        nodes += R"({"children": [)" + fmt::format(fmt::runtime(children), i) + "]},";
    }
    return nodes + "{}]";
}

TEST(GltfBadInput, LongChainsLoadOrNameTheLimit) {
    EXPECT_EQ(problems_of_member(chain_of_nodes(60'000, "{0}")), "");
    EXPECT_THAT(problems_of_member(chain_of_nodes(100'000, "{0}")), HasSubstr("Limits::bones"));
    EXPECT_THAT(problems_of_member(chain_of_nodes(40, "{0}, {0}")),
                HasSubstr("/nodes/0/children: node 1 is a child of node 0 already"));
}

TEST(GltfBadInput, DeepJsonNamesTheLimit) {
    const std::string deep = std::string(100'000, '[') + std::string(100'000, ']');
    EXPECT_THAT(problems_of_member(R"("extras": )" + deep), HasSubstr("Limits::nesting"));
}

TEST(GltfBadInput, WhatIsNotGltfSaysSo) {
    EXPECT_THAT(problems_of_file(""), HasSubstr("line 1, column 1: not valid JSON"));
    EXPECT_THAT(problems_of_file("{\n  \"asset\" 2}"), HasSubstr("line 2, column 11"));
    EXPECT_THAT(problems_of_file("[[[["), HasSubstr("expected a JSON object"));
    EXPECT_THAT(problems_of_file("{}"), HasSubstr("/asset/version"));
}

TEST(GltfBadInput, FalseLengthsInAGlbAreLocated) {
    const Bytes sound = Asset().glb();
    const std::size_t binary_chunk = sound.size() - Asset().buffer().size() - 8;
    for (const std::size_t offset : {std::size_t{8}, std::size_t{12}, binary_chunk}) {
        Bytes file = sound;
        file[offset + 2] = 1;
        EXPECT_THAT(problems_of_file(file), HasSubstr(fmt::format("byte {}: ", offset)));
    }
}

TEST(GltfBadInput, AGlbOfAnotherKindSaysSo) {
    EXPECT_THAT(problems_of_file(Asset().glb().replace(4, 1, "\1")),
                HasSubstr("byte 4: GLB version 1"));
    EXPECT_THAT(problems_of_file(Asset().glb().replace(16, 4, "TEXT")),
                HasSubstr("byte 16: the first chunk is not JSON"));
    EXPECT_THAT(
        problems_of_file(Asset().set("/buffers/1", "{}").set("/bufferViews/0/buffer", 1).glb()),
        HasSubstr("/buffers/1: the buffer has no URI"));
}

TEST(GltfBadInput, SharedDataCountsEachTimeItIsUsed) {
    Asset asset = complete_asset();
    asset.set("/nodes/1/mesh", 0).set("/scenes/0/nodes", "[0, 1]").animate("scale", {0, 1, 2}, 0);
    EXPECT_THAT(asset.problems({.vertices = 5}), HasSubstr("Limits::vertices"));
    EXPECT_THAT(asset.problems({.triangles = 1}), HasSubstr("Limits::triangles"));
    EXPECT_THAT(asset.problems({.bones = 3}), HasSubstr("Limits::bones"));
    EXPECT_THAT(asset.problems({.keyframes = 5}), HasSubstr("Limits::keyframes"));
}

TEST(GltfBadInput, EveryTruncationIsAnError) {
    const Bytes file = complete_asset().glb();
    for (std::size_t size = 0; size < file.size(); size += 7) {
        EXPECT_FALSE(try_load({{Asset::key, file.substr(0, size)}}, Asset::key).model) << size;
    }
}

RC_GTEST_PROP(GltfBadInput, DamageGivesAModelThatPosesOrNamesTheFile, ()) {
    static const Bytes sound = complete_asset().glb();
    Bytes file = sound;
    const std::size_t from = *rc::gen::resize(100, rc::gen::inRange<std::size_t>(20, file.size()));
    // Changed digits leave the JSON valid, and so reach further.
    file[std::min(file.find_first_of("0123456789", from), file.size() - 1)] =
        *rc::gen::resize(100, rc::gen::inRange('0', ':'));
    const LoadOutcome outcome = try_load({{Asset::key, file}}, Asset::key);
    const bool is_sound = outcome.model ? Surface(*outcome.model).triangle_count() <= 3
                                        : outcome.model.error().file == Key(Asset::key);
    RC_ASSERT(is_sound);
}

} // namespace
} // namespace cubist::test
