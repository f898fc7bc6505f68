#include "formats/gltf/clips.hpp"

#include "base/failure.hpp"
#include "cubist/model/model_builder.hpp"
#include "model/names.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace cubist::gltf {
namespace {

std::optional<Channel> channel_of(std::string_view path) {
    constexpr std::array<std::pair<std::string_view, Channel>, 4> paths{
        {{"translation", Channel::position},
         {"rotation", Channel::orientation},
         {"scale", Channel::scale},
         {"weights", Channel::morph}}};
    const auto* found = std::ranges::find(paths, path, &decltype(paths)::value_type::first);
    return found == paths.end() ? std::nullopt : std::optional(found->second);
}

Interpolation interpolation_of(std::string_view name, const Place& place) {
    if (name == "STEP") {
        return Interpolation::step;
    }
    if (name == "CUBICSPLINE") {
        return Interpolation::hermite;
    }
    if (name != "LINEAR") {
        place.fail("interpolation", "expected STEP, LINEAR or CUBICSPLINE");
    }
    return Interpolation::linear;
}

/// glTF has no such thing, so `write_glb` keeps it among the extras.
LoopMode loop_mode_of(const tinygltf::Value& extras) {
    const std::string mode = extras.Has("loop") ? extras.Get("loop").Get<std::string>() : "";
    if (mode == "once") {
        return LoopMode::once;
    }
    return mode == "loop" ? LoopMode::loop : LoopMode::hold;
}

int components_of(Channel channel) {
    if (channel == Channel::morph) {
        return 1;
    }
    return channel == Channel::orientation ? 4 : 3;
}

/// An animation sampler, as one channel reads it.
class Curve {
public:
    Curve(const Document& document, const Buffers& buffers,
          const tinygltf::AnimationSampler& source, Channel channel, const Place& place)
        : place_(place), channel_(channel),
          interpolation_(interpolation_of(source.interpolation, place)),
          times_(StoredAccessor(document, buffers, source.input, 1, place, "input").read()),
          values_(StoredAccessor(document, buffers, source.output, components_of(channel), place,
                                 "output")
                      .read()) {}

    [[nodiscard]] std::size_t size() const { return times_.size(); }

    /// The keys of one of the `lanes` whose values are interleaved, as those of morphs are.
    [[nodiscard]] std::vector<Keyframe> keys(std::size_t lane, std::size_t lanes) const {
        const bool is_cubic = interpolation_ == Interpolation::hermite;
        const std::size_t per_key = is_cubic ? 3 * lanes : lanes;
        if (values_.size() != size() * per_key) {
            place_.fail("output", fmt::format("expected {} values for {} keys, not {}",
                                              size() * per_key, size(), values_.size()));
        }
        std::vector<Keyframe> keys(size(), {.interpolation = interpolation_});
        for (std::size_t i = 0; i < size(); ++i) {
            Keyframe& key = keys[i];
            key.time = times_.at<1>(i).x;
            if (!std::isfinite(key.time) || (i > 0 && key.time < keys[i - 1].time)) {
                place_.fail("input", fmt::format("the time of key {} is out of order", i));
            }
            const std::size_t first = i * per_key + lane;
            key.value.constant = key_value(is_cubic ? first + lanes : first);
            if (is_cubic && i + 1 < size()) {
                key.start_handle.value = value(first + 2 * lanes);
                key.end_handle.value = value(first + per_key);
            }
        }
        return keys;
    }

private:
    [[nodiscard]] glm::vec4 value(std::size_t index) const {
        if (channel_ == Channel::morph) {
            return {values_.at<1>(index).x, 0, 0, 0};
        }
        return channel_ == Channel::orientation ? values_.at<4>(index)
                                                : glm::vec4(values_.at<3>(index), 0);
    }

    [[nodiscard]] glm::vec4 key_value(std::size_t index) const {
        if (channel_ != Channel::orientation) {
            return value(index);
        }
        const glm::quat rotation = rotation_of(value(index));
        return {rotation.x, rotation.y, rotation.z, rotation.w};
    }

    Place place_;
    Channel channel_;
    Interpolation interpolation_;
    Accessor times_;
    Accessor values_;
};

struct ClipReader {
    const Document& document;
    const Buffers& buffers;
    std::span<const NodeRole> nodes;
    const Model& model;
    LoadContext& context;
    /// Of all clips, since any number of channels can share one long sampler.
    std::size_t key_count = 0;
    bool has_other_targets = false;

    void add_channel(const tinygltf::Animation& animation, const Place& place, Clip& clip) {
        const tinygltf::AnimationChannel& source = animation.channels[place.item];
        const std::optional<Channel> channel = channel_of(source.target_path);
        if (!channel || source.target_node < 0) {
            if (!std::exchange(has_other_targets, true)) {
                context.warn(place.str("target"),
                             "channels that drive no node's transform or weights are left out");
            }
            return;
        }
        const NodeRole& node =
            nodes[place.checked(source.target_node, nodes.size(), "target/node")];
        const std::size_t sampler =
            place.checked(source.sampler, animation.samplers.size(), "sampler");
        const Curve curve(document, buffers, animation.samplers[sampler], *channel,
                          {place.section, place.index, "samplers", sampler});

        const bool is_morph = channel == Channel::morph;
        const std::size_t lanes = is_morph ? node.morph_count : 1;
        key_count += curve.size() * lanes;
        check_limit(key_count, context.limits().keyframes, "keys", "keyframes");
        for (std::size_t lane = 0; lane < lanes && curve.size() > 0; ++lane) {
            const std::string& target = is_morph ? model.morphs[node.first_morph + lane].name
                                                 : model.skeleton.bones[node.bone].name;
            buffers.budget().spend(sizeof(Track) + target.size() + curve.size() * sizeof(Keyframe));
            clip.tracks.push_back({.target = target,
                                   .channel = *channel,
                                   .absolute = true,
                                   .keys = curve.keys(lane, lanes)});
            clip.length = std::max(clip.length, clip.tracks.back().keys.back().time);
        }
    }
};

} // namespace

void read_clips(const Document& document, const Buffers& buffers, std::span<const NodeRole> nodes,
                Model& model, LoadContext& context) {
    ClipReader reader{document, buffers, nodes, model, context};
    UniqueNames names;
    for (std::size_t i = 0; i < document.animations.size(); ++i) {
        const tinygltf::Animation& animation = document.animations[i];
        Clip clip{.name = names.take(animation.name.empty() ? std::to_string(i) : animation.name),
                  .loop = loop_mode_of(animation.extras)};
        for (std::size_t channel = 0; channel < animation.channels.size(); ++channel) {
            const Place place{"animations", i, "channels", channel};
            place.locate_failure([&] { reader.add_channel(animation, place, clip); });
        }
        model.animations.clips.push_back(std::make_shared<const Clip>(std::move(clip)));
    }
}

} // namespace cubist::gltf
