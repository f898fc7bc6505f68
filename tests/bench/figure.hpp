#pragma once

#include "cubist/model/model.hpp"

namespace cubist::bench {

struct FigureShape {
    int bones = 12;
    int cubes = 30;
    int keys = 9;
    /// Quaternion tracks, as a glTF has, instead of Blockbench's Euler angles.
    bool quaternions = false;
    unsigned seed = 1;
};

/// A generated model of textured cubes. Its one clip moves and turns every bone for two seconds.
[[nodiscard]] ModelPtr make_figure(const FigureShape& shape);

} // namespace cubist::bench
