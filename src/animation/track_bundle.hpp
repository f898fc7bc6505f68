#pragma once

#include "animation/curve_kernel.hpp"
#include "animation/span_index.hpp"

#include <vector>

namespace cubist {

/// Polynomial tracks that are cut at the same times. One look-up serves them all, and a sample
/// reads one row of memory from start to end.
class TrackBundle {
public:
    /// As few bundles as do not take far more memory than the tracks.
    [[nodiscard]] static std::vector<TrackBundle> of(const std::vector<BoundTrack>& tracks);

    [[nodiscard]] CurveRow row_at(float time) const {
        const auto [span, progress] = index_.locate(time);
        return {tracks_, &rows_[span * tracks_.size() * terms_each_], terms_each_, progress};
    }

    /// Calls `visit(track, change)` for each track.
    template <class Visit>
    void sample(float time, Visit visit) const {
        const CurveRow row = row_at(time);
        const glm::vec4* terms = row.terms;
        for (const BoundTrack& track : tracks_) {
            visit(track, terms_each_ == 2
                             ? terms[1] * row.progress + terms[0]
                             : Cubic{{terms[0], terms[1], terms[2], terms[3]}}.at(row.progress));
            terms += terms_each_;
        }
    }

private:
    /// `times` are in order and include those of every key.
    TrackBundle(std::vector<BoundTrack> tracks, std::span<const float> times);

    void fill_column(std::size_t column, std::span<const float> times);
    void drop_unused_terms();

    std::vector<BoundTrack> tracks_;
    SpanIndex index_;
    /// 2 if every span is straight.
    std::size_t terms_each_ = 4;
    /// For each span, the terms of each track.
    std::vector<glm::vec4> rows_;
};

} // namespace cubist
