#include "physics/model_bodies.hpp"

#include "physics/bone_geometry.hpp"
#include "physics/island.hpp"
#include "physics/sanity.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace cubist::physics {
namespace {

constexpr std::size_t joints_per_body = 16;

void add_joints(const Model& model, float scale, Assembly& assembly,
                std::vector<Diagnostic>& problems) {
    const std::size_t most = joints_per_body * model.bodies.size();
    if (model.constraints.size() > most) {
        problems.push_back({.severity = Severity::warning,
                            .message = fmt::format("only {} of its {} joints are simulated", most,
                                                   model.constraints.size())});
    }
    for (std::size_t index = 0; index < std::min(most, model.constraints.size()); ++index) {
        Constraint joint = sane(model.constraints[index], problems);
        joint.move_min *= scale;
        joint.move_max *= scale;
        joint.turn_stiffness *= scale * scale;
        const Rigid frame{joint.position * scale, joint.rotation};
        if (joint.body_a != joint.body_b) {
            assembly.add_joint(joint, frame, frame);
        }
    }
}

} // namespace

ModelBodies::ModelBodies(const Model& model, float scale, std::vector<Diagnostic>& problems)
    : drivers_(model.skeleton.bones.size()), scale_(scale) {
    const std::vector<Affine> rest = model.skeleton.rest_palette();
    ties_.reserve(model.bodies.size());
    for (const RigidBody& stored : model.bodies) {
        RigidBody body = sane(stored, problems);
        const Affine place = Affine::compose(body.position, body.rotation);
        const Affine bone = body.bone == no_bone ? Affine() : rest[body.bone];
        ties_.push_back({body.bone, body.mode, undo(bone) * place, place.inverse() * bone});
        if (body.mode != BodyMode::follows_bone && body.bone != no_bone) {
            drivers_[body.bone] = &ties_.back();
        }
        body.size *= scale;
        assembly_.add_body(body, {body.position * scale, body.rotation});
    }
    add_joints(model, scale, assembly_, problems);
    assembly_.join(std::make_shared<Island>(ties_.size()));
    find_anchors(model);

    const std::vector<bool> moves = bones_moved_by_bodies(model);
    for (std::size_t bone = 0; bone < drivers_.size(); ++bone) {
        if (moves[bone]) {
            moved_bones_.push_back(static_cast<BoneIndex>(bone));
        }
    }
    locals_.resize(moved_bones_.size());
    for (std::size_t morph = 0; morph < model.morphs.size(); ++morph) {
        if (!model.morphs[morph].impulses.empty()) {
            impulse_morphs_.push_back({morph});
        }
    }
}

void ModelBodies::find_anchors(const Model& model) {
    std::vector<std::vector<std::size_t>> neighbors(ties_.size());
    for (const Constraint& joint : model.constraints) {
        neighbors[joint.body_a].push_back(joint.body_b);
        neighbors[joint.body_b].push_back(joint.body_a);
    }
    std::vector<std::size_t> reached;
    for (std::size_t body = 0; body < ties_.size(); ++body) {
        if (ties_[body].mode == BodyMode::follows_bone) {
            ties_[body].anchor = body;
            reached.push_back(body);
        }
    }
    for (std::size_t next = 0; next < reached.size(); ++next) {
        for (const std::size_t neighbor : neighbors[reached[next]]) {
            if (!ties_[neighbor].anchor) {
                ties_[neighbor].anchor = ties_[reached[next]].anchor;
                reached.push_back(neighbor);
            }
        }
    }
}

Rigid ModelBodies::animated_pose(const Tie& tie, const Subject& subject) {
    return subject.stance.to_world(tie.bone == no_bone ? tie.on_bone
                                                       : subject.matrices[tie.bone] * tie.on_bone);
}

Rigid ModelBodies::anchor_pose(const Tie& tie) const {
    return tie.anchor ? assembly_.bodies[*tie.anchor].pose : instance_;
}

void ModelBodies::simulate(const Frame& frame, const Subject& subject) {
    const Steps& steps = frame.steps;
    const Rigid& instance = subject.stance.frame;
    Island& island = *assembly_.island();
    if (!instance_before_ || has_strays(subject)) {
        restart(subject);
        relax(frame.environment);
    } else if (follow_animation(frame, subject) || subject.jumped) {
        for (Tie& tie : ties_) {
            tie.animated_before = tie.animated;
        }
        instance_before_ = instance;
        carry_to(1, instance);
        if (subject.jumped) {
            relax(frame.environment);
        }
    } else if (steps.skips && !island.is_asleep()) {
        carry_to(steps.share_after(0), instance);
    }

    apply_impulses(subject);
    if (island.is_asleep()) {
        island.look_around(frame.environment);
    }
    for (int done = 1; done <= steps.count && !island.is_asleep(); ++done) {
        step(frame, steps.share_after(done), instance);
    }
    instance_before_ = instance;

    // Shown from where its anchor is now, a body does not trail by the time that is left over.
    for (Tie& tie : ties_) {
        const Rigid& anchor = tie.anchor ? ties_[*tie.anchor].animated : instance;
        const float blend = island.is_asleep() ? 1 : steps.blend();
        tie.shown = tie.mode == BodyMode::follows_bone
                        ? tie.animated
                        : anchor * mix(tie.earlier, tie.latest, blend);
    }
}

/// Returns whether anything was teleported.
bool ModelBodies::follow_animation(const Frame& frame, const Subject& subject) {
    bool teleported = frame.is_teleport(*instance_before_, subject.stance.frame);
    bool moved = !instance_.is_near(subject.stance.frame, 1e-3, 0.01F);
    for (std::size_t index = 0; index < ties_.size(); ++index) {
        if (Tie& tie = ties_[index]; tie.mode == BodyMode::follows_bone) {
            tie.animated_before = std::exchange(tie.animated, animated_pose(tie, subject));
            teleported = teleported || frame.is_teleport(tie.animated_before, tie.animated);
            moved = moved || !assembly_.bodies[index].is_at_mark(tie.animated);
        }
    }
    if (moved) {
        assembly_.island()->wake();
    }
    return teleported;
}

void ModelBodies::restart(const Subject& subject) {
    instance_before_ = instance_ = subject.stance.frame;
    for (std::size_t index = 0; index < ties_.size(); ++index) {
        Tie& tie = ties_[index];
        assembly_.bodies[index].pose = tie.animated_before = tie.animated =
            animated_pose(tie, subject);
    }
    assembly_.island()->take_up_poses();
}

/// Takes each body along with its anchor to a moment of this frame, as if no time had passed.
void ModelBodies::carry_to(float share, const Rigid& instance) {
    instance_ = mix(*instance_before_, instance, share);
    for (std::size_t index = 0; index < ties_.size(); ++index) {
        const Tie& tie = ties_[index];
        const Tie& anchor = ties_[tie.anchor.value_or(index)];
        const Rigid place =
            tie.anchor ? mix(anchor.animated_before, anchor.animated, share) : instance_;
        Body& body = assembly_.bodies[index];
        const Rigid pose = tie.mode == BodyMode::follows_bone ? place : place * tie.latest;
        const glm::quat turn = pose.rotation * glm::conjugate(body.pose.rotation);
        body.set_velocity({turn * body.velocity().linear, turn * body.velocity().angular});
        body.pose = pose;
    }
    assembly_.island()->take_up_poses();
}

/// Lets joints close and overlaps part, and takes away the speed that this would give.
void ModelBodies::relax(const Environment& environment) {
    constexpr int relaxing_steps = 12;
    const auto stop = [this] {
        for (Body& body : assembly_.bodies) {
            body.set_velocity({});
        }
    };
    for (int done = 0; done < relaxing_steps && !assembly_.overwhelmed; ++done) {
        stop();
        assembly_.island()->step(environment, Forces::none);
    }
    stop();
    note_poses();
    note_poses();
}

/// A morph pushes by as much as its weight has risen, so the frame rate does not matter.
void ModelBodies::apply_impulses(const Subject& subject) {
    for (auto& [morph, weight_before] : impulse_morphs_) {
        const float weight = subject.morph_weights[morph];
        const float rise = subject.jumped ? 0 : weight - weight_before;
        weight_before = weight;
        for (const Impulse& impulse : subject.model.morphs[morph].impulses) {
            Body& body = assembly_.bodies[impulse.body];
            const bool stops = impulse.velocity == glm::vec3(0) && impulse.torque == glm::vec3(0);
            if (stops && weight > 0) {
                body.set_velocity({});
            } else if (rise > 0 && body.is_dynamic()) {
                const glm::quat turn =
                    impulse.in_body_frame ? body.pose.rotation : subject.stance.frame.rotation;
                const float length = scale_ * bullet_scale;
                body.solid.applyTorqueImpulse(
                    to_bullet(turn * impulse.torque * (rise * length * length)));
                const Velocity now = body.velocity();
                body.set_velocity(
                    {now.linear + turn * impulse.velocity * (rise * scale_), now.angular});
                assembly_.island()->wake();
            }
        }
    }
}

/// `share` of the frame has passed when the step ends.
void ModelBodies::step(const Frame& frame, float share, const Rigid& instance) {
    Island& island = *assembly_.island();
    const auto each_follower = [&](auto visit) {
        for (std::size_t index = 0; index < ties_.size(); ++index) {
            if (const Tie& tie = ties_[index]; tie.mode == BodyMode::follows_bone) {
                visit(assembly_.bodies[index], mix(tie.animated_before, tie.animated, share));
            }
        }
    };
    each_follower([&](Body& body, const Rigid& target) {
        body.set_velocity(
            velocity_between(body.pose, target, static_cast<float>(frame.steps.length)));
    });
    island.step(frame.environment, Forces::all);
    each_follower([&](Body& body, const Rigid& target) { island.move(body, target); });
    instance_ = mix(*instance_before_, instance, share);
    note_poses();
}

void ModelBodies::note_poses() {
    for (std::size_t index = 0; index < ties_.size(); ++index) {
        if (Tie& tie = ties_[index]; tie.mode != BodyMode::follows_bone) {
            tie.earlier =
                std::exchange(tie.latest, anchor_pose(tie).local(assembly_.bodies[index].pose));
        }
    }
}

/// A body that nothing holds would fall for ever.
bool ModelBodies::has_strays(const Subject& subject) const {
    const double farthest = 200.0 * subject.stance.scale;
    return std::ranges::any_of(ties_, [farthest](const Tie& tie) {
        return !(glm::dot(tie.latest.position, tie.latest.position) < farthest * farthest);
    });
}

void ModelBodies::pose(const Subject& subject) {
    const auto parent_matrix = [&subject](BoneIndex bone) {
        const BoneIndex parent = subject.model.skeleton.bones[bone].parent;
        return parent == no_bone ? Affine() : subject.matrices[parent];
    };
    for (std::size_t i = 0; i < moved_bones_.size(); ++i) {
        locals_[i] = undo(parent_matrix(moved_bones_[i])) * subject.matrices[moved_bones_[i]];
    }
    for (std::size_t i = 0; i < moved_bones_.size(); ++i) {
        const BoneIndex bone = moved_bones_[i];
        Affine& matrix = subject.matrices[bone];
        matrix = parent_matrix(bone) * locals_[i];
        if (const Tie* tie = drivers_[bone]) {
            const Affine driven = subject.stance.to_model(tie->shown) * tie->bone_on_body;
            matrix = tie->mode == BodyMode::drives_bone
                         ? driven
                         : Affine::from(driven.linear(), matrix.translation());
        }
    }
}

void ModelBodies::outline(std::vector<Line>& lines) const {
    for (std::size_t index = 0; index < ties_.size(); ++index) {
        assembly_.outline(index, ties_[index].shown, lines);
    }
}

} // namespace cubist::physics
