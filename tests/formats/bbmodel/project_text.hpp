#pragma once

#include "support/fixtures.hpp"
#include "support/loading.hpp"
#include "support/matchers.hpp"
#include "support/surface.hpp"

#include <string>

namespace cubist::test {

inline const Key project_key = "demo:models/thing.bbmodel";

/// An entry of `textures`, with any further members.
inline std::string embedded(const Image& image, const std::string& more = {}) {
    return R"({"source": "data:image/png;base64,)" + base64(png(image)) + '"' +
           (more.empty() ? "" : ",") + more + "}";
}

/// A cube that fills one block and has the uuid `cube`. Later members replace earlier ones.
inline std::string unit_cube(const std::string& more = {}) {
    return R"({"name": "cube", "uuid": "cube", "from": [0, 0, 0], "to": [16, 16, 16])" +
           std::string(more.empty() ? "" : ",") + more + "}";
}

/// The parts of a `.bbmodel`. Lists are given without their brackets.
struct ProjectText {
    std::string version = "4.10";
    std::string format = "free";
    bool box_uv = false;
    std::string elements = unit_cube();
    std::string outliner;
    std::string textures;
    std::string animations;
    /// Further members of the root.
    std::string more;

    [[nodiscard]] std::string str() const {
        return R"({"meta": {"format_version": ")" + version + R"(", "model_format": ")" + format +
               R"(", "box_uv": )" + (box_uv ? "true" : "false") +
               R"(}, "resolution": {"width": 16, "height": 16}, "elements": [)" + elements +
               R"(], "outliner": [)" + outliner + R"(], "textures": [)" + textures +
               R"(], "animations": [)" + animations + "]" + (more.empty() ? "" : ",") + more + "}";
    }
};

inline ModelPtr load_project(const ProjectText& project, Files files = {}) {
    files[project_key] = project.str();
    return load(files, project_key);
}

inline LoadOutcome try_project(const ProjectText& project, const LoadSettings& settings = {}) {
    return try_load({{project_key, project.str()}}, project_key, settings);
}

/// From Blockbench's units to blocks.
inline glm::vec3 units(double x, double y, double z) { return glm::vec3(x, y, z) / 16.0F; }

inline auto is_box(glm::vec3 min, glm::vec3 max) {
    return is_near(Bounds{min / 16.0F, max / 16.0F}, 2e-4);
}

inline glm::vec3 toward(Direction side) { return offset_of(side); }

} // namespace cubist::test
