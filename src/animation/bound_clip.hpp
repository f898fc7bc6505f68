#pragma once

#include "animation/curve.hpp"
#include "animation/script_scope.hpp"
#include "animation/target_index.hpp"

#include <memory>
#include <optional>
#include <vector>

namespace cubist {

/// A clip that is ready to be sampled for one model. Immutable, so all its instances share it.
///
/// Nearly every span is kept as a polynomial, and a table leads from a time to each track's span.
/// So a sample needs no cursor and no search, and costs the same at any time.
class BoundClip {
public:
    BoundClip(std::shared_ptr<const Clip> clip, const TargetIndex& targets,
              molang::Symbols& symbols);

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
    /// How a track's change from rest meets the pose.
    enum class Operation : std::uint8_t { add, scale, turn, replace };

    struct alignas(16) Segment {
        /// Of the value less the rest pose's; for a factor, less 1.
        Cubic cubic;
        float start = 0;
        float progress_per_second = 0;
        float end = 0;
        bool is_cubic = false;
    };

    /// One sample of the clip.
    struct Sample {
        Channels pose;
        float time = 0;
        /// Its row of `slices_`.
        const std::uint32_t* row = nullptr;
        ScriptScope* scope = nullptr;
    };

    struct BoundTrack {
        std::uint32_t channel = 0;
        std::uint32_t first_segment = 0;
        const Track* source = nullptr;
        glm::vec4 rest{0};
    };

    [[nodiscard]] static Operation operation_of(const Track& track);
    [[nodiscard]] static Cubic as_change(Cubic values, const BoundTrack& track);
    void add_segments(BoundTrack& track);
    void index_segments();

    template <class Combine>
    void apply(Operation operation, const Sample& sample, Combine combine) const;
    [[nodiscard]] glm::vec4 sample_slowly(std::size_t column, const Sample& sample) const;

    std::shared_ptr<const Clip> clip_;
    std::vector<molang::Function> functions_;
    /// Sorted by operation, each of which starts at its entry in `first_track_`.
    std::vector<BoundTrack> tracks_;
    std::array<std::size_t, 5> first_track_{};
    std::vector<Segment> segments_;
    /// A row for each equal slice of time: the segment that each track is in as the slice starts.
    std::vector<std::uint32_t> slices_;
    std::size_t slice_count_ = 1;
    float slices_per_second_ = 0;
    /// The `angles` channels of the bones that ignore their parents' rotation.
    std::vector<std::uint32_t> unparented_;
};

} // namespace cubist
