#include "writers/glb_bake.hpp"

#include "base/failure.hpp"
#include "cubist/animation/clip_sampler.hpp"
#include "cubist/animation/skinning.hpp"

#include <algorithm>
#include <cmath>

namespace cubist::glb {
namespace {

// Sampling may be off by this much, and so may the dropping of keys.
constexpr float angle_tolerance = 2.5e-4F;
constexpr float scale_tolerance = 2.5e-4F;
constexpr float weight_tolerance = 5e-4F;
/// As a share of the model's size.
constexpr float position_tolerance = 5e-5F;

/// Expressions and the rig move between keys, so no gap between samples is wider than this.
constexpr float widest_gap = 1.0F / 16;
/// Noise never settles, so no gap is split below this, or into more pieces than `most_gaps`.
constexpr float narrowest_gap = 1e-3F;
constexpr float most_gaps = 20'000;

/// Where a key that stands just before a jump goes.
float just_before(float time) { return std::min(time - 2e-5F, time * (1 - 4e-7F)); }

float length_of(const Clip& clip, float endless_seconds) {
    if (clip.length > 0) {
        return clip.length;
    }
    float length = clip.programs.empty() ? 0 : endless_seconds;
    for (const Track& track : clip.tracks) {
        length = std::max(length, track.keys.back().time);
    }
    return length;
}

/// The keys, the moments before their jumps, and enough between them.
std::vector<float> seed_times(const Clip& clip, float length) {
    std::vector<float> keys{0, length};
    for (const Track& track : clip.tracks) {
        const Keyframe* previous = nullptr;
        for (const Keyframe& key : track.keys) {
            keys.push_back(key.time);
            if (key.pre ||
                (previous != nullptr &&
                 (previous->interpolation == Interpolation::step || previous->time == key.time))) {
                keys.push_back(just_before(key.time));
            }
            previous = &key;
        }
    }
    std::ranges::sort(keys);

    const float widest = std::max(widest_gap, length / most_gaps);
    std::vector<float> times{0};
    for (const float key : keys) {
        const float start = times.back();
        if (key > start && key <= length) {
            const auto pieces = static_cast<int>(std::ceil((key - start) / widest));
            for (int i = 1; i < pieces; ++i) {
                times.push_back(
                    std::lerp(start, key, static_cast<float>(i) / static_cast<float>(pieces)));
            }
            times.push_back(key);
        }
    }
    return times;
}

/// One for each channel.
std::vector<glm::vec4> values_of(const Pose& pose) {
    std::vector<glm::vec4> values;
    values.reserve(node_paths.size() * pose.bones.size() + pose.morph_weights.size() +
                   pose.materials.size());
    for (const BonePose& bone : pose.bones) {
        const NodePose node = node_pose_of(bone);
        values.insert(values.end(), node.begin(), node.end());
    }
    for (const float weight : pose.morph_weights) {
        values.emplace_back(std::isfinite(weight) ? weight : 0, 0, 0, 0);
    }
    for (const Material& material : pose.materials) {
        values.emplace_back(material.is_invisible() ? 0 : 1, material.color.a, 0, 0);
    }
    return values;
}

/// Samples one clip, more finely wherever interpolation would stray, and fits the curves.
class Sampling {
public:
    Sampling(const ModelPtr& model, std::shared_ptr<const Clip> clip,
             std::span<const Metric> metrics)
        : sampler_(model, std::move(clip)), metrics_(metrics),
          fitters_(metrics.begin(), metrics.end()) {}

    std::vector<CurveFitter> run(std::span<const float> seeds) && {
        const float narrowest = std::max(narrowest_gap, seeds.back() / most_gaps);
        accept(sample(seeds.front()));
        for (const float seed : seeds.subspan(1)) {
            // Samples that are still to be reached, the nearest last.
            std::vector<Sample> ahead{{seed}};
            while (!ahead.empty()) {
                advance(ahead, narrowest);
            }
        }
        return std::move(fitters_);
    }

private:
    struct Sample {
        float time = 0;
        /// Empty until it has been taken.
        std::vector<glm::vec4> values;
    };

    Sample sample(float time) { return {time, values_of(or_throw(sampler_.at(time)))}; }

    /// Probes at thirds, since an S-shaped span is exact in its middle. The end is sampled last,
    /// since going back restarts the sampler.
    void advance(std::vector<Sample>& ahead, float narrowest) {
        Sample& end = ahead.back();
        std::vector<Sample> probes;
        if (end.time - latest_.time > narrowest) {
            probes.push_back(sample(std::lerp(latest_.time, end.time, 1.0F / 3)));
            probes.push_back(sample(std::lerp(latest_.time, end.time, 2.0F / 3)));
        }
        if (end.values.empty()) {
            end = sample(end.time);
        }
        if (std::ranges::all_of(probes,
                                [&](const Sample& probe) { return lies_between(probe, end); })) {
            accept(std::move(end));
            ahead.pop_back();
        } else {
            std::move(probes.rbegin(), probes.rend(), std::back_inserter(ahead));
        }
    }

    [[nodiscard]] bool lies_between(const Sample& probe, const Sample& end) const {
        const float share = (probe.time - latest_.time) / (end.time - latest_.time);
        for (std::size_t i = 0; i < metrics_.size(); ++i) {
            const Metric& metric = metrics_[i];
            const glm::vec4 start = latest_.values[i];
            if (!metric.allows(metric.way(start, probe.values[i]) -
                               share * metric.way(start, end.values[i]))) {
                return false;
            }
        }
        return true;
    }

    void accept(Sample next) {
        latest_ = std::move(next);
        for (std::size_t i = 0; i < fitters_.size(); ++i) {
            fitters_[i].add(latest_.time, latest_.values[i]);
        }
    }

    ClipSampler sampler_;
    std::span<const Metric> metrics_;
    std::vector<CurveFitter> fitters_;
    Sample latest_;
};

/// The curve as held keys, if it only ever changes by jumping.
std::optional<Curve> as_steps(const Curve& curve) {
    Curve steps{{curve.times[0]}, {curve.values[0]}, true};
    for (std::size_t i = 1; i < curve.times.size(); ++i) {
        const bool changes = curve.values[i] != curve.values[i - 1];
        if (changes && curve.times[i - 1] < just_before(curve.times[i])) {
            return std::nullopt;
        }
        if (changes || i + 1 == curve.times.size()) {
            steps.times.push_back(curve.times[i]);
            steps.values.push_back(curve.values[i]);
        }
    }
    return steps;
}

/// Which of a model's `count` channels each of a cast's is. Without a cast it is all of them.
std::vector<std::size_t> channels_of(const std::optional<Cast>& cast, std::size_t count) {
    std::vector<std::size_t> channels(cast ? node_paths.size() * cast->bones.size() : count);
    for (std::size_t i = 0; i < channels.size(); ++i) {
        channels[i] =
            cast ? node_paths.size() * cast->bones[i / node_paths.size()] + i % node_paths.size()
                 : i;
    }
    return channels;
}

float largest_stretch(const Affine& matrix) {
    const glm::mat3 axes = matrix.linear();
    return std::max({glm::length(axes[0]), glm::length(axes[1]), glm::length(axes[2])});
}

} // namespace

NodePose node_pose_of(const BonePose& bone) {
    const glm::quat turn = glm::normalize(bone.rotation());
    NodePose pose{glm::vec4(bone.position, 0),
                  glm::clamp(glm::vec4(turn.x, turn.y, turn.z, turn.w), -1.0F, 1.0F),
                  glm::vec4(bone.scale, 0)};
    for (std::size_t path = 0; path < pose.size(); ++path) {
        if (!std::isfinite(glm::dot(pose[path], glm::vec4(1)))) {
            pose[path] = identity_pose[path];
        }
    }
    return pose;
}

Baker::Baker(ModelPtr model, const Pose& rest, float endless_seconds)
    : model_(std::move(model)), caster_(*model_), rest_(values_of(rest)),
      endless_seconds_(endless_seconds) {
    std::vector<Vertex> vertices(model_->mesh.vertices.size());
    skin_vertices(*model_, rest.view(), vertices);
    Bounds bounds;
    for (const Vertex& vertex : vertices) {
        bounds.include(vertex.position);
    }
    const float size = bounds.empty() ? 1 : std::max(glm::length(bounds.size()), 1e-3F);

    const std::vector<Bone>& bones = model_->skeleton.bones;
    for (std::size_t node = 0; node < bones.size(); ++node) {
        const BoneIndex parent = bones[node].parent;
        const float unit = parent == no_bone ? 0 : largest_stretch(rest.palette[parent]);
        const float scale = glm::length(rest.bones[node].scale) / glm::root_three<float>();
        metrics_.insert(metrics_.end(), {{false, position_tolerance * size / (unit > 0 ? unit : 1)},
                                         {true, angle_tolerance},
                                         {false, scale_tolerance * (scale > 0 ? scale : 1)}});
    }
    metrics_.resize(rest_.size(), {false, weight_tolerance});
}

BakedClip Baker::bake(const Clip& clip) const {
    // Once through, from its start to its very end.
    const auto single = std::make_shared<Clip>(clip);
    single->loop = LoopMode::hold;
    single->start_delay = {};

    const std::optional<Cast> cast = caster_.cast_for(clip);
    const std::vector<std::size_t> channels = channels_of(cast, metrics_.size());
    std::vector<Metric> metrics(channels.size());
    std::ranges::transform(channels, metrics.begin(),
                           [this](std::size_t channel) { return metrics_[channel]; });

    BakedClip baked{length_of(clip, endless_seconds_)};
    std::vector<CurveFitter> fitters =
        Sampling(cast ? cast->model : model_, single, metrics).run(seed_times(clip, baked.length));
    for (std::size_t i = 0; i < channels.size(); ++i) {
        Curve curve = std::move(fitters[i]).finish();
        const bool is_at_rest = std::ranges::all_of(curve.values, [&](glm::vec4 value) {
            return metrics[i].allows(metrics[i].way(rest_[channels[i]], value) * 10.0F);
        });
        // A node's weights share one sampler, which has to be linear.
        if (channels[i] < Channels(*model_).first_morph) {
            curve = as_steps(curve).value_or(std::move(curve));
        }
        if (!is_at_rest) {
            baked.curves.emplace(channels[i], std::move(curve));
        }
    }
    return baked;
}

} // namespace cubist::glb
