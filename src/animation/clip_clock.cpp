#include "animation/clip_clock.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace cubist {
namespace {

/// A frame that passes so many whole loops fires only the last ones' events.
constexpr std::size_t most_events_of_whole_laps = 10'000;

double wrap(double time, double length) { return time - length * std::floor(time / length); }

} // namespace

void ClipClock::place(const Clip& clip, LoopMode loop, double time) {
    const double length = clip.length;
    finished_ = finished_ || time >= length;
    if (length > 0 && loop == LoopMode::loop) {
        time_ = time >= 0 && time < length ? time : wrap(time, length);
    } else {
        time_ = length > 0 ? std::clamp(time, 0.0, length) : std::max(time, 0.0);
    }
    // Compared as floats, so that the time that a file states as its length still shows.
    const bool is_over = length > 0 && loop == LoopMode::once &&
                         static_cast<float>(std::min(time, 1e30)) > clip.length;
    phase_ = is_over ? Phase::just_ended : Phase::playing;
}

void ClipClock::seek(const Clip& clip, LoopMode loop, double time) {
    delay_ = 0;
    finished_ = false;
    place(clip, loop, time);
    const auto next = std::ranges::lower_bound(
        clip.events, static_cast<float>(std::min(time_, 1e30)), {}, &ClipEvent::time);
    next_event_ =
        static_cast<std::uint32_t>(shows() ? next - clip.events.begin() : std::ssize(clip.events));
}

void ClipClock::refit(const Clip& clip, LoopMode loop) {
    if (phase_ == Phase::playing) {
        place(clip, loop, time_);
        const auto next = std::ranges::upper_bound(clip.events, time_, {}, &ClipEvent::time);
        next_event_ = static_cast<std::uint32_t>(next - clip.events.begin());
    }
}

void ClipClock::hold_if_just_ended() {
    phase_ = phase_ == Phase::just_ended ? Phase::held : phase_;
}

void ClipClock::fire_events(const BoundClip& clip, double until, double now, ScriptScope& scope) {
    const std::vector<ClipEvent>& events = clip.clip()->events;
    for (; next_event_ < events.size() && events[next_event_].time <= until; ++next_event_) {
        const ClipEvent& event = events[next_event_];
        if (scope.events != nullptr) {
            scope.set(Query::anim_time, event.time);
            scope.run(clip.event_scripts[next_event_]);
            scope.events->push_back({{clip.clip(), &event}, clip.clip()->name, now - event.time});
        }
    }
}

void ClipClock::run_to(double next, const BoundClip& clip, LoopMode loop, ScriptScope& scope) {
    const Clip& source = *clip.clip();
    const double length = source.length;
    if (next < time_) {
        const bool finished = finished_;
        seek(source, loop, next);
        finished_ = finished_ || finished;
        return;
    }
    if (loop == LoopMode::loop && length > 0 && next >= length) {
        finished_ = true;
        const double pause = std::max(clip.loop_delay(scope), 0.0F);
        const double period = length + pause;
        const std::size_t most_laps =
            source.events.empty() ? 0 : most_events_of_whole_laps / source.events.size();
        fire_events(clip, length, next, scope);
        next -=
            period *
            (1 + std::max(std::floor((next + pause) / period) - 1 - static_cast<double>(most_laps),
                          0.0));
        for (std::size_t lap = 0; next >= length && lap <= most_laps; ++lap, next -= period) {
            next_event_ = 0;
            fire_events(clip, length, next, scope);
        }
        next_event_ = 0;
        if (next < 0) {
            delay_ = static_cast<float>(-next);
            place(source, loop, 0);
            return;
        }
    }
    place(source, loop, next);
    fire_events(clip, time_, next, scope);
}

void ClipClock::advance(const BoundClip& clip, LoopMode loop, double seconds, ScriptScope& scope) {
    if (phase_ == Phase::unstarted) {
        phase_ = Phase::waiting;
        delay_ = std::max(clip.start_delay(scope), 0.0F);
    } else if (phase_ == Phase::held) {
        return;
    } else if (phase_ != Phase::playing && phase_ != Phase::waiting && seconds >= 0) {
        phase_ = Phase::ended;
        return;
    }
    if (delay_ > 0) {
        const double waited = std::min<double>(delay_, std::max(seconds, 0.0));
        delay_ -= static_cast<float>(waited);
        seconds -= waited;
        if (delay_ > 0) {
            return;
        }
    }

    const double next =
        clip.time_update ? scripted_time(clip, loop, seconds, scope) : time_ + seconds;
    run_to(next, clip, loop, scope);
}

double ClipClock::scripted_time(const BoundClip& clip, LoopMode loop, double seconds,
                                ScriptScope& scope) {
    scope.set(Query::anim_time, time_);
    const float frame_seconds = scope.get(Query::delta_time);
    scope.set(Query::delta_time, seconds);
    const float update = scope.run(*clip.time_update);
    scope.set(Query::delta_time, frame_seconds);

    const bool went_forward = update > std::exchange(last_update_, update);
    const double length = clip.clip()->length;
    if (loop != LoopMode::loop || length <= 0) {
        return update;
    }
    // It may count on from the wrapped time, or from long ago, as a distance walked does.
    const double next = wrap(update, length);
    return next < time_ && went_forward ? next + length : next;
}

} // namespace cubist
