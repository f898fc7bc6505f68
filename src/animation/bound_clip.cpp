#include "animation/bound_clip.hpp"

#include <algorithm>
#include <limits>
#include <numeric>

namespace cubist {

BoundClip::BoundClip(std::shared_ptr<const Clip> clip, const TargetIndex& targets,
                     molang::Symbols& symbols)
    : blend_weight(clip->blend_weight, symbols), start_delay(clip->start_delay, symbols),
      loop_delay(clip->loop_delay, symbols), event_scripts(link_all(clip->events, symbols)),
      clip_(std::move(clip)), functions_(link_all(clip_->programs, symbols)) {
    if (clip_->time_update) {
        time_update.emplace(*clip_->time_update, symbols);
    }
    for (const Track& track : clip_->tracks) {
        for (const std::size_t channel : targets.channels_of(track)) {
            tracks_.push_back({.channel = static_cast<std::uint32_t>(channel),
                               .source = &track,
                               .rest = targets.rest()[channel]});
            ++first_track_.at(static_cast<std::size_t>(operation_of(track)) + 1);
            if (track.ignores_parent_rotation && track.channel == Channel::angles) {
                unparented_.push_back(tracks_.back().channel);
            }
        }
    }
    std::partial_sum(first_track_.begin(), first_track_.end(), first_track_.begin());
    std::ranges::stable_sort(tracks_, {},
                             [](const BoundTrack& track) { return operation_of(*track.source); });
    for (BoundTrack& track : tracks_) {
        add_segments(track);
    }
    index_segments();
}

BoundClip::Operation BoundClip::operation_of(const Track& track) {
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

/// Taking the rest pose out is linear, so it can be done to the polynomial.
Cubic BoundClip::as_change(Cubic values, const BoundTrack& track) {
    const Operation operation = operation_of(*track.source);
    if (operation == Operation::scale) {
        values.terms[0] -= 1.0F;
    } else if (operation == Operation::add && track.source->absolute) {
        values.terms[0] -= track.rest;
    } else if (operation == Operation::turn && track.source->absolute) {
        for (glm::vec4& term : values.terms) {
            term = as_vector(glm::conjugate(as_quaternion(track.rest)) * as_quaternion(term));
        }
    }
    if (track.source->channel == Channel::angles) {
        for (glm::vec4& term : values.terms) {
            term.w = 0;
        }
    }
    return values;
}

void BoundClip::add_segments(BoundTrack& track) {
    const std::vector<Keyframe>& keys = track.source->keys;
    track.first_segment = static_cast<std::uint32_t>(segments_.size());
    for (std::size_t span = 0; span <= keys.size(); ++span) {
        Segment segment{.end = span < keys.size() ? keys[span].time
                                                  : std::numeric_limits<float>::infinity()};
        if (span > 0 && span < keys.size() && segment.end - keys[span - 1].time > 1e-20F) {
            segment.start = keys[span - 1].time;
            segment.progress_per_second = 1 / (segment.end - segment.start);
        }
        if (const std::optional<Cubic> cubic = span_as_cubic(*track.source, span)) {
            segment.cubic = as_change(*cubic, track);
            segment.is_cubic = true;
        }
        segments_.push_back(segment);
    }
}

void BoundClip::index_segments() {
    // With this many slices to a segment, few samples have to look past their slice's entry.
    constexpr std::size_t slices_per_segment = 8;
    float last_time = 0;
    for (const BoundTrack& track : tracks_) {
        last_time = std::max(last_time, track.source->keys.back().time);
    }
    if (last_time > 1e-6F) {
        slice_count_ = std::min<std::size_t>(slices_per_segment * segments_.size() / tracks_.size(),
                                             1U << 20U);
        slices_per_second_ = static_cast<float>(slice_count_ - 1) / last_time;
    }

    slices_.resize(slice_count_ * tracks_.size());
    for (std::size_t column = 0; column < tracks_.size(); ++column) {
        std::uint32_t segment = tracks_[column].first_segment;
        const std::size_t last = segment + tracks_[column].source->keys.size();
        for (std::size_t slice = 0; slice < slice_count_; ++slice) {
            // Rounded as a sample's time is, so that no time of this slice lies before the entry.
            while (segment < last &&
                   (segments_[segment].end <= 0 ||
                    segments_[segment].end * slices_per_second_ < static_cast<float>(slice))) {
                ++segment;
            }
            slices_[slice * tracks_.size() + column] = segment;
        }
    }
}

glm::vec4 BoundClip::sample_exactly(const BoundTrack& track, const Segment& segment, float progress,
                                    glm::vec4 so_far, ScriptScope& scope) const {
    scope.set(Query::key_frame_lerp_time, progress);
    const auto resolve = [&](const KeyValue& key) {
        glm::vec4 value = key.constant;
        for (glm::length_t i = 0; i < 3; ++i) {
            if (key.programs[i] != no_program && value[i] != 0) {
                scope.context.self = so_far[i] / value[i];
                value[i] *= scope.run(functions_[key.programs[i]]);
            }
        }
        return value;
    };
    const auto span = static_cast<std::size_t>(&segment - &segments_[track.first_segment]);
    const glm::vec4 value = sample_span(*track.source, span, progress, resolve, track.rest);
    return as_change({{value}}, track).terms[0];
}

template <BoundClip::Operation operation>
void BoundClip::apply(Channels pose, float time, float weight, const std::uint32_t* row,
                      ScriptScope& scope) const {
    constexpr auto kind = static_cast<std::size_t>(operation);
    const Segment* segments = segments_.data();
    for (std::size_t column = first_track_[kind]; column < first_track_[kind + 1]; ++column) {
        const BoundTrack& track = tracks_[column];
        const Segment* segment = segments + row[column];
        if (time >= segment->end && time >= (++segment)->end) [[unlikely]] {
            const Segment* last = segments + track.first_segment + track.source->keys.size();
            segment = std::ranges::upper_bound(segment, last, time, {}, &Segment::end);
        }

        glm::vec4& channel = pose[track.channel];
        const float progress = (time - segment->start) * segment->progress_per_second;
        const glm::vec4 change = segment->is_cubic
                                     ? segment->cubic.at(progress)
                                     : sample_exactly(track, *segment, progress, channel, scope);
        if constexpr (operation == Operation::add) {
            channel += weight * change;
        } else if constexpr (operation == Operation::scale) {
            channel *= 1.0F + weight * change;
        } else if constexpr (operation == Operation::turn) {
            const glm::quat turn = as_quaternion(change);
            channel = as_vector(
                as_quaternion(channel) *
                (weight == 1 ? turn : glm::slerp(no_rotation, glm::normalize(turn), weight)));
        } else {
            channel = glm::mix(channel, change, weight);
        }
    }
}

void BoundClip::add_to(Channels pose, float time, float weight, ScriptScope& scope) const {
    if (clip_->overrides_earlier) {
        reset(pose);
    }
    time = std::clamp(time, 0.0F, 1e30F);
    scope.set(Query::anim_time, time);
    const auto slice = static_cast<std::size_t>(
        std::min(time * slices_per_second_, static_cast<float>(slice_count_ - 1)));
    const std::uint32_t* row = slices_.data() + slice * tracks_.size();
    apply<Operation::add>(pose, time, weight, row, scope);
    apply<Operation::scale>(pose, time, weight, row, scope);
    apply<Operation::turn>(pose, time, weight, row, scope);
    apply<Operation::replace>(pose, time, weight, row, scope);
    for (const std::uint32_t channel : unparented_) {
        pose[channel].w = std::min(pose[channel].w + weight, 1.0F);
    }
}

void BoundClip::reset(Channels pose) const {
    for (const BoundTrack& track : tracks_) {
        pose[track.channel] = track.rest;
    }
}

} // namespace cubist
