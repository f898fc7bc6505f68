#include "physics/six_axis_joint.hpp"

#include <algorithm>
#include <cmath>
#include <span>

namespace cubist::physics {
namespace {

/// How far ahead a joint looks for a limit, in seconds and in radians or Bullet's lengths.
constexpr float look_ahead = 1.0F / 60;
constexpr float limit_margin = 0.03F;

/// The share of its way home that a spring may cover in one step, however stiff it is.
constexpr float spring_reach = 0.3F;

/// `atan2`, with a short series for the small angles that most joints keep to.
float angle_of(float sine, float cosine) {
    if (!(std::abs(sine) < 0.25F * cosine)) {
        return std::atan2(sine, cosine);
    }
    const float tangent = sine / cosine;
    const float square = tangent * tangent;
    return tangent * (1 - square * (1.0F / 3 - square * (1.0F / 5 - square / 7)));
}

} // namespace

SixAxisJoint::SixAxisJoint(const Constraint& definition, btRigidBody& a, btRigidBody& b,
                           const btTransform& frame_in_a, const btTransform& frame_in_b)
    : btTypedConstraint(D6_CONSTRAINT_TYPE, a, b), frame_in_a_(frame_in_a), frame_in_b_(frame_in_b),
      is_pin_(definition.move_min == glm::vec3(0) && definition.move_max == glm::vec3(0)) {
    constexpr auto half_turn = glm::pi<float>();
    for (int i = 0; i < 3; ++i) {
        const float least = definition.turn_min[i];
        const float most = definition.turn_max[i];
        const bool is_free = least > most || most - least > 2 * half_turn - 0.01F;
        axes_[i] = {is_free ? 1 : glm::clamp(least, -half_turn, half_turn),
                    is_free ? -1 : glm::clamp(most, -half_turn, half_turn),
                    definition.turn_stiffness[i] * bullet_scale * bullet_scale};
        axes_[3 + i] = {definition.move_min[i] * bullet_scale,
                        definition.move_max[i] * bullet_scale, definition.move_stiffness[i]};
    }
    if (definition.kind == ConstraintKind::cone) {
        const glm::vec3 spans = glm::clamp(definition.turn_max, 0.0F, half_turn);
        cone_ = glm::max(glm::vec2(spans.y, spans.z), 0.01F);
        axes_[0] = {-spans.x, spans.x};
        axes_[1] = {-2 * half_turn, half_turn};
        axes_[2] = {1, -1};
    }
}

void SixAxisJoint::Axis::note_near_limit(float speed) {
    const float soon = position + speed * look_ahead;
    const float above_least = std::min(position, soon) - least;
    const float below_most = most - std::max(position, soon);
    if (least >= most || std::min(above_least, below_most) > limit_margin) {
        away_from_limit = 0;
    } else {
        away_from_limit =
            position < least || (position <= most && above_least < below_most) ? 1 : -1;
    }
}

/// A pin holds all three moves at 0, so any three directions will do. With one of them along the
/// arm, they hardly disturb each other, and the solver holds even a long arm in a few passes.
void SixAxisJoint::measure_moves(const btTransform& a, const btTransform& b) {
    arm_a_ = b.getOrigin() - m_rbA.getCenterOfMassPosition();
    arm_b_ = b.getOrigin() - m_rbB.getCenterOfMassPosition();
    const bool b_gives_more =
        arm_b_.length2() * m_rbB.getInvMass() >= arm_a_.length2() * m_rbA.getInvMass();
    const btVector3& arm = b_gives_more ? arm_b_ : arm_a_;
    btMatrix3x3 directions = a.getBasis().transpose();
    if (is_pin_ && arm.length2() > 1e-6F) {
        directions[2] = arm.normalized();
        btPlaneSpace1(directions[2], directions[0], directions[1]);
    }
    const btVector3 velocity =
        m_rbB.getVelocityInLocalPoint(arm_b_) - m_rbA.getVelocityInLocalPoint(arm_a_);
    for (int i = 0; i < 3; ++i) {
        Axis& move = axes_[3 + i];
        move.direction = directions[i];
        move.position = move.direction.dot(b.getOrigin() - a.getOrigin());
        move.note_near_limit(move.direction.dot(velocity));
    }
}

void SixAxisJoint::measure_turns(const btMatrix3x3& a, const btMatrix3x3& b) {
    if (axes_[0].is_idle() && axes_[1].is_idle() && axes_[2].is_idle()) {
        return;
    }

    const btVector3 a_z = a.getColumn(2);
    const btVector3 b_x = b.getColumn(0);
    const btVector3 node = a_z.cross(b_x);
    const float cosine = node.length();
    axes_[1].direction = cosine > 1e-4F ? node / cosine : a.getColumn(1);
    axes_[0].direction = axes_[1].direction.cross(a_z);
    axes_[2].direction = b_x.cross(axes_[1].direction);
    axes_[0].position = angle_of(a_z.dot(b.getColumn(1)), a_z.dot(b.getColumn(2)));
    axes_[1].position = angle_of(-a_z.dot(b_x), cosine);
    axes_[2].position = angle_of(a.getColumn(1).dot(b_x), a.getColumn(0).dot(b_x));
    for (Axis& turn : std::span(axes_).first(3)) {
        turn.position = btAdjustAngleToLimits(turn.position, turn.least, turn.most);
    }
}

/// The first axis is the twist about X, and the second the swing of X, whichever way that goes.
void SixAxisJoint::measure_cone(const btMatrix3x3& a, const btMatrix3x3& b) {
    const btMatrix3x3 turn = a.transposeTimes(b);
    Axis& twist = axes_[0];
    twist.direction = (a.getColumn(0) + b.getColumn(0)).safeNormalize();
    twist.position = angle_of(turn[2][1] - turn[1][2], turn[1][1] + turn[2][2]);

    const glm::vec3 normal(0, -turn[2][0], turn[1][0]);
    const glm::vec3 about = normalize_or(normal, {0, 1, 0});
    Axis& swing = axes_[1];
    swing.direction = a * to_bullet(about);
    swing.position = angle_of(glm::length(normal), turn[0][0]);
    swing.most = 1 / glm::length(glm::vec2(about.y, about.z) / *cone_);
}

void SixAxisJoint::measure() {
    const btTransform a = m_rbA.getCenterOfMassTransform() * frame_in_a_;
    const btTransform b = m_rbB.getCenterOfMassTransform() * frame_in_b_;
    measure_moves(a, b);
    if (cone_) {
        measure_cone(a.getBasis(), b.getBasis());
    } else {
        measure_turns(a.getBasis(), b.getBasis());
    }
    const btVector3 spin = m_rbB.getAngularVelocity() - m_rbA.getAngularVelocity();
    for (Axis& turn : std::span(axes_).first(3)) {
        turn.note_near_limit(turn.direction.dot(spin));
    }
}

[[gnu::flatten]] std::span<const SixAxisJoint::Demand> SixAxisJoint::demands(float seconds,
                                                                             float mending) {
    measure();
    const float rate = 1 / seconds;
    std::size_t count = 0;
    for (std::size_t index = 0; index < axes_.size(); ++index) {
        const Axis& axis = axes_[index];
        const bool turns = index < 3;
        if (axis.is_sprung()) {
            const float distance = std::abs(axis.position);
            demands_[count++] = {axis.position > 0 ? -axis.direction : axis.direction, turns,
                                 spring_reach * distance * rate, 0,
                                 axis.stiffness * distance * seconds};
        }
        if (axis.is_locked()) {
            demands_[count++] = {axis.direction, turns,
                                 (axis.least - axis.position) * mending * rate, -SIMD_INFINITY,
                                 SIMD_INFINITY};
        } else if (axis.away_from_limit != 0) {
            const float past =
                axis.away_from_limit > 0 ? axis.least - axis.position : axis.position - axis.most;
            demands_[count++] = {axis.away_from_limit * axis.direction, turns,
                                 past * (past > 0 ? mending : 1) * rate, 0, SIMD_INFINITY};
        }
    }
    return std::span(demands_).first(count);
}

} // namespace cubist::physics
