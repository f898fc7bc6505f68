#include "gl/blend_order.hpp"

#include <algorithm>

namespace cubist::gl {

std::span<const Stretch> BlendOrder::arrange(const FrameData& frame) {
    const std::span<const Run> runs = frame.runs();
    std::size_t exact_draws = 0;
    std::size_t least_draws = 0;
    keys_.clear();
    for (std::size_t index = 0; index < runs.size(); ++index) {
        const Run& run = runs[index];
        if (!run.fades && !run.plan->blends) {
            continue;
        }
        const std::size_t draws =
            std::ranges::count(run.plan->draws, AlphaMode::blend,
                               [&run](const auto& draw) { return run.pass_of(draw); });
        exact_draws += draws * run.count;
        least_draws += draws;
        for (std::size_t instance = 0; instance < run.count; ++instance) {
            keys_.emplace_back(frame.item(run, instance).depth, index);
        }
    }
    // Each run is in order already.
    if (!std::is_sorted(keys_.begin(), keys_.end())) {
        std::sort(keys_.begin(), keys_.end());
    }

    const bool is_exact = exact_draws <= max_draws_;
    const std::size_t slices = is_exact ? 0 : max_draws_ / least_draws;
    progress_.assign(runs.size(), {});
    stretches_.clear();
    stretches_.reserve(keys_.size());
    for (std::size_t rank = 0; rank < keys_.size(); ++rank) {
        Progress& progress = progress_[keys_[rank].index()];
        const std::size_t slice = rank * slices / keys_.size();
        const bool continues =
            !is_exact && progress.taken > 0 &&
            (progress.slice == slice || progress.stretch + 1 == stretches_.size());
        if (!continues) {
            progress.stretch = stretches_.size();
            stretches_.push_back({&runs[keys_[rank].index()], progress.taken});
        }
        progress.slice = slice;
        ++progress.taken;
        ++stretches_[progress.stretch].count;
    }
    return stretches_;
}

} // namespace cubist::gl
