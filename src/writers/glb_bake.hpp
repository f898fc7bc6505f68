#pragma once

#include "cubist/animation/pose.hpp"
#include "writers/glb_cast.hpp"
#include "writers/glb_curve.hpp"

#include <array>
#include <map>
#include <vector>

namespace cubist::glb {

inline constexpr std::array node_paths{"translation", "rotation", "scale"};
inline constexpr std::size_t rotation_path = 1;
inline constexpr std::size_t scale_path = 2;

/// A value for each of `node_paths`.
using NodePose = std::array<glm::vec4, node_paths.size()>;
inline constexpr NodePose identity_pose{{{0, 0, 0, 0}, {0, 0, 0, 1}, {1, 1, 1, 0}}};

[[nodiscard]] NodePose node_pose_of(const BonePose& bone);

/// Where things are among the values that a clip can change: every path of every bone, then each
/// morph's weight, and then each material's (shows, alpha).
struct Channels {
    std::size_t first_morph = 0;
    std::size_t first_material = 0;

    explicit Channels(const Model& model)
        : first_morph(model.skeleton.bones.size() * node_paths.size()),
          first_material(first_morph + model.morphs.size()) {}
};

struct BakedClip {
    float length = 0;
    /// By channel, for those that do not stay at rest.
    std::map<std::size_t, Curve> curves;

    /// Null if it stays at rest.
    [[nodiscard]] const Curve* curve(std::size_t channel) const {
        const auto found = curves.find(channel);
        return found == curves.end() ? nullptr : &found->second;
    }
};

/// Turns clips into linear keys that stay close to what `ClipSampler` gives.
class Baker {
public:
    /// `rest` is the model's pose without a clip.
    Baker(ModelPtr model, const Pose& rest, float endless_seconds);

    /// Threads may call it at once.
    [[nodiscard]] BakedClip bake(const Clip& clip) const;

private:
    ModelPtr model_;
    Caster caster_;
    // One for each channel.
    std::vector<glm::vec4> rest_;
    std::vector<Metric> metrics_;
    float endless_seconds_;
};

} // namespace cubist::glb
