#pragma once

#include "cubist/base/math.hpp"

#include <cstdint>
#include <span>
#include <vector>

namespace cubist::obj {

/// Perpendicular to the polygon, and twice its area long.
[[nodiscard]] glm::dvec3 area_vector(std::span<const glm::vec3> corners);

/// Replaces `triangles` with places in `corners`, wound as the polygon is.
///
/// A convex polygon is split from its first corner. The outline may touch itself, as it does along
/// a bridge to a hole. One that crosses itself gives some triangles, in bounded time. Returns
/// how many corners it had to compare with an ear, which can be the square of their number.
std::size_t triangulate(std::span<const glm::vec3> corners, std::vector<glm::uvec3>& triangles);

} // namespace cubist::obj
