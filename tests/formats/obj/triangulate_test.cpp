#include "formats/obj/triangulate.hpp"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <algorithm>
#include <cmath>

namespace cubist::obj {
namespace {

using Outline = std::vector<glm::vec3>;

/// Triangles that overlap or face backwards make this greater than the outline's area.
double covered_area(const Outline& outline) {
    std::vector<glm::uvec3> triangles;
    triangulate(outline, triangles);
    double area = 0;
    for (const glm::uvec3 triangle : triangles) {
        const Outline corners{outline[triangle.x], outline[triangle.y], outline[triangle.z]};
        area += glm::length(area_vector(corners)) / 2;
    }
    return area;
}

Outline flat(const std::vector<glm::vec2>& points) {
    Outline outline;
    for (const glm::vec2 point : points) {
        outline.emplace_back(point, 0);
    }
    return outline;
}

void expect_area_from_every_corner(Outline outline, double area) {
    for (std::size_t start = 0; start < 2 * outline.size(); ++start) {
        EXPECT_NEAR(covered_area(outline), area, 1e-6) << "start " << start;
        std::ranges::rotate(outline, outline.begin() + 1);
        if (start + 1 == outline.size()) {
            std::ranges::reverse(outline);
        }
    }
}

TEST(Triangulate, SplitsAConvexFaceFromItsFirstCorner) {
    std::vector<glm::uvec3> triangles;
    triangulate(Outline{{0, 0, 0}, {1, 0, 0}, {1, 1, 0.3}, {0, 1, 0}}, triangles);
    EXPECT_TRUE((triangles == std::vector<glm::uvec3>{{0, 1, 2}, {0, 2, 3}}));
}

TEST(Triangulate, LeavesTheNotchOfAConcaveQuadOpen) {
    expect_area_from_every_corner(flat({{0, 0}, {2, 1}, {4, 0}, {2, 3}}), 4);
}

TEST(Triangulate, FollowsABridgeToAHole) {
    expect_area_from_every_corner(
        flat({{0, 0}, {4, 0}, {4, 4}, {0, 4}, {0, 0}, {1, 1}, {1, 3}, {3, 3}, {3, 1}, {1, 1}}), 12);
}

TEST(Triangulate, KeepsIslandsThatABentBridgeJoinsApart) {
    expect_area_from_every_corner(flat({{0, 0},
                                        {1, 0},
                                        {1, 1},
                                        {3, 3},
                                        {5, 1},
                                        {5, 0},
                                        {6, 0},
                                        {6, 1},
                                        {5, 1},
                                        {3, 3},
                                        {1, 1},
                                        {0, 1}}),
                                  2);
}

TEST(Triangulate, IgnoresRepeatedCornersAndSpikes) {
    expect_area_from_every_corner(flat({{0, 0}, {2, 1}, {2, 1}, {4, 0}, {2, 3}, {2, 5}, {2, 3}}),
                                  4);
}

RC_GTEST_PROP(Triangulate, CoversAStarExactlyInAnyPlane, ()) {
    const auto radii = *rc::gen::container<std::vector<int>>(*rc::gen::inRange<std::size_t>(4, 60),
                                                             rc::gen::inRange(1, 20));
    const glm::quat turn = rotation_zyx(
        glm::vec3(*rc::gen::inRange(0, 60), *rc::gen::inRange(0, 60), *rc::gen::inRange(0, 60)));
    Outline outline;
    for (const int radius : radii) {
        const float angle = glm::two_pi<float>() * static_cast<float>(outline.size()) /
                            static_cast<float>(radii.size());
        outline.push_back(turn * glm::vec3(std::cos(angle), std::sin(angle), 0) *
                          static_cast<float>(radius));
    }
    RC_ASSERT(std::abs(2 * covered_area(outline) / glm::length(area_vector(outline)) - 1) < 1e-4);
}

RC_GTEST_PROP(Triangulate, CoversABarChartWithCornersInLine, ()) {
    const auto heights =
        *rc::gen::nonEmpty(rc::gen::container<std::vector<int>>(rc::gen::inRange(1, 5)));
    Outline outline{{heights.size(), 0, 0}, {0, 0, 0}};
    double area = 0;
    for (std::size_t x = 0; x < heights.size(); ++x) {
        outline.insert(outline.end(), {{x, heights[x], 0}, {x + 1, heights[x], 0}});
        area += heights[x];
    }
    RC_ASSERT(covered_area(outline) == area);
}

RC_GTEST_PROP(Triangulate, GivesNoMoreThanAFanForAnyScribble, ()) {
    Outline outline(*rc::gen::inRange<std::size_t>(3, 40));
    for (glm::vec3& corner : outline) {
        corner = {*rc::gen::inRange(0, 6), *rc::gen::inRange(0, 6), *rc::gen::inRange(0, 2)};
    }
    std::vector<glm::uvec3> triangles;
    triangulate(outline, triangles);
    RC_ASSERT(triangles.size() <= outline.size() - 2);
    for (const glm::uvec3 triangle : triangles) {
        RC_ASSERT(std::max({triangle.x, triangle.y, triangle.z}) < outline.size());
    }
}

} // namespace
} // namespace cubist::obj
