#pragma once

#include "support/fixtures.hpp"
#include "support/loading.hpp"
#include "support/matchers.hpp"
#include "support/surface.hpp"

namespace cubist::test {

inline constexpr const char* model_key = "demo:models/a.obj";
inline constexpr glm::vec3 front{0, 0, 1};

inline const std::string square_corners = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\n";
inline const std::string textured_square = "mtllib a.mtl\n" + square_corners +
                                           "vt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\n"
                                           "usemtl skin\nf 1/1 2/2 3/3 4/4\n";

inline ModelPtr load_obj(const std::string& text) { return load({{model_key, text}}, model_key); }

inline std::string problems_of(const std::string& text, const Limits& limits = {}) {
    return problems(try_load({{model_key, text}}, model_key, {limits}));
}

/// The textured square, with these statements as its material.
inline Files with_material(const std::string& statements, Files images = {}) {
    images.emplace("demo:models/grid.png", png(coordinate_image({4, 4})));
    images.emplace("demo:models/a.mtl", "newmtl skin\n" + statements);
    images.emplace(model_key, textured_square);
    return images;
}

} // namespace cubist::test
