#pragma once

#include "animation/script_scope.hpp"
#include "animation/target_index.hpp"
#include "animation/track_bundle.hpp"

#include <memory>
#include <optional>
#include <vector>

namespace cubist {

/// A clip that is ready to be sampled for one model. Immutable, so all its instances share it.
class BoundClip {
public:
    /// Throws a `Failure` if its keys, counted once for each bone that they drive, pass the limit.
    BoundClip(std::shared_ptr<const Clip> clip, const TargetIndex& targets,
              molang::Symbols& symbols, const Limits& limits);

    [[nodiscard]] const std::shared_ptr<const Clip>& clip() const { return clip_; }

    /// Its pose can change while its time stands still.
    [[nodiscard]] bool is_scripted() const {
        return !functions_.empty() || !blend_weight.is_constant();
    }
    [[nodiscard]] bool ignores_parent_rotation() const { return !unparented_.empty(); }

    /// On a pose that is still at rest, rotations need no product.
    void add_to(Channels pose, bool is_at_rest, float time, float weight, ScriptScope& scope) const;

    /// Puts the channels that it drives back to rest.
    void reset(Channels pose) const;

    Formula blend_weight;
    Formula start_delay;
    Formula loop_delay;
    std::optional<molang::Function> time_update;
    std::vector<molang::Function> event_scripts;

private:
    /// A track with Molang, an easing or another span that is no polynomial.
    struct LooseTrack {
        BoundTrack track;
        SpanIndex index;
        std::vector<std::optional<Cubic>> changes;
    };

    /// The tracks of one `Operation`.
    struct Step {
        std::vector<TrackBundle> bundles;
        std::vector<LooseTrack> loose;
    };

    struct Sample {
        Channels pose;
        float time = 0;
        ScriptScope* scope = nullptr;
    };

    [[nodiscard]] Step step_for(Operation operation) const;

    template <class Combine>
    void apply(Operation operation, const Sample& sample, Combine combine) const;
    void add(Operation operation, const Sample& sample, float weight) const;
    [[nodiscard]] glm::vec4 change_of(const LooseTrack& loose, const Sample& sample) const;

    std::shared_ptr<const Clip> clip_;
    std::vector<molang::Function> functions_;
    std::vector<BoundTrack> tracks_;
    std::array<Step, 4> steps_;
    /// The `angles` channels of the bones that ignore their parents' rotation.
    std::vector<std::uint32_t> unparented_;
};

} // namespace cubist
