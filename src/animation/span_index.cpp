#include "animation/span_index.hpp"

#include <limits>

namespace cubist {

SpanIndex::SpanIndex(std::span<const float> key_times) {
    spans_.reserve(key_times.size() + 1);
    spans_.push_back({.end = key_times.front()});
    for (const float end : key_times.subspan(1)) {
        const float start = spans_.back().end;
        spans_.push_back({start, end - start > 1e-20F ? 1 / (end - start) : 0, end});
    }
    spans_.push_back({.end = std::numeric_limits<float>::infinity()});

    // With this many, few samples have to look further than the span after their slice's.
    constexpr std::size_t slices_per_span = 3;
    constexpr std::size_t most_slices = 1U << 20U;
    const bool lasts = key_times.back() > 1e-6F;
    slices_.resize(lasts ? std::min(slices_per_span * key_times.size(), most_slices) : 1);
    last_slice_ = static_cast<float>(slices_.size() - 1);
    slices_per_second_ = lasts ? last_slice_ / key_times.back() : 0;

    std::uint32_t span = 0;
    for (std::size_t slice = 0; slice < slices_.size(); ++slice) {
        // Rounded as a sample's time is, so that no time of this slice lies before the entry.
        while (span < key_times.size() &&
               (key_times[span] <= 0 ||
                key_times[span] * slices_per_second_ < static_cast<float>(slice))) {
            ++span;
        }
        slices_[slice] = span;
    }
}

[[gnu::noinline]] const SpanIndex::Span* SpanIndex::search(float time) const {
    return &*std::ranges::upper_bound(spans_, time, {}, &Span::end);
}

} // namespace cubist
