#include "writers/glb_curve.hpp"

#include <cmath>
#include <limits>

namespace cubist::glb {

glm::vec3 Metric::way(glm::vec4 from, glm::vec4 to) const {
    if (!is_rotation || from == to) {
        return to - from;
    }
    const glm::quat turn = glm::quat(from.w, -glm::vec3(from)) * glm::quat(to.w, glm::vec3(to));
    const glm::vec3 axis(turn.x, turn.y, turn.z);
    const float sine = glm::length(axis);
    if (sine == 0) {
        return axis;
    }
    return axis * (std::copysign(2.0F, turn.w) * std::atan2(sine, std::abs(turn.w)) / sine);
}

bool Metric::allows(glm::vec3 error) const {
    return glm::all(glm::lessThanEqual(glm::abs(error), glm::vec3(tolerance)));
}

void CurveFitter::add(float time, glm::vec4 value) {
    // Some engines interpolate components without looking for the shorter arc.
    if (metric_.is_rotation && glm::dot(value, latest_value_) < 0) {
        value = -value;
    }
    if (curve_.times.empty()) {
        latest_time_ = time;
        latest_value_ = value;
        keep_latest();
        return;
    }
    // Near half a turn, rounding could send an engine the other way round.
    constexpr float widest_turn = 2;
    glm::vec3 way = metric_.way(curve_.values.back(), value);
    const glm::vec3 slope = way / (time - curve_.times.back());
    if (latest_time_ > curve_.times.back() &&
        (glm::clamp(slope, least_slope_, greatest_slope_) != slope ||
         (metric_.is_rotation && glm::length(way) > widest_turn))) {
        keep_latest();
        way = metric_.way(latest_value_, value);
    }
    const float span = time - curve_.times.back();
    least_slope_ = glm::max(least_slope_, (way - metric_.tolerance) / span);
    greatest_slope_ = glm::min(greatest_slope_, (way + metric_.tolerance) / span);
    latest_time_ = time;
    latest_value_ = value;
}

void CurveFitter::keep_latest() {
    curve_.times.push_back(latest_time_);
    curve_.values.push_back(latest_value_);
    greatest_slope_ = glm::vec3(std::numeric_limits<float>::max());
    least_slope_ = -greatest_slope_;
}

Curve CurveFitter::finish() && {
    if (latest_time_ > curve_.times.back()) {
        keep_latest();
    }
    return std::move(curve_);
}

} // namespace cubist::glb
