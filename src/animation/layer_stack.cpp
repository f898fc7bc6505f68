#include "animation/layer_stack.hpp"

#include <algorithm>
#include <utility>

namespace cubist {
namespace {

/// A host that plays faster than its fades end loses the oldest, by then all but invisible.
constexpr std::ptrdiff_t most_fades_on_a_layer = 8;

std::unique_ptr<ControllerPlayer> player_of(std::shared_ptr<const BoundController> controller) {
    return controller ? std::make_unique<ControllerPlayer>(std::move(controller)) : nullptr;
}

std::vector<float> mask_of(const Skeleton& skeleton, const std::vector<std::string>& roots) {
    std::vector<float> mask(skeleton.bones.size());
    for (const std::string& root : roots) {
        if (const std::optional<BoneIndex> bone = skeleton.find_bone(root)) {
            mask[*bone] = 1;
        }
    }
    for (std::size_t bone = 0; bone < mask.size(); ++bone) {
        if (const BoneIndex parent = skeleton.bones[bone].parent; parent != no_bone) {
            mask[bone] = std::max(mask[bone], mask[parent]);
        }
    }
    return mask;
}

/// What a model owned gives way to its namesake in a new version. While there is none, as when an
/// animation file is half saved, it plays on. A host's own asset stays as it is.
template <class Asset, class Find>
std::shared_ptr<const Asset> successor(const std::shared_ptr<const Asset>& asset, const Model& from,
                                       const Model& to, Find find, bool& is_models_own) {
    is_models_own = is_models_own || (from.*find)(asset->name) == asset;
    std::shared_ptr<const Asset> namesake = is_models_own ? (to.*find)(asset->name) : nullptr;
    return namesake ? namesake : asset;
}

/// Adds clips to a pose, and remembers what it met.
struct ClipAdder {
    ScriptScope& scope;
    /// Until the first clip is added.
    bool pose_is_at_rest = true;
    bool met_unparented = false;

    void add(Channels pose, const BoundClip& clip, double time, float weight) {
        const auto seconds = static_cast<float>(std::min(time, 1e30));
        scope.set(Query::anim_time, seconds);
        weight *= clip.blend_weight(scope);
        if (weight != 0) {
            clip.add_to(pose, std::exchange(pose_is_at_rest, false), seconds, weight, scope);
            met_unparented = met_unparented || clip.ignores_parent_rotation();
        }
    }

    void add(Channels pose, const ControllerPlayer& player) {
        player.for_each_clip([&](const BoundClip& clip, double time, float weight) {
            add(pose, clip, time, weight);
        });
    }

    void lay_over(Channels pose, const Playback& playback) {
        const bool resets = !playback.additive && !pose_is_at_rest;
        if (playback.clip && playback.clock.shows()) {
            if (resets) {
                playback.clip->reset(pose);
            }
            add(pose, *playback.clip, playback.clock.time(), 1);
        } else if (playback.controller) {
            if (resets) {
                playback.controller->for_each_clip(
                    [pose](const BoundClip& clip, double, float) { clip.reset(pose); });
            }
            add(pose, *playback.controller);
        }
    }

    void lay_over_weighted(Channels pose, const Playback& playback, Channels spare,
                           const ChannelLayout& layout) {
        const float weight = playback.shown_weight();
        if (weight == 1 && !playback.mask) {
            lay_over(pose, playback);
        } else if (weight != 0) {
            spare.copy_from(pose, layout);
            lay_over(spare, playback);
            mix_channels(pose, spare, layout, weight,
                         playback.mask ? playback.mask->by_bone : std::span<const float>(),
                         Turns::as_written);
        }
    }
};

} // namespace

void Playback::seek(double time) {
    if (clip) {
        clock.seek(*clip->clip(), loop_mode(), time);
    }
}

bool Playback::is_playing(const Playable& what) const {
    return clip ? what == Playable(clip->clip()) && !clock.has_ended()
                : what == Playable(controller->controller());
}

float Playback::shown_weight() const {
    if (fade_out <= 0 || !clip || loop_mode() != LoopMode::once || clip->clip()->length <= 0) {
        return weight;
    }
    const double left = speed < 0 ? clock.time() : clip->clip()->length - clock.time();
    return weight * static_cast<float>(std::min(left / fade_out, 1.0));
}

bool Playback::advance(double seconds, bool is_fading_out, ScriptScope& scope) {
    presence = std::min(presence + static_cast<float>(seconds) * presence_per_second, 1.0F);
    std::vector<FiredEvent>* const events = scope.events;
    const std::size_t first_event = events->size();
    scope.events = is_fading_out ? nullptr : events;

    const double step = paused ? 0 : seconds * speed;
    const std::pair before(clock.time(), clock.shows());
    if (clip) {
        clock.advance(*clip, loop_mode(), step, scope);
    } else if (controller) {
        controller->advance(step, scope);
    }
    if (is_fading_out) {
        clock.hold_if_just_ended();
    }

    scope.events = events;
    for (FiredEvent& fired : std::span(*events).subspan(first_event)) {
        fired.seconds_ago /= speed > 0 ? speed : 1;
    }
    return controller || (clip && clip->is_scripted()) ||
           before != std::pair(clock.time(), clock.shows());
}

PlaybackStatus Playback::status() const {
    PlaybackStatus status = controller ? controller->status()
                                       : PlaybackStatus{.name = clip->clip()->name,
                                                        .time = clock.time(),
                                                        .finished = clock.finished()};
    status.paused = paused;
    return status;
}

LayerStack::LayerStack(const BoundModel& model) : behavior_(player_of(model.behavior)) {}

void LayerStack::play(BoundModel& model, const Playable& what, const PlayOptions& options) {
    Playback playback{.layer = options.layer,
                      .weight = options.weight,
                      .speed = options.speed,
                      .presence = options.fade > 0 ? 0.0F : 1.0F,
                      .presence_per_second =
                          options.fade > 0 ? 1 / std::max(options.fade, 1e-6F) : 0,
                      .fade_out = options.fade_out,
                      .loop = options.loop,
                      .additive = options.additive};
    if (const auto* clip = std::get_if<std::shared_ptr<const Clip>>(&what)) {
        playback.clip = model.bind(*clip);
        if (options.start != 0 || options.speed < 0) {
            playback.seek(options.start != 0 ? options.start : (*clip)->length);
        }
    } else if (const auto* controller = std::get_if<std::shared_ptr<const Controller>>(&what)) {
        playback.controller = player_of(model.bind(*controller));
    }
    if (!options.mask.empty()) {
        playback.mask = std::make_unique<Playback::Mask>(
            Playback::Mask{options.mask, mask_of(model.model->skeleton, options.mask)});
    }

    const auto layer = std::ranges::equal_range(playbacks_, options.layer, {}, &Playback::layer);
    if (std::ssize(layer) >= most_fades_on_a_layer) {
        layer[1].presence = 1;
    }
    playbacks_.insert(layer.end(), std::move(playback));
    drop_hidden_playbacks();
}

[[gnu::noinline]] void LayerStack::drop_hidden_playbacks() {
    for (std::size_t index = playbacks_.size(); index-- > 0;) {
        const Playback& playback = playbacks_[index];
        if (playback.presence < 1) {
            continue;
        }
        const auto first =
            std::ranges::lower_bound(playbacks_, playback.layer, {}, &Playback::layer);
        const bool is_empty = !playback.clip && !playback.controller;
        const auto last =
            playbacks_.begin() + static_cast<std::ptrdiff_t>(index + (is_empty ? 1 : 0));
        index = first - playbacks_.begin();
        playbacks_.erase(first, last);
    }
}

Playback* LayerStack::current(int layer) {
    const auto found = std::ranges::equal_range(playbacks_, layer, {}, &Playback::layer);
    Playback* newest = found.empty() ? nullptr : &found.back();
    return newest != nullptr && (newest->clip || newest->controller) ? newest : nullptr;
}

void LayerStack::rebind(const BoundModel& from, BoundModel& to) {
    behavior_ = player_of(to.behavior);
    for (Playback& playback : playbacks_) {
        if (playback.clip) {
            const auto clip = successor(playback.clip->clip(), *from.model, *to.model,
                                        &Model::find_clip, playback.is_models_own);
            playback.clip = to.bind(clip);
            playback.clock.refit(*clip, playback.loop_mode());
        } else if (playback.controller) {
            playback.controller = player_of(
                to.bind(successor(playback.controller->controller(), *from.model, *to.model,
                                  &Model::find_controller, playback.is_models_own)));
        }
        if (playback.mask) {
            playback.mask->by_bone = mask_of(to.model->skeleton, playback.mask->roots);
        }
    }
}

bool LayerStack::advance(double seconds, ScriptScope& scope) {
    bool changed = behavior_ != nullptr;
    if (behavior_) {
        behavior_->advance(seconds, scope);
    }
    bool any_fades = false;
    for (std::size_t index = 0; index < playbacks_.size(); ++index) {
        Playback& playback = playbacks_[index];
        const bool is_replaced =
            index + 1 < playbacks_.size() && playbacks_[index + 1].layer == playback.layer;
        any_fades = any_fades || playback.presence < 1;
        changed = playback.advance(seconds, is_replaced, scope) || changed;
    }
    if (any_fades) {
        drop_hidden_playbacks();
    }
    return changed || any_fades;
}

bool LayerStack::evaluate(const BoundModel& model, Channels pose, const MixingRoom& room,
                          ScriptScope& scope) const {
    const ChannelLayout& layout = model.layout();
    ClipAdder adder{scope};
    if (behavior_) {
        behavior_->for_each_clip([&](const BoundClip& clip, double time, float weight) {
            const auto adds_it = [&clip](const Playback& playback) {
                return playback.additive && playback.clip.get() == &clip;
            };
            if (std::ranges::none_of(playbacks_, adds_it)) {
                adder.add(pose, clip, time, weight);
            }
        });
    }
    for (auto first = playbacks_.begin(); first != playbacks_.end();) {
        const auto end = std::find_if(first, playbacks_.end(), [first](const Playback& playback) {
            return playback.layer != first->layer;
        });
        if (first->presence < 1 || first + 1 != end) {
            room.beneath.copy_from(pose, layout);
        }
        for (; first != end; ++first) {
            if (first->presence == 1) {
                adder.lay_over_weighted(pose, *first, room.masked, layout);
                continue;
            }
            room.target.copy_from(room.beneath, layout);
            adder.lay_over_weighted(room.target, *first, room.masked, layout);
            mix_channels(pose, room.target, layout, first->presence, {}, Turns::shortest);
        }
    }
    return adder.met_unparented;
}

} // namespace cubist
