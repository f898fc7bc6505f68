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
    if (operation == Operation::turn && !track.source->absolute) {
        for (glm::vec4& term : values.terms) {
            term = as_vector(as_quaternion(track.rest) * as_quaternion(term));
        }
    }
    if (operation == Operation::scale) {
        values.terms[0] -= 1.0F;
    } else if (operation == Operation::turn ||
               (operation == Operation::add && track.source->absolute)) {
        values.terms[0] -= track.rest;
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

/// For a span that is no polynomial, or that lies several past its slice's entry.
[[gnu::noinline]] glm::vec4 BoundClip::sample_slowly(std::size_t column,
                                                     const Sample& sample) const {
    const BoundTrack& track = tracks_[column];
    const Segment* first = &segments_[track.first_segment];
    const Segment* segment = &segments_[sample.row[column]];
    if (sample.time >= segment->end) {
        segment = std::ranges::upper_bound(segment, first + track.source->keys.size(), sample.time,
                                           {}, &Segment::end);
    }
    const float progress = (sample.time - segment->start) * segment->progress_per_second;
    if (segment->is_cubic) {
        return segment->cubic.at(progress);
    }

    ScriptScope& scope = *sample.scope;
    scope.set(Query::key_frame_lerp_time, progress);
    const auto resolve = [&](const KeyValue& key) {
        glm::vec4 value = key.constant;
        for (glm::length_t i = 0; i < 3; ++i) {
            if (key.programs[i] != no_program && value[i] != 0) {
                scope.context.self = sample.pose[track.channel][i] / value[i];
                value[i] *= scope.run(functions_[key.programs[i]]);
            }
        }
        return value;
    };
    return as_change({{sample_span(*track.source, segment - first, progress, resolve, track.rest)}},
                     track)
        .terms[0];
}

/// Flattened, because glm's operators become SIMD instructions only once they are inlined.
template <class Combine>
[[gnu::flatten]] void BoundClip::apply(Operation operation, const Sample& sample,
                                       Combine combine) const {
    const Segment* const segments = segments_.data();
    const BoundTrack* const tracks = tracks_.data();
    const Sample local = sample;
    const std::size_t end = first_track_[static_cast<std::size_t>(operation) + 1];
    for (std::size_t column = first_track_[static_cast<std::size_t>(operation)]; column < end;
         ++column) {
        const Segment* segment = segments + local.row[column];
        segment += local.time >= segment->end ? 1 : 0;
        glm::vec4& channel = local.pose[tracks[column].channel];
        if (segment->is_cubic && local.time < segment->end) [[likely]] {
            const float progress = (local.time - segment->start) * segment->progress_per_second;
            channel = combine(channel, segment->cubic.at(progress), tracks[column].rest);
        } else {
            channel = combine(channel, sample_slowly(column, sample), tracks[column].rest);
        }
    }
}

void BoundClip::add_to(Channels pose, bool is_at_rest, float time, float weight,
                       ScriptScope& scope) const {
    if (clip_->overrides_earlier) {
        reset(pose);
    }
    time = std::clamp(time, 0.0F, 1e30F);
    const auto slice =
        static_cast<int>(std::min(time * slices_per_second_, static_cast<float>(slice_count_ - 1)));
    const Sample sample{pose, time, slices_.data() + slice * tracks_.size(), &scope};

    const auto add = [weight](glm::vec4 so_far, glm::vec4 change, glm::vec4) {
        return so_far + weight * change;
    };
    apply(Operation::add, sample, add);
    apply(Operation::scale, sample, [weight](glm::vec4 so_far, glm::vec4 change, glm::vec4) {
        return so_far * (1.0F + weight * change);
    });
    if (is_at_rest && weight == 1) {
        apply(Operation::turn, sample, add);
    } else {
        apply(Operation::turn, sample,
              [weight](glm::vec4 so_far, glm::vec4 change, glm::vec4 rest) {
                  const glm::quat turn =
                      glm::conjugate(as_quaternion(rest)) * as_quaternion(rest + change);
                  return as_vector(
                      as_quaternion(so_far) *
                      (weight == 1 ? turn : glm::slerp(no_rotation, glm::normalize(turn), weight)));
              });
    }
    apply(Operation::replace, sample, [weight](glm::vec4 so_far, glm::vec4 value, glm::vec4) {
        return glm::mix(so_far, value, weight);
    });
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
