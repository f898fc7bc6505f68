#include "physics/assembly.hpp"

#include "physics/island.hpp"
#include "physics/six_axis_joint.hpp"
#include "physics/wireframe.hpp"

#include <cmath>

namespace cubist::physics {
namespace {

std::unique_ptr<btCollisionShape> make_shape(BodyShape shape, glm::vec3 size) {
    size *= bullet_scale;
    if (shape == BodyShape::box) {
        return std::make_unique<btBoxShape>(to_bullet(size));
    }
    if (shape == BodyShape::capsule) {
        return std::make_unique<btCapsuleShape>(size.x, size.y);
    }
    return std::make_unique<btSphereShape>(size.x);
}

float bounding_radius(BodyShape shape, glm::vec3 size) {
    if (shape == BodyShape::box) {
        return glm::length(size);
    }
    return shape == BodyShape::capsule ? size.x + size.y / 2 : size.x;
}

btRigidBody::btRigidBodyConstructionInfo describe(const RigidBody& body, btCollisionShape& shape) {
    const float mass = body.mode == BodyMode::follows_bone ? 0 : body.mass;
    btRigidBody::btRigidBodyConstructionInfo info(mass, nullptr, &shape);
    shape.calculateLocalInertia(mass, info.m_localInertia);
    info.m_linearDamping = body.linear_damping;
    info.m_angularDamping = body.angular_damping;
    info.m_restitution = body.restitution;
    info.m_friction = body.friction;
    return info;
}

} // namespace

Body::Body(const Assembly& assembly, const RigidBody& definition, const Rigid& place)
    : owner(&assembly), kind(definition.shape), size(definition.size),
      shape(make_shape(kind, size)), solid(describe(definition, *shape)), pose(place),
      earlier(place), mark(place), group_bit(static_cast<std::uint16_t>(1U << definition.group)),
      collides_with(definition.collides_with),
      drag(-std::log(1 - glm::clamp(definition.linear_damping, 0.0F, 0.999F))),
      radius(bounding_radius(kind, size)) {
    if (definition.mode == BodyMode::follows_bone) {
        solid.setCollisionFlags(btCollisionObject::CF_KINEMATIC_OBJECT);
    }
    solid.setFlags(BT_DISABLE_WORLD_GRAVITY);
    solid.setActivationState(DISABLE_DEACTIVATION);
    solid.setUserPointer(this);
}

bool Body::is_at_mark(const Rigid& place, float leeway) const {
    constexpr float radians_per_meter = 10;
    const float distance = owner->creep_ * leeway;
    return place.is_near(mark, distance, distance * radians_per_meter);
}

Velocity Body::velocity() const {
    return {from_bullet(solid.getLinearVelocity()) / bullet_scale,
            from_bullet(solid.getAngularVelocity())};
}

void Body::set_velocity(const Velocity& velocity) {
    const auto at_most = [](glm::vec3 vector, float most) {
        const float length = glm::length(vector);
        return length <= most ? vector : normalize_or(vector, glm::vec3(0)) * most;
    };
    solid.setLinearVelocity(to_bullet(at_most(velocity.linear, top_speed) * bullet_scale));
    solid.setAngularVelocity(to_bullet(at_most(velocity.angular, top_speed)));
}

void Body::push(glm::vec3 impulse, glm::dvec3 point) {
    solid.applyImpulse(to_bullet(impulse * bullet_scale), to_bullet(point, pose.position));
    set_velocity(velocity());
}

Assembly::~Assembly() { join(nullptr); }

void Assembly::add_body(const RigidBody& definition, const Rigid& place) {
    bodies.emplace_back(*this, definition, place);
}

void Assembly::add_joint(const Constraint& definition, const Rigid& frame_on_a,
                         const Rigid& frame_on_b) {
    Body& a = bodies[definition.body_a];
    Body& b = bodies[definition.body_b];
    if (a.is_dynamic() || b.is_dynamic()) {
        joints.push_back(std::make_unique<SixAxisJoint>(
            definition, a.solid, b.solid, to_bullet(a.pose.local(frame_on_a), glm::dvec3(0)),
            to_bullet(b.pose.local(frame_on_b), glm::dvec3(0))));
    }
}

void Assembly::join(std::shared_ptr<Island> island) {
    if (island == island_) {
        return;
    }
    if (island_) {
        island_->remove(*this);
    }
    island_ = std::move(island);
    if (island_) {
        island_->add(*this);
    }
}

Extent Assembly::extent(float seconds) const {
    Extent extent;
    for (const Body& body : bodies) {
        const double reach =
            body.radius + (seconds > 0 ? seconds * glm::length(body.velocity().linear) : 0);
        extent.include({body.pose.position - reach, body.pose.position + reach});
    }
    return extent;
}

std::optional<Pull> Assembly::cast(glm::dvec3 origin, glm::vec3 direction) const {
    std::optional<Pull> nearest;
    for (std::size_t index = 0; index < bodies.size(); ++index) {
        const Body& body = bodies[index];
        // Only the stretch of the ray that passes the body is cast, to keep floats exact.
        const glm::dvec3 along(direction);
        const double middle = glm::dot(body.pose.position - origin, along);
        const double start = std::max(middle - 2 * body.radius, 0.0);
        const double end = middle + 2 * body.radius;
        if (!body.is_dynamic() || !(end > start)) {
            continue;
        }
        const btTransform from = to_bullet(Rigid{origin + along * start}, body.pose.position);
        const btTransform to = to_bullet(Rigid{origin + along * end}, body.pose.position);
        btCollisionWorld::ClosestRayResultCallback hit(from.getOrigin(), to.getOrigin());
        btCollisionObject object;
        btCollisionWorld::rayTestSingle(from, to, &object, body.shape.get(),
                                        to_bullet(body.pose, body.pose.position), hit);
        const double distance = glm::mix(start, end, double{hit.m_closestHitFraction});
        if (hit.hasHit() && (!nearest || distance < nearest->distance)) {
            const glm::dvec3 point = origin + along * distance;
            nearest = {index, body.pose.local_point(point), point, distance};
        }
    }
    return nearest;
}

void Assembly::push(glm::vec3 impulse, glm::dvec3 point) {
    Body* nearest = nullptr;
    for (Body& body : bodies) {
        if (body.is_dynamic() &&
            (nearest == nullptr || glm::distance(body.pose.position, point) <
                                       glm::distance(nearest->pose.position, point))) {
            nearest = &body;
        }
    }
    if (nearest != nullptr) {
        // A point outside the body would act through a lever that is not there.
        const glm::vec3 arm = nearest->pose.local_point(point);
        const glm::vec3 reach =
            nearest->kind == BodyShape::box ? nearest->size : glm::vec3(nearest->radius);
        nearest->push(impulse, nearest->pose.point(glm::clamp(arm, -reach, reach)));
        island_->wake();
    }
}

void Assembly::outline(std::size_t body, const Rigid& pose, std::vector<Line>& lines) const {
    const LineKind simulated = island_->is_asleep() ? LineKind::sleeps : LineKind::moves;
    add_wireframe(bodies[body].kind, bodies[body].size, pose,
                  bodies[body].is_dynamic() ? simulated : LineKind::follows, lines);
}

} // namespace cubist::physics
