#include "animation/bound_model.hpp"

#include "base/failure.hpp"
#include "model/morph_order.hpp"

#include <algorithm>

namespace cubist {
namespace {

/// Far more than the game's own player has.
constexpr std::size_t deepest_nesting = 16;
constexpr std::size_t most_cues = 4096;

ModelPtr not_null(ModelPtr model) {
    if (!model) {
        fail("the model is null");
    }
    return model;
}

} // namespace

BoundModel::BoundModel(ModelPtr frozen, const Limits& allowed, molang::Symbols known)
    : model(not_null(std::move(frozen))), limits(allowed), symbols(std::move(known)),
      targets(*model), reach(*model), rig(*model),
      has_steps_after_physics(std::ranges::any_of(model->rig, &RigStep::after_physics)),
      morph_order(morphs_in_link_order(model->morphs)) {
    for (const Bone& bone : model->skeleton.bones) {
        parents.push_back(bone.parent);
    }
    bind_behavior();
    needs_appearance = !model->morphs.empty() || !model->rig.empty() || !visibility.empty() ||
                       !texture_choices.empty() ||
                       !std::ranges::all_of(model->skeleton.bones, &Bone::visible);
}

void BoundModel::bind_behavior() {
    const Behavior& source = model->behavior;
    if (source.scale) {
        scale = link_all(std::vector(source.scale->begin(), source.scale->end()), symbols);
    }
    for (const Behavior::Visibility& rule : source.visibility) {
        visibility.emplace_back(rule.condition, symbols);
    }
    for (const Behavior::TextureChoice& choice : source.textures) {
        texture_choices.emplace_back(choice.texture, symbols);
    }
    const bool has_scripts = !source.initialize.empty() || !source.on_update.empty() ||
                             !scale.empty() || !visibility.empty() || !texture_choices.empty();
    if (has_scripts || !source.cues.empty()) {
        ControllerState state{
            .cues = source.cues, .on_entry = source.initialize, .on_update = source.on_update};
        behavior =
            bind(std::make_shared<const Controller>(Controller{.states = {std::move(state)}}));
    }
}

Playable BoundModel::find(std::string_view name) const {
    std::shared_ptr<const Clip> clip = model->find_clip(name);
    if (!clip || clip->name != name) {
        // A controller's exact name wins over a clip's loose one.
        std::shared_ptr<const Controller> controller = model->find_controller(name);
        if (controller && (!clip || controller->name == name)) {
            return controller;
        }
    }
    return clip ? Playable(std::move(clip)) : Playable();
}

/// Drops what a host made, played and let go of.
void BoundModel::forget_unused() {
    std::erase_if(controllers_, [](const auto& entry) {
        return entry.second.use_count() == 1 && entry.second->cues[0].controller.use_count() == 1;
    });
    std::erase_if(clips_, [](const auto& entry) {
        return entry.second.use_count() == 1 && entry.second->clip().use_count() == 1;
    });
}

std::shared_ptr<const BoundClip> BoundModel::bind(const std::shared_ptr<const Clip>& clip) {
    if (const auto known = clips_.find(clip.get()); known != clips_.end()) {
        return known->second;
    }
    or_throw(validate(Animations{.clips = {clip}}, limits));
    forget_unused();
    return clips_[clip.get()] = std::make_shared<const BoundClip>(clip, targets, symbols, limits);
}

void BoundModel::bind_states(BoundController& bound, std::size_t cue) {
    const std::shared_ptr<const Controller> controller = bound.cues[cue].controller;
    for (const ControllerState& source : controller->states) {
        BoundController::State state{
            link_all(source.on_entry, symbols), link_all(source.on_update, symbols),
            link_all(source.on_exit, symbols), link_all(source.events, symbols)};
        for (const Transition& transition : source.transitions) {
            state.conditions.emplace_back(transition.condition, symbols);
        }
        state.first_cue = bound.cues.size();
        state.cue_count = std::min(source.cues.size(), most_cues - state.first_cue);
        for (const Cue& child : std::span(source.cues).first(state.cue_count)) {
            BoundController::BoundCue bound_child{Formula(child.weight, symbols)};
            const Playable target = find(child.name);
            if (const auto* clip = std::get_if<std::shared_ptr<const Clip>>(&target)) {
                bound_child.clip = bind(*clip);
            } else if (const auto* nested =
                           std::get_if<std::shared_ptr<const Controller>>(&target)) {
                bound_child.controller = *nested;
            }
            bound.cues.push_back(std::move(bound_child));
        }
        bound.cues[cue].states.push_back(std::move(state));
    }
}

std::shared_ptr<const BoundController>
BoundModel::bind(const std::shared_ptr<const Controller>& controller) {
    if (const auto known = controllers_.find(controller.get()); known != controllers_.end()) {
        return known->second;
    }
    or_throw(validate(Animations{.controllers = {controller}}, limits));
    forget_unused();
    BoundController bound{{{.controller = controller}}};
    std::vector<std::size_t> depths{0};
    for (std::size_t cue = 0; cue < bound.cues.size(); ++cue) {
        const std::size_t depth = depths[cue];
        if (depth == deepest_nesting) {
            bound.cues[cue].controller = nullptr;
        } else if (bound.cues[cue].controller) {
            bind_states(bound, cue);
            depths.resize(bound.cues.size(), depth + 1);
        }
    }
    return controllers_[controller.get()] =
               std::make_shared<const BoundController>(std::move(bound));
}

} // namespace cubist
