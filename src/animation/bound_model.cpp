#include "animation/bound_model.hpp"

#include "model/morph_order.hpp"

#include <algorithm>

namespace cubist {
namespace {

/// Far more than the game's own player has.
constexpr std::size_t deepest_nesting = 16;
constexpr std::size_t most_cues = 4096;

} // namespace

BoundModel::BoundModel(ModelPtr frozen, molang::Symbols known)
    : model(std::move(frozen)), symbols(std::move(known)), targets(*model), reach(*model),
      rig(*model),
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
    forget_unused();
    return clips_[clip.get()] = std::make_shared<const BoundClip>(clip, targets, symbols);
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
            // An exact name wins over the looser matches that `find_clip` makes.
            std::shared_ptr<const Controller> nested = model->find_controller(child.name);
            const std::shared_ptr<const Clip> clip = model->find_clip(child.name);
            if (clip && (clip->name == child.name || !nested)) {
                bound.cues.push_back({Formula(child.weight, symbols), bind(clip)});
            } else {
                bound.cues.push_back({Formula(child.weight, symbols), nullptr, std::move(nested)});
            }
        }
        bound.cues[cue].states.push_back(std::move(state));
    }
}

std::shared_ptr<const BoundController>
BoundModel::bind(const std::shared_ptr<const Controller>& controller) {
    if (const auto known = controllers_.find(controller.get()); known != controllers_.end()) {
        return known->second;
    }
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
