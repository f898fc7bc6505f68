#include "physics/frame.hpp"

#include <algorithm>
#include <cmath>

namespace cubist::physics {

bool Surroundings::cover(const Environment& environment, glm::dvec3 center, double radius) {
    constexpr double margin = 4;
    constexpr double ground_depth = 16;
    const bool is_inside = glm::distance(center, center_) + radius <= radius_;
    if (is_inside && version_ == environment.version) {
        return false;
    }
    if (!is_inside) {
        center_ = center;
        radius_ = radius + margin;
    }
    version_ = environment.version;

    std::size_t count = 0;
    bool changed = false;
    const auto add = [&](const Box& box) {
        changed = changed || count == boxes_.size() || boxes_[count] != box;
        boxes_.resize(std::max(boxes_.size(), count + 1));
        boxes_[count++] = box;
    };
    const Settings& settings = environment.settings;
    if (settings.ground && center_.y - radius_ < *settings.ground) {
        add({{center_.x, *settings.ground - ground_depth / 2, center_.z},
             {4 * radius_, ground_depth, 4 * radius_}});
    }
    for (const Box& box : environment.boxes) {
        if (glm::distance(box.center, center_) < radius_ + glm::length(box.size) / 2) {
            add(box);
        }
    }
    changed =
        changed || count != boxes_.size() || gravity_ != settings.gravity || wind_ != settings.wind;
    boxes_.resize(count);
    gravity_ = settings.gravity;
    wind_ = settings.wind;
    return changed;
}

Steps Steps::next(double frame_seconds, const Settings& settings) const {
    Steps steps{.seconds = within(frame_seconds, 0.0, 1e6), .length = settings.step};
    // A step of another length may have left more than fits in one of these.
    const double due = std::min(left_over, 0.999 * settings.step) + steps.seconds;
    // The allowance keeps rounding from moving a step into the next frame.
    const double whole = std::floor(due / steps.length + 1e-4);
    steps.count = static_cast<int>(std::min<double>(whole, settings.max_steps));
    steps.left_over = std::max(due - whole * steps.length, 0.0);
    steps.skips = whole > settings.max_steps;
    return steps;
}

} // namespace cubist::physics
