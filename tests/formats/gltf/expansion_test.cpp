// Small files that stand for gigabytes.

#include "formats/gltf/asset.hpp"
#include "support/text.hpp"

#include <gmock/gmock.h>

namespace cubist::test {
namespace {

using testing::ContainsRegex;

constexpr Limits one_megabyte{.inflated_bytes = 1'000'000};

std::string list_of(int count, const std::string& item) { return "[" + listed(item, count) + "]"; }

auto expands_at(const std::string& place) {
    return ContainsRegex(place + ": it expands .*Limits::inflated_bytes");
}

/// Accessor 1 is 3,000 points, which the primitive shows.
Asset thousand_triangles() {
    Asset asset;
    asset.set_attribute("POSITION", asset.add_floats(std::vector<float>(9000, 1), 3));
    return asset.erase("/scenes");
}

TEST(GltfExpansion, DataThatIsUsedOnceIsNotHeldAgainstAFile) {
    EXPECT_EQ(thousand_triangles().problems({.inflated_bytes = 0}), "");
}

TEST(GltfExpansion, NodesThatShareAMesh) {
    EXPECT_THAT(thousand_triangles().set("/nodes", list_of(5000, R"({"mesh": 0})")).problems(),
                expands_at("/nodes/[0-9]+"));
}

TEST(GltfExpansion, InstancesWithoutData) {
    Asset asset;
    asset.set("/accessors/1", R"({"componentType": 5126, "count": 5000000, "type": "VEC3"})");
    asset.set("/nodes/0/extensions/EXT_mesh_gpu_instancing/attributes/TRANSLATION", 1);
    EXPECT_THAT(asset.problems(), expands_at("/nodes/0"));
}

TEST(GltfExpansion, ASparseAccessorOverMillionsOfZeros) {
    Asset asset;
    asset.set("/accessors/0",
              R"({"componentType": 5126, "count": 15000000, "type": "VEC3", "sparse": {"count": 1,
        "values": {"bufferView": 0}, "indices": {"bufferView": 0, "componentType": 5121}}})");
    EXPECT_THAT(asset.problems(), expands_at("/nodes/0"));
}

TEST(GltfExpansion, TargetsThatShareAnAccessor) {
    EXPECT_THAT(thousand_triangles()
                    .set("/meshes/0/primitives/0/targets", list_of(100, R"({"POSITION": 1})"))
                    .problems(one_megabyte),
                expands_at("/meshes/0/primitives/0"));
}

TEST(GltfExpansion, ChannelsThatShareASampler) {
    Asset asset = thousand_triangles();
    asset.animate("scale", std::vector<float>(3000), 1);
    asset.set("/animations/0/channels",
              list_of(100, R"({"sampler": 0, "target": {"node": 0, "path": "scale"}})"));
    EXPECT_THAT(asset.problems(one_megabyte), expands_at("/animations/0/channels/[0-9]+"));
}

TEST(GltfExpansion, ALongNameThatEachMorphRepeats) {
    Asset asset;
    asset.set("/nodes/0/name", '"' + std::string(100'000, 'x') + '"');
    EXPECT_THAT(
        asset.set("/meshes/0/primitives/0/targets", list_of(100, "{}")).problems(one_megabyte),
        expands_at("/nodes/0"));
}

TEST(GltfExpansion, EmptyObjectsAndValuesInExtensions) {
    EXPECT_THAT(Asset().set("/materials", list_of(5000, "{}")).problems(one_megabyte),
                expands_at(""));
    EXPECT_THAT(Asset().set("/nodes/0/extensions/X/a", list_of(5000, "0")).problems(one_megabyte),
                expands_at(""));
}

TEST(GltfExpansion, ExtrasThatAreNotReadCostNothing) {
    const std::string table = list_of(5000, R"({"a": [{}]})");
    Asset asset;
    asset.set("/extensions/VRM", table).set("/extras", table).set("/nodes/0/extras/table", table);
    EXPECT_EQ(asset.problems({.inflated_bytes = 10'000, .list_entries = 10}), "");
}

TEST(GltfExpansion, EveryListIsLimited) {
    const std::string accessor =
        R"({"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"})";
    EXPECT_THAT(Asset().set("/accessors", list_of(5, accessor)).problems({.list_entries = 4}),
                testing::HasSubstr(
                    "/accessors/4: a list passes the limit of 4 entries (Limits::list_entries)"));
    Asset asset;
    asset.erase("/scenes").set("/nodes", list_of(2, R"({"mesh": 0})"));
    asset.set("/meshes/0/primitives/0/targets", list_of(3, "{}"));
    EXPECT_THAT(asset.problems({.list_entries = 4}),
                testing::HasSubstr("/nodes/1: 6 morphs pass the limit of 4"));
}

} // namespace
} // namespace cubist::test
