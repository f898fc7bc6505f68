#include "physics/actor.hpp"

#include "base/failure.hpp"

#include <algorithm>

namespace cubist::physics {
namespace {

/// Molang or a host can send a bone anywhere.
bool is_within_reason(const StagePose& pose) {
    const auto is_modest = [](const Affine& matrix) {
        const auto& [x, y, z] = matrix.rows;
        return glm::dot(x, x) + glm::dot(y, y) + glm::dot(z, z) < 1e10F;
    };
    return glm::length(pose.placement.position) < 1e12 &&
           is_modest(pose.placement.relative_to(pose.placement.position)) &&
           std::ranges::all_of(pose.bones, is_modest);
}

} // namespace

std::array<Assembly*, 2> Actor::assemblies() const {
    return {ragdoll_ ? ragdoll_->assembly() : nullptr, bodies_ ? &bodies_->assembly() : nullptr};
}

void Actor::add_chain(const Chain& chain) {
    SwingingChain made(*model_, chain);
    const auto place =
        std::ranges::upper_bound(chains_, made.root_bone(), {}, &SwingingChain::root_bone);
    chains_.insert(place, std::move(made));
    chain_definitions_.push_back(chain);
}

void Actor::add_ragdoll(const Ragdoll& ragdoll) {
    ragdoll_ = std::make_unique<RagdollState>(*model_, ragdoll);
}

void Actor::remove_chains() {
    chains_.clear();
    chain_definitions_.clear();
}

void Actor::push(glm::vec3 impulse, glm::dvec3 point) {
    if (!std::isfinite(glm::length(impulse) + glm::length(point))) {
        fail("the impulse or its point is not finite");
    }
    if (!bodies_ && !(ragdoll_ && ragdoll_->is_limp())) {
        fail("the instance is not limp, and has no bodies of its own to push");
    }
    pushes_.push_back({impulse, point});
}

void Actor::take_up(const ModelPtr& model, std::vector<Diagnostic>& problems) {
    const auto attempt = [&problems](auto add) {
        if (Result<void> added = guarded(add); !added) {
            problems.push_back({.severity = Severity::warning,
                                .message = "lost in a reload: " + added.error().message});
        }
    };
    const ModelPtr earlier = std::exchange(model_, model);
    bodies_.reset();
    chains_.clear();
    for (const Chain& chain : std::exchange(chain_definitions_, {})) {
        attempt([&] { add_chain(chain); });
    }
    if (const std::unique_ptr<RagdollState> former = std::move(ragdoll_)) {
        attempt([&] {
            add_ragdoll(former->options());
            ragdoll_->succeed(*former, earlier->skeleton, model->skeleton);
        });
    }
}

void Actor::prepare(const StagePose& pose, const Settings& settings,
                    std::vector<Diagnostic>& problems) {
    if (pose.model != model_) {
        take_up(pose.model, problems);
    }
    const bool wants_bodies = settings.model_bodies && !model_->bodies.empty();
    is_sound_ = (!wants_bodies && !ragdoll_) || is_within_reason(pose);
    if (!wants_bodies || !is_sound_) {
        bodies_.reset();
    } else if (const float scale = Stance(pose.placement).scale;
               !bodies_ || !bodies_->fits(scale)) {
        bodies_ = std::make_unique<ModelBodies>(*model_, scale, problems);
    }
    if (ragdoll_) {
        ragdoll_->prepare(*model_);
    }
    deliver_pushes();
    for (Assembly* assembly : assemblies()) {
        if (assembly != nullptr && std::exchange(assembly->overwhelmed, false)) {
            problems.push_back({.severity = Severity::warning,
                                .message = "bodies overlap or pull too hard to be simulated in "
                                           "full: some contacts or steps were left out"});
        }
    }
}

void Actor::deliver_pushes() {
    const bool is_limp = ragdoll_ && ragdoll_->is_limp();
    if (Assembly* target = assemblies()[is_limp ? 0 : 1]) {
        for (const auto& [impulse, point] : pushes_) {
            target->push(impulse, point);
        }
    } else if (is_limp) {
        return;
    }
    pushes_.clear();
}

void Actor::advance(const Frame& frame, const StagePose& pose) {
    if (!is_sound_) {
        return;
    }
    const Subject subject{*model_, Stance(pose.placement), pose.bones, pose.morph_weights,
                          pose.jumped};
    if (ragdoll_) {
        ragdoll_->pose(frame, subject);
    }
    for (SwingingChain& chain : chains_) {
        chain.advance(frame, subject);
    }
    if (bodies_) {
        bodies_->simulate(frame, subject);
        bodies_->pose(subject);
    }
}

void Actor::outline(std::vector<Line>& lines) const {
    if (ragdoll_) {
        ragdoll_->outline(lines);
    }
    for (const SwingingChain& chain : chains_) {
        chain.outline(lines);
    }
    if (bodies_) {
        bodies_->outline(lines);
    }
}

} // namespace cubist::physics
