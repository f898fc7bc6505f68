#pragma once

#include "support/fixtures.hpp"

#include <chrono>
#include <functional>
#include <thread>

// A pack with one animated model: a red shell around a core. The clip `grow` swells the core past
// the shell within half a second, and keeps it so.

namespace cubist::test {

inline constexpr std::string_view box_geometry_path = "assets/demo/geo/box.geo.json";
inline constexpr std::string_view box_texture_path = "assets/demo/textures/entity/box.png";
inline constexpr std::string_view box_clips_path = "assets/demo/animations/box.animation.json";

inline constexpr std::string_view box_geometry = R"({"format_version": "1.12.0",
  "minecraft:geometry": [{
    "description": {"identifier": "geometry.box", "texture_width": 128, "texture_height": 32},
    "bones": [
      {"name": "shell", "cubes": [{"origin": [-8, 0, -8], "size": [16, 16, 16], "uv": [0, 0]}]},
      {"name": "core", "pivot": [0, 8, 0],
       "cubes": [{"origin": [-8, 0, -8], "size": [16, 16, 16], "uv": [64, 0], "inflate": -4}]}]}]})";

inline constexpr std::string_view box_clips = R"({"format_version": "1.8.0", "animations": {
  "grow": {"animation_length": 1000, "bones": {"core": {"scale": {"0": [1, 1, 1], "0.5": [3, 3, 3]}}}},
  "rise": {"animation_length": 10, "bones": {"shell": {"position": {"0": [0, 0, 0], "10": [0, 160, 0]}}}},
  "lift": {"loop": true, "bones": {"shell": {"position": [0, "16 * v.height + 0 * q.anim_time", 0]}}}}})";

inline Bytes box_texture(Rgba core) {
    Image image = Image::filled({128, 32}, red);
    for (int y = 0; y < image.size.y; ++y) {
        std::fill_n(&image.at(64, y), 64, core);
    }
    return png(image);
}

inline FileMap box_pack() {
    return {{std::string(box_geometry_path), Bytes(box_geometry)},
            {std::string(box_texture_path), box_texture(green)},
            {std::string(box_clips_path), Bytes(box_clips)}};
}

/// Asks until the answer is yes. The deadline is only there to end a test that has failed.
inline bool eventually(const std::function<bool()>& holds) {
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes(2);
    while (!holds()) {
        if (std::chrono::steady_clock::now() > deadline) {
            return false;
        }
        std::this_thread::sleep_for(std::chrono::milliseconds(40));
    }
    return true;
}

} // namespace cubist::test
