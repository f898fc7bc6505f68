#include "base/failure.hpp"
#include "formats/pmx/sections.hpp"

#include <fmt/core.h>

namespace cubist::pmx {
namespace {

/// Stored as Euler angles, `Ry·Rx·Rz`.
glm::quat read_body_rotation(PmxReader& reader) {
    const glm::vec3 angles = -reader.direction();
    return rotation_zyx({angles.x, angles.y, 0}) * rotation_zyx({0, 0, angles.z});
}

RigidBody read_body(PmxReader& reader, const Draft& draft) {
    RigidBody body{.name = reader.name(), .bone = draft.read_bone(reader)};
    body.group = reader.byte() & 15U;
    body.collides_with = reader.read<std::uint16_t>();
    body.shape = reader.choice(BodyShape::capsule, "shape");
    body.size = reader.numbers<3>() * unit;
    body.position = reader.position();
    body.rotation = read_body_rotation(reader);
    body.mass = reader.number();
    body.linear_damping = reader.number();
    body.angular_damping = reader.number();
    body.restitution = reader.number();
    body.friction = reader.number();
    body.mode = reader.choice(BodyMode::drives_rotation, "mode of a rigid body");
    return body;
}

/// Turns a range about Z into its mirror image.
void mirror_z(glm::vec3& min, glm::vec3& max) { min.z = -std::exchange(max.z, -min.z); }

/// The kinds that PMX 2.1 added keep motors and softness in the fields that they have no use for.
/// This leaves the limits and springs that each really has.
void keep_fields_of_kind(Constraint& joint) {
    const Constraint stored = joint;
    if (stored.kind != ConstraintKind::spring) {
        joint.move_stiffness = joint.turn_stiffness = glm::vec3(0);
    }
    if (stored.kind == ConstraintKind::spring || stored.kind == ConstraintKind::six_axis) {
        return;
    }
    joint.move_min = joint.move_max = joint.turn_min = joint.turn_max = glm::vec3(0);
    if (stored.kind == ConstraintKind::point) {
        joint.turn_min = glm::vec3(1);
        joint.turn_max = glm::vec3(-1);
    } else if (stored.kind == ConstraintKind::cone) {
        joint.turn_max = glm::abs(stored.turn_min);
        joint.turn_min = -joint.turn_max;
    } else if (stored.kind == ConstraintKind::slider) {
        joint.move_min.x = stored.move_min.x;
        joint.move_max.x = stored.move_max.x;
        joint.turn_min.x = -stored.turn_max.x;
        joint.turn_max.x = -stored.turn_min.x;
    } else {
        joint.turn_min.z = stored.turn_min.x;
        joint.turn_max.z = stored.turn_max.x;
    }
}

/// MMD hands its limits to Bullet, whose angles are those of A as seen from B. Turning them round
/// and then mirroring them leaves X and Y as they are stored.
void read_joint_limits(PmxReader& reader, Constraint& joint) {
    joint.move_min = reader.numbers<3>() * unit;
    joint.move_max = reader.numbers<3>() * unit;
    joint.turn_min = reader.numbers<3>();
    joint.turn_max = reader.numbers<3>();
    joint.move_stiffness = reader.numbers<3>();
    joint.turn_stiffness = reader.numbers<3>() * (unit * unit);
    keep_fields_of_kind(joint);
    mirror_z(joint.move_min, joint.move_max);
    mirror_z(joint.turn_min, joint.turn_max);
}

} // namespace

void read_bodies(PmxReader& reader, Draft& draft) {
    reader.begin("rigid bodies");
    const std::size_t count = reader.count(70);
    check_limit(count, reader.context().limits().rigid_bodies, "rigid bodies", "rigid_bodies");
    while (draft.model.bodies.size() < count) {
        draft.model.bodies.push_back(read_body(reader, draft));
    }
    for (Morph& morph : draft.model.morphs) {
        if (std::erase_if(morph.impulses, [&](Impulse push) { return push.body >= count; }) > 0) {
            reader.warn("an impulse on a body that does not exist is ignored", morph.name);
        }
    }
}

void read_joints(PmxReader& reader, Model& model) {
    reader.begin("joints");
    for (std::size_t count = reader.limited_count(107); count > 0; --count) {
        Constraint joint{reader.name(), reader.choice(ConstraintKind::hinge, "kind of joint")};
        const auto body_a = reader.reference(IndexKind::body, model.bodies.size());
        const auto body_b = reader.reference(IndexKind::body, model.bodies.size());
        joint.position = reader.position();
        joint.rotation = read_body_rotation(reader);
        read_joint_limits(reader, joint);
        if (body_a && body_a == body_b) {
            reader.warn("a joint from a body to itself is ignored", joint.name);
        } else if (body_a && body_b) {
            joint.body_a = *body_a;
            joint.body_b = *body_b;
            model.constraints.push_back(std::move(joint));
        }
    }
}

void report_soft_bodies(PmxReader& reader) {
    constexpr std::size_t settings_size = 125;
    reader.begin("soft bodies");
    const std::size_t vertex_size = reader.width(IndexKind::vertex);
    const std::size_t anchor_size = reader.width(IndexKind::body) + vertex_size + 1;
    for (std::size_t count = reader.limited_count(settings_size); count > 0; --count) {
        reader.context().warn(fmt::format("soft body \"{}\"", reader.name()),
                              "soft bodies are not simulated: its vertices follow their bones");
        reader.take(settings_size + reader.width(IndexKind::material));
        reader.take(reader.count(anchor_size) * anchor_size);
        reader.take(reader.count(vertex_size) * vertex_size);
    }
}

} // namespace cubist::pmx
