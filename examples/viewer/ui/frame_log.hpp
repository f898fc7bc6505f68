#pragma once

#include "cubist/gl/renderer.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace viewer {

/// What the last frames cost. Times are smoothed milliseconds.
struct FrameLog {
    cubist::gl::FrameStats stats;
    float posing = 0;
    float drawing = 0;
    /// All of a frame but its wait for input.
    float whole = 0;
    /// Of whole frames, unsmoothed, oldest first.
    std::array<float, 120> history{};

    void note(float posed_in, float drawn_in, float done_in) {
        constexpr float share = 0.2F;
        posing = std::lerp(posing, posed_in, share);
        drawing = std::lerp(drawing, drawn_in, share);
        whole = std::lerp(whole, done_in, share);
        *std::shift_left(history.begin(), history.end(), 1) = done_in;
    }
};

} // namespace viewer
