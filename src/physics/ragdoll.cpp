#include "physics/ragdoll.hpp"

#include "physics/island.hpp"

#include <algorithm>

namespace cubist::physics {
namespace {

/// Limbs that lie on the ground and on each other slip by this much, in metres.
constexpr float limb_creep = 0.012F;

glm::quat no_further_than(glm::quat turn, float angle) {
    turn = turn.w < 0 ? -turn : turn;
    const glm::vec3 axis = normalize_or({turn.x, turn.y, turn.z}, {1, 0, 0});
    return turn.w >= std::cos(angle / 2) ? turn : glm::angleAxis(angle, axis);
}

/// As much of a turn as a cone about X allows.
glm::quat inside_cone(glm::quat turn, float swing, float twist) {
    const glm::quat about_x = glm::normalize(glm::quat(turn.w, turn.x, 0, 0));
    return no_further_than(turn * glm::conjugate(about_x), 0.9F * swing) *
           no_further_than(about_x, 0.9F * twist);
}

/// A thin limb spins so easily that the solver never gets it to lie still.
void steady_inertia(btRigidBody& body) {
    const btVector3 inertia = body.getLocalInertia();
    body.setMassProps(body.getMass(), btVector3(2, 2, 2) * inertia[inertia.maxAxis()]);
}

/// The rotation turns along the shorter arc, and scale and shear change evenly.
glm::mat3 blend_axes(const Affine& from, const Affine& to, float share) {
    const auto stretch = [](const Affine& matrix) {
        return glm::mat3_cast(glm::conjugate(matrix.rotation())) * matrix.linear();
    };
    return glm::mat3_cast(glm::slerp(from.rotation(), to.rotation(), share)) *
           (stretch(from) * (1 - share) + stretch(to) * share);
}

} // namespace

RagdollState::RagdollState(const Model& model, Ragdoll options)
    : options_(std::move(options)),
      anatomy_(find_anatomy(model, model.skeleton.rest_palette(), options_.bones)) {
    options_.mass = within(options_.mass, 1e-2F, 1e5F);
    options_.swing = within(options_.swing, 0.0F, 3.0F);
    options_.twist = within(options_.twist, 0.0F, 3.0F);
    options_.friction = within(options_.friction, 0.0F, 10.0F);
}

void RagdollState::succeed(const RagdollState& former, const Skeleton& from, const Skeleton& to) {
    wants_limp_ = former.wants_limp_;
    if (former.frames_seen_ < 2) {
        return;
    }
    frames_seen_ = 2;
    for (std::size_t age = 0; age < history_.size(); ++age) {
        const Snapshot& old = former.history_[age];
        Snapshot& kept = history_[age] = {old.stance, {}, old.seconds_since_last};
        for (const Bone& bone : to.bones) {
            const auto index = static_cast<BoneIndex>(kept.matrices.size());
            const std::optional<BoneIndex> namesake =
                index < from.bones.size() && from.bones[index].name == bone.name
                    ? index
                    : from.find_bone(bone.name);
            const Affine parent = bone.parent == no_bone ? Affine() : kept.matrices[bone.parent];
            kept.matrices.push_back(namesake ? old.matrices[*namesake]
                                             : parent * bone.rest.matrix());
        }
    }
}

void RagdollState::recover(float seconds) {
    if (std::exchange(wants_limp_, false)) {
        assembly_.reset();
        recovery_seconds_ = seconds;
        recovered_seconds_ = 0;
    }
}

void RagdollState::prepare(const Model& model) {
    if (!wants_limp_ || assembly_ || frames_seen_ < 2) {
        return;
    }
    const Snapshot& now = history_[0];
    anatomy_ = find_anatomy(model, now.matrices, options_.bones);
    assembly_ = std::make_unique<Assembly>(limb_creep);
    add_bodies();
    add_joints(model);
    ignore_first_overlaps();
    assembly_->join(std::make_shared<Island>(anatomy_.limbs.size()));

    offsets_.clear();
    for (const std::size_t carrier : anatomy_.carriers) {
        offsets_.push_back(now.stance.to_model(shown_[carrier]).inverse() *
                           now.matrices[offsets_.size()]);
    }
}

void RagdollState::add_bodies() {
    // The solver loses hold of a light limb on a heavy trunk, so none is much lighter.
    const float least_volume = std::ranges::max(anatomy_.limbs, {}, &Limb::volume).volume() / 6;
    const auto bulk = [least_volume](const Limb& limb) {
        return std::max(limb.volume(), least_volume);
    };
    float total = 0;
    for (const Limb& limb : anatomy_.limbs) {
        total += bulk(limb);
    }

    shown_.clear();
    for (const Limb& limb : anatomy_.limbs) {
        const auto box_in = [&limb](const Snapshot& snapshot) {
            const Stance& stance = snapshot.stance;
            return stance.to_world(snapshot.matrices[limb.bone]) *
                   Rigid{limb.box.position * double{stance.scale}, limb.box.rotation};
        };
        shown_.push_back(box_in(history_[0]));
        assembly_->add_body({.mode = BodyMode::drives_bone,
                             .shape = BodyShape::box,
                             .size = limb.half_size * history_[0].stance.scale,
                             .mass = options_.mass * bulk(limb) / total,
                             .linear_damping = 0.05F,
                             .angular_damping = 0.9F,
                             .friction = options_.friction},
                            shown_.back());
        steady_inertia(assembly_->bodies.back().solid);
        assembly_->bodies.back().set_velocity(
            velocity_between(box_in(history_[1]), shown_.back(),
                             static_cast<float>(history_[0].seconds_since_last)));
    }
}

/// A joint's cone lies about the rest pose, or as near it as lets the limb start inside.
void RagdollState::add_joints(const Model& model) {
    const Snapshot& now = history_[0];
    const std::vector<Affine> rest = model.skeleton.rest_palette();
    const auto turn_from_rest = [&](BoneIndex bone) {
        return now.stance.to_world(now.matrices[bone]).rotation *
               glm::conjugate(rest[bone].rotation());
    };
    for (std::uint32_t index = 0; index < anatomy_.limbs.size(); ++index) {
        const Limb& limb = anatomy_.limbs[index];
        if (!limb.parent) {
            continue;
        }
        const glm::vec3 along = normalize_or(limb.box.position, {1, 0, 0});
        const Rigid on_limb = now.stance.to_world(now.matrices[limb.bone]) *
                              Rigid{glm::dvec3(0), glm::quat(glm::vec3(1, 0, 0), along)};
        const glm::quat to_rest = glm::conjugate(on_limb.rotation) *
                                  turn_from_rest(anatomy_.limbs[*limb.parent].bone) *
                                  glm::conjugate(turn_from_rest(limb.bone)) * on_limb.rotation;
        const Rigid on_parent =
            on_limb * Rigid{glm::dvec3(0), inside_cone(to_rest, options_.swing, options_.twist)};
        assembly_->add_joint({.kind = ConstraintKind::cone,
                              .body_a = static_cast<std::uint32_t>(*limb.parent),
                              .body_b = index,
                              .turn_max = {options_.twist, options_.swing, options_.swing}},
                             on_parent, on_limb);
    }
}

/// Limbs that are jointed, or that start inside each other, would push each other apart for ever.
void RagdollState::ignore_first_overlaps() {
    auto& bodies = assembly_->bodies;
    for (std::size_t a = 0; a < bodies.size(); ++a) {
        for (std::size_t b = 0; b < a; ++b) {
            const Rigid b_in_a = bodies[a].pose.local(bodies[b].pose);
            const glm::vec3 core = 0.95F * bodies[b].size;
            const Bounds around_b =
                Bounds{-core, core}.transformed(Affine::compose(b_in_a.position, b_in_a.rotation));
            const bool overlap = glm::all(glm::lessThan(glm::abs(around_b.center()),
                                                        bodies[a].size + around_b.size() / 2.0F));
            if (overlap || anatomy_.limbs[a].parent == b || anatomy_.limbs[b].parent == a) {
                bodies[a].solid.setIgnoreCollisionCheck(&bodies[b].solid, true);
                bodies[b].solid.setIgnoreCollisionCheck(&bodies[a].solid, true);
            }
        }
    }
}

Affine RagdollState::limp_matrix(const Stance& stance, std::size_t bone) const {
    return stance.to_model(shown_[anatomy_.carriers[bone]]) * offsets_[bone];
}

void RagdollState::pose(const Frame& frame, const Subject& subject) {
    if (assembly_) {
        const float blend = assembly_->island()->is_asleep() ? 1 : frame.steps.blend();
        for (std::size_t limb = 0; limb < shown_.size(); ++limb) {
            shown_[limb] =
                mix(assembly_->bodies[limb].earlier, assembly_->bodies[limb].pose, blend);
        }
        for (std::size_t bone = 0; bone < subject.matrices.size(); ++bone) {
            subject.matrices[bone] = limp_matrix(subject.stance, bone);
        }
    } else if (!shown_.empty()) {
        recovered_seconds_ += frame.steps.seconds;
        if (recovered_seconds_ < recovery_seconds_) {
            const auto passed = static_cast<float>(recovered_seconds_ / recovery_seconds_);
            blend_back(subject, glm::smoothstep(0.0F, 1.0F, passed));
        } else {
            shown_.clear();
        }
    }
    remember(frame, subject);
}

/// Each bone keeps to the limb that it hangs from, so that on the way nothing stretches or comes
/// off.
void RagdollState::blend_back(const Subject& subject, float share) {
    animated_.assign(subject.matrices.begin(), subject.matrices.end());
    const auto blend_bone = [&](std::size_t bone, BoneIndex holder) {
        const Affine limp = limp_matrix(subject.stance, bone);
        glm::vec3 position = glm::mix(limp.translation(), animated_[bone].translation(), share);
        if (holder != no_bone) {
            const Affine limp_holder = limp_matrix(subject.stance, holder);
            position = subject.matrices[holder].point(
                glm::mix(undo(limp_holder).point(limp.translation()),
                         undo(animated_[holder]).point(animated_[bone].translation()), share));
        }
        subject.matrices[bone] = Affine::from(blend_axes(limp, animated_[bone], share), position);
    };
    const BoneIndex trunk =
        std::ranges::find_if(anatomy_.limbs, [](const Limb& limb) { return !limb.parent; })->bone;
    blend_bone(trunk, no_bone);
    for (std::size_t bone = 0; bone < animated_.size(); ++bone) {
        const Limb& carrier = anatomy_.limbs[anatomy_.carriers[bone]];
        if (bone != trunk) {
            blend_bone(bone,
                       carrier.bone == bone ? anatomy_.limbs[*carrier.parent].bone : carrier.bone);
        }
    }
}

void RagdollState::remember(const Frame& frame, const Subject& subject) {
    const bool jumped =
        subject.jumped || frame.is_teleport(history_[0].stance.frame, subject.stance.frame);
    if (frames_seen_ > 0 && frame.steps.seconds == 0 && !jumped) {
        return;
    }
    std::swap(history_[0], history_[1]);
    history_[0].stance = subject.stance;
    history_[0].matrices.assign(subject.matrices.begin(), subject.matrices.end());
    history_[0].seconds_since_last = frame.steps.seconds;
    if (frames_seen_ > 0 && jumped) {
        // It has no velocity that can be trusted.
        history_[1] = history_[0];
        history_[0].seconds_since_last = 1;
    }
    frames_seen_ = std::min(frames_seen_ + 1, 2);
}

void RagdollState::outline(std::vector<Line>& lines) const {
    for (std::size_t limb = 0; assembly_ && limb < shown_.size(); ++limb) {
        assembly_->outline(limb, shown_[limb], lines);
    }
}

} // namespace cubist::physics
