#include "drawing/sketch.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace viewer {

void Sketch::add_line(glm::vec3 from, glm::vec3 to, glm::vec4 color) {
    lines.insert(lines.end(), {{from, color}, {to, color}});
}

void Sketch::add_box(const cubist::Bounds& box, glm::vec4 color) {
    const auto corner = [&box](unsigned bits) {
        return glm::mix(box.min, box.max, glm::bvec3(bits & 1U, bits & 2U, bits & 4U));
    };
    for (unsigned bits = 0; bits < 8 && !box.empty(); ++bits) {
        for (const unsigned axis : {1U, 2U, 4U}) {
            if ((bits & axis) == 0) {
                add_line(corner(bits), corner(bits | axis), color);
            }
        }
    }
}

void Sketch::add_cross(glm::vec3 center, float reach, glm::vec4 color) {
    const glm::mat3 arms(reach);
    for (int axis = 0; axis < 3; ++axis) {
        add_line(center - arms[axis], center + arms[axis], color);
    }
}

void Sketch::add_patch(glm::vec3 center, float radius, glm::vec4 color) {
    constexpr int sides = 24;
    const auto rim = [&](int side, float share, float alpha) {
        const float angle = 2 * std::numbers::pi_v<float> * static_cast<float>(side) / sides;
        return Point{center + share * radius * glm::vec3(std::cos(angle), 0, std::sin(angle)),
                     {glm::vec3(color), color.a * alpha}};
    };
    for (int side = 0; side < sides; ++side) {
        const Point inner = rim(side, 0.55F, 0.8F);
        const Point next_inner = rim(side + 1, 0.55F, 0.8F);
        const Point outer = rim(side, 1, 0);
        triangles.insert(triangles.end(), {{center, color}, inner, next_inner});
        triangles.insert(triangles.end(), {inner, outer, next_inner});
        triangles.insert(triangles.end(), {next_inner, outer, rim(side + 1, 1, 0)});
    }
}

void Sketch::add_grid(const cubist::Bounds& around, glm::vec4 color) {
    constexpr glm::vec4 east{0.9F, 0.35F, 0.35F, 0.7F};
    constexpr glm::vec4 south{0.35F, 0.55F, 0.95F, 0.7F};
    const cubist::Bounds box = around.empty() ? cubist::Bounds{{-1, 0, -1}, {1, 1, 1}} : around;
    const float reach = std::clamp(glm::length(box.size()), 1e-3F, 1e9F);
    // Powers of four, so that the lines fall on texels and on blocks.
    const float spacing = std::pow(4.0F, std::ceil(std::log2(reach / 28) / 2));
    const int cells = static_cast<int>(std::ceil(reach / spacing));
    const glm::vec2 middle = glm::round(glm::vec2(box.center().x, box.center().z) / spacing);

    const auto point = [&](glm::vec2 step, glm::vec4 tint) {
        const glm::vec2 place = (middle + step) * spacing;
        const float fade = 1 - glm::smoothstep(0.3F, 1.0F, glm::length(step) * spacing / reach);
        return Point{{place.x, 0, place.y}, {glm::vec3(tint), tint.a * fade}};
    };
    const auto tint_of = [color](float line, glm::vec4 axis) {
        const bool is_major = std::fmod(line, 4.0F) == 0;
        return line == 0 ? axis : color * glm::vec4(1, 1, 1, is_major ? 1.0F : 0.4F);
    };
    for (int across = -cells; across <= cells; ++across) {
        const glm::vec4 along_x = tint_of(middle.y + static_cast<float>(across), east);
        const glm::vec4 along_z = tint_of(middle.x + static_cast<float>(across), south);
        for (int along = -cells; along < cells; ++along) {
            lines.insert(lines.end(),
                         {point({along, across}, along_x), point({along + 1, across}, along_x),
                          point({across, along}, along_z), point({across, along + 1}, along_z)});
        }
    }
}

void Sketch::add_gradient(glm::vec3 top, glm::vec3 middle, glm::vec3 bottom) {
    for (const auto& [edge, color] : {std::pair(1, top), std::pair(-1, bottom)}) {
        const Point middle_left{{-1, 0, 0}, {middle, 1}};
        const Point edge_right{{1, edge, 0}, {color, 1}};
        triangles.insert(triangles.end(), {middle_left, {{1, 0, 0}, {middle, 1}}, edge_right});
        triangles.insert(triangles.end(), {middle_left, edge_right, {{-1, edge, 0}, {color, 1}}});
    }
}

} // namespace viewer
