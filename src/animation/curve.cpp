#include "animation/curve.hpp"

#include "animation/channels.hpp"

#include <algorithm>
#include <cmath>

namespace cubist {
namespace {

/// Up to a quarter turn, a cubic stays within 0.0001 radians of the slerp.
constexpr float widest_cubic_arc = 0.8F;

const KeyValue& arrival(const Keyframe& key) { return key.pre ? *key.pre : key.value; }

Cubic hermite(glm::vec4 from, glm::vec4 from_slope, glm::vec4 to, glm::vec4 to_slope) {
    const glm::vec4 rise = to - from;
    return {{from, from_slope, 3.0F * rise - 2.0F * from_slope - to_slope,
             from_slope + to_slope - 2.0F * rise}};
}

/// The parameter at which a Bézier from 0 to 1, with those inner points in [0, 1], reaches
/// `target`.
float solve_bezier(float first, float second, float target) {
    const float linear = 3 * first;
    const float square = 3 * second - 6 * first;
    const float cube = 1 + 3 * first - 3 * second;
    float low = 0;
    float high = 1;
    float guess = target;
    for (int step = 0; step < 24; ++step) {
        const float miss = ((cube * guess + square) * guess + linear) * guess - target;
        if (std::abs(miss) < 2e-7F) {
            break;
        }
        (miss < 0 ? low : high) = guess;
        const float newton = guess - miss / ((3 * cube * guess + 2 * square) * guess + linear);
        guess = newton > low && newton < high ? newton : (low + high) / 2;
    }
    return guess;
}

/// For each component, the curve's value where its time, from 0 to 1, is `progress`.
glm::vec4 along_bezier(const Cubic& values, glm::vec4 first_time, glm::vec4 second_time,
                       float progress, glm::length_t components) {
    glm::vec4 result = values.terms[0];
    for (glm::length_t i = 0; i < components; ++i) {
        result[i] = values.at(solve_bezier(std::clamp(first_time[i], 0.0F, 1.0F),
                                           std::clamp(second_time[i], 0.0F, 1.0F), progress))[i];
    }
    return result;
}

/// Inverts `rotation_zyx`.
glm::vec3 angles_of(glm::quat rotation) {
    const glm::mat3 axes = glm::mat3_cast(rotation);
    const float upright = std::hypot(axes[0].x, axes[0].y);
    const float y = std::atan2(-axes[0].z, upright);
    if (upright < 1e-4F) {
        return {0, y, std::atan2(-axes[1].x, axes[1].y)};
    }
    return {std::atan2(axes[1].z, axes[2].z), y, std::atan2(axes[0].y, axes[0].x)};
}

/// A span between two keys.
class Span {
public:
    Span(const Track& track, std::size_t end, KeyResolver resolve)
        : track_(track), end_(end), key_(track.keys[end - 1]), resolve_(resolve),
          from_(resolve(key_.value)), to_(resolve(arrival(track.keys[end]))),
          seconds_(track.keys[end].time - key_.time) {}

    [[nodiscard]] std::optional<Cubic> as_cubic() const {
        const bool is_straight = key_.interpolation == Interpolation::timing_curve
                                     ? key_.start_handle.time == key_.start_handle.value &&
                                           key_.end_handle.time == key_.end_handle.value
                                     : key_.easing.shape == Easing::Shape::linear;
        if (slerps_angles() || key_.interpolation == Interpolation::bezier) {
            return std::nullopt;
        }
        if (!is_tween()) {
            return polynomial();
        }
        if (!is_straight && from_ != to_) {
            return std::nullopt;
        }
        return track_.channel == Channel::orientation ? arc() : Cubic{{from_, to_ - from_}};
    }

    [[nodiscard]] glm::vec4 at(float progress, glm::vec3 rest_angles) const {
        if (slerps_angles()) {
            const glm::quat rotation =
                glm::slerp(rotation_zyx(rest_angles + glm::vec3(from_)),
                           rotation_zyx(rest_angles + glm::vec3(to_)), progress);
            return {angles_of(rotation) - rest_angles, 0};
        }
        if (key_.interpolation == Interpolation::bezier) {
            return along_bezier(polynomial(), key_.start_handle.time / seconds_,
                                1.0F + key_.end_handle.time / seconds_, progress, 3);
        }
        if (!is_tween()) {
            return polynomial().at(progress);
        }
        const glm::vec4 share = shaped(progress);
        return track_.channel == Channel::orientation
                   ? as_vector(glm::slerp(as_quaternion(from_), as_quaternion(to_), share.x))
                   : glm::mix(from_, to_, share);
    }

private:
    [[nodiscard]] bool slerps_angles() const {
        return track_.slerps_angles && key_.interpolation != Interpolation::step;
    }

    /// It goes straight from one value to the other, at whatever pace.
    [[nodiscard]] bool is_tween() const {
        return key_.interpolation == Interpolation::linear ||
               key_.interpolation == Interpolation::timing_curve;
    }

    [[nodiscard]] glm::vec4 shaped(float progress) const {
        if (key_.interpolation == Interpolation::linear) {
            return glm::vec4(key_.easing(progress));
        }
        const Cubic shares = hermite(glm::vec4(0), 3.0F * key_.start_handle.value, glm::vec4(1),
                                     3.0F * (1.0F - key_.end_handle.value));
        return along_bezier(shares, key_.start_handle.time, key_.end_handle.time, progress,
                            track_.channel == Channel::orientation ? 1 : 3);
    }

    [[nodiscard]] Cubic polynomial() const {
        switch (key_.interpolation) {
        case Interpolation::catmull_rom:
            return hermite(from_, 0.5F * (to_ - before()), to_, 0.5F * (after() - from_));
        case Interpolation::bezier:
            return hermite(from_, 3.0F * key_.start_handle.value, to_,
                           -3.0F * key_.end_handle.value);
        case Interpolation::hermite:
            return hermite(from_, seconds_ * key_.start_handle.value, to_,
                           seconds_ * key_.end_handle.value);
        default:
            return {{from_}};
        }
    }

    [[nodiscard]] std::optional<Cubic> arc() const {
        const glm::vec4 to = glm::dot(from_, to_) < 0 ? -to_ : to_;
        const float cosine = std::min(glm::dot(from_, to), 1.0F);
        const float angle = std::acos(cosine);
        if (angle > widest_cubic_arc) {
            return std::nullopt;
        }
        const float speed = angle < 1e-3F ? 1 : angle / std::sin(angle);
        return hermite(from_, speed * (to - cosine * from_), to, speed * (cosine * to - from_));
    }

    [[nodiscard]] bool wraps() const { return track_.wraps && track_.keys.size() >= 3; }

    [[nodiscard]] glm::vec4 before() const {
        if (key_.pre || (end_ < 2 && !wraps())) {
            return from_;
        }
        return resolve_(track_.keys[(end_ < 2 ? track_.keys.size() : end_) - 2].value);
    }

    [[nodiscard]] glm::vec4 after() const {
        const bool is_last = end_ + 1 == track_.keys.size();
        if (track_.keys[end_].pre || (is_last && !wraps())) {
            return to_;
        }
        return resolve_(arrival(track_.keys[is_last ? 1 : end_ + 1]));
    }

    const Track& track_;
    std::size_t end_;
    const Keyframe& key_;
    KeyResolver resolve_;
    glm::vec4 from_;
    glm::vec4 to_;
    float seconds_;
};

/// The value that a track holds before its first key or after its last.
const KeyValue* held_value(const Track& track, std::size_t span) {
    if (span == 0) {
        return &arrival(track.keys.front());
    }
    return span == track.keys.size() ? &track.keys.back().value : nullptr;
}

} // namespace

std::optional<Cubic> span_as_cubic(const Track& track, std::size_t span) {
    bool has_programs = false;
    const auto resolve = [&has_programs](const KeyValue& value) {
        has_programs = has_programs || value.programs != KeyValue{}.programs;
        return value.constant;
    };
    const KeyValue* held = held_value(track, span);
    const std::optional<Cubic> cubic =
        held != nullptr ? Cubic{{resolve(*held)}} : Span(track, span, resolve).as_cubic();
    return has_programs ? std::nullopt : cubic;
}

glm::vec4 sample_span(const Track& track, std::size_t span, float progress, KeyResolver resolve,
                      glm::vec3 rest_angles) {
    const KeyValue* held = held_value(track, span);
    return held != nullptr ? resolve(*held) : Span(track, span, resolve).at(progress, rest_angles);
}

} // namespace cubist
