#include "state/timeline.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <set>

namespace viewer {

std::vector<std::string> playable_names(const cubist::Model& model) {
    std::vector<std::string> names;
    names.reserve(model.animations.clips.size() + model.animations.controllers.size());
    std::set<std::string_view> taken{""};
    for (const auto& clip : model.animations.clips) {
        names.push_back(taken.insert(clip->name).second ? clip->name
                                                        : std::to_string(names.size()));
    }
    for (const auto& controller : model.animations.controllers) {
        names.push_back(controller->name);
    }
    return names;
}

double Timeline::length() const {
    constexpr double page = 10;
    return clip_ && clip_->length > 0 ? clip_->length : page * (std::floor(time() / page) + 1);
}

void Timeline::play(Layer layer) {
    // A short name or an index becomes the name by which the clip is listed.
    if (const auto clip = cast_.model ? cast_.model->find_clip(layer.name) : nullptr) {
        const auto& clips = cast_.model->animations.clips;
        layer.name = playable_names(*cast_.model)[std::ranges::find(clips, clip) - clips.begin()];
    }
    const bool fades = !is_paused_ && !layers_.empty();
    layers_.resize(std::max<std::size_t>(layers_.size(), 1));
    layers_.front() = std::move(layer);
    take_clip();
    start(0, fades ? 0.2F : 0);
}

void Timeline::blend(std::string name) {
    layers_.push_back({.name = std::move(name), .weight = 0.5F, .time = time()});
    take_clip();
    start(layers_.size() - 1);
}

void Timeline::remove(std::size_t layer) {
    layers_.erase(layers_.begin() + static_cast<std::ptrdiff_t>(layer));
    for (const cubist::Instance instance : cast_.instances) {
        for (int old = 0; old <= std::ssize(layers_); ++old) {
            cast_.scene.stop(instance, old);
        }
    }
    replay();
}

void Timeline::set_weight(std::size_t layer, float weight) {
    layers_[layer].weight = weight;
    for (const cubist::Instance instance : cast_.instances) {
        cast_.scene.set_weight(instance, weight, static_cast<int>(layer));
    }
}

void Timeline::set_additive(std::size_t layer, bool additive) {
    layers_[layer].additive = additive;
    start(layer);
}

void Timeline::seek(double seconds) {
    // Just short of the end, where a loop would show its start.
    const double time = std::clamp(seconds, 0.0, length() * (1 - 1e-6));
    for (Layer& layer : layers_) {
        layer.time = time;
    }
    for (std::size_t layer = 0; layer < layers_.size(); ++layer) {
        start(layer);
    }
}

void Timeline::set_paused(bool paused) {
    if (std::exchange(is_paused_, paused) == paused) {
        return;
    }
    if (!paused && time() >= length()) {
        seek(0);
    }
    for (const cubist::Instance instance : cast_.instances) {
        for (int layer = 0; layer < std::ssize(layers_); ++layer) {
            cast_.scene.set_paused(instance, paused, layer);
        }
    }
}

void Timeline::set_loop(std::optional<cubist::LoopMode> loop) {
    loop_ = loop;
    replay();
}

void Timeline::replay() {
    take_clip();
    for (std::size_t layer = 0; layer < layers_.size(); ++layer) {
        start(layer);
    }
}

void Timeline::follow() {
    for (int layer = 0; layer < std::ssize(layers_); ++layer) {
        if (const auto status = cast_.scene.playback(cast_.lead(), layer)) {
            layers_[layer].time = status->time;
        }
    }
}

void Timeline::start(std::size_t layer, float fade) {
    const Layer& played = layers_[layer];
    cubist::PlayOptions options{.layer = static_cast<int>(layer),
                                .fade = fade,
                                .weight = played.weight,
                                .loop = loop_,
                                .additive = played.additive};
    double phase = 0;
    for (const cubist::Instance instance : cast_.instances) {
        options.start = played.time + phase * length();
        if (!cast_.scene.play(instance, played.name, options)) {
            return; // This version of the model lacks it, and the next may have it again.
        }
        cast_.scene.set_paused(instance, is_paused_, options.layer);
        phase = std::fmod(phase + std::numbers::phi, 1.0);
    }
}

void Timeline::take_clip() {
    clip_ =
        cast_.model && !layers_.empty() ? cast_.model->find_clip(layers_.front().name) : nullptr;
    std::set<float> times;
    for (const cubist::Track& track : clip_ ? clip_->tracks : std::span<const cubist::Track>()) {
        for (const cubist::Keyframe& key : track.keys) {
            times.insert(key.time);
        }
    }
    key_times_.assign(times.begin(), times.end());
}

} // namespace viewer
