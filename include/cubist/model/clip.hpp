#pragma once

#include "cubist/base/math.hpp"
#include "cubist/model/easing.hpp"
#include "cubist/molang/program.hpp"

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace cubist {

/// What a track drives, and how many components its values have.
enum class Channel : std::uint8_t {
    position,
    /// Euler angles in radians, added axis by axis.
    angles,
    /// A unit quaternion, xyzw.
    orientation,
    scale,
    /// x is the weight of the morph that the track names.
    morph,
    /// x is 1 while the IK chain of the bone that the track names is on, and 0 while it is off.
    ik_switch
};

/// A place in `Clip::programs`.
using ProgramIndex = std::uint32_t;
inline constexpr ProgramIndex no_program = 0xFFFFFFFF;

/// A component with a program is `constant · program()`, so the constant carries a format's unit
/// and sign. There, `this` is the channel's value so far, rest included, over the constant.
struct KeyValue {
    glm::vec4 constant{0};
    std::array<ProgramIndex, 3> programs{no_program, no_program, no_program};

    bool operator==(const KeyValue&) const = default;
};

/// How a value moves from one key to the next. Quaternions move along the shorter arc.
enum class Interpolation : std::uint8_t {
    step,
    /// Reshaped by `easing`.
    linear,
    /// Uniform, whatever the keys' spacing. A neighbour that is missing, or that lies across a key
    /// with a `pre` of its own, is replaced by the span's nearer end.
    catmull_rom,
    /// A cubic in (time, value) for each component. The handles are offsets from the span's start
    /// and from its end; their times are clamped to the span.
    bezier,
    /// A cubic whose slopes, per second, are the handles' values.
    hermite,
    /// Linear, with progress shaped by a cubic Bézier from (0,0) to (1,1) for each component. The
    /// handles are its inner points. A quaternion uses their x.
    timing_curve
};

struct Handle {
    glm::vec4 time{0};
    glm::vec4 value{0};
};

/// A key, and the span from it to the next.
struct Keyframe {
    float time = 0;
    KeyValue value;
    /// The value that the previous span arrives at, where the key is a jump.
    std::optional<KeyValue> pre;
    Interpolation interpolation = Interpolation::linear;
    Easing easing;
    Handle start_handle;
    Handle end_handle;
};

/// Before its first key a track holds that key's `pre`, and after its last that key's `value`.
struct Track {
    /// It drives every bone (or morph) of exactly this name, or else of this name in another case.
    std::string target;
    /// The file cut the name short, so it also matches a longer one.
    bool target_is_prefix = false;
    Channel channel = Channel::position;
    /// Values replace the rest pose. Otherwise they add to it, or multiply its scale.
    bool absolute = false;
    /// Missing Catmull-Rom neighbours are the second-last and the second key, if it has three.
    bool wraps = false;
    /// For `angles`: every span is a slerp between its two (rest + key) rotations.
    bool slerps_angles = false;
    /// For `angles`: the bone does not inherit its parents' rotation.
    bool ignores_parent_rotation = false;
    /// At least one, in order of time.
    std::vector<Keyframe> keys;
};

enum class EventKind : std::uint8_t { sound, particle, timeline };

/// Something that a host is told of when a clip passes its time.
struct ClipEvent {
    float time = 0;
    EventKind kind = EventKind::timeline;
    /// The effect's name, or a timeline entry's text.
    std::string name;
    std::string locator;
    /// Runs on the instance when the event fires.
    molang::Program script;
};

enum class LoopMode : std::uint8_t {
    /// Returns to rest after its length.
    once,
    hold,
    loop
};

/// An animation. It belongs to no model: tracks find their bones by name.
struct Clip {
    std::string name;
    /// Seconds. At 0, time runs on for ever.
    float length = 0;
    LoopMode loop = LoopMode::once;
    std::vector<Track> tracks;
    std::vector<molang::Program> programs;
    /// In order of time.
    std::vector<ClipEvent> events;
    /// Gives the clip's next time, instead of `query.anim_time + query.delta_time`.
    std::optional<molang::Program> time_update;
    molang::Program blend_weight{1};
    molang::Program start_delay;
    molang::Program loop_delay;
    /// Puts the channels that it drives back to rest before it adds to them.
    bool overrides_earlier = false;
};

} // namespace cubist
