#pragma once

#include "cubist/blocks/extensions.hpp"
#include "cubist/pipeline/pipeline_registry.hpp"
#include "formats/java/java_fixtures.hpp"

namespace cubist::test {

inline const Key state_key = "demo:blockstates/b.json";

inline std::shared_ptr<LoadSession> extended_session(const Files& files,
                                                     const blocks::Extensions& extensions) {
    PackStack packs;
    packs.push(pack_of(files));
    return std::make_shared<LoadSession>(
        std::move(packs),
        std::make_shared<PipelineRegistry>(PipelineRegistry::built_in(extensions)),
        make_thread_pool(2));
}

/// The files, with the sprites and the cubes `demo:grid`, `demo:red`, `demo:green` and `demo:blue`.
inline Files with_cubes(Files files) {
    for (const std::string name : {"grid", "red", "green", "blue"}) {
        files.emplace("demo:models/" + name + ".json", cube_of(name));
    }
    return with_sprites(std::move(files));
}

/// A block state file with one variant, whose members are given.
inline std::string only_variant(const std::string& members) {
    return R"({"variants": {"": {)" + members + "}}}";
}

/// The stems of a model's textures, in the order of their first use.
inline std::vector<std::string> sprites_of(const ModelPtr& model) {
    std::vector<std::string> names;
    for (const Texture& texture : model->textures) {
        names.emplace_back(Key(texture.name).stem());
    }
    return names;
}

/// The stem of the texture on one side of a block.
inline std::string sprite_on(const ModelPtr& model, Direction side,
                             glm::vec3 position = glm::vec3(0)) {
    return sprites_of(model).at(probe_side(model, side, position).value().material.texture.value());
}

/// Adds `demo:glass`, which is half clear, and these forms of it.
inline Files with_glass(Files files, const std::vector<std::string>& forms = {
                                         "u", "d", "l", "r", "ud", "ul", "ur", "dl", "dr", "lr",
                                         "udl", "udr", "ulr", "dlr", "udlr"}) {
    const Bytes image = png({2, 2}, {0, 0, 255, 128});
    files.emplace("demo:textures/glass.png", image);
    for (const std::string& form : forms) {
        files.emplace("demo:textures/glass/" + form + ".png", image);
    }
    return files;
}

/// A cube of `demo:glass`. The members go into its `connection`.
inline std::string connected_cube(const std::string& type, const std::string& members = "") {
    return R"({"loader": "mantle:connected", "parent": "block/cube_all",
        "textures": {"all": "demo:glass"}, "connection": {"textures": {"all": ")" +
           type + R"("}, )" + members + "}}";
}

} // namespace cubist::test
