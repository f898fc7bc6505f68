#include "base/failure.hpp"
#include "bench/bench.hpp"
#include "cubist/blocks/mesher.hpp"
#include "cubist/pipeline/pipeline_registry.hpp"
#include "support/fixtures.hpp"

#include <fmt/format.h>

#include <atomic>
#include <cmath>
#include <random>

// Both sides read their files from memory, decode no image, and end with arrays of positions,
// normals, UVs and indices. Only cubist also finds and measures each texture, and validates.

namespace cubist::bench {
namespace {

constexpr int block_repeats = 9;

std::string asset(std::string_view path) { return fmt::format("assets/minecraft/{}", path); }

/// Close to the game's mix: most models only give a parent its textures.
FileMap generated_block_models() {
    FileMap files;
    std::mt19937 random(1);
    for (int index = 0; index < 2400; ++index) {
        std::string body = fmt::format(R"("parent": "block/m{}")", index % 300);
        if (index < 300) {
            std::vector<std::string> boxes;
            for (int box = 0; box <= index % 3; ++box) {
                std::vector<std::string> faces;
                faces.reserve(all_directions.size());
                for (const Direction side : all_directions) {
                    faces.push_back(fmt::format(
                        R"("{}": {{"uv": [0, 0, {}, 16], "texture": "#{}"}})", name_of(side),
                        1 + random() % 16, side == Direction::up ? "top" : "side"));
                }
                boxes.push_back(
                    fmt::format(R"({{"from": [{}, 0, 0], "to": [16, 8, 16], "faces": {{{}}}}})",
                                random() % 8, fmt::join(faces, ", ")));
            }
            body = fmt::format(R"("elements": [{}])", fmt::join(boxes, ", "));
        }
        files[asset(fmt::format("models/block/m{}.json", index))] =
            fmt::format(R"({{{}, "textures": {{"top": "block/t{}", "side": "block/t{}"}}}})", body,
                        index % 1100, index / 3);
        files[asset(fmt::format("textures/block/t{}.png", index % 1100))] =
            test::png({16, 16}, test::green);
    }
    return files;
}

FileMap published_block_models(const std::filesystem::path& data) {
    const SourcePtr game = or_throw(open_source(data / "cases/java/_vanilla.zip"));
    FileMap files;
    for (const std::string& path : game->list("")) {
        if (path.starts_with(asset("models/block/")) ||
            path.starts_with(asset("textures/block/"))) {
            files[path] = or_throw(game->read(path, Limits().file_bytes));
        }
    }
    return files;
}

std::shared_ptr<LoadSession> block_session(const SourcePtr& pack,
                                           std::shared_ptr<Executor> executor, bool keep_pixels) {
    PackStack packs;
    packs.push(pack);
    return std::make_shared<LoadSession>(
        std::move(packs), std::make_shared<PipelineRegistry>(PipelineRegistry::built_in()),
        std::move(executor), keep_pixels);
}

struct PeerTimes {
    double first;
    double best;
};

PeerTimes run_deepslate(const std::string& job, const FileMap& files, std::size_t our_triangles) {
    const test::TempFolder folder(files);
    const std::vector<double> printed =
        run_node_peer("deepslate.mjs", {job, folder.path().string()});
    // deepslate keeps faces without area, and those that a slab hides.
    require_agreement(static_cast<double>(our_triangles), printed.at(2), 0.02 * printed.at(2),
                      "the number of triangles");
    return {printed[0], printed[1]};
}

void load_block_models(const Run& run) {
    const FileMap files =
        run.data() ? published_block_models(*run.data()) : generated_block_models();
    const SourcePtr pack = make_memory_source("blocks", files);
    const std::shared_ptr<Executor> executor = make_thread_pool();
    std::atomic<std::size_t> triangles;
    const auto load_all = [&] {
        const auto session = block_session(pack, executor, false);
        const std::vector<Key> keys = session->packs().list("models/block/");
        triangles = 0;
        parallel_for(*executor, keys.size(), [&](std::size_t index) {
            triangles += or_throw(session->load(keys[index]).model)->mesh.indices.size() / 3;
        });
    };
    const double first = best_milliseconds(1, load_all);
    const double best = best_milliseconds(block_repeats, load_all);
    const PeerTimes peer = run_deepslate("models", files, triangles);
    const std::string name = run.data() ? "vanilla block models" : "2,400 block models";
    run.report({name + ", first load", first, peer.first, "deepslate", "ms", 5});
    run.report({name + ", warm", best, peer.best, "deepslate", "ms", 5});
}

constexpr std::array<std::string_view, 6> section_blocks{"rock0", "rock1", "rock2",
                                                         "glass", "slab",  "bush"};

FileMap section_pack() {
    FileMap files;
    for (const std::string_view name : section_blocks) {
        std::vector<std::string> faces;
        for (const Direction side : all_directions) {
            const bool is_inside = name == "bush" || (name == "slab" && side == Direction::up);
            faces.push_back(fmt::format(R"("{}": {{"texture": "#all", "cullface": "{}"}})",
                                        name_of(side), is_inside ? "" : name_of(side)));
        }
        files[asset(fmt::format("models/block/{}.json", name))] = fmt::format(
            R"({{"textures": {{"all": "block/{}"}},
                "elements": [{{"from": [0, 0, 0], "to": [16, {}, 16], "faces": {{{}}}}}]}})",
            name, name == "slab" ? 8 : 16, fmt::join(faces, ", "));
        files[asset(fmt::format("blockstates/{}.json", name))] =
            fmt::format(R"({{"variants": {{"": {{"model": "block/{}"}}}}}})", name);
        const bool is_opaque = name != "glass" && name != "bush";
        files[asset(fmt::format("textures/block/{}.png", name))] =
            test::png({16, 16}, is_opaque ? test::green : test::clear);
    }
    return files;
}

/// Hills with caves in them and things on top. Gives a place in `section_blocks`.
std::optional<std::size_t> terrain_at(glm::ivec3 at, std::mt19937& random) {
    const int height = 10 + static_cast<int>(3 * std::sin(at.x * 0.5) * std::cos(at.z * 0.4));
    const bool is_cave = std::sin(at.x * 0.7) + std::sin(at.y * 0.9) + std::sin(at.z * 0.6) > 1.4;
    if (at.y < height && !is_cave) {
        return random() % 3;
    }
    return at.y == height && random() % 3 == 0 ? std::optional(3 + random() % 3) : std::nullopt;
}

void mesh_section(const Run& run) {
    FileMap files = section_pack();
    blocks::Mesher mesher(
        block_session(make_memory_source("blocks", files), make_thread_pool(1), true));
    std::vector<blocks::BlockId> ids(4096, blocks::air);
    std::vector<std::string> listed;
    std::mt19937 random(1);
    for (int index = 0; index < 4096; ++index) {
        const glm::ivec3 at(index % 16, index / 256, index / 16 % 16);
        if (const auto block = terrain_at(at, random)) {
            ids[index] = mesher.add({section_blocks[*block]});
            listed.push_back(
                fmt::format(R"(["{}",{},{},{}])", section_blocks[*block], at.x, at.y, at.z));
        }
    }
    files["section.json"] = fmt::format("[{}]", fmt::join(listed, ","));

    const auto block_at = [&ids](glm::ivec3 at) {
        return at == glm::clamp(at, 0, 15) ? ids[at.x + 16 * at.z + 256 * at.y] : blocks::air;
    };
    std::size_t triangles = 0;
    const double ours = best_milliseconds(block_repeats, [&] {
        triangles = or_throw(mesher.mesh({}, block_at))->mesh.indices.size() / 3;
    });
    run.report({"mesh a 16x16x16 section", ours, run_deepslate("section", files, triangles).best,
                "deepslate", "ms", 10});
}

const Registration block_models_benchmark("block-models", load_block_models);
const Registration section_benchmark("section", mesh_section);

} // namespace
} // namespace cubist::bench
