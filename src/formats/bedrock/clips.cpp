#include "base/failure.hpp"
#include "base/text.hpp"
#include "formats/bedrock/animations.hpp"
#include "formats/bedrock/scripts.hpp"
#include "formats/bedrock/space.hpp"
#include "loading/clip_reading.hpp"
#include "loading/steps.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace cubist::bedrock {
namespace {

struct ChannelFormat {
    std::string_view name;
    Channel channel;
    glm::vec3 unit;
    float neutral;
};

constexpr std::array<ChannelFormat, 3> channel_formats{
    {{"rotation", Channel::angles, angle_unit, 0},
     {"position", Channel::position, position_unit, 0},
     {"scale", Channel::scale, glm::vec3(1), 1}}};

LoopMode read_loop(Json loop, LoadContext& context) {
    const std::string mode = loop ? lowercase(trimmed(loop.text())) : "false";
    if (mode == "true" || mode == "loop" || mode == "1") {
        return LoopMode::loop;
    }
    if (mode == "hold_on_last_frame") {
        return LoopMode::hold;
    }
    if (mode != "false" && mode != "play_once" && mode != "0") {
        context.report(loop.warning(fmt::format("unknown loop mode \"{}\"; playing once", mode)));
    }
    return LoopMode::once;
}

/// As opposed to a map from times to keys.
bool is_one_key(Json channel) {
    return !channel.is_object() || channel["vector"] || channel["post"] || channel["pre"];
}

/// Such as `[{"y": 90}, {"x": "query.pitch"}]`.
bool is_axis_list(Json channel) { return channel.is_array() && channel.at(0).is_object(); }

class TrackReader {
public:
    TrackReader(Clip& clip, LoadContext& context) : clip_(clip), context_(context) {}

    void read_bone(Json bone) {
        for (const ChannelFormat& format : channel_formats) {
            const Json channel = bone[format.name];
            if (is_axis_list(channel)) {
                for (const Json step : channel) {
                    add_track(bone, format, {{.value = read_value(step, format)}});
                }
            } else if (channel) {
                add_track(bone, format, read_keys(channel, format));
            }
        }
    }

private:
    void add_track(Json bone, const ChannelFormat& format, std::vector<Keyframe> keys) {
        if (keys.empty()) {
            return;
        }
        spend_at(bone, entry_steps + steps_to_copy(bone.name()), context_);
        const bool is_global =
            format.channel == Channel::angles &&
            equal_ignoring_case(bone["relative_to"]["rotation"].string(""), "entity");
        clip_.tracks.push_back({.target = std::string(bone.name()),
                                .channel = format.channel,
                                .wraps = clip_.loop == LoopMode::loop,
                                .ignores_parent_rotation = is_global,
                                .keys = std::move(keys)});
    }

    std::vector<Keyframe> read_keys(Json channel, const ChannelFormat& format) {
        key_count_ += is_one_key(channel) ? 1 : channel.size();
        check_limit(key_count_, context_.limits().keyframes, "keyframes", "keyframes");
        std::vector<Keyframe> keys;
        if (is_one_key(channel)) {
            keys.push_back(read_key(channel, 0, format));
        } else {
            keys.reserve(channel.size());
            for (const Json key : channel) {
                // GeckoLib's exporter leaves these beside the times.
                if (key.name() != "easing" && key.name() != "easingArgs" &&
                    key.name() != "lerp_mode") {
                    keys.push_back(read_key(key, time_of(key), format));
                }
            }
        }
        resolve_spans(keys);
        return keys;
    }

    Keyframe read_key(Json source, float time, const ChannelFormat& format) {
        if (!source.is_object()) {
            return {.time = time, .value = read_value(source, format)};
        }
        const Json pre = source["pre"];
        const Json post = source["post"];
        const Json side = post ? post : pre;
        Keyframe key{.time = time,
                     .value = read_value(side ? side : source, format),
                     .easing = read_easing(source["easing"] ? source : side, context_)};
        if (pre && post) {
            if (const KeyValue arrival = read_value(pre, format); arrival != key.value) {
                key.pre = arrival;
            }
        }
        if (equal_ignoring_case(source["lerp_mode"].string(""), "catmullrom")) {
            key.interpolation = Interpolation::catmull_rom;
        }
        return key;
    }

    KeyValue read_value(Json source, const ChannelFormat& format) {
        const Json value = source["vector"] ? source["vector"] : source;
        std::array components{value, value, value};
        if (value.is_object()) {
            components = {value["x"], value["y"], value["z"]};
        } else if (value.is_array() && value.size() == 1) {
            components.fill(value.at(0));
        } else if (value.is_array()) {
            components = {value.at(0), value.at(1), value.at(2)};
        }
        return read_key_value(components, format.unit, format.neutral, clip_, context_);
    }

    Clip& clip_;
    LoadContext& context_;
    std::size_t key_count_ = 0;
};

void read_tracks(Json bones, Clip& clip, LoadContext& context) {
    TrackReader reader(clip, context);
    for (const Json bone : bones.members()) {
        // The empty name is the root's.
        if (!bone.members().name().empty()) {
            reader.read_bone(bone);
        }
    }
}

/// GeckoLib's entries are free text, so only one that assigns is taken for Molang.
ClipEvent timeline_event(Json line, float time, LoadContext& context) {
    ClipEvent event{.time = time, .kind = EventKind::timeline, .name = line.text()};
    if (!is_command(event.name) && event.name.find('=') != std::string::npos) {
        event.script = read_program(line, context);
    }
    return event;
}

std::vector<ClipEvent> read_events(Json body, LoadContext& context) {
    std::vector<ClipEvent> events;
    for (const Json entry : body["sound_effects"].members()) {
        read_effects(entry, EventKind::sound, time_of(entry), context, events);
    }
    for (const Json entry : body["particle_effects"].members()) {
        read_effects(entry, EventKind::particle, time_of(entry), context, events);
    }
    for (const Json entry : body["timeline"].members()) {
        for (const Json line : one_or_many(entry)) {
            events.push_back(timeline_event(line, time_of(entry), context));
        }
    }
    std::ranges::stable_sort(events, {}, &ClipEvent::time);
    return events;
}

float last_time(const Clip& clip) {
    float last = clip.events.empty() ? 0 : clip.events.back().time;
    for (const Track& track : clip.tracks) {
        last = std::max(last, track.keys.back().time);
    }
    return last;
}

} // namespace

float time_of(Json member) {
    const auto time = parse_number(member.name());
    if (!time || std::abs(*time) > 1e30) {
        member.fail("expected a number as the member's name");
    }
    return static_cast<float>(*time);
}

void read_effects(Json effects, EventKind kind, float time, LoadContext& context,
                  std::vector<ClipEvent>& events) {
    for (const Json effect : one_or_many(effects)) {
        events.push_back(
            {.time = time,
             .kind = kind,
             .name = std::string((effect.is_object() ? effect["effect"] : effect).string("")),
             .locator = std::string(effect["locator"].string("")),
             .script = read_program(effect["pre_effect_script"], context)});
    }
}

Clip read_clip(Json body, LoadContext& context) {
    spend_on_whole(body, entry_steps, context);
    Clip clip{.name = std::string(body.members().name()),
              .loop = read_loop(body["loop"], context),
              .events = read_events(body, context),
              .blend_weight = read_program(body["blend_weight"], context, 1),
              .start_delay = read_program(body["start_delay"], context),
              .loop_delay = read_program(body["loop_delay"], context),
              .overrides_earlier = body["override_previous_animation"].boolean(false)};
    read_tracks(body["bones"], clip, context);
    clip.length = std::max(body["animation_length"].number(last_time(clip)), 0.0F);
    if (const Json update = body["anim_time_update"]; update && !trimmed(update.text()).empty()) {
        clip.time_update = read_program(update, context);
    }
    return clip;
}

} // namespace cubist::bedrock
