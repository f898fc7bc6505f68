#pragma once

#include "cubist/model/bodies.hpp"
#include "physics/bullet.hpp"

#include <array>

namespace cubist::physics {

/// Limits and springs along and about three axes, for Bullet's solver. Its angles are those of B
/// as seen from A, as `Rz·Ry·Rx`. A range whose least is above its most is free.
///
/// Bullet's own six-axis joint lets a body pass a limit and then throws it back, so hair that
/// rests on its limits shivers for ever. This one stops a body at the limit.
class SixAxisJoint final : public btTypedConstraint {
public:
    SixAxisJoint(const Constraint& definition, btRigidBody& a, btRigidBody& b,
                 const btTransform& frame_in_a, const btTransform& frame_in_b);

    void getInfo1(btConstraintInfo1* info) override;
    void getInfo2(btConstraintInfo2* info) override;

    /// It has no settings but its definition's.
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

    void measure_moves(const btTransform& a, const btTransform& b);
    void measure_turns(const btMatrix3x3& a, const btMatrix3x3& b);

    btTransform frame_in_a_;
    btTransform frame_in_b_;
    bool is_pin_;
    /// The three turns, which the solver should meet first, and then the three moves.
    std::array<Axis, 6> axes_;
    btVector3 arm_a_{0, 0, 0};
    btVector3 arm_b_{0, 0, 0};
};

} // namespace cubist::physics
