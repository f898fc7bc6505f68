#include "bench/bench.hpp"
#include "formats/gltf/asset.hpp"
#include "support/fixtures.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>

namespace cubist::bench {
namespace {

/// Rolling ground of `side` by `side` vertices.
struct Terrain {
    std::vector<glm::vec3> positions;
    std::vector<glm::vec3> normals;
    std::vector<glm::vec2> uvs;
    std::vector<std::uint32_t> indices;

    Terrain(std::uint32_t side, float phase) {
        for (std::uint32_t i = 0; i < side * side; ++i) {
            const glm::vec2 uv =
                glm::vec2(glm::uvec2(i % side, i / side)) / static_cast<float>(side - 1);
            const glm::vec2 wave = uv * 20.0F + phase;
            positions.emplace_back(uv.x * 100 - 50, std::sin(wave.x) + std::sin(wave.y),
                                   uv.y * 100 - 50);
            normals.push_back(glm::normalize(glm::vec3(-std::cos(wave.x), 5, -std::cos(wave.y))));
            uvs.push_back(uv);
            if (i % side > 0 && i >= side) {
                indices.insert(indices.end(), {i, i - side, i - 1, i - 1, i - side, i - side - 1});
            }
        }
    }
};

Bytes terrain_obj(const Terrain& terrain) {
    Bytes text;
    const auto out = std::back_inserter(text);
    for (const glm::vec3 position : terrain.positions) {
        fmt::format_to(out, "v {:.6f} {:.6f} {:.6f}\n", position.x, position.y, position.z);
    }
    for (const glm::vec2 uv : terrain.uvs) {
        fmt::format_to(out, "vt {:.6f} {:.6f}\n", uv.x, uv.y);
    }
    for (const glm::vec3 normal : terrain.normals) {
        fmt::format_to(out, "vn {:.6f} {:.6f} {:.6f}\n", normal.x, normal.y, normal.z);
    }
    const std::vector<std::uint32_t>& indices = terrain.indices;
    for (std::size_t i = 0; i < indices.size(); i += 3) {
        fmt::format_to(out, "f {0}/{0}/{0} {1}/{1}/{1} {2}/{2}/{2}\n", indices[i] + 1,
                       indices[i + 1] + 1, indices[i + 2] + 1);
    }
    return text;
}

/// A glTF of terrains, each with a node, a mesh and four accessors of its own.
struct TerrainScene {
    nlohmann::json tree{{"asset", {{"version", "2.0"}}}, {"scene", 0}};
    Bytes buffer;

    template <class T>
    std::size_t add_accessor(const std::vector<T>& values, int component_type, const char* type) {
        const std::size_t index = tree["accessors"].size();
        tree["bufferViews"].push_back({{"buffer", 0},
                                       {"byteOffset", buffer.size()},
                                       {"byteLength", values.size() * sizeof(T)}});
        tree["accessors"].push_back({{"bufferView", index},
                                     {"componentType", component_type},
                                     {"count", values.size()},
                                     {"type", type}});
        buffer += test::bytes_of(values);
        tree["buffers"][0]["byteLength"] = buffer.size();
        return index;
    }

    void add(const Terrain& terrain) {
        const std::size_t index = tree["nodes"].size();
        nlohmann::json primitive;
        primitive["attributes"]["POSITION"] = add_accessor(terrain.positions, 5126, "VEC3");
        const auto [low, high] =
            std::ranges::minmax(terrain.positions, {}, [](glm::vec3 point) { return point.y; });
        tree["accessors"].back().update({{"min", {-50, low.y, -50}}, {"max", {50, high.y, 50}}});
        primitive["attributes"]["NORMAL"] = add_accessor(terrain.normals, 5126, "VEC3");
        primitive["attributes"]["TEXCOORD_0"] = add_accessor(terrain.uvs, 5126, "VEC2");
        primitive["indices"] = add_accessor(terrain.indices, 5125, "SCALAR");
        tree["meshes"][index]["primitives"].push_back(std::move(primitive));
        tree["nodes"].push_back({{"name", fmt::format("tile{}", index)},
                                 {"mesh", index},
                                 {"translation", {100.5 * static_cast<double>(index), 0, 0}}});
        tree["scenes"][0]["nodes"].push_back(index);
    }
};

struct ColdLoad {
    double milliseconds = 1e30;
    double megabytes = 1e30;
    double area = 0;

    /// Keeps the best.
    void try_again(const char* loader, const std::filesystem::path& file) {
        const std::vector<double> numbers =
            run_for_numbers({CUBIST_LOAD_ONCE, loader, file.string()});
        milliseconds = std::min(milliseconds, numbers.at(0));
        megabytes = std::min(megabytes, numbers.at(1));
        area = numbers.at(2);
    }
};

/// `unit` is the length in cubist of 1 in the file.
std::pair<ColdLoad, ColdLoad> load_with_both(const std::filesystem::path& file, double unit = 1) {
    ColdLoad ours;
    ColdLoad peer;
    for (int i = 0; i < 5; ++i) {
        ours.try_again("cubist", file);
        peer.try_again("assimp", file);
    }
    require_agreement(ours.area / (peer.area * unit * unit), 1, 1e-4, "the relative area");
    return {ours, peer};
}

void compare_with_assimp(const Run& run, const std::string& what, const std::filesystem::path& file,
                         const std::string& peer_name, double target) {
    const auto [ours, peer] = load_with_both(file);
    run.report({"load " + what, ours.milliseconds, peer.milliseconds, peer_name, "ms", target});
    run.report({"peak memory, " + what, ours.megabytes, peer.megabytes, peer_name, "MB", 2});
}

void load_beside_assimp(const Run& run) {
    const test::TempFolder folder;
    folder.write("large.obj", terrain_obj({484, 0}));
    compare_with_assimp(run, "a 48 MB OBJ", folder / "large.obj", "Assimp, welded", 4);

    TerrainScene large;
    large.add({709, 0});
    folder.write("large.glb", test::glb_of(large.tree.dump(), large.buffer));
    compare_with_assimp(run, "a GLB of a million triangles", folder / "large.glb", "Assimp", 2);

    TerrainScene tiles;
    for (int i = 0; i < 5000; ++i) {
        tiles.add({4, static_cast<float>(i)});
    }
    tiles.tree["buffers"][0]["uri"] = "tiles.bin";
    folder.write("tiles.bin", tiles.buffer);
    folder.write("tiles.gltf", tiles.tree.dump(2));
    compare_with_assimp(run, "a glTF of 5,000 nodes", folder / "tiles.gltf", "Assimp", 1.3);

    if (run.data()) {
        const auto [ours, peer] =
            load_with_both(*run.data() / "cases/pmx/gene/input/Gene_light.pmx", 0.08);
        run.report({"load a PMX character, without its textures", ours.milliseconds,
                    peer.milliseconds, "Assimp", "ms"});
    }
}

const Registration loading_registration("loading", load_beside_assimp);

} // namespace
} // namespace cubist::bench
