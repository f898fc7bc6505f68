#include "animation/bound_clip.hpp"

#include "base/failure.hpp"

#include <algorithm>

namespace cubist {

BoundClip::BoundClip(std::shared_ptr<const Clip> clip, const TargetIndex& targets,
                     molang::Symbols& symbols, const Limits& limits)
    : blend_weight(clip->blend_weight, symbols), start_delay(clip->start_delay, symbols),
      loop_delay(clip->loop_delay, symbols), event_scripts(link_all(clip->events, symbols)),
      clip_(std::move(clip)), functions_(link_all(clip_->programs, symbols)) {
    if (clip_->time_update) {
        time_update.emplace(*clip_->time_update, symbols);
    }
    std::size_t keys = 0;
    for (const Track& track : clip_->tracks) {
        for (const std::size_t channel : targets.channels_of(track)) {
            check_limit(keys += track.keys.size(), limits.keyframes, "keys on bones", "keyframes");
            tracks_.push_back(
                {targets.rest()[channel], static_cast<std::uint32_t>(channel), &track});
            if (track.ignores_parent_rotation && track.channel == Channel::angles) {
                unparented_.push_back(tracks_.back().channel);
            }
        }
    }
    for (std::size_t operation = 0; operation < steps_.size(); ++operation) {
        steps_[operation] = step_for(static_cast<Operation>(operation));
    }
}

BoundClip::Step BoundClip::step_for(Operation operation) const {
    Step step;
    std::vector<BoundTrack> polynomial;
    for (const BoundTrack& track : tracks_) {
        if (operation_of(*track.source) != operation) {
            continue;
        }
        if (track.is_polynomial()) {
            polynomial.push_back(track);
            continue;
        }
        LooseTrack& loose =
            step.loose.emplace_back(LooseTrack{track, SpanIndex(track.key_times())});
        for (std::size_t span = 0; span <= track.source->keys.size(); ++span) {
            loose.changes.push_back(track.change_in(span));
        }
    }
    step.bundles = TrackBundle::of(polynomial);
    return step;
}

[[gnu::noinline]] glm::vec4 BoundClip::change_of(const LooseTrack& loose,
                                                 const Sample& sample) const {
    const auto [span, progress] = loose.index.locate(sample.time);
    if (const std::optional<Cubic>& change = loose.changes[span]) {
        return change->at(progress);
    }

    const BoundTrack& track = loose.track;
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
    return track.as_change({{sample_span(*track.source, span, progress, resolve, track.rest)}})
        .terms[0];
}

template <class Combine>
[[gnu::flatten]] void BoundClip::apply(Operation operation, const Sample& sample,
                                       Combine combine) const {
    const auto change_pose = [pose = sample.pose, combine](const BoundTrack& track,
                                                           glm::vec4 change) {
        glm::vec4& channel = pose[track.channel];
        channel = combine(channel, change, track.rest);
    };
    const Step& step = steps_[static_cast<std::size_t>(operation)];
    for (const TrackBundle& bundle : step.bundles) {
        bundle.sample(sample.time, change_pose);
    }
    for (const LooseTrack& loose : step.loose) {
        change_pose(loose.track, change_of(loose, sample));
    }
}

/// What `apply` does with a weighted sum, which is most of a crowd's sampling.
void BoundClip::add(Operation operation, const Sample& sample, float weight) const {
    const Step& step = steps_[static_cast<std::size_t>(operation)];
    for (const TrackBundle& bundle : step.bundles) {
        add_curves(bundle.row_at(sample.time), weight, sample.pose);
    }
    for (const LooseTrack& loose : step.loose) {
        const glm::vec4 change = change_of(loose, sample);
        sample.pose[loose.track.channel] += weight * change;
    }
}

void BoundClip::add_to(Channels pose, bool is_at_rest, float time, float weight,
                       ScriptScope& scope) const {
    if (clip_->overrides_earlier) {
        reset(pose);
    }
    const Sample sample{pose, std::clamp(time, 0.0F, 1e30F), &scope};

    add(Operation::add, sample, weight);
    apply(Operation::scale, sample, [weight](glm::vec4 so_far, glm::vec4 change, glm::vec4) {
        return so_far * (1.0F + weight * change);
    });
    if (is_at_rest && weight == 1) {
        add(Operation::turn, sample, weight);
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
