#include "physics/near_pairs.hpp"

namespace cubist::physics {
namespace {

bool is_clear_of(const btCollisionObject& box, const btCollisionObject& capsule) {
    if (box.getCollisionShape()->getShapeType() != BOX_SHAPE_PROXYTYPE ||
        capsule.getCollisionShape()->getShapeType() != CAPSULE_SHAPE_PROXYTYPE) {
        return false;
    }
    const auto& box_shape = static_cast<const btBoxShape&>(*box.getCollisionShape());
    const auto& capsule_shape = static_cast<const btCapsuleShape&>(*capsule.getCollisionShape());
    const float radius = capsule_shape.getRadius();
    const float half_height = capsule_shape.getHalfHeight();
    // Bullet keeps a contact out to a share of the smaller shape's half diagonal.
    const float reach = radius + 2 * gContactBreakingThreshold * (radius + half_height);

    const btTransform& frame = box.getWorldTransform();
    const btVector3 center = frame.invXform(capsule.getWorldTransform().getOrigin());
    const btVector3 axis = capsule.getWorldTransform().getBasis().getColumn(1) * frame.getBasis();
    btVector3 gaps =
        center.absolute() - axis.absolute() * half_height - box_shape.getHalfExtentsWithMargin();
    gaps.setMax({0, 0, 0});
    return gaps.length2() > reach * reach;
}

} // namespace

void find_contacts(btBroadphasePair& pair, btCollisionDispatcher& dispatcher,
                   const btDispatcherInfo& info) {
    const auto& first = *static_cast<const btCollisionObject*>(pair.m_pProxy0->m_clientObject);
    const auto& second = *static_cast<const btCollisionObject*>(pair.m_pProxy1->m_clientObject);
    if (!is_clear_of(first, second) && !is_clear_of(second, first)) {
        btCollisionDispatcher::defaultNearCallback(pair, dispatcher, info);
    } else if (pair.m_algorithm != nullptr) {
        // Its contacts go with it.
        pair.m_algorithm->~btCollisionAlgorithm();
        dispatcher.freeCollisionAlgorithm(std::exchange(pair.m_algorithm, nullptr));
    }
}

} // namespace cubist::physics
