#include "physics/island.hpp"

#include "physics/joint_solver.hpp"
#include "physics/near_pairs.hpp"

#include <algorithm>

namespace cubist::physics {
namespace {

constexpr int pairs_per_body = 32;
/// A pair in contact takes about 4 KB.
constexpr int pairs_per_island = 32'768;

/// Null for scenery.
const Body* body_of(const btBroadphaseProxy* proxy) {
    return static_cast<const Body*>(
        static_cast<const btCollisionObject*>(proxy->m_clientObject)->getUserPointer());
}

/// Groups and masks hold within an assembly. Other things meet any body that meets something.
bool may_collide(const Body* first, const Body* second) {
    if (first == nullptr || second == nullptr) {
        const Body* body = first == nullptr ? second : first;
        return body != nullptr && body->is_dynamic() && body->collides_with != 0;
    }
    if (first->owner != second->owner) {
        return true;
    }
    return (first->is_dynamic() || second->is_dynamic()) &&
           (first->group_bit & second->collides_with) != 0 &&
           (second->group_bit & first->collides_with) != 0;
}

/// Also refuses pairs past a limit: a file can heap thousands of bodies on one spot.
struct PairFilter final : btOverlapFilterCallback {
    const btOverlappingPairCache* pairs = nullptr;
    int most_pairs = 256;
    mutable bool refused = false;

    bool needBroadphaseCollision(btBroadphaseProxy* a, btBroadphaseProxy* b) const override {
        if (!may_collide(body_of(a), body_of(b))) {
            return false;
        }
        const bool has_room =
            pairs->getNumOverlappingPairs() < std::min(most_pairs, pairs_per_island);
        refused = refused || !has_room;
        return has_room;
    }
};

/// Leaves out what Bullet does for clocks, sleeping, motion states and fast bodies.
class SteppedWorld final : public btDiscreteDynamicsWorld {
public:
    using btDiscreteDynamicsWorld::btDiscreteDynamicsWorld;

    void step(float seconds) {
        getDispatchInfo().m_timeStep = seconds;
        getSolverInfo().m_timeStep = seconds;
        for (int i = 0; i < m_nonStaticRigidBodies.size(); ++i) {
            if (!m_nonStaticRigidBodies[i]->isKinematicObject()) {
                m_nonStaticRigidBodies[i]->applyDamping(seconds);
            }
        }
        performDiscreteCollisionDetection();
        calculateSimulationIslands();
        solveConstraints(getSolverInfo());
        integrateTransforms(seconds);
        clearForces();
    }
};

struct Scenery {
    Scenery(const Box& box, glm::dvec3 origin) : shape(to_bullet(box.size * (bullet_scale / 2))) {
        object.setCollisionShape(&shape);
        object.setWorldTransform(to_bullet(Rigid{box.center, box.rotation}, origin));
        // Bullet multiplies the two sides' values, so these leave a body's own as they are.
        object.setFriction(1);
        object.setRestitution(1);
        object.setActivationState(ISLAND_SLEEPING);
    }

    btBoxShape shape;
    btCollisionObject object;
};

btDefaultCollisionConstructionInfo pools_for(std::size_t bodies) {
    btDefaultCollisionConstructionInfo pools;
    pools.m_defaultMaxPersistentManifoldPoolSize = static_cast<int>(2 * bodies + 8);
    pools.m_defaultMaxCollisionAlgorithmPoolSize = static_cast<int>(4 * bodies + 8);
    return pools;
}

bool is_sound(const Rigid& pose) {
    return std::isfinite(glm::dot(pose.position, pose.position) +
                         glm::dot(pose.rotation, pose.rotation));
}

/// Draws the held point a share of the way to its target in each step.
void apply_pull(Body& body, const Pull& pull, float seconds) {
    const glm::dvec3 point = body.pose.point(pull.local_point);
    const Velocity now = body.velocity();
    const glm::vec3 wanted = glm::vec3(pull.target - point) * (0.1F / seconds);
    const glm::vec3 change =
        wanted - now.linear - glm::cross(now.angular, glm::vec3(point - body.pose.position));
    const btVector3 at =
        body.solid.getCenterOfMassPosition() + to_bullet(point, body.pose.position);
    const float give =
        body.solid.computeImpulseDenominator(at, to_bullet(normalize_or(change, {0, 1, 0})));
    body.push(change / give, point);
}

} // namespace

struct Island::Simulation {
    explicit Simulation(std::size_t bodies) : configuration(pools_for(bodies)) {
        filter.pairs = broadphase.getOverlappingPairCache();
        world.getPairCache()->setOverlapFilterCallback(&filter);
        dispatcher.setNearCallback(find_contacts);
        world.setGravity({0, 0, 0});
        // Each strand is solved by itself, and only until its speeds change by 2 mm/s in a pass.
        world.getSolverInfo().m_minimumSolverBatchSize = 1;
        world.getSolverInfo().m_leastSquaresResidualThreshold = 6e-4F;
        world.setForceUpdateAllAabbs(false);
        world.getDispatchInfo().m_useContinuous = false;
    }

    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    PairFilter filter;
    btDbvtBroadphase broadphase;
    JointSolver solver;
    /// It outlives the world, which lets go of it when it ends.
    std::deque<Scenery> scenery;
    SteppedWorld world{&dispatcher, &broadphase, &solver, &configuration};
};

Island::Island(std::size_t bodies) : simulation_(std::make_unique<Simulation>(bodies)) {}

Island::~Island() = default;

template <class Visit>
void Island::each_body(Visit visit) {
    for (Assembly* member : members_) {
        for (Body& body : member->bodies) {
            visit(body);
        }
    }
}

void Island::add(Assembly& assembly) {
    members_.push_back(&assembly);
    take_up_poses();
    for (Body& body : assembly.bodies) {
        simulation_->filter.most_pairs += pairs_per_body;
        simulation_->world.addRigidBody(&body.solid);
    }
    for (const auto& joint : assembly.joints) {
        simulation_->world.addConstraint(joint.get());
    }
}

void Island::remove(Assembly& assembly) {
    for (const auto& joint : assembly.joints) {
        simulation_->world.removeConstraint(joint.get());
    }
    for (Body& body : assembly.bodies) {
        simulation_->filter.most_pairs -= pairs_per_body;
        simulation_->world.removeRigidBody(&body.solid);
    }
    std::erase(members_, &assembly);
    wake();
}

void Island::take_up_poses() {
    constexpr double farthest_from_origin = 8;
    const glm::dvec3 first = members_.front()->bodies.front().pose.position;
    if (glm::distance(first, origin_) > farthest_from_origin) {
        origin_ = first;
        rebuild_scenery();
    }
    each_body([this](Body& body) { move(body, body.pose); });
    wake();
}

void Island::move(Body& body, const Rigid& pose) const {
    body.pose = pose;
    const btTransform transform = to_bullet(pose, origin_);
    body.solid.setCenterOfMassTransform(transform);
    body.solid.setInterpolationWorldTransform(transform);
}

void Island::rebuild_scenery() {
    for (Scenery& piece : simulation_->scenery) {
        simulation_->world.removeCollisionObject(&piece.object);
    }
    simulation_->scenery.clear();
    for (const Box& box : surroundings_.boxes()) {
        simulation_->world.addCollisionObject(
            &simulation_->scenery.emplace_back(box, origin_).object);
    }
}

void Island::look_around(const Environment& environment) {
    Extent extent;
    for (const Assembly* member : members_) {
        extent.include(member->extent());
    }
    const auto [least, most] = extent;
    const glm::dvec3 center_before = surroundings_.center();
    if (surroundings_.cover(environment, (least + most) / 2.0, glm::distance(least, most) / 2)) {
        rebuild_scenery();
        wake();
    }
    if (surroundings_.center() != center_before) {
        take_up_poses();
    }
    if (std::ranges::any_of(members_,
                            [](const Assembly* member) { return member->pull.has_value(); })) {
        wake();
    }
}

void Island::step(const Environment& environment, Forces forces) {
    look_around(environment);
    if (forces == Forces::all) {
        apply_forces(environment.settings);
    }
    simulation_->world.step(static_cast<float>(environment.settings.step));
    read_poses(environment.settings.step);
    if (std::exchange(simulation_->filter.refused, false)) {
        members_.front()->overwhelmed = true;
    }
}

void Island::apply_forces(const Settings& settings) {
    each_body([&settings](Body& body) {
        if (body.is_dynamic()) {
            const glm::vec3 acceleration = settings.gravity + body.drag * settings.wind;
            body.solid.applyCentralForce(
                to_bullet(acceleration * (bullet_scale * body.solid.getMass())));
        }
    });
    for (Assembly* member : members_) {
        if (member->pull) {
            apply_pull(member->bodies[member->pull->body], *member->pull,
                       static_cast<float>(settings.step));
        }
    }
}

void Island::read_poses(double seconds) {
    calm_seconds_ += seconds;
    undisturbed_seconds_ += seconds;
    // What still stirs long after the last disturbance is the solver's doing.
    const auto leeway = static_cast<float>(std::clamp(undisturbed_seconds_ / 2, 1.0, 8.0));
    bool all_sound = true;
    each_body([&](Body& body) {
        if (body.is_dynamic()) {
            const Rigid pose = from_bullet(body.solid.getWorldTransform(), origin_);
            if (is_sound(pose) && pose.is_near(body.pose, 10.0 * top_speed * seconds, 10)) {
                body.earlier = std::exchange(body.pose, pose);
                body.set_velocity(body.velocity());
            } else {
                all_sound = false;
            }
        }
        if (!body.is_at_mark(body.pose, body.is_dynamic() ? leeway : 1)) {
            body.mark = body.pose;
            calm_seconds_ = 0;
        }
    });
    if (!all_sound) {
        undo_step();
    }
}

void Island::undo_step() {
    each_body([this](Body& body) {
        body.set_velocity({});
        simulation_->world.getPairCache()->cleanProxyFromPairs(body.solid.getBroadphaseHandle(),
                                                               &simulation_->dispatcher);
    });
    take_up_poses();
    members_.front()->overwhelmed = true;
}

} // namespace cubist::physics
