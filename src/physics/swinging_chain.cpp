#include "physics/swinging_chain.hpp"

#include "base/failure.hpp"
#include "model/names.hpp"
#include "physics/bone_geometry.hpp"
#include "physics/wireframe.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace cubist::physics {
namespace {

float squared(glm::vec3 vector) { return glm::dot(vector, vector); }

/// A vector without direction hangs down.
glm::vec3 with_length(glm::vec3 vector, float length) {
    const float square = squared(vector);
    return square > 1e-30F && square < 1e30F ? vector * (length / std::sqrt(square))
                                             : glm::vec3(0, -length, 0);
}

glm::vec3 finite_point(glm::vec3 point) {
    if (!std::isfinite(squared(point))) {
        fail("a chain's tip or a collider's end is not finite");
    }
    return point;
}

/// The far side of the bone's geometry. Without any, the bone goes on as it came from its parent.
glm::vec3 find_tip(const Model& model, BoneIndex bone) {
    Bounds bounds;
    each_bone_vertex(model, [&](BoneIndex owner, glm::vec3 position) {
        if (owner == bone) {
            bounds.include(position);
        }
    });
    const BonePose& rest = model.skeleton.bones[bone].rest;
    return bounds.empty() ? glm::conjugate(rest.rotation()) * rest.position
                          : 2.0F * bounds.center();
}

/// The shortest turn between two directions of any length, about the origin.
Affine turn_between(glm::vec3 from, glm::vec3 to) {
    const float lengths = std::sqrt(squared(from) * squared(to));
    const float w = lengths + glm::dot(from, to);
    if (!(w > 1e-4F * lengths)) [[unlikely]] {
        const glm::quat half_turn(0, normalize_or({-from.y, from.x, 0}, {1, 0, 0}));
        return lengths > 0 ? Affine::compose({}, half_turn) : Affine();
    }
    // The matrix of the quaternion (w, v), which need not be normalised first.
    const glm::vec3 v = glm::cross(from, to);
    const float factor = 2 / (w * w + squared(v));
    const glm::vec4 u(v * factor, 0);
    const float cosine = w * w * factor - 1;
    const glm::vec4 s = w * u;
    return {{v.x * u + glm::vec4(cosine, -s.z, s.y, 0), v.y * u + glm::vec4(s.z, cosine, -s.x, 0),
             v.z * u + glm::vec4(-s.y, s.x, cosine, 0)}};
}

/// How far a ball must move to be `distance` from a point that it is `offset` from.
glm::vec3 push_to_distance(glm::vec3 offset, float distance) {
    return squared(offset) >= distance * distance
               ? glm::vec3(0)
               : normalize_or(offset, {0, 1, 0}) * distance - offset;
}

/// In the box's frame.
glm::vec3 push_out_of_box(glm::vec3 point, glm::vec3 half_size, float radius) {
    const glm::vec3 outside = point - glm::clamp(point, -half_size, half_size);
    if (outside != glm::vec3(0)) {
        return push_to_distance(outside, radius);
    }
    const glm::vec3 depth = half_size - glm::abs(point);
    int axis = depth.x < depth.y ? 0 : 1;
    axis = depth.z < depth[axis] ? 2 : axis;
    glm::vec3 push(0);
    push[axis] = std::copysign(depth[axis] + radius, point[axis]);
    return push;
}

} // namespace

SwingingChain::SwingingChain(const Model& model, const Chain& chain)
    : stiffness_(within(chain.stiffness, 0.0F, 1e9F)), damping_(within(chain.damping, 0.0F, 1e6F)),
      weight_(within(chain.weight, -1e3F, 1e3F)), radius_(within(chain.radius, 0.0F, 1e3F)) {
    if (chain.bones.empty()) {
        fail("a chain needs at least one bone");
    }
    for (const std::string& name : chain.bones) {
        links_.push_back({bone_named(model.skeleton, name)});
    }
    const std::vector<Bone>& bones = model.skeleton.bones;
    std::vector<std::uint16_t> link_of(bones.size(), no_bone);
    std::uint16_t next = 0;
    for (std::size_t bone = root_bone(); bone < bones.size(); ++bone) {
        link_of[bone] = bones[bone].parent == no_bone ? no_bone : link_of[bones[bone].parent];
        if (next < links_.size() && links_[next].bone == bone &&
            (next == 0 || link_of[bone] == next - 1)) {
            link_of[bone] = next++;
        }
        if (link_of[bone] != no_bone) {
            passengers_.push_back({static_cast<BoneIndex>(bone), link_of[bone]});
        }
    }
    if (next < links_.size()) {
        fail(fmt::format(R"(bone "{}" does not lie below "{}", so they are no chain)",
                         chain.bones[next], chain.bones[next - 1]));
    }
    tip_ = chain.tip ? finite_point(*chain.tip) : find_tip(model, links_.back().bone);
    for (const Collider& collider : chain.colliders) {
        capsules_.push_back({bone_named(model.skeleton, collider.bone),
                             within(collider.radius, 0.0F, 1e3F),
                             {finite_point(collider.start), finite_point(collider.end)}});
    }
}

[[gnu::flatten]] void SwingingChain::advance(const Frame& frame, const Subject& subject) {
    const Steps& steps = frame.steps;
    const Stance before = std::exchange(stance_, subject.stance);
    const glm::vec3 shift(before.frame.position - stance_.frame.position);
    glm::vec3 root_before = root_ + shift;
    stepped_root_ += shift;
    read_animation(subject);

    has_started_ = has_started_ && std::isfinite(squared(links_.back().latest));
    const bool teleported =
        frame.is_teleport({root_before, before.frame.rotation}, {root_, stance_.frame.rotation});
    if (!has_started_ || subject.jumped || teleported) {
        const glm::quat turn = stance_.frame.rotation * glm::conjugate(before.frame.rotation);
        for (Link& link : links_) {
            link.earlier = link.latest = has_started_ ? turn * link.latest : link.animated;
            link.velocity = glm::vec3(0);
        }
        has_started_ = true;
        stepped_root_ = root_before = root_;
        calm_seconds_ = 0;
    } else if (steps.skips) {
        stepped_root_ = glm::mix(root_before, root_, steps.share_after(0));
    }
    if (squared(root_ - stepped_root_) > 1e-8F) {
        calm_seconds_ = 0;
    }

    find_boxes(frame.environment, root_);
    for (int done = 1; done <= steps.count && !is_asleep(); ++done) {
        step(frame, glm::mix(root_before, root_, steps.share_after(done)));
    }
    turn_bones(subject, is_asleep() ? 1 : steps.blend());
}

void SwingingChain::read_animation(const Subject& subject) {
    const glm::mat3 to_world = glm::mat3_cast(stance_.frame.rotation) * stance_.scale;
    const auto update = [this](glm::vec3& stored, glm::vec3 value) {
        // A sleeper keeps the old value, so that a slow drift adds up and wakes it.
        const bool moved = !(squared(value - stored) < 1e-9F);
        calm_seconds_ = moved ? 0 : calm_seconds_;
        stored = is_asleep() ? stored : value;
    };
    glm::vec3 start = subject.matrices[root_bone()].translation();
    root_ = to_world * start;
    for (std::size_t i = 0; i < links_.size(); ++i) {
        const glm::vec3 end = i + 1 < links_.size()
                                  ? subject.matrices[links_[i + 1].bone].translation()
                                  : subject.matrices[links_[i].bone].point(tip_);
        update(links_[i].animated, to_world * (end - start));
        links_[i].length = glm::length(links_[i].animated);
        start = end;
    }
    for (Capsule& capsule : capsules_) {
        for (std::size_t end = 0; end < 2; ++end) {
            update(capsule.ends[end],
                   to_world * subject.matrices[capsule.bone].point(capsule.on_bone[end]));
        }
    }
}

void SwingingChain::find_boxes(const Environment& environment, glm::vec3 root) {
    float reach = radius_ * stance_.scale + glm::distance(root, stepped_root_);
    for (const Link& link : links_) {
        reach += link.length;
    }
    const glm::dvec3 origin = stance_.frame.position;
    if (surroundings_.cover(environment, origin + glm::dvec3(root), reach)) {
        calm_seconds_ = 0;
    }
    boxes_.clear();
    for (const Box& box : surroundings_.boxes()) {
        const NearBox near{box.center - origin, box.size / 2.0F, box.rotation};
        const glm::vec3 local = glm::conjugate(near.rotation) * (root - near.center);
        if (squared(glm::max(glm::abs(local) - near.half_size, 0.0F)) < reach * reach) {
            boxes_.push_back(near);
        }
    }
}

/// The spring and the drag are integrated implicitly, so no stiffness is too great for the step.
void SwingingChain::step(const Frame& frame, glm::vec3 root) {
    const Settings& settings = frame.environment.settings;
    const auto seconds = static_cast<float>(frame.steps.length);
    const float rate = 1 / seconds;
    const glm::vec3 acceleration = weight_ * settings.gravity + damping_ * settings.wind;
    const float kept = 1 / (1 + seconds * (damping_ + seconds * stiffness_));
    const bool can_touch = !capsules_.empty() || !boxes_.empty();

    glm::vec3 old_parent = std::exchange(stepped_root_, root);
    glm::vec3 parent = root;
    float fastest = 0;
    for (Link& link : links_) {
        const glm::vec3 old = old_parent + link.latest;
        const glm::vec3 pull = stiffness_ * (parent + link.animated - old);
        const glm::vec3 free =
            old + (link.velocity + seconds * (acceleration + pull)) * (kept * seconds);
        glm::vec3 offset = with_length(free - parent, link.length);
        link.velocity = (parent + offset - old) * rate;
        for (int pass = 0; can_touch && pass < 4; ++pass) {
            const glm::vec3 push = way_out(parent + offset);
            if (push == glm::vec3(0)) {
                break;
            }
            // A contact takes speed away and gives none, so starting inside one throws nothing.
            const glm::vec3 normal = normalize_or(push, {0, 1, 0});
            link.velocity -= normal * std::min(glm::dot(link.velocity, normal), 0.0F);
            offset = with_length(offset + push, link.length);
        }
        fastest = std::max(fastest, squared(offset - link.latest));
        link.earlier = std::exchange(link.latest, offset);
        old_parent = old;
        parent += offset;
    }
    constexpr float resting_speed = 2e-3F;
    calm_seconds_ =
        fastest * rate * rate < resting_speed * resting_speed ? calm_seconds_ + seconds : 0;
}

glm::vec3 SwingingChain::way_out(glm::vec3 point) const {
    const float radius = radius_ * stance_.scale;
    glm::vec3 push(0);
    for (const Capsule& capsule : capsules_) {
        const glm::vec3 axis = capsule.ends[1] - capsule.ends[0];
        const glm::vec3 offset = point + push - capsule.ends[0];
        const float along =
            glm::clamp(glm::dot(offset, axis) / (squared(axis) + 1e-12F), 0.0F, 1.0F);
        push += push_to_distance(offset - along * axis, radius + capsule.radius * stance_.scale);
    }
    for (const NearBox& box : boxes_) {
        const glm::vec3 local = glm::conjugate(box.rotation) * (point + push - box.center);
        push += box.rotation * push_out_of_box(local, box.half_size, radius);
    }
    return push;
}

void SwingingChain::turn_bones(const Subject& subject, float blend) {
    const glm::mat3 to_model =
        glm::mat3_cast(glm::conjugate(stance_.frame.rotation)) / stance_.scale;
    glm::vec3 pivot = subject.matrices[root_bone()].translation();
    for (Link& link : links_) {
        const glm::vec3 animated = to_model * link.animated;
        link.change = turn_between(animated, to_model * glm::mix(link.earlier, link.latest, blend));
        const glm::vec3 shift =
            pivot - link.change.vector(subject.matrices[link.bone].translation());
        pivot += link.change.vector(animated);
        for (int row = 0; row < 3; ++row) {
            link.change.rows[row].w = shift[row];
        }
    }
    for (const auto [bone, link] : passengers_) {
        subject.matrices[bone] = links_[link].change * subject.matrices[bone];
    }
}

void SwingingChain::outline(std::vector<Line>& lines) const {
    if (!has_started_) {
        return;
    }
    glm::dvec3 from = stance_.frame.position + glm::dvec3(root_);
    for (const Link& link : links_) {
        lines.push_back({from, from + glm::dvec3(link.latest),
                         is_asleep() ? LineKind::sleeps : LineKind::moves});
        from = lines.back().to;
    }
    for (const Capsule& capsule : capsules_) {
        const auto& [start, end] = capsule.ends;
        add_wireframe(BodyShape::capsule,
                      {capsule.radius * stance_.scale, glm::distance(start, end), 0},
                      {stance_.frame.position + glm::dvec3(start + end) / 2.0,
                       turn_between({0, 1, 0}, end - start).rotation()},
                      LineKind::follows, lines);
    }
}

} // namespace cubist::physics
