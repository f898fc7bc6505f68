#include "physics/joint_solver.hpp"

#include <algorithm>
#include <cstring>
#include <span>

namespace cubist::physics {
namespace {

Four four(const btVector3& vector) {
    Four numbers;
    std::memcpy(&numbers, vector.m_floats, sizeof(numbers));
    return numbers;
}

Four four(float number) { return Four{number, number, number, number}; }

void put(Four numbers, btVector3& vector) {
    std::memcpy(vector.m_floats, &numbers, sizeof(numbers));
}

Four sum_of(Four numbers) {
    numbers += __builtin_shufflevector(numbers, numbers, 1, 0, 3, 2);
    return numbers + __builtin_shufflevector(numbers, numbers, 2, 3, 0, 1);
}

Four cross(Four a, Four b) {
    const auto next = [](Four v) { return __builtin_shufflevector(v, v, 1, 2, 0, 3); };
    return next(a * next(b) - next(a) * b);
}

Four times(const btMatrix3x3& symmetric, Four vector) {
    return four(symmetric[0]) * vector[0] + four(symmetric[1]) * vector[1] +
           four(symmetric[2]) * vector[2];
}

Four larger(Four a, Four b) { return a > b ? a : b; }
Four smaller(Four a, Four b) { return a < b ? a : b; }

} // namespace

[[gnu::flatten]] void JointSolver::convertJoints(btTypedConstraint** joints, int count,
                                                 const btContactSolverInfo& info) {
    rows_.clear();
    links_.clear();
    for (btTypedConstraint* constraint : std::span(joints, count)) {
        auto& joint = static_cast<SixAxisJoint&>(*constraint);
        btRigidBody& solid_a = joint.getRigidBodyA();
        btRigidBody& solid_b = joint.getRigidBodyB();
        const float give = solid_a.getInvMass() + solid_b.getInvMass();
        Link link{getOrInitSolverBody(solid_a, info.m_timeStep),
                  getOrInitSolverBody(solid_b, info.m_timeStep), rows_.size(), 0,
                  solid_a.getInvMass() / give};
        const btSolverBody& a = m_tmpSolverBodyPool[link.a];
        const btSolverBody& b = m_tmpSolverBodyPool[link.b];
        const Four parting = four(b.m_linearVelocity) + four(b.m_externalForceImpulse) -
                             four(a.m_linearVelocity) - four(a.m_externalForceImpulse);
        const Four spin_a = four(a.m_angularVelocity) + four(a.m_externalTorqueImpulse);
        const Four spin_b = four(b.m_angularVelocity) + four(b.m_externalTorqueImpulse);

        for (const SixAxisJoint::Demand& demand : joint.demands(info.m_timeStep, info.m_erp)) {
            const Four direction = four(demand.direction);
            const Four along = demand.turns ? Four{} : direction;
            const Four about_a =
                -(demand.turns ? direction : cross(four(joint.arm_a()), direction));
            const Four about_b = demand.turns ? direction : cross(four(joint.arm_b()), direction);
            const Four push = along * give;
            const Four turn_a = times(solid_a.getInvInertiaTensorWorld(), about_a);
            const Four turn_b = times(solid_b.getInvInertiaTensorWorld(), about_b);
            const Four response = sum_of(along * push + about_a * turn_a + about_b * turn_b);
            if (response[0] > SIMD_EPSILON) {
                rows_.push_back(
                    {along, about_a, about_b, push, turn_a, turn_b,
                     demand.speed - sum_of(along * parting + about_a * spin_a + about_b * spin_b),
                     1 / response, four(demand.least), four(demand.most), Four{}});
            }
        }
        link.end_row = rows_.size();
        links_.push_back(link);
    }
}

btScalar JointSolver::solveSingleIteration(int pass, btCollisionObject** bodies, int body_count,
                                           btPersistentManifold** contacts, int contact_count,
                                           btTypedConstraint**, int,
                                           const btContactSolverInfo& info, btIDebugDraw* drawer) {
    Four most_change{};
    for (const Link& link : links_) {
        btSolverBody& a = m_tmpSolverBodyPool[link.a];
        btSolverBody& b = m_tmpSolverBodyPool[link.b];
        const Four parting_before = four(b.m_deltaLinearVelocity) - four(a.m_deltaLinearVelocity);
        Four parting = parting_before;
        Four spin_a = four(a.m_deltaAngularVelocity);
        Four spin_b = four(b.m_deltaAngularVelocity);
        for (Row& row : std::span(rows_).subspan(link.first_row, link.end_row - link.first_row)) {
            const Four gained =
                sum_of(row.along * parting + row.about_a * spin_a + row.about_b * spin_b);
            const Four change =
                smaller(larger((row.lack - gained) * row.mass, row.least - row.impulse),
                        row.most - row.impulse);
            row.impulse += change;
            parting += row.push * change;
            spin_a += row.spin_a * change;
            spin_b += row.spin_b * change;
            const Four speed = change / row.mass;
            most_change = larger(most_change, speed * speed);
        }
        const Four parted = parting - parting_before;
        put(four(a.m_deltaLinearVelocity) - parted * link.share_of_a, a.m_deltaLinearVelocity);
        put(four(b.m_deltaLinearVelocity) + parted * (1 - link.share_of_a),
            b.m_deltaLinearVelocity);
        put(spin_a, a.m_deltaAngularVelocity);
        put(spin_b, b.m_deltaAngularVelocity);
    }
    return std::max(most_change[0], btSequentialImpulseConstraintSolver::solveSingleIteration(
                                        pass, bodies, body_count, contacts, contact_count, nullptr,
                                        0, info, drawer));
}

} // namespace cubist::physics
