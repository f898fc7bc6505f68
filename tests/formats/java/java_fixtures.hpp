#pragma once

#include "cubist/base/direction.hpp"
#include "support/fixtures.hpp"
#include "support/loading.hpp"
#include "support/matchers.hpp"
#include "support/surface.hpp"

#include <string>

namespace cubist::test {

inline const Key model_key = "demo:models/block/m.json";

/// A model whose `all` is a sprite of the `demo` namespace.
inline std::string cube_of(const std::string& sprite) {
    return R"({"parent": "block/cube_all", "textures": {"all": "demo:)" + sprite + R"("}})";
}

/// The files, with `demo:grid`, a 16x16 coordinate image, and a plain sprite of each primary
/// colour.
inline Files with_sprites(Files files) {
    files.emplace("demo:textures/grid.png", png(coordinate_image({16, 16})));
    files.emplace("demo:textures/red.png", png({16, 16}, red));
    files.emplace("demo:textures/green.png", png({16, 16}, green));
    files.emplace("demo:textures/blue.png", png({16, 16}, blue));
    return files;
}

/// What shows in the middle of one side of the block at `position`.
inline std::optional<Surface::Hit> probe_side(const ModelPtr& model, Direction side,
                                              glm::vec3 position = glm::vec3(0)) {
    const glm::vec3 outward(offset_of(side));
    return Surface(model).probe(position + 0.5F + outward * 0.5F, outward);
}

inline Rgba side_texel(const ModelPtr& model, Direction side, glm::vec3 position = glm::vec3(0)) {
    return probe_side(model, side, position).value().texel;
}

/// A point given in sixteenths.
inline glm::vec3 pixels(double x, double y, double z) { return glm::vec3(x, y, z) / 16.0F; }

} // namespace cubist::test
