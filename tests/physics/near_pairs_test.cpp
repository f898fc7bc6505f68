#include "physics/near_pairs.hpp"

#include <gtest/gtest.h>

#include <random>

namespace cubist::physics {
namespace {

int contacts_between(btCollisionObject& first, btCollisionObject& second, btNearCallback near) {
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher(&configuration);
    dispatcher.setNearCallback(near);
    btDbvtBroadphase broadphase;
    btCollisionWorld world(&dispatcher, &broadphase, &configuration);
    world.addCollisionObject(&first);
    world.addCollisionObject(&second);
    world.performDiscreteCollisionDetection();
    return dispatcher.getNumManifolds() == 0
               ? 0
               : dispatcher.getManifoldByIndexInternal(0)->getNumContacts();
}

TEST(NearPairs, ABoxMeetsACapsuleWheneverBulletSaysSo) {
    std::mt19937 random(7);
    const auto between = [&random](float least, float most) {
        return std::uniform_real_distribution(least, most)(random);
    };
    const auto anywhere = [&] {
        const btQuaternion turn{between(-1, 1), between(-1, 1), between(-1, 1), between(-1, 1)};
        return btTransform(turn.normalized(), {between(-1, 1), between(-1, 1), between(-1, 1)});
    };
    int touching = 0;
    for (int round = 0; round < 400; ++round) {
        btBoxShape box_shape({between(0.1F, 1), between(0.1F, 1), between(0.1F, 1)});
        btCapsuleShape capsule_shape(between(0.05F, 0.5F), between(0.1F, 2));
        btCollisionObject box;
        box.setCollisionShape(&box_shape);
        box.setWorldTransform(anywhere());
        btCollisionObject capsule;
        capsule.setCollisionShape(&capsule_shape);
        capsule.setWorldTransform(anywhere());

        const int expected =
            contacts_between(box, capsule, btCollisionDispatcher::defaultNearCallback);
        ASSERT_EQ(contacts_between(box, capsule, find_contacts), expected) << round;
        touching += expected;
    }
    EXPECT_GT(touching, 100);
    EXPECT_LT(touching, 300);
}

} // namespace
} // namespace cubist::physics
