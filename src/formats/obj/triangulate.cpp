#include "formats/obj/triangulate.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace cubist::obj {
namespace {

/// Positive if the path turns left at `b`.
double turn(glm::dvec2 a, glm::dvec2 b, glm::dvec2 c) {
    return (b.x - a.x) * (c.y - b.y) - (b.y - a.y) * (c.x - b.x);
}

/// Drops the axis that a polygon faces, which rounds nothing, and leaves it counter-clockwise.
class Flattening {
public:
    explicit Flattening(glm::dvec3 normal) {
        const glm::dvec3 size = glm::abs(normal);
        int axis = size.x > size.y ? 0 : 1;
        axis = size.z > size[axis] ? 2 : axis;
        across_ = (axis + 1) % 3;
        up_ = (axis + 2) % 3;
        if (normal[axis] < 0) {
            std::swap(across_, up_);
        }
    }

    glm::dvec2 operator()(glm::vec3 point) const { return {point[across_], point[up_]}; }

private:
    int across_ = 0;
    int up_ = 1;
};

bool is_convex(std::span<const glm::vec3> corners, const Flattening& flatten) {
    glm::dvec2 before = flatten(corners[corners.size() - 2]);
    glm::dvec2 middle = flatten(corners.back());
    for (const glm::vec3 corner : corners) {
        const glm::dvec2 after = flatten(corner);
        const double side = turn(before, middle, after);
        // A repeated corner or a spike can hide a turn to the right.
        if (side < 0 || (side == 0 && glm::dot(middle - before, after - middle) <= 0)) {
            return false;
        }
        before = std::exchange(middle, after);
    }
    return true;
}

class EarClipper {
public:
    EarClipper(std::span<const glm::vec3> corners, const Flattening& flatten,
               std::vector<glm::uvec3>& triangles)
        : triangles_(triangles), remaining_(corners.size()) {
        const auto count = static_cast<std::uint32_t>(corners.size());
        for (std::uint32_t i = 0; i < count; ++i) {
            ring_.push_back({flatten(corners[i]), (i + count - 1) % count, (i + 1) % count});
            by_x_.push_back(i);
        }
        std::ranges::sort(by_x_, {}, [this](std::uint32_t i) { return ring_[i].point.x; });
    }

    std::size_t run() {
        for (std::uint32_t i = 0; i < ring_.size(); ++i) {
            drop_spikes(i);
        }
        // A simple outline is done in one round. The bound is for those that cross themselves.
        constexpr int rounds = 4;
        for (int round = 0; round < rounds && remaining_ > 2; ++round) {
            waiting_.resize(ring_.size());
            std::iota(waiting_.begin(), waiting_.end(), 0);
            clip_waiting_ears();
        }
        for (std::uint32_t i = 0; i < ring_.size() && remaining_ > 2; ++i) {
            if (ring_[i].is_present) {
                clip(i);
            }
        }
        return steps_;
    }

private:
    struct Corner {
        glm::dvec2 point;
        std::uint32_t previous = 0;
        std::uint32_t next = 0;
        bool is_present = true;
    };

    [[nodiscard]] glm::dvec2 before(const Corner& at) const { return ring_[at.previous].point; }
    [[nodiscard]] glm::dvec2 after(const Corner& at) const { return ring_[at.next].point; }
    [[nodiscard]] double turn_at(const Corner& at) const {
        return turn(before(at), at.point, after(at));
    }

    void clip_waiting_ears() {
        // Clipping adds to the list.
        for (std::size_t i = 0; i != waiting_.size() && remaining_ > 2; ++i) {
            const Corner corner = ring_[waiting_[i]];
            if (corner.is_present && is_ear(waiting_[i])) {
                clip(waiting_[i]);
                drop_spikes(corner.previous);
                drop_spikes(corner.next);
            }
        }
    }

    [[nodiscard]] bool is_ear(std::uint32_t index) {
        const Corner& tip = ring_[index];
        if (turn_at(tip) <= 0) {
            return false;
        }
        const glm::dvec2 low = glm::min(tip.point, glm::min(before(tip), after(tip)));
        const glm::dvec2 high = glm::max(tip.point, glm::max(before(tip), after(tip)));
        const auto x_of = [this](std::uint32_t i) { return ring_[i].point.x; };
        for (auto i = std::ranges::lower_bound(by_x_, low.x, {}, x_of);
             i != by_x_.end() && x_of(*i) <= high.x; ++i) {
            ++steps_;
            const Corner& other = ring_[*i];
            if (other.is_present && *i != index && other.point.y >= low.y &&
                other.point.y <= high.y && blocks(other, tip)) {
                return false;
            }
        }
        return true;
    }

    /// Whether the outline at `other` reaches into the ear at `tip`.
    [[nodiscard]] bool blocks(const Corner& other, const Corner& tip) const {
        const glm::dvec2 start = before(tip);
        const glm::dvec2 end = after(tip);
        const auto in_wedge = [&](glm::dvec2 point) {
            return turn(start, tip.point, point) >= 0 && turn(tip.point, end, point) >= 0;
        };
        if (other.point == tip.point) {
            return in_wedge(before(other)) && in_wedge(after(other));
        }
        return other.point != start && other.point != end && in_wedge(other.point) &&
               turn(end, start, other.point) >= 0;
    }

    void clip(std::uint32_t index) {
        triangles_.emplace_back(ring_[index].previous, index, ring_[index].next);
        remove(index);
    }

    void remove(std::uint32_t index) {
        Corner& corner = ring_[index];
        corner.is_present = false;
        ring_[corner.previous].next = corner.next;
        ring_[corner.next].previous = corner.previous;
        waiting_.insert(waiting_.end(), {corner.previous, corner.next});
        --remaining_;
    }

    /// Removes the corner if it is repeated or the outline doubles back there, and so on outwards.
    void drop_spikes(std::uint32_t index) {
        suspects_.push_back(index);
        while (!suspects_.empty()) {
            const std::uint32_t suspect = suspects_.back();
            suspects_.pop_back();
            const Corner& at = ring_[suspect];
            if (at.is_present && remaining_ > 2 && turn_at(at) == 0 &&
                glm::dot(at.point - before(at), after(at) - at.point) <= 0) {
                suspects_.insert(suspects_.end(), {at.previous, at.next});
                remove(suspect);
            }
        }
    }

    std::vector<glm::uvec3>& triangles_;
    std::size_t remaining_;
    std::size_t steps_ = 0;
    std::vector<Corner> ring_;
    std::vector<std::uint32_t> by_x_;
    std::vector<std::uint32_t> waiting_;
    std::vector<std::uint32_t> suspects_;
};

} // namespace

glm::dvec3 area_vector(std::span<const glm::vec3> corners) {
    const glm::dvec3 origin(corners[0]);
    glm::dvec3 sum(0);
    for (std::size_t i = 2; i < corners.size(); ++i) {
        sum += glm::cross(glm::dvec3(corners[i - 1]) - origin, glm::dvec3(corners[i]) - origin);
    }
    return sum;
}

std::size_t triangulate(std::span<const glm::vec3> corners, std::vector<glm::uvec3>& triangles) {
    triangles.clear();
    if (corners.size() > 3) {
        const Flattening flatten(area_vector(corners));
        if (!is_convex(corners, flatten)) {
            return EarClipper(corners, flatten, triangles).run();
        }
    }
    for (std::uint32_t i = 2; i < corners.size(); ++i) {
        triangles.emplace_back(0, i - 1, i);
    }
    return 0;
}

} // namespace cubist::obj
