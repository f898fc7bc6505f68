#pragma once

#include "animation/bound_clip.hpp"

#include <cstdint>

namespace cubist {

/// Where one instance is in one clip: its delays, loops and events.
class ClipClock {
public:
    void advance(const BoundClip& clip, LoopMode loop, double seconds, ScriptScope& scope);

    /// Skips any delay. Events from that time on are still to fire.
    void seek(const Clip& clip, LoopMode loop, double time);

    /// Carries on in a new version of the clip, without firing any event again.
    void refit(const Clip& clip, LoopMode loop);

    [[nodiscard]] double time() const { return time_; }

    /// It has reached its end at least once.
    [[nodiscard]] bool finished() const { return finished_; }

    /// False during the start delay, and after the end of a clip that plays once.
    [[nodiscard]] bool shows() const { return phase_ == Phase::playing || phase_ == Phase::held; }

    /// It played once, and is over.
    [[nodiscard]] bool has_ended() const {
        return phase_ == Phase::just_ended || phase_ == Phase::ended;
    }

    /// If it ended in the last advance, it keeps its last pose from now on, to be faded out of.
    void hold_if_just_ended();

private:
    enum class Phase : std::uint8_t { unstarted, waiting, playing, just_ended, ended, held };

    double scripted_time(const BoundClip& clip, LoopMode loop, double seconds, ScriptScope& scope);
    void run_to(double next, const BoundClip& clip, LoopMode loop, ScriptScope& scope);
    void fire_events(const BoundClip& clip, double until, double now, ScriptScope& scope);
    void place(const Clip& clip, LoopMode loop, double time);

    double time_ = 0;
    float delay_ = 0;
    /// What `time_update` gave last, before it was wrapped.
    float last_update_ = 0;
    std::uint32_t next_event_ = 0;
    Phase phase_ = Phase::unstarted;
    bool finished_ = false;
};

} // namespace cubist
