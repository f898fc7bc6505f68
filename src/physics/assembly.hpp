#pragma once

#include "cubist/physics/outline.hpp"
#include "physics/bullet.hpp"
#include "physics/frame.hpp"

#include <deque>
#include <limits>
#include <memory>
#include <optional>
#include <vector>

namespace cubist::physics {

class Assembly;
class Island;

/// No body moves faster, in metres and in radians a second.
inline constexpr float top_speed = 100;

/// One of Bullet's bodies. Its pose in double is the one that counts: Bullet's is a copy.
struct Body {
    Body(const Assembly& assembly, const RigidBody& definition, const Rigid& place);

    [[nodiscard]] bool is_dynamic() const { return !solid.isKinematicObject(); }

    /// `leeway` multiplies how far off it may be.
    [[nodiscard]] bool is_at_mark(const Rigid& place, float leeway = 1) const;

    [[nodiscard]] Velocity velocity() const;
    void set_velocity(const Velocity& velocity);

    /// `point` is in the world.
    void push(glm::vec3 impulse, glm::dvec3 point);

    const Assembly* owner;
    BodyShape kind;
    glm::vec3 size;
    std::unique_ptr<btCollisionShape> shape;
    btRigidBody solid;
    Rigid pose;
    /// Before the last step.
    Rigid earlier;
    /// Where it was when it last counted as moving.
    Rigid mark;
    std::uint16_t group_bit;
    std::uint16_t collides_with;
    /// The share of the wind's speed that it gains in a second.
    float drag;
    /// No part of it is further from its centre.
    float radius;
};

/// A point of a body that is being dragged.
struct Pull {
    std::size_t body = 0;
    glm::vec3 local_point{0};
    glm::dvec3 target{0};
    /// Along the ray that found it.
    double distance = 0;
};

/// A box along the world's axes. It starts empty.
struct Extent {
    glm::dvec3 least{std::numeric_limits<double>::max()};
    glm::dvec3 most{std::numeric_limits<double>::lowest()};

    void include(const Extent& other) {
        least = glm::min(least, other.least);
        most = glm::max(most, other.most);
    }
};

/// Jointed bodies that are simulated together, in an island of their own or in a shared one.
/// Build it on one thread at a time: Bullet numbers its bodies through a global.
class Assembly {
public:
    /// A body that stays within `creep` metres of one place counts as resting.
    explicit Assembly(float creep) : creep_(creep) {}
    Assembly(const Assembly&) = delete;
    Assembly& operator=(const Assembly&) = delete;
    ~Assembly();

    /// Sizes are in the world's units. The definitions' own places and bones are not read.
    void add_body(const RigidBody& definition, const Rigid& place);

    /// The frames are in the world, and are fixed to the bodies where these now are.
    void add_joint(const Constraint& definition, const Rigid& frame_on_a, const Rigid& frame_on_b);

    /// Call it once all is added. It leaves its former island.
    void join(std::shared_ptr<Island> island);
    [[nodiscard]] const std::shared_ptr<Island>& island() const { return island_; }

    /// Around its bodies, and where their speed could take them in that time.
    [[nodiscard]] Extent extent(float seconds = 0) const;

    /// The nearest moving body on a ray, whose direction has length 1.
    [[nodiscard]] std::optional<Pull> cast(glm::dvec3 origin, glm::vec3 direction) const;

    /// Pushes the moving body that is nearest the point.
    void push(glm::vec3 impulse, glm::dvec3 point);

    /// Draws a body at a pose.
    void outline(std::size_t body, const Rigid& pose, std::vector<Line>& lines) const;

    std::deque<Body> bodies;
    std::vector<std::unique_ptr<btTypedConstraint>> joints;
    std::optional<Pull> pull;
    /// Set when a step had to be undone or could not take all contacts.
    bool overwhelmed = false;

private:
    friend struct Body;

    float creep_;
    std::shared_ptr<Island> island_;
};

} // namespace cubist::physics
