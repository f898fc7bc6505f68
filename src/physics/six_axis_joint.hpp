#pragma once

#include "cubist/model/bodies.hpp"
#include "physics/bullet.hpp"

#include <array>
#include <optional>
#include <span>

namespace cubist::physics {

/// A `Constraint` of any kind, for a `JointSolver`.
///
/// Bullet's own joints let a body pass a limit and then throw it back, so hair or a limb that rests
/// on its limits shivers for ever. This one stops a body at the limit.
class SixAxisJoint final : public btTypedConstraint {
public:
    SixAxisJoint(const Constraint& definition, btRigidBody& a, btRigidBody& b,
                 const btTransform& frame_in_a, const btTransform& frame_in_b);

    /// A speed of B against A, about or along a direction, for an impulse from `least` to `most`.
    struct Demand {
        btVector3 direction{0, 0, 0};
        bool turns = false;
        float speed = 0;
        float least = 0;
        float most = 0;
    };

    /// For a step that mends that share of each error. They last until the next call.
    [[nodiscard]] std::span<const Demand> demands(float seconds, float mending);

    /// From each body's centre to the joint, as of `demands`.
    [[nodiscard]] const btVector3& arm_a() const { return arm_a_; }
    [[nodiscard]] const btVector3& arm_b() const { return arm_b_; }

    // It has no rows for Bullet's own solver, and no settings but its definition's.
    void getInfo1(btConstraintInfo1* info) override { *info = {}; }
    void getInfo2(btConstraintInfo2*) override {}
    void setParam(int, btScalar, int) override {}
    [[nodiscard]] btScalar getParam(int, int) const override { return 0; }

private:
    struct Axis {
        float least = 0;
        float most = 0;
        float stiffness = 0;

        btVector3 direction{0, 0, 0};
        float position = 0;
        /// +1 if it is near its least, -1 if it is near its most, and otherwise 0.
        float away_from_limit = 0;

        [[nodiscard]] bool is_locked() const { return least == most; }
        [[nodiscard]] bool is_idle() const { return least > most && stiffness == 0; }
        [[nodiscard]] bool is_sprung() const { return stiffness > 0 && !is_locked(); }
        void note_near_limit(float speed);
    };

    void measure();
    void measure_moves(const btTransform& a, const btTransform& b);
    void measure_turns(const btMatrix3x3& a, const btMatrix3x3& b);
    void measure_cone(const btMatrix3x3& a, const btMatrix3x3& b);

    btTransform frame_in_a_;
    btTransform frame_in_b_;
    bool is_pin_;
    /// How far a cone swings about Y and about Z.
    std::optional<glm::vec2> cone_;
    /// The three turns, which the solver should meet first, and then the three moves.
    std::array<Axis, 6> axes_;
    std::array<Demand, 12> demands_;
    btVector3 arm_a_{0, 0, 0};
    btVector3 arm_b_{0, 0, 0};
};

} // namespace cubist::physics
