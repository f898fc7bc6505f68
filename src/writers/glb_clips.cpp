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

    /// `curves` and `rest` have an entry for each of the model's morphs.
    void add_weights(const MorphedNode& node, std::span<const Curve> curves,
                     std::span<const float> rest) {
        std::vector<float> times;
        for (const std::uint32_t morph : node.morphs) {
            times.insert(times.end(), curves[morph].times.begin(), curves[morph].times.end());
        }
        std::ranges::sort(times);
        times.erase(std::unique(times.begin(), times.end()), times.end());

        std::vector<float> weights;
        for (const float time : times) {
            for (const std::uint32_t morph : node.morphs) {
                weights.push_back(curves[morph].times.empty() ? rest[morph]
                                                              : weight_at(curves[morph], time));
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
            input->second = file_.add_accessor(times);
            Tree& accessor = file_.at("accessors", input->second);
            accessor["min"].push_back(times.front());
            accessor["max"].push_back(times.back());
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
    for (std::size_t i = 0; i < targets.channels.first_morph; ++i) {
        if (!baked.curves[i].times.empty()) {
            const std::size_t bone = i / node_paths.size();
            writer.add_path(bone, i % node_paths.size(), baked.curves[i],
                            targets.nodes.copies_of(bone));
        }
    }
    for (const MorphedNode& node : targets.morphed) {
        writer.add_weights(node, std::span(baked.curves).subspan(targets.channels.first_morph),
                           targets.rest_weights);
    }
    for (const auto& [material, node] : targets.nodes.switches()) {
        if (const Curve& curve = baked.curves[targets.channels.first_material + material];
            !curve.times.empty()) {
            writer.add_switch(node, curve);
        }
    }
    // An animation must have a channel, and it is as long as its longest.
    if (!animation.contains("channels")) {
        writer.add_path(targets.nodes.top(), 0, {{baked.length}, {identity_pose[0]}});
    }
    file.add("animations", std::move(animation));
}

} // namespace cubist::glb
