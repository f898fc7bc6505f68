#include "cubist/animation/clip_sampler.hpp"

#include "animation/poser.hpp"
#include "animation/ticks.hpp"
#include "base/failure.hpp"

#include <algorithm>
#include <optional>

namespace cubist {

struct ClipSampler::State {
    ModelPtr source;
    std::shared_ptr<const Clip> clip;
    /// Null until the first pose, which can report what is wrong.
    std::unique_ptr<BoundModel> model;
    std::optional<Animator> animator;
    double now = 0;
    Poser poser;

    void restart() {
        if (!model) {
            model = std::make_unique<BoundModel>(source, Limits{});
        }
        Animator fresh(*model, 0);
        if (clip) {
            fresh.layers().play(*model, clip, {.additive = true});
        }
        animator = std::move(fresh);
        now = 0;
    }

    void run_to(double seconds) {
        std::vector<FiredEvent> events;
        const auto advance = [&](double step) {
            animator->advance(*model, step, nullptr, events);
            events.clear();
        };
        if (model->behavior) {
            pass_in_ticks(seconds - now, advance);
        } else {
            advance(seconds - now);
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

        const Model& data = *source;
        Pose pose{std::vector<BonePose>(data.skeleton.bones.size()),
                  std::vector<Affine>(data.skeleton.palette_size())};
        PoseExtent extent;
        const PoseJob job{&*animator, nullptr, pose.palette.data(), &extent, pose.bones.data()};
        poser.pose(*model, {&job, 1});

        const PoseView view = animator->view(data, pose.palette);
        pose.morph_weights.assign(view.morph_weights.begin(), view.morph_weights.end());
        pose.hidden_bones.assign(view.hidden_bones.begin(), view.hidden_bones.end());
        pose.materials.assign(view.materials.begin(), view.materials.end());
        pose.textures.assign(view.textures.begin(), view.textures.end());
        return pose;
    }
};

ClipSampler::ClipSampler(ModelPtr model, std::shared_ptr<const Clip> clip)
    : state_(std::make_unique<State>(State{std::move(model), std::move(clip)})) {}

ClipSampler::ClipSampler(ClipSampler&&) noexcept = default;
ClipSampler& ClipSampler::operator=(ClipSampler&&) noexcept = default;
ClipSampler::~ClipSampler() = default;

Result<Pose> ClipSampler::at(double seconds) {
    return guarded([&] { return state_->pose_at(seconds); });
}

} // namespace cubist
