#pragma once

#include "blocks/block_state_file.hpp"
#include "geyser/inputs.hpp"

#include <algorithm>
#include <span>

namespace cubist::geyser {

/// The display slots that an attachable has a pose for.
inline constexpr std::array worn_slots{
    DisplaySlot::thirdperson_righthand, DisplaySlot::thirdperson_lefthand,
    DisplaySlot::firstperson_righthand, DisplaySlot::firstperson_lefthand, DisplaySlot::head};

[[nodiscard]] inline bool is_worn_alike(const Display& left, const Display& right) {
    return std::ranges::all_of(
        worn_slots, [&](DisplaySlot slot) { return left.resolve(slot) == right.resolve(slot); });
}

/// A sprite in one colour. Bedrock has no tints, so each colour becomes a picture of its own.
struct Skin {
    Key sprite;
    Rgba tint{255};
    /// One place that names the sprite. It is no part of the skin's identity.
    java::Origin origin;

    /// Equal for equal sprite and tint.
    [[nodiscard]] std::string identity() const;
};

/// An element whose stretch has been applied, and whose faces all have an area.
struct Box {
    java::Element element;
    /// Places in `Figure::skins`, by `Direction`.
    std::array<std::uint32_t, 6> skins{};
};

/// One model of what an item shows.
struct Part {
    java::ModelReference model;
    /// By tint index. Any others are white.
    std::vector<Rgba> tints;
    /// In blocks.
    Affine transformation;
    /// The game draws it in code, and `model` gives only its display transforms.
    bool is_special = false;
};

/// Java models, resolved and put together.
struct Figure {
    std::vector<Skin> skins;
    std::vector<Box> boxes;
    /// It has no boxes, and its skins are layers, lowest first.
    bool is_flat = false;
    /// No pack has its shape. It is flat, and shows its particle texture.
    bool is_special = false;
    /// A model failed, or is the game's own and absent, so the missing model stands in.
    bool is_missing = false;
    Display display{.pivot = glm::vec3(0.5F)};
    bool ambient_occlusion = true;
    bool is_handheld = false;

    /// Of its boxes, or of the block if it is flat. In blocks.
    [[nodiscard]] Bounds bounds() const;
};

/// The first part gives the display transforms. What Bedrock cannot show goes to `approximated`,
/// and faults go to the reader.
[[nodiscard]] Figure item_figure(Reader& reader, std::span<const Part> parts,
                                 NoteList& approximated);

/// Read by itself, so that it shares no limit with others.
[[nodiscard]] java::TexturePtr decoded_sprite(Inputs& inputs, const Skin& skin);

/// Of the whole images of its skins, each as often as it has tints.
[[nodiscard]] std::size_t texture_pixels(Reader& reader, const Figure& figure);

/// The models of one block state, turned into place. `tint` colours every tinted face.
[[nodiscard]] Figure block_figure(Reader& reader, std::span<const blocks::Variant> variants,
                                  Rgba tint, NoteList& approximated);

} // namespace cubist::geyser
