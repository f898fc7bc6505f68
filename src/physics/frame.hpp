#pragma once

#include "cubist/model/model.hpp"
#include "cubist/physics/settings.hpp"
#include "physics/rigid.hpp"

#include <cstdint>
#include <span>
#include <vector>

namespace cubist::physics {

/// What all instances share.
struct Environment {
    Settings settings;
    std::vector<Box> boxes;
    /// Changes whenever the rest does.
    std::uint64_t version = 1;
};

/// The part of the environment that matters inside a sphere, kept until something leaves it.
class Surroundings {
public:
    [[nodiscard]] glm::dvec3 center() const { return center_; }

    /// The ground is among them, as a thick slab.
    [[nodiscard]] std::span<const Box> boxes() const { return boxes_; }

    /// Makes sure that they hold all within `radius` of `center`. Returns whether that changed the
    /// boxes or the forces.
    bool cover(const Environment& environment, glm::dvec3 center, double radius);

private:
    glm::dvec3 center_{0};
    double radius_ = 0;
    std::uint64_t version_ = 0;
    glm::vec3 gravity_{0};
    glm::vec3 wind_{0};
    std::vector<Box> boxes_;
};

/// The fixed steps that fall in one frame. They end a little before it does.
struct Steps {
    /// The frame's length.
    double seconds = 0;
    int count = 0;
    double length = 0;
    /// From the end of the last step to the end of the frame.
    double left_over = 0;
    /// Whether the frame was too long, so that its beginning is skipped.
    bool skips = false;

    /// The steps of the frame after this one.
    [[nodiscard]] Steps next(double frame_seconds, const Settings& settings) const;

    /// The share of the frame that has passed once `done` steps have.
    [[nodiscard]] float share_after(int done) const {
        return static_cast<float>(1 - (left_over + (count - done) * length) / seconds);
    }

    /// How far the picture is from the last step but one to the last.
    [[nodiscard]] float blend() const { return static_cast<float>(left_over / length); }
};

struct Frame {
    const Environment& environment;
    Steps steps;

    /// Whether something that goes from one pose to the other in this frame was put there.
    [[nodiscard]] bool is_teleport(const Rigid& from, const Rigid& to) const {
        constexpr double fastest_turn = 40;
        return !from.is_near(to, environment.settings.teleport_speed * steps.seconds + 1e-4,
                             static_cast<float>(fastest_turn * steps.seconds + 1e-3));
    }
};

/// One instance in one frame.
struct Subject {
    const Model& model;
    Stance stance;
    /// Of the bones, in model space.
    std::span<Affine> matrices;
    std::span<const float> morph_weights;
    /// Its pose does not follow from the last frame's.
    bool jumped = false;
};

/// `value` within its range. A value that is not a number becomes the least.
template <class Number>
[[nodiscard]] Number within(Number value, Number least, Number most) {
    return value >= least ? std::min(value, most) : least;
}

} // namespace cubist::physics
