#pragma once

#include "geyser/archive.hpp"
#include "geyser/timeline.hpp"

#include <string>
#include <vector>

namespace cubist::geyser {

/// What an attachable refers to. Several items may share it.
struct Attachable {
    /// For `texture_path`, one for each picture of the timeline.
    std::vector<std::string> textures;
    /// One for all pictures, or one for each.
    std::vector<std::string> geometries;
    /// What the identifiers of its poses start with.
    std::string poses;
    std::string render_controller;
    bool blends = false;
};

/// What an attachable calls its texture or geometry for that picture.
[[nodiscard]] std::string picture_name(std::size_t picture);

/// A pose for each hand in first and third person, and for the head.
[[nodiscard]] Asset pose_animations(const Display& display);

/// Adds the controller that steps through the pictures, unless the game's own will do.
[[nodiscard]] std::string add_render_controller(Archive& archive, const Timeline& timeline,
                                                bool swaps_geometry);

void add_attachable(Archive& archive, const std::string& identifier, const Attachable& attachable);

} // namespace cubist::geyser
