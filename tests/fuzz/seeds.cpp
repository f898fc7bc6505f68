#include "fuzz/seeds.hpp"

#include "base/failure.hpp"
#include "formats/gltf/asset.hpp"
#include "formats/pmx/writer.hpp"
#include "support/fixtures.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace cubist::fuzz {
namespace {

namespace mmd = test::mmd;

/// Two frames, with a clear and a half-clear texel.
Bytes small_png() {
    Image image = test::coordinate_image({4, 8});
    image.at(1, 1) = test::clear;
    image.at(2, 5).a = 128;
    return test::png(image);
}

Bytes small_tga() {
    return Bytes("\0\0\2\0\0\0\0\0\0\0\0\0\2\0\2\0\x20\x08", 18) + Bytes(16, '\x40');
}

/// What the accessors of `seeds/gltf.txt` read.
Bytes gltf_buffer() {
    const std::vector<std::vector<float>> floats{{0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0},
                                                 {0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1},
                                                 {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1},
                                                 {0, 0.25F, 0.5F, 0.75F}};
    Bytes buffer;
    for (const std::vector<float>& values : floats) {
        buffer += test::bytes_of(values);
    }
    return buffer + test::bytes_of<std::uint16_t>({0, 1, 2, 2, 1, 3, 0, 0}) + Bytes(16, '\0');
}

/// A leg with IK and an appended twist, and every kind of skin, morph and map.
mmd::Pmx puppet() {
    mmd::Pmx pmx{.version = 2.1F, .extra_uvs = 1};
    pmx.vertices = {{{0, 0, 0}, {0, 1}, 0, {3, -1, -1, -1}},
                    {{0, 9, 0}, {0, 0}, 1, {1, 2, -1, -1}, {0.5, 0.5, 0, 0}},
                    {{2, 0, 0}, {1, 1}, 2, {0, 1, 2, 5}, glm::vec4(0.25)},
                    {{2, 9, 0}, {1, 0}, 3, {1, 2, -1, -1}, {0.5, 0.5, 0, 0}},
                    {{4, 4, 0}, {1, 0}, 4, {0, 1, 2, 3}, glm::vec4(0.25)}};
    pmx.indices = {0, 1, 2, 2, 1, 3, 2, 3, 4};
    pmx.textures = {u"t.png"};
    pmx.materials = {{6, glm::vec4(1), 0x11, 0, 0, 1, true, 2}, {3, glm::vec4(0.5), 0, 0, 0, 3}};
    pmx.bones = {
        {u"root"},
        {u"hip", {0, 9, 0}, 0},
        {u"knee", {0, 5, -1}, 1},
        {u"foot", {0, 0, 0}, 2},
        {.name = u"goal", .parent = 0, .flags = 0x20, .ik_effector = 3, .ik_iterations = 4},
        {.name = u"twist", .parent = 1, .layer = 1, .flags = 0x1300, .append_source = 2}};
    pmx.bones[4].ik_links = {{2, {{-3, 0, 0}, {0, 0, 0}}}, {1}};
    pmx.morphs = {{u"smile", 1, {{0, {0, 1, 0}}}},
                  {u"bend", 2, {{1, {0, 1, 0, 0, 0, 0, 1}}}},
                  {u"slide", 3, {{1, {0.5, 0, 0, 0}}}},
                  {u"fade", 8, {{0, std::vector(28, 0.5F)}}},
                  {u"all", 0, {{0, {1}}, {1, {1}}, {2, {1}}, {3, {1}}}},
                  {u"flip", 9, {{0, {1}}}}};
    return pmx;
}

Bytes puppet_with_bodies() {
    mmd::Pmx pmx = puppet();
    pmx.utf8 = true;
    pmx.index_width = 1;
    pmx.bodies = {{.bone = 1, .mode = 0},
                  {.bone = 2, .shape = 1, .position = {0, 5, 0}},
                  {.bone = 5, .shape = 2, .position = {0, 2, 0}, .mode = 2}};
    pmx.joints = {{}, {.body_a = 1, .body_b = 2}};
    pmx.joints[1].vectors.fill(glm::vec3(0.5));
    pmx.morphs.push_back({u"push", 10, {{1, {1, 0, 0, 0, 1, 0}}}});
    return pmx.bytes();
}

Bytes motion() {
    mmd::Vmd vmd{.bones = {{"goal"}, {"goal", 6, {0, 2, 1}}, {"hip", 3, {}, {0, 0.6, 0, 0.8}}},
                 .morphs = {{"all"}, {"all", 6, 1}, {"flip", 2, 0.5}},
                 .switches = {{"goal", 0, 1}, {"goal", 5, 0}},
                 .camera_keys = 1};
    vmd.bones[1].curves.fill({20, 40, 90, 107});
    return vmd.bytes();
}

/// A seed leaves its binary files empty, and they are made here.
Bytes made_for(std::string_view path) {
    const std::map<std::string_view, Bytes (*)()> makers{
        {".png", small_png},
        {".tga", small_tga},
        {".bin", gltf_buffer},
        {".vmd", motion},
        {"puppet.pmx", [] { return puppet().bytes(); }},
        {"bodies.pmx", puppet_with_bodies}};
    for (const auto& [suffix, make] : makers) {
        if (path.ends_with(suffix)) {
            return make();
        }
    }
    return {};
}

/// In the file, the path `-` starts the next seed.
std::vector<Bundle> written_seeds(std::string_view target) {
    const std::string file = fmt::format("{}/tests/fuzz/seeds/{}.txt", CUBIST_SOURCE_DIR, target);
    std::vector<Bundle> seeds(1);
    for (Entry& entry : unbundled(or_throw(read_file(file, Limits().file_bytes)))) {
        if (entry.path == "-") {
            seeds.emplace_back();
        } else {
            Bytes content = entry.content.empty() ? made_for(entry.path) : std::move(entry.content);
            seeds.back().push_back({entry.path, std::move(content)});
        }
    }
    return seeds;
}

struct Excerpt {
    std::string_view target;
    std::string_view pack;
    /// The files whose paths hold one of these, in this order.
    std::vector<std::string_view> words;
};

const std::vector<Excerpt> excerpts{{"bbmodel", "pack", {"robot"}},
                                    {"bedrock", "bedrock", {"mossback", "manifest"}},
                                    {"java", "pack", {"lantern"}},
                                    {"obj", "pack", {"toadstools"}},
                                    {"gltf", "pack", {"windmill"}},
                                    {"pmx", "pack", {"gardener"}},
                                    {"vmd", "pack", {"wave", "gardener"}},
                                    {"animation", "pack", {"tortoise"}},
                                    {"blocks", "pack", {"pane", "block/glass"}},
                                    {"proxy", "pack", {"model_proxy", "lantern"}},
                                    {"converter", "pack", {"trowel", "lamp", "pack.mcmeta"}}};

Bundle seed_from(const Excerpt& excerpt) {
    const SourcePtr pack =
        or_throw(open_source(fmt::format("{}/assets/{}", CUBIST_SOURCE_DIR, excerpt.pack)));
    std::vector<std::string> paths = pack->list("");
    std::ranges::sort(paths);
    Bundle seed;
    for (const std::string_view word : excerpt.words) {
        for (const std::string& path : paths) {
            if (path.find(word) != std::string::npos) {
                // The real images would only slow each run.
                seed.push_back({path, path.ends_with(".png")
                                          ? small_png()
                                          : or_throw(pack->read(path, Limits().file_bytes))});
            }
        }
    }
    return seed;
}

} // namespace

std::vector<Bundle> seeds_of(std::string_view target) {
    std::vector<Bundle> seeds = written_seeds(target);
    for (const Excerpt& excerpt : excerpts) {
        if (excerpt.target == target) {
            seeds.push_back(seed_from(excerpt));
        }
    }
    return seeds;
}

} // namespace cubist::fuzz
