#include "animation/animator.hpp"

#include <algorithm>
#include <cmath>

namespace cubist {
namespace {

void set_rotation(Channels pose, std::size_t bone, glm::quat rotation) {
    pose.of(bone, Channel::angles) = glm::vec4(0);
    pose.of(bone, Channel::orientation) = as_vector(rotation);
}

void cancel_parent_rotations(std::span<const BoneIndex> parents, Channels pose,
                             std::span<glm::quat> in_model_space) {
    for (std::size_t bone = 0; bone < parents.size(); ++bone) {
        const glm::quat inherited =
            parents[bone] == no_bone ? no_rotation : in_model_space[parents[bone]];
        glm::quat own = pose.bone(bone).rotation();
        if (const float share = pose.of(bone, Channel::angles).w; share > 0) {
            own = glm::slerp(own, glm::conjugate(inherited) * own, share);
            set_rotation(pose, bone, own);
        }
        in_model_space[bone] = inherited * own;
    }
}

void override_bones(const Customization& host, const Skeleton& skeleton, Channels pose) {
    for (const auto& [bone, change] : host.bones.by_index) {
        const BonePose base = change.replaces ? skeleton.bones[bone].rest : pose.bone(bone);
        pose.set_bone(bone, {.position = base.position + change.position,
                             .orientation = change.rotation * base.rotation(),
                             .scale = base.scale * change.scale});
    }
}

void scale_roots(std::span<const BoneIndex> parents, glm::vec4 scale, Channels pose) {
    for (std::size_t bone = 0; bone < parents.size(); ++bone) {
        if (parents[bone] == no_bone) {
            pose.of(bone, Channel::position) *= scale;
            pose.of(bone, Channel::scale) *= scale;
        }
    }
}

std::int64_t molang_steps(const BoundModel& model) {
    return static_cast<std::int64_t>(std::min<std::uint64_t>(model.limits.molang_steps, INT64_MAX));
}

/// Stable, and without the buffer that `std::stable_sort` allocates.
void sort_oldest_first(std::span<FiredEvent> events) {
    for (auto next = events.begin(); next != events.end(); ++next) {
        const auto place = std::ranges::upper_bound(events.begin(), next, next->seconds_ago,
                                                    std::greater(), &FiredEvent::seconds_ago);
        std::rotate(place, next, next + 1);
    }
}

} // namespace

Animator::Animator(const BoundModel& model, std::uint64_t seed)
    : layers_(model), random_(seed), steps_left_(molang_steps(model)) {}

Customization& Animator::customization() {
    if (!appearance_) {
        appearance_ = std::make_unique<Appearance>();
    }
    if (!customization_) {
        customization_ = std::make_unique<Customization>();
    }
    return *customization_;
}

void Animator::set_variable(molang::Slot slot, float value) {
    variables_.resize(std::max<std::size_t>(variables_.size(), slot + 1), molang::unset);
    variables_[slot] = value;
}

float Animator::variable(molang::Slot slot) const {
    return slot < variables_.size() && !std::isnan(variables_[slot]) ? variables_[slot] : 0;
}

void Animator::rebind(const BoundModel& from, BoundModel& to) {
    layers_.rebind(from, to);
    appearance_ = customization_ ? std::make_unique<Appearance>() : nullptr;
    if (customization_) {
        customization_->rebind(*from.model, *to.model);
        appearance_->retexture(*to.model, *customization_);
    }
}

[[gnu::always_inline]] inline ScriptScope Animator::open_scope(const BoundModel& model,
                                                               molang::Host* host) {
    if (variables_.size() != model.symbols.names().size()) [[unlikely]] {
        variables_.resize(model.symbols.names().size(), molang::unset);
    }
    ScriptScope scope{
        {.slots = variables_, .host = host, .random = random_, .steps_left = steps_left_}};
    scope.set(Query::life_time, age_);
    return scope;
}

void Animator::close_scope(const ScriptScope& scope) {
    random_ = scope.context.random;
    steps_left_ = scope.context.steps_left;
}

[[gnu::flatten]] bool Animator::advance(const BoundModel& model, double seconds, molang::Host* host,
                                        std::vector<FiredEvent>& events) {
    age_ += seconds;
    steps_left_ = molang_steps(model);
    const std::size_t first_event = events.size();
    ScriptScope scope = open_scope(model, host);
    scope.events = &events;
    scope.set(Query::delta_time, seconds);
    const bool changed = layers_.advance(seconds, scope);
    close_scope(scope);
    sort_oldest_first(std::span(events).subspan(first_event));
    return changed;
}

void Animator::evaluate(const BoundModel& model, molang::Host* host, Channels pose,
                        const MixingRoom& room, std::span<glm::quat> rotations) {
    ScriptScope scope = open_scope(model, host);
    if (layers_.evaluate(model, pose, room, scope)) {
        cancel_parent_rotations(model.parents, pose, rotations);
    }
    if (model.needs_appearance && !appearance_) {
        appearance_ = std::make_unique<Appearance>();
    }
    if (appearance_) {
        appearance_->update(model, customization_.get(), pose, scope);
    }
    if (customization_) {
        override_bones(*customization_, model.model->skeleton, pose);
    }
    if (!model.scale.empty()) {
        scale_roots(
            model.parents,
            {scope.run(model.scale[0]), scope.run(model.scale[1]), scope.run(model.scale[2]), 0},
            pose);
    }
    close_scope(scope);
}

} // namespace cubist
