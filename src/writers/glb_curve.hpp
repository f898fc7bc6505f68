#pragma once

#include "cubist/base/math.hpp"

#include <vector>

namespace cubist::glb {

/// How values lie between two keys: on a line, or for quaternions (xyzw) on the shorter arc.
struct Metric {
    bool is_rotation = false;
    /// In each component. A rotation's components are radians about the axes.
    float tolerance = 0;

    /// The way from one value to another, along which interpolation is even.
    [[nodiscard]] glm::vec3 way(glm::vec4 from, glm::vec4 to) const;
    [[nodiscard]] bool allows(glm::vec3 error) const;
};

struct Curve {
    /// Rising.
    std::vector<float> times;
    std::vector<glm::vec4> values;
    /// Each key is held until the next.
    bool is_stepped = false;
};

/// Keeps, of the samples that it is given, those that interpolation cannot stand in for.
///
/// It tracks the range of slopes from the last key that pass every sample since within the
/// tolerance, so a sample costs the same however long the curve is.
class CurveFitter {
public:
    explicit CurveFitter(const Metric& metric) : metric_(metric) {}

    /// Times must rise.
    void add(float time, glm::vec4 value);

    /// The first and last samples are always keys.
    [[nodiscard]] Curve finish() &&;

private:
    void keep_latest();

    Metric metric_;
    Curve curve_;
    float latest_time_ = 0;
    glm::vec4 latest_value_{0};
    glm::vec3 least_slope_{0};
    glm::vec3 greatest_slope_{0};
};

} // namespace cubist::glb
