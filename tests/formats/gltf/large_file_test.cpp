// Files that are read from disk in parts.

#include "cubist/pipeline/library.hpp"
#include "formats/gltf/asset.hpp"
#include "support/fixtures.hpp"
#include "support/matchers.hpp"

#include <fmt/core.h>

#include <numeric>

namespace cubist::test {
namespace {

constexpr int large_count = 180'000;

/// Vertex `i` is at x = i, but for one that a sparse accessor moves. The indices count down.
Asset large_asset() {
    std::vector<float> positions(3 * large_count);
    std::vector<std::uint32_t> indices(large_count);
    for (int i = 0; i < large_count; ++i) {
        positions[3 * i] = static_cast<float>(i);
    }
    std::iota(indices.rbegin(), indices.rend(), 0);
    Asset asset;
    asset.set_attribute("POSITION", asset.add_floats(positions, 3));
    asset.set_attribute("NORMAL", asset.add_floats(std::vector<float>(3 * large_count, -1), 3));
    asset.set("/meshes/0/primitives/0/indices",
              asset.add_accessor(bytes_of(indices), 5125, large_count, "SCALAR"));
    const int key = asset.add_view(bytes_of<std::uint32_t>({100'000}));
    const int value = asset.add_view(bytes_of<float>({1, 2, 3}));
    return asset.set("/accessors/1/sparse",
                     fmt::format(R"({{"count": 1, "values": {{"bufferView": {}}},
        "indices": {{"bufferView": {}, "componentType": 5125}}}})",
                                 value, key));
}

TEST(GltfLargeFile, GivesEveryElementHoweverOftenItIsRead) {
    constexpr std::size_t copies = 6;
    Asset asset = large_asset();
    for (std::size_t node = 1; node < copies; ++node) {
        asset.set(fmt::format("/nodes/{}/mesh", node), 0);
    }
    const TempFolder folder(FileMap{{"a.glb", asset.erase("/scenes").glb()}});
    Library library;
    const FlatMesh& mesh = library.load(library.add_file(folder / "a.glb").value()).value()->mesh;
    ASSERT_EQ(mesh.vertices.size(), copies * large_count);
    for (const std::size_t first : {std::size_t{0}, (copies - 1) * large_count}) {
        EXPECT_THAT(mesh.vertices[first + 99'999].position, is_near(99'999, 0, 0));
        EXPECT_THAT(mesh.vertices[first + 100'000].position, is_near(1, 2, 3));
        EXPECT_THAT(mesh.vertices[first + large_count - 1].normal,
                    is_near(glm::normalize(glm::vec3(-1))));
        EXPECT_EQ(mesh.indices[first + 50'000], first + large_count - 50'001);
    }
}

TEST(GltfLargeFile, AReloadNoticesOneChangedByte) {
    Asset asset = large_asset();
    asset.set("/buffers/0/uri", R"("a.bin")");
    const TempFolder folder({{"a.gltf", asset.gltf()}, {"a.bin", asset.buffer()}});
    Library library;
    const Key key = library.add_file(folder / "a.gltf").value();
    ASSERT_TRUE(library.load(key));
    EXPECT_THAT(library.files(key), testing::ElementsAre(folder / "a.bin", folder / "a.gltf"));

    Bytes buffer = asset.buffer();
    folder.write("a.bin", buffer);
    EXPECT_FALSE(library.has_changes());
    buffer.back() = '\xC0';
    folder.write("a.bin", buffer);
    library.reload();
    EXPECT_THAT(library.model(key).value()->mesh.vertices[100'000].position, is_near(1, 2, -3));
}

} // namespace
} // namespace cubist::test
