#include "formats/gltf/asset.hpp"
#include "support/fixtures.hpp"
#include "support/matchers.hpp"
#include "support/surface.hpp"

#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>
#include <fmt/core.h>
#include <meshoptimizer.h>

namespace cubist::test {
namespace {

/// The triangle (0,0,0), (2,0,0), (0,3,0), in red.
Bytes draco_triangle(int method = draco::MESH_EDGEBREAKER_ENCODING, bool has_metadata = false) {
    draco::TriangleSoupMeshBuilder builder;
    builder.Start(1);
    const std::array<glm::vec3, 3> corners{{{0, 0, 0}, {2, 0, 0}, {0, 3, 0}}};
    const int positions =
        builder.AddAttribute(draco::GeometryAttribute::POSITION, 3, draco::DT_FLOAT32);
    const int colors = builder.AddAttribute(draco::GeometryAttribute::COLOR, 4, draco::DT_UINT8);
    builder.SetAttributeValuesForFace(positions, draco::FaceIndex(0), corners.data(), &corners[1],
                                      &corners[2]);
    builder.SetAttributeValuesForFace(colors, draco::FaceIndex(0), &red, &red, &red);
    draco::EncoderBuffer buffer;
    const std::unique_ptr<draco::Mesh> mesh = builder.Finalize();
    if (has_metadata) {
        auto named = std::make_unique<draco::AttributeMetadata>();
        named->AddEntryString("name", "corners");
        named->AddSubMetadata("first", std::make_unique<draco::Metadata>());
        named->AddSubMetadata("second", std::make_unique<draco::Metadata>(*named));
        mesh->AddAttributeMetadata(positions, std::move(named));
    }
    draco::Encoder encoder;
    encoder.SetEncodingMethod(method);
    EXPECT_TRUE(encoder.EncodeMeshToBuffer(*mesh, &buffer).ok());
    return {buffer.data(), buffer.size()};
}

const std::string draco_pointer = "/meshes/0/primitives/0/extensions/KHR_draco_mesh_compression";

Asset draco_asset(const Bytes& packed) {
    Asset asset;
    asset.set("/extensionsRequired", R"(["KHR_draco_mesh_compression"])");
    asset.set_attribute("COLOR_0", asset.add_bytes(std::vector<std::uint8_t>(12), 4, true));
    asset.erase("/accessors/0/bufferView").erase("/accessors/1/bufferView");
    asset.set(draco_pointer + "/attributes", R"({"POSITION": 0, "COLOR_0": 1})");
    return asset.set(draco_pointer + "/bufferView", asset.add_view(packed));
}

TEST(GltfDraco, GivesTheAttributesThatTheAccessorsDescribe) {
    for (const Bytes& packed : {draco_triangle(), draco_triangle(draco::MESH_SEQUENTIAL_ENCODING),
                                draco_triangle(draco::MESH_EDGEBREAKER_ENCODING, true)}) {
        const Surface surface(draco_asset(packed).load());
        EXPECT_FLOAT_EQ(surface.area(), 3);
        EXPECT_EQ(surface.probe({0.5, 0.5, 0}, {0, 0, 1}).value().vertex_color, red);
    }
}

TEST(GltfDraco, CountsAreCheckedBeforeTheDecoderAllocates) {
    // After the header come a kind of traversal, the vertices, and the faces: here 2^28.
    const Bytes many_faces = draco_triangle().replace(13, 1, "\x80\x80\x80\x80\x01");
    // The sequential form starts with the faces.
    const Bytes in_sequence =
        draco_triangle(draco::MESH_SEQUENTIAL_ENCODING).replace(11, 1, "\x80\x80\x80\x80\x01");
    for (const Bytes& packed : {many_faces, in_sequence}) {
        EXPECT_THAT(
            draco_asset(packed).problems(),
            testing::ContainsRegex(
                "/meshes/0/primitives/0: [0-9]{10} decompressed bytes.*Limits::inflated_bytes"));
    }
    // The face fits, and its attributes do not.
    EXPECT_THAT(draco_asset(draco_triangle()).problems({.inflated_bytes = 60}),
                testing::HasSubstr("decompressed bytes pass the limit of 60"));
}

TEST(GltfDraco, DamageIsALocatedError) {
    EXPECT_THAT(draco_asset(draco_triangle().substr(0, 20)).problems(),
                testing::HasSubstr(draco_pointer + ": the Draco data is damaged"));
    EXPECT_THAT(
        draco_asset(draco_triangle()).set(draco_pointer + "/attributes/COLOR_0", 9).problems(),
        testing::HasSubstr("COLOR_0: the Draco data has no such attribute"));
}

/// Moves a buffer view into a fallback buffer, which has no data.
void compress_view(Asset& asset, int view, const std::vector<unsigned char>& packed,
                   std::string_view layout) {
    const std::size_t offset = asset.buffer().size();
    asset.add_view(bytes_of(packed));
    asset.set("/buffers/1/byteLength", 100).set(fmt::format("/bufferViews/{}/buffer", view), 1);
    asset.set(fmt::format("/bufferViews/{}/extensions/EXT_meshopt_compression", view),
              fmt::format(R"({{"buffer": 0, "byteOffset": {}, "byteLength": {}, "count": 3, {}}})",
                          offset, packed.size(), layout));
}

Asset meshopt_asset() {
    Asset asset;
    asset.set("/meshes/0/primitives/0/indices", asset.add_accessor("", 5123, 3, "SCALAR"));

    // Each is a mantissa under an exponent of 1.
    constexpr std::uint32_t twice = 1U << 24U;
    const std::array<std::uint32_t, 9> positions{0, 0, 0, twice | 1U, 0, 0, 0, twice | 2U, 0};
    std::vector<unsigned char> packed(meshopt_encodeVertexBufferBound(3, 12));
    packed.resize(
        meshopt_encodeVertexBuffer(packed.data(), packed.size(), positions.data(), 3, 12));
    compress_view(asset, 0, packed,
                  R"("byteStride": 12, "mode": "ATTRIBUTES", "filter": "EXPONENTIAL")");

    const std::array<unsigned, 3> indices{0, 1, 2};
    packed.resize(meshopt_encodeIndexBufferBound(3, 3));
    packed.resize(meshopt_encodeIndexBuffer(packed.data(), packed.size(), indices.data(), 3));
    compress_view(asset, 1, packed, R"("byteStride": 2, "mode": "TRIANGLES")");
    return asset;
}

TEST(GltfMeshopt, DecodesViewsAndNeverReadsTheFallback) {
    EXPECT_THAT(Surface(meshopt_asset().load()).bounds(), is_near(Bounds{{0, 0, 0}, {2, 4, 0}}));
}

TEST(GltfMeshopt, DecodesNormalsAndRotationsByTheirFilters) {
    Asset asset;
    const auto add_filtered = [&asset](const glm::vec4& value, auto* encode, const char* type,
                                       const char* filter) {
        const std::array values{value, value, value};
        std::array<std::int16_t, 12> filtered{};
        encode(filtered.data(), 3, 8, 16, &values[0].x);
        std::vector<unsigned char> packed(meshopt_encodeVertexBufferBound(3, 8));
        packed.resize(
            meshopt_encodeVertexBuffer(packed.data(), packed.size(), filtered.data(), 3, 8));
        const int view = asset.add_view("") + 1;
        const int accessor = asset.add_accessor("", 5122, 3, type, true);
        asset.set(fmt::format("/bufferViews/{}/byteStride", view), 8);
        compress_view(
            asset, view, packed,
            fmt::format(R"("byteStride": 8, "mode": "ATTRIBUTES", "filter": "{}")", filter));
        return accessor;
    };
    asset.set_attribute(
        "NORMAL", add_filtered({0.6, 0, -0.8, 0}, meshopt_encodeFilterOct, "VEC3", "OCTAHEDRAL"));
    asset.animate("rotation", {0, 1, 2},
                  add_filtered({0, 0.6, 0, 0.8}, meshopt_encodeFilterQuat, "VEC4", "QUATERNION"));
    const ModelPtr model = asset.load();
    EXPECT_THAT(model->mesh.vertices.at(2).normal, is_near(0.6, 0, -0.8));
    EXPECT_THAT(model->animations.clips.at(0)->tracks.at(0).keys.at(1).value.constant,
                is_near(glm::vec4(0, 0.6, 0, 0.8)));
}

TEST(GltfMeshopt, DamageIsALocatedError) {
    const auto with = [](const std::string& member, int value) {
        return meshopt_asset()
            .set("/bufferViews/0/extensions/EXT_meshopt_compression/" + member, value)
            .problems();
    };
    EXPECT_THAT(with("byteLength", 5),
                testing::HasSubstr("/bufferViews/0: the meshopt data is damaged"));
    EXPECT_THAT(with("byteStride", 7), testing::HasSubstr("do not go together"));
    EXPECT_THAT(with("count", 2'000'000'000),
                testing::HasSubstr("/bufferViews/0: 24000000000 decompressed bytes pass"));
}

} // namespace
} // namespace cubist::test
