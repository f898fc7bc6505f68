#include "physics/sanity.hpp"

#include <fmt/core.h>

namespace cubist::physics {
namespace {

class Tamer {
public:
    Tamer(std::string_view kind, std::string_view name, std::vector<Diagnostic>& problems)
        : kind_(kind), name_(name), problems_(problems) {}

    void bound(float& value, float least, float most, std::string_view what) {
        const float bounded = glm::clamp(value, least, most);
        if (bounded != value && what != last_warned_) {
            last_warned_ = what;
            problems_.push_back({.severity = Severity::warning,
                                 .place = fmt::format("{} \"{}\"", kind_, name_),
                                 .message = fmt::format("its {} of {:g} is simulated as {:g}", what,
                                                        value, bounded)});
        }
        value = bounded;
    }

    void bound(glm::vec3& vector, float least, float most, std::string_view what) {
        for (int axis = 0; axis < 3; ++axis) {
            bound(vector[axis], least, most, what);
        }
    }

private:
    std::string_view kind_;
    std::string_view name_;
    std::string_view last_warned_;
    std::vector<Diagnostic>& problems_;
};

constexpr float farthest_place = 100;

} // namespace

RigidBody sane(RigidBody body, std::vector<Diagnostic>& problems) {
    Tamer tamer("body", body.name, problems);
    // To Bullet, and so to MMD, a body without mass is one that nothing can move.
    if (body.mass == 0) {
        body.mode = BodyMode::follows_bone;
    }
    if (body.mode != BodyMode::follows_bone) {
        tamer.bound(body.mass, 1e-4F, 1e5F, "mass");
    }
    if (body.shape != BodyShape::box) {
        body.size *= glm::vec3(1, body.shape == BodyShape::capsule ? 1 : 0, 0);
    }
    tamer.bound(body.size, 0, 50, "size");
    body.size = glm::max(body.size, 5e-4F);
    tamer.bound(body.position, -farthest_place, farthest_place, "position");
    tamer.bound(body.friction, 0, 1000, "friction");
    body.restitution = glm::clamp(body.restitution, 0.0F, 1.0F);
    body.rotation = glm::normalize(body.rotation);
    return body;
}

Constraint sane(Constraint joint, std::vector<Diagnostic>& problems) {
    Tamer tamer("joint", joint.name, problems);
    tamer.bound(joint.position, -farthest_place, farthest_place, "position");
    tamer.bound(joint.move_stiffness, 0, 1e9F, "stiffness");
    tamer.bound(joint.turn_stiffness, 0, 1e9F, "stiffness");
    for (int axis = 0; axis < 3; ++axis) {
        // A wide range is harmless. One that lies far from rest tears the bodies apart.
        if (joint.move_min[axis] <= joint.move_max[axis]) {
            joint.move_min[axis] = std::max(joint.move_min[axis], -farthest_place);
            joint.move_max[axis] = std::min(joint.move_max[axis], farthest_place);
            tamer.bound(joint.move_min[axis], -farthest_place, 1, "limit");
            tamer.bound(joint.move_max[axis], -1, farthest_place, "limit");
        } else {
            joint.move_min[axis] = 1;
            joint.move_max[axis] = -1;
        }
    }
    joint.rotation = glm::normalize(joint.rotation);
    return joint;
}

} // namespace cubist::physics
