#pragma once

#include "cubist/animation/pose.hpp"
#include "writers/glb_curve.hpp"

#include <array>
#include <vector>

namespace cubist::glb {

inline constexpr std::array node_paths{"translation", "rotation", "scale"};
inline constexpr std::size_t rotation_path = 1;

/// A value for each of `node_paths`.
using NodePose = std::array<glm::vec4, node_paths.size()>;
inline constexpr NodePose identity_pose{{{0, 0, 0, 0}, {0, 0, 0, 1}, {1, 1, 1, 0}}};

[[nodiscard]] NodePose node_pose_of(const BonePose& bone);

/// A pose as glTF can state it.
struct Frame {
    /// One for each bone.
    std::vector<NodePose> nodes;
    std::vector<float> morph_weights;

    explicit Frame(const Pose& pose);

    /// Every path of every node is a channel, and then every morph is.
    [[nodiscard]] std::size_t first_morph_channel() const {
        return nodes.size() * node_paths.size();
    }
    [[nodiscard]] std::size_t channel_count() const {
        return first_morph_channel() + morph_weights.size();
    }
    [[nodiscard]] glm::vec4 channel(std::size_t index) const {
        return index < first_morph_channel()
                   ? nodes[index / node_paths.size()][index % node_paths.size()]
                   : glm::vec4(morph_weights[index - first_morph_channel()], 0, 0, 0);
    }
};

struct BakedClip {
    float length = 0;
    /// One for each channel. Empty where the channel stays at rest.
    std::vector<Curve> curves;
};

/// Turns clips into linear keys that stay close to what `ClipSampler` gives.
class Baker {
public:
    /// `rest` is the model's pose without a clip.
    Baker(ModelPtr model, const Pose& rest, float endless_seconds);

    [[nodiscard]] const Frame& rest() const { return rest_; }

    /// Threads may call it at once.
    [[nodiscard]] BakedClip bake(const Clip& clip) const;

private:
    ModelPtr model_;
    Frame rest_;
    /// One for each channel.
    std::vector<Metric> metrics_;
    float endless_seconds_;
};

} // namespace cubist::glb
