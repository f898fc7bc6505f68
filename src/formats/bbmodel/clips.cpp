#include "base/failure.hpp"
#include "formats/bbmodel/animations.hpp"
#include "loading/clip_reading.hpp"
#include "model/names.hpp"

#include <algorithm>
#include <unordered_set>

namespace cubist::bbmodel {
namespace {

constexpr std::array<std::pair<std::string_view, Channel>, 3> key_channels{
    {{"position", Channel::position}, {"rotation", Channel::angles}, {"scale", Channel::scale}}};

LoopMode read_loop(Json loop) {
    if (loop.is_bool()) {
        return loop.boolean() ? LoopMode::loop : LoopMode::once;
    }
    const std::string_view name = read_text(loop);
    if (name == "loop") {
        return LoopMode::loop;
    }
    return name == "hold" ? LoopMode::hold : LoopMode::once;
}

Interpolation interpolation_named(std::string_view name) {
    if (name == "step") {
        return Interpolation::step;
    }
    if (name == "catmullrom") {
        return Interpolation::catmull_rom;
    }
    return name == "bezier" ? Interpolation::bezier : Interpolation::linear;
}

/// Early versions have no object around an animator's keys.
Json keys_of(Json animator) {
    return animator.is_array() ? animator : animator["keyframes"].items();
}

/// Early versions keep the one data point on the key itself.
Json data_point(Json key, std::size_t index) {
    const Json points = key["data_points"].items();
    return points.size() == 0 ? key : points.at(index);
}

Handle read_handle(Json times, Json values, double default_time, glm::vec3 unit) {
    return {{read_vector(times, default_time), 0}, {glm::vec3(read_vector(values)) * unit, 0}};
}

class ClipReader {
public:
    ClipReader(const Project& project, const Outline& outline)
        : project_(project), outline_(outline), context_(project.context) {}

    Clip read(Json source, std::string name) && {
        clip_.name = std::move(name);
        clip_.length = std::max(source["length"].number(0), 0.0F);
        clip_.loop = read_loop(source["loop"]);
        clip_.overrides_earlier = source["override"].boolean(false);
        clip_.blend_weight = read_program(source["blend_weight"], context_, 1);
        clip_.start_delay = read_program(source["start_delay"], context_);
        clip_.loop_delay = read_program(source["loop_delay"], context_);
        if (const Json clock = source["anim_time_update"]; !trimmed(read_text(clock)).empty()) {
            clip_.time_update = read_program(clock, context_);
        }
        add_animators(either(source["animators"], source["bones"]).members());
        std::ranges::stable_sort(clip_.events, {}, &ClipEvent::time);
        return std::move(clip_);
    }

private:
    /// An animator whose uuid is unknown goes by name, to a bone that has none of its own.
    void add_animators(Json animators) {
        std::vector<Json> strays;
        for (const Json animator : project_.paid(animators)) {
            key_count_ += project_.paid(keys_of(animator)).size();
            check_limit(key_count_, context_.limits().keyframes, "keyframes", "keyframes");
            if (animator.name() == "effects") {
                add_events(animator);
            } else if (const auto bone = look_up(outline_.bones_by_uuid, animator.name())) {
                add_tracks(animator, *bone);
            } else {
                strays.push_back(animator);
            }
        }
        for (const Json animator : strays) {
            for (const std::string_view name : {animator.name(), read_text(animator["name"])}) {
                if (const auto bone = look_up(outline_.bones_by_name, lowercase(name))) {
                    add_tracks(animator, *bone);
                    break;
                }
            }
        }
    }

    void add_tracks(Json animator, BoneIndex bone) {
        if (!animated_.insert(bone).second) {
            return;
        }
        const std::string& target = outline_.skeleton.bones[bone].name;
        project_.spend(animator, key_channels.size() * (entry_steps + steps_to_copy(target)));
        for (const auto& [channel_name, channel] : key_channels) {
            Track track{
                .target = target, .channel = channel, .wraps = clip_.loop == LoopMode::loop};
            track.keys = read_keys(keys_of(animator), channel_name, channel);
            if (channel == Channel::angles) {
                track.slerps_angles = project_.format.may_slerp &&
                                      animator["quaternion_interpolation"].boolean(false);
                track.ignores_parent_rotation = animator["rotation_global"].boolean(false);
            }
            if (track.keys.empty() && !track.ignores_parent_rotation) {
                continue;
            }
            track.keys.resize(std::max<std::size_t>(track.keys.size(), 1));
            clip_.tracks.push_back(std::move(track));
            if (channel == Channel::position && is_ik_goal(bone)) {
                clip_.tracks.push_back({.target = target,
                                        .channel = Channel::ik_switch,
                                        .absolute = true,
                                        .keys = {{.value = {glm::vec4(1, 0, 0, 0)}}}});
            }
        }
    }

    [[nodiscard]] bool is_ik_goal(BoneIndex bone) const {
        return std::ranges::binary_search(outline_.rig, bone, {}, &RigStep::bone);
    }

    std::vector<Keyframe> read_keys(Json all_keys, std::string_view channel_name, Channel channel) {
        sources_.clear();
        bool has_bezier = false;
        for (const Json key : all_keys) {
            if (key["channel"].string("rotation") == channel_name) {
                const Interpolation interpolation =
                    interpolation_named(read_text(key["interpolation"]));
                has_bezier = has_bezier || interpolation == Interpolation::bezier;
                sources_.emplace_back(key, interpolation);
            }
        }
        const glm::vec3 unit = unit_of(channel);
        std::vector<Keyframe> keys;
        keys.reserve(sources_.size());
        for (const auto& [source, interpolation] : sources_) {
            Keyframe key{.time = source["time"].number(0),
                         .value = read_value(data_point(source, 0), channel, unit),
                         .interpolation = interpolation,
                         .easing = read_easing(source, context_)};
            if (source["data_points"].size() > 1) {
                key.pre =
                    std::exchange(key.value, read_value(data_point(source, 1), channel, unit));
            }
            if (has_bezier) {
                key.start_handle = read_handle(source["bezier_right_time"],
                                               source["bezier_right_value"], 0.1, unit);
                key.end_handle = read_handle(source["bezier_left_time"],
                                             source["bezier_left_value"], -0.1, unit);
            }
            keys.push_back(key);
        }
        resolve_spans(keys);
        return keys;
    }

    /// Before 5.0, keys were stored with Bedrock's signs.
    [[nodiscard]] glm::vec3 unit_of(Channel channel) const {
        const float sign = project_.version < Version{5, 0} ? -1 : 1;
        if (channel == Channel::position) {
            return glm::vec3(sign, 1, 1) * block_unit;
        }
        return channel == Channel::angles ? glm::radians(glm::vec3(sign, sign, 1)) : glm::vec3(1);
    }

    /// A blank scale is 0, and an absent one 1.
    KeyValue read_value(Json point, Channel channel, glm::vec3 unit) {
        const std::array components{point["x"], point["y"], point["z"]};
        KeyValue value = read_key_value(components, unit, 0, clip_, context_);
        for (int axis = 0; axis < 3 && channel == Channel::scale; ++axis) {
            if (!components[axis]) {
                value.constant[axis] = 1;
            }
        }
        return value;
    }

    void add_events(Json animator) {
        for (const Json key : keys_of(animator)) {
            const std::string_view channel = read_text(key["channel"]);
            const std::size_t count =
                std::max<std::size_t>(project_.paid(key["data_points"]).size(), 1);
            for (std::size_t index = 0; index < count; ++index) {
                const Json point = data_point(key, index);
                ClipEvent event =
                    channel == "timeline"
                        ? read_instruction(point)
                        : read_effect(project_, point,
                                      channel == "sound" ? EventKind::sound : EventKind::particle);
                event.time = key["time"].number(0);
                if (!event.name.empty()) {
                    clip_.events.push_back(std::move(event));
                }
            }
        }
    }

    /// Many mods keep commands of their own here, so text that is not Molang is no fault.
    [[nodiscard]] ClipEvent read_instruction(Json point) const {
        const std::string_view text =
            trimmed(read_text(either(point["script"], point["instructions"])));
        return {.name = std::string(text),
                .script = try_compile(point, text, context_).value_or(molang::Program())};
    }

    const Project& project_;
    const Outline& outline_;
    LoadContext& context_;
    Clip clip_;
    std::size_t key_count_ = 0;
    std::unordered_set<BoneIndex> animated_;
    std::vector<std::pair<Json, Interpolation>> sources_;
};

} // namespace

std::vector<std::shared_ptr<const Clip>> read_clips(const Project& project,
                                                    const Outline& outline) {
    const Json list = project.paid(project.root["animations"].items());
    UniqueNames unique;
    std::vector<std::string> names;
    for (const Json source : list) {
        const std::string name = source["name"] ? source["name"].text() : "";
        names.push_back(unique.take(name.empty() ? std::to_string(names.size()) : name));
    }
    std::vector<std::shared_ptr<const Clip>> clips(list.size());
    parallel_for(project.context.executor(), clips.size(), [&](std::size_t index) {
        clips[index] = std::make_shared<const Clip>(
            ClipReader(project, outline).read(list.at(index), std::move(names[index])));
    });
    return clips;
}

ClipEvent read_effect(const Project& project, Json effect, EventKind kind) {
    return {.kind = kind,
            .name = std::string(read_text(effect["effect"])),
            .locator = std::string(read_text(effect["locator"])),
            .script = read_program(either(effect["script"], effect["pre_effect_script"]),
                                   project.context)};
}

} // namespace cubist::bbmodel
