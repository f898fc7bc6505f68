#pragma once

#include "gl/depth_key.hpp"
#include "gl/frame_data.hpp"

#include <vector>

namespace cubist::gl {

/// Puts the instances of all the runs that blend into one order, from the farthest to the nearest.
///
/// While that takes at most `max_draws`, each is a stretch of its own. Beyond that the order is cut
/// into as many slices as the draws allow, and in each slice a run's instances are drawn together.
class BlendOrder {
public:
    explicit BlendOrder(std::size_t max_draws) : max_draws_(max_draws) {}

    /// Good until the next call.
    [[nodiscard]] std::span<const Stretch> arrange(const FrameData& frame);

private:
    struct Progress {
        std::size_t taken = 0;
        /// Its latest stretch, and the slice in which that was last added to.
        std::size_t stretch = 0;
        std::size_t slice = 0;
    };

    std::size_t max_draws_;
    std::vector<DepthKey> keys_;
    std::vector<Progress> progress_;
    std::vector<Stretch> stretches_;
};

} // namespace cubist::gl
