#include "cubist/animation/clip_sampler.hpp"

#include "animation/poser.hpp"

#include <algorithm>
#include <optional>

namespace cubist {

struct ClipSampler::State {
    BoundModel model;
    std::shared_ptr<const Clip> clip;
    std::optional<Animator> animator;
    double now = 0;
    Poser poser;

    void restart() {
        animator.emplace(model, 0);
        now = 0;
        if (clip) {
            animator->layers().play(model, clip, {.additive = true});
        }
    }

    /// A behaviour depends on its past, so it is run in the game's ticks up to that time.
    void run_to(double seconds) {
        constexpr double tick = 0.05;
        constexpr double most_ticks = 10'000;
        const double ticks = model.behavior ? std::ceil((seconds - now) / tick) : 1;
        const int steps = static_cast<int>(std::clamp(ticks, 1.0, most_ticks));
        std::vector<FiredEvent> events;
        for (int step = 0; step < steps; ++step) {
            animator->advance(model, (seconds - now) / steps, nullptr, events);
            events.clear();
        }
        now = seconds;
    }
};

ClipSampler::ClipSampler(ModelPtr model, std::shared_ptr<const Clip> clip)
    : state_(std::make_unique<State>(State{BoundModel(std::move(model)), std::move(clip)})) {}

ClipSampler::ClipSampler(ClipSampler&&) noexcept = default;
ClipSampler& ClipSampler::operator=(ClipSampler&&) noexcept = default;
ClipSampler::~ClipSampler() = default;

Pose ClipSampler::at(double seconds) {
    State& state = *state_;
    seconds = seconds > 0 ? std::min(seconds, 1e12) : 0;
    if (!state.animator || seconds < state.now) {
        state.restart();
    }
    state.run_to(seconds);
    if (Playback* playback = state.animator->layers().current(0)) {
        playback->seek(seconds);
    }

    const Model& model = *state.model.model;
    Pose pose{std::vector<BonePose>(model.skeleton.bones.size()),
              std::vector<Affine>(model.skeleton.palette_size())};
    PoseExtent extent;
    const PoseJob job{&*state.animator, nullptr, pose.palette.data(), &extent, pose.bones.data()};
    state.poser.pose(state.model, {&job, 1});

    const PoseView view = state.animator->view(model, pose.palette);
    pose.morph_weights.assign(view.morph_weights.begin(), view.morph_weights.end());
    pose.hidden_bones.assign(view.hidden_bones.begin(), view.hidden_bones.end());
    pose.materials.assign(view.materials.begin(), view.materials.end());
    pose.textures.assign(view.textures.begin(), view.textures.end());
    return pose;
}

} // namespace cubist
