#include "writers/glb_clips.hpp"

#include <algorithm>
#include <cmath>

namespace cubist::glb {
namespace {

/// The curve starts and ends where the clip does.
float weight_at(const Curve& curve, float time) {
    const auto next =
        static_cast<std::size_t>(std::ranges::lower_bound(curve.times, time) - curve.times.begin());
    if (curve.times[next] == time) {
        return curve.values[next].x;
    }
    const float start = curve.times[next - 1];
    return std::lerp(curve.values[next - 1].x, curve.values[next].x,
                     (time - start) / (curve.times[next] - start));
}

class AnimationWriter {
public:
    AnimationWriter(Tree& animation, File& file) : animation_(animation), file_(file) {}

    void add_path(std::size_t node, std::size_t path, const Curve& curve,
                  std::span<const std::size_t> copies = {}) {
        const std::size_t output =
            path == rotation_path ? file_.add_accessor(curve.values)
                                  : file_.add_accessor(std::vector<glm::vec3>(curve.values.begin(),
                                                                              curve.values.end()));
        add_sampler(curve.times, output, curve.is_stepped);
        add_channel(node, node_paths[path]);
        for (const std::size_t copy : copies) {
            add_channel(copy, node_paths[path]);
        }
    }

    /// `curve` is the material's.
    void add_switch(std::size_t node, const Curve& curve) {
        Curve scale{.is_stepped = true};
        for (std::size_t i = 0; i < curve.times.size(); ++i) {
            if (i == 0 || i + 1 == curve.times.size() ||
                curve.values[i].x != curve.values[i - 1].x) {
                scale.times.push_back(curve.times[i]);
                scale.values.emplace_back(curve.values[i].x);
            }
        }
        add_path(node, scale_path, scale);
    }

    void add_weights(const MorphedNode& node, const BakedClip& baked, const ClipTargets& targets) {
        std::vector<const Curve*> curves;
        std::vector<float> times;
        for (const std::uint32_t morph : node.morphs) {
            if (const Curve* curve =
                    curves.emplace_back(baked.curve(targets.channels.first_morph + morph))) {
                times.insert(times.end(), curve->times.begin(), curve->times.end());
            }
        }
        std::ranges::sort(times);
        times.erase(std::unique(times.begin(), times.end()), times.end());

        std::vector<float> weights;
        for (const float time : times) {
            for (std::size_t i = 0; i < curves.size(); ++i) {
                weights.push_back(curves[i] == nullptr ? targets.rest_weights[node.morphs[i]]
                                                       : weight_at(*curves[i], time));
            }
        }
        if (!times.empty()) {
            add_sampler(times, file_.add_accessor(weights), false);
            add_channel(node.node, "weights");
        }
    }

private:
    /// It uses the latest sampler.
    void add_channel(std::size_t node, const char* path) {
        animation_["channels"].push_back({{"sampler", animation_["samplers"].size() - 1},
                                          {"target", {{"node", node}, {"path", path}}}});
    }

    void add_sampler(const std::vector<float>& times, std::size_t output, bool is_stepped) {
        const auto [input, is_new] = inputs_.try_emplace(times);
        if (is_new) {
            input->second = file_.add_accessor(
                times, Usage::other,
                {{"min", Tree::array({times.front()})}, {"max", Tree::array({times.back()})}});
        }
        animation_["samplers"].push_back({{"input", input->second},
                                          {"output", output},
                                          {"interpolation", is_stepped ? "STEP" : "LINEAR"}});
    }

    Tree& animation_;
    File& file_;
    std::map<std::vector<float>, std::size_t> inputs_;
};

} // namespace

void write_clip(const Clip& clip, const BakedClip& baked, const ClipTargets& targets, File& file) {
    constexpr std::array loop_names{"once", "hold", "loop"};
    Tree animation{{"name", clip.name}};
    animation["extras"]["loop"] =
        loop_names[static_cast<std::size_t>(clip.length > 0 ? clip.loop : LoopMode::hold)];

    AnimationWriter writer(animation, file);
    const Channels& channels = targets.channels;
    const std::map<std::uint32_t, std::size_t>& switches = targets.nodes.switches();
    bool has_weights = false;
    for (const auto& [channel, curve] : baked.curves) {
        if (channel < channels.first_morph) {
            const std::size_t bone = channel / node_paths.size();
            writer.add_path(bone, channel % node_paths.size(), curve,
                            targets.nodes.copies_of(bone));
        } else if (channel < channels.first_material) {
            has_weights = true;
        } else if (const auto node =
                       switches.find(static_cast<std::uint32_t>(channel - channels.first_material));
                   node != switches.end()) {
            writer.add_switch(node->second, curve);
        }
    }
    for (const MorphedNode& node :
         targets.morphed.first(has_weights ? targets.morphed.size() : 0)) {
        writer.add_weights(node, baked, targets);
    }
    // An animation must have a channel, and it is as long as its longest.
    if (!animation.contains("channels")) {
        writer.add_path(targets.nodes.top(), 0, {{baked.length}, {identity_pose[0]}});
    }
    file.add("animations", animation);
}

} // namespace cubist::glb
