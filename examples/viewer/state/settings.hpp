#pragma once

#include <cstdint>

namespace viewer {

/// `automatic` is the sky behind the showcase, and dark behind a model.
enum class Backdrop : std::uint8_t { automatic, sky, dark, light };

/// The switches that stay as they are from one model to the next.
struct Settings {
    bool paused = false;
    float speed = 1;
    bool physics = true;

    bool grid = true;
    bool wireframe = false;
    bool bounds = false;
    bool bones = false;
    bool bodies = false;
    Backdrop backdrop = Backdrop::automatic;
    /// A screenshot leaves out the backdrop and the grid.
    bool clear_screenshots = false;
};

} // namespace viewer
