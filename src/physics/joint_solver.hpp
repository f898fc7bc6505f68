#pragma once

#include "physics/six_axis_joint.hpp"

#include <vector>

namespace cubist::physics {

/// A vector whose fourth number is 0, or one number four times.
using Four [[gnu::vector_size(16)]] = float;

/// Bullet's solver, with the same passes over joints done four numbers at a time, which Bullet
/// does not do on Linux. Every constraint must be a `SixAxisJoint`.
class JointSolver final : public btSequentialImpulseConstraintSolver {
private:
    /// A `SixAxisJoint::Demand`, in terms of the changes to the two bodies' velocities.
    struct Row {
        /// What the relative velocity and the spins each add to the speed.
        Four along, about_a, about_b;
        /// What a unit of impulse adds to them.
        Four push, spin_a, spin_b;
        /// The speed that is lacking, and the impulse that gives a unit of it.
        Four lack, mass;
        Four least, most, impulse;
    };

    struct Link {
        int a = 0;
        int b = 0;
        std::size_t first_row = 0;
        std::size_t end_row = 0;
        /// A's share of a change in their relative velocity.
        float share_of_a = 0;
    };

    void convertJoints(btTypedConstraint** joints, int count,
                       const btContactSolverInfo& info) override;
    btScalar solveSingleIteration(int pass, btCollisionObject** bodies, int body_count,
                                  btPersistentManifold** contacts, int contact_count,
                                  btTypedConstraint** joints, int joint_count,
                                  const btContactSolverInfo& info, btIDebugDraw* drawer) override;

    std::vector<Row> rows_;
    std::vector<Link> links_;
};

} // namespace cubist::physics
