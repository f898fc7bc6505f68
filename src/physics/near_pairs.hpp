#pragma once

#include "physics/bullet.hpp"

namespace cubist::physics {

/// For `btCollisionDispatcher::setNearCallback`. It finds the contacts that Bullet's own does, but
/// spares the slow search between a box and a capsule that one of the box's faces keeps apart,
/// which is how a skirt hangs around legs.
void find_contacts(btBroadphasePair& pair, btCollisionDispatcher& dispatcher,
                   const btDispatcherInfo& info);

} // namespace cubist::physics
