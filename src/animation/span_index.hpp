#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

namespace cubist {

/// Leads from a time to the span between two keys, by a table. So a sample needs no cursor and no
/// search, and costs the same at any time.
class SpanIndex {
public:
    struct Place {
        /// Span i ends at key i, and the last never ends.
        std::size_t span = 0;
        /// From 0 to 1. It is 0 throughout the first span and the last.
        float progress = 0;
    };

    /// At least one time, in order.
    explicit SpanIndex(std::span<const float> key_times);

    /// `time` is finite and not negative.
    [[nodiscard]] Place locate(float time) const {
        const auto slice = static_cast<int>(std::min(time * slices_per_second_, last_slice_));
        const std::uint32_t first = slices_[slice];
        const Span* span = &spans_[first + static_cast<std::uint32_t>(time >= spans_[first].end)];
        if (time >= span->end) [[unlikely]] {
            span = search(time);
        }
        return {static_cast<std::size_t>(span - spans_.data()),
                (time - span->start) * span->progress_per_second};
    }

private:
    struct Span {
        float start = 0;
        float progress_per_second = 0;
        float end = 0;
    };

    [[nodiscard]] const Span* search(float time) const;

    std::vector<Span> spans_;
    /// For each equal slice of time, the span in which it starts.
    std::vector<std::uint32_t> slices_;
    float last_slice_ = 0;
    float slices_per_second_ = 0;
};

} // namespace cubist
