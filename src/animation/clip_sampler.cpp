#include "cubist/animation/clip_sampler.hpp"

#include "animation/poser.hpp"
#include "base/failure.hpp"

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
        Animator fresh(model, 0);
        if (clip) {
            fresh.layers().play(model, clip, {.additive = true});
        }
        animator = std::move(fresh);
        now = 0;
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

    Pose pose_at(double seconds) {
        seconds = seconds > 0 ? std::min(seconds, 1e12) : 0;
        if (!animator || seconds < now) {
            restart();
        }
        run_to(seconds);
        if (Playback* playback = animator->layers().current(0)) {
            playback->seek(seconds);
        }

        const Model& data = *model.model;
        Pose pose{std::vector<BonePose>(data.skeleton.bones.size()),
                  std::vector<Affine>(data.skeleton.palette_size())};
        PoseExtent extent;
        const PoseJob job{&*animator, nullptr, pose.palette.data(), &extent, pose.bones.data()};
        poser.pose(model, {&job, 1});

        const PoseView view = animator->view(data, pose.palette);
        pose.morph_weights.assign(view.morph_weights.begin(), view.morph_weights.end());
        pose.hidden_bones.assign(view.hidden_bones.begin(), view.hidden_bones.end());
        pose.materials.assign(view.materials.begin(), view.materials.end());
        pose.textures.assign(view.textures.begin(), view.textures.end());
        return pose;
    }
};

ClipSampler::ClipSampler(ModelPtr model, std::shared_ptr<const Clip> clip)
    : state_(std::make_unique<State>(State{BoundModel(std::move(model)), std::move(clip)})) {}

ClipSampler::ClipSampler(ClipSampler&&) noexcept = default;
ClipSampler& ClipSampler::operator=(ClipSampler&&) noexcept = default;
ClipSampler::~ClipSampler() = default;

Result<Pose> ClipSampler::at(double seconds) {
    return guarded([&] { return state_->pose_at(seconds); });
}

} // namespace cubist
