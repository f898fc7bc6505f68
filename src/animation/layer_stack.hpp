#pragma once

#include "animation/bound_model.hpp"
#include "animation/controller_player.hpp"
#include "base/prefetch.hpp"

#include <memory>
#include <vector>

namespace cubist {

/// One clip or controller on one layer of one instance.
struct Playback {
    struct Mask {
        std::vector<std::string> roots;
        std::vector<float> by_bone;
    };

    std::shared_ptr<const BoundClip> clip;
    ClipClock clock;
    std::unique_ptr<ControllerPlayer> controller;
    std::unique_ptr<Mask> mask;
    int layer = 0;
    float weight = 1;
    float speed = 1;
    /// How far it has taken over from the playbacks before it on its layer.
    float presence = 1;
    float presence_per_second = 0;
    float fade_out = 0;
    std::optional<LoopMode> loop;
    bool additive = false;
    bool paused = false;
    /// Known from the first reload on.
    bool is_models_own = false;

    [[nodiscard]] LoopMode loop_mode() const { return loop.value_or(clip->clip()->loop); }
    void seek(double time);
    [[nodiscard]] bool is_playing(const Playable& what) const;

    /// Its weight, less what it has faded towards its end.
    [[nodiscard]] float shown_weight() const;

    /// Returns whether its pose may have changed. While it fades out it fires no events.
    bool advance(double seconds, bool is_fading_out, ScriptScope& scope);

    [[nodiscard]] PlaybackStatus status() const;
};

/// Spare lanes in which layers are mixed.
struct MixingRoom {
    Channels beneath;
    Channels target;
    Channels masked;
};

/// All that one instance plays: the model's behaviour, and the host's layers on top.
class LayerStack {
public:
    LayerStack() = default;
    explicit LayerStack(const BoundModel& model);

    void play(BoundModel& model, const Playable& what, const PlayOptions& options);

    /// What the layer was last told to play. Null if that is nothing.
    [[nodiscard]] Playback* current(int layer);

    /// Moves to a new version of the model. Clips keep their time, and controllers start again.
    void rebind(const BoundModel& from, BoundModel& to);

    [[gnu::always_inline]] void prefetch_playbacks() const {
        prefetch(playbacks_.data(), playbacks_.size());
    }

    /// Returns whether the pose may have changed.
    bool advance(double seconds, ScriptScope& scope);

    /// `pose` starts at rest. Returns whether any bone may ignore its parents' rotation.
    bool evaluate(const BoundModel& model, Channels pose, const MixingRoom& room,
                  ScriptScope& scope) const;

private:
    void drop_hidden_playbacks();

    std::unique_ptr<ControllerPlayer> behavior_;
    /// By layer, and then from the oldest.
    std::vector<Playback> playbacks_;
};

} // namespace cubist
