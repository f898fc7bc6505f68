#include "animation/bound_track.hpp"

#include <algorithm>

namespace cubist {

Operation operation_of(const Track& track) {
    switch (track.channel) {
    case Channel::orientation:
        return Operation::turn;
    case Channel::scale:
        return track.absolute ? Operation::add : Operation::scale;
    case Channel::ik_switch:
        return Operation::replace;
    default:
        return Operation::add;
    }
}

std::vector<float> BoundTrack::key_times() const {
    std::vector<float> times(source->keys.size());
    std::ranges::transform(source->keys, times.begin(), &Keyframe::time);
    return times;
}

/// Taking the rest pose out is linear, so it can be done to the polynomial.
Cubic BoundTrack::as_change(Cubic values) const {
    const Operation operation = operation_of(*source);
    if (operation == Operation::turn && !source->absolute) {
        for (glm::vec4& term : values.terms) {
            term = as_vector(as_quaternion(rest) * as_quaternion(term));
        }
    }
    if (operation == Operation::scale) {
        values.terms[0] -= 1.0F;
    } else if (operation == Operation::turn || (operation == Operation::add && source->absolute)) {
        values.terms[0] -= rest;
    }
    if (source->channel == Channel::angles) {
        for (glm::vec4& term : values.terms) {
            term.w = 0;
        }
    }
    return values;
}

std::optional<Cubic> BoundTrack::change_in(std::size_t span) const {
    const std::optional<Cubic> cubic = span_as_cubic(*source, span);
    return cubic ? std::optional(as_change(*cubic)) : std::nullopt;
}

bool BoundTrack::is_polynomial() const {
    for (std::size_t span = 0; span <= source->keys.size(); ++span) {
        if (!span_as_cubic(*source, span)) {
            return false;
        }
    }
    return true;
}

} // namespace cubist
