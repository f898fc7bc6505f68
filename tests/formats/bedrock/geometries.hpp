#pragma once

#include "support/fixtures.hpp"
#include "support/loading.hpp"
#include "support/matchers.hpp"
#include "support/surface.hpp"

#include <string>

namespace cubist::test {

/// A modern geometry file with a canvas of 64 by 64.
inline std::string geometry_file(const std::string& bones, const std::string& name = "thing") {
    return R"({"format_version": "1.21.0", "minecraft:geometry": [{"description": {"identifier": "geometry.)" +
           name + R"(", "texture_width": 64, "texture_height": 64}, "bones": [)" + bones + "]}]}";
}

/// A point that is given in sixteenths of a block, in cubist's space.
inline glm::vec3 pixels(double x, double y, double z) { return glm::vec3(x, y, z) / 16.0F; }

inline auto spans_pixels(glm::vec3 min, glm::vec3 max) {
    return is_near(Bounds{min / 16.0F, max / 16.0F});
}

} // namespace cubist::test
