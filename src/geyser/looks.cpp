#include "geyser/looks.hpp"

#include "base/failure.hpp"
#include "geyser/atlases.hpp"
#include "geyser/icon.hpp"
#include "geyser/pictures.hpp"

#include <fmt/format.h>

namespace cubist::geyser {
namespace {

/// A figure with the textures of its skins.
struct DressedFigure : Figure {
    std::vector<java::TexturePtr> textures;
    Key file;
};

Key file_of(const std::vector<Part>& parts) { return parts.empty() ? Key() : parts[0].model.file; }

/// A figure that passes a limit is the missing model.
DressedFigure read_figure(Reader& reader, const std::vector<Part>& parts, NoteList& approximated) {
    Result<Figure> figure = guarded([&] { return item_figure(reader, parts, approximated); });
    if (!figure) {
        reader.report(figure.error());
        figure = item_figure(reader, {{Part{{java::model_file("builtin/missing")}}}}, approximated);
    }
    DressedFigure dressed{std::move(*figure), {}, file_of(parts)};
    if (dressed.is_missing) {
        approximated.add({dressed.file}, "it cannot be loaded, so the missing model shows");
    }
    for (const Skin& skin : dressed.skins) {
        if (dressed.textures.emplace_back(reader.sprite(skin.sprite, skin.origin))
                ->is_placeholder &&
            !dressed.is_missing) {
            approximated.add({dressed.file},
                             "the missing texture shows in place of one of its own");
        }
    }
    return dressed;
}

std::vector<MeasuredSkin> survey(Inputs& inputs, const Look& look) {
    Reader reader(inputs.measured, file_of(look.held));
    NoteList unused;
    const DressedFigure figure = read_figure(reader, look.held, unused);
    std::vector<MeasuredSkin> skins;
    for (std::size_t skin = 0; !figure.boxes.empty() && skin < figure.skins.size(); ++skin) {
        skins.push_back({figure.skins[skin], figure.textures[skin]});
    }
    return skins;
}

/// The square that a flat figure's sharpest layer needs.
int side_of(const DressedFigure& figure) {
    glm::ivec2 size(figure.textures.empty() ? 16 : 1);
    for (const java::TexturePtr& texture : figure.textures) {
        size = glm::max(size, texture->cell_size());
    }
    return std::max(size.x, size.y);
}

Image flattened(const DressedFigure& figure, const std::vector<int>& cells, glm::ivec2 size) {
    Image whole = Image::filled(size, {});
    for (std::size_t layer = 0; layer < cells.size(); ++layer) {
        const Image picture =
            picture_of(*figure.textures[layer], cells[layer], size, figure.skins[layer].tint);
        std::ranges::transform(whole.pixels, picture.pixels, whole.pixels.begin(), blended);
    }
    return whole;
}

class LookConverter {
public:
    LookConverter(Inputs& inputs, Archive& archive)
        : inputs_(inputs), approximated_(inputs.notes.approximated), archive_(archive),
          generated_(display_of_game("item/generated")),
          handheld_(display_of_game("item/handheld")) {}

    [[nodiscard]] BedrockLook convert(const Look& look, Dressing dressing) const {
        Reader reader(inputs_.decoded, file_of(look.held));
        const DressedFigure held = read_figure(reader, look.held, approximated_);
        const bool has_own_icon = identity_of(look.icon) != identity_of(look.held);
        BedrockLook result{
            .icon = has_own_icon ? add_icon(read_figure(reader, look.icon, approximated_))
                                 : add_icon(held),
            .is_handheld = held.is_handheld || is_worn_alike(held.display, handheld_)};
        reader.sign_off(inputs_.notes);

        if (held.boxes.empty()) {
            result.attachable = extruded(held, has_own_icon || !is_own_icon(held));
        } else if (dressing.regions.size() != held.skins.size()) {
            fail(fmt::format("{} changed while it was read", held.file.str()));
        } else {
            result.attachable = std::move(dressing.attachable);
            result.attachable->geometries = {
                archive_.add(item_geometry(held, dressing.regions, dressing.atlas_size))};
        }
        if (result.attachable) {
            result.attachable->poses = archive_.add(pose_animations(held.display));
            approximated_.add(
                java::Origin(),
                "Bedrock has no pose for an item on the ground, in a frame or on a shelf");
        }
        return result;
    }

private:
    Display display_of_game(const Key& id) {
        return guarded([&] {
                   return Reader(inputs_.original, id).model({java::model_file(id)})->display;
               })
            .value_or(Display());
    }

    /// Whether the inventory shows a figure's layers just as they are.
    static bool is_own_icon(const Figure& figure) {
        return figure.boxes.empty() &&
               (figure.skins.empty() || figure.is_special ||
                (figure.front_light &&
                 figure.display.resolve(DisplaySlot::gui) == DisplayTransform()));
    }

    [[nodiscard]] glm::ivec2 flat_size(const DressedFigure& figure) const {
        if (side_of(figure) > largest_icon) {
            approximated_.add({figure.file},
                              fmt::format("it is scaled down to {} pixels", largest_icon));
        }
        return glm::ivec2(std::min(side_of(figure), largest_icon));
    }

    [[nodiscard]] std::string add_icon(const DressedFigure& figure) const {
        std::vector<java::TexturePtr> textures = figure.textures;
        if (figure.boxes.empty()) {
            std::vector<int> cells;
            cells.reserve(textures.size());
            for (const java::TexturePtr& texture : textures) {
                cells.push_back(texture->flipbook.at(0).cell);
            }
            Image picture = flattened(figure, cells, flat_size(figure));
            if (is_own_icon(figure)) {
                return archive_.add(picture);
            }
            textures = {std::make_shared<Texture>(Texture::from("layers", std::move(picture)))};
        }
        const Icon icon = draw_icon(figure, textures);
        if (icon.is_clipped) {
            approximated_.add({figure.file}, "its icon is cut off at the edges of the slot");
        }
        return archive_.add(icon.image);
    }

    /// Nothing if Bedrock's own extrusion of the icon shows the same.
    [[nodiscard]] std::optional<Attachable> extruded(const DressedFigure& figure,
                                                     bool differs_from_icon) const {
        const glm::ivec2 size = flat_size(figure);
        const Timeline timeline = attachable_timeline(figure.textures, size, approximated_);
        const bool is_held_as_usual = figure.skins.empty() || figure.is_special ||
                                      is_worn_alike(figure.display, generated_) ||
                                      is_worn_alike(figure.display, handheld_);
        if (is_held_as_usual && !differs_from_icon && !timeline.moves()) {
            return std::nullopt;
        }
        // A texture mesh is built once, so each frame needs a geometry of its own.
        Attachable attachable{.render_controller = add_render_controller(archive_, timeline, true)};
        for (const std::vector<int>& cells : timeline.pictures) {
            attachable.geometries.push_back(
                archive_.add(extruded_geometry(figure, picture_name(attachable.textures.size()))));
            attachable.textures.push_back(archive_.add(flattened(figure, cells, size)));
        }
        return attachable;
    }

    Inputs& inputs_;
    NoteList& approximated_;
    Archive& archive_;
    Display generated_;
    Display handheld_;
};

} // namespace

std::vector<BedrockLook> convert_looks(Inputs& inputs, std::span<const Look> looks,
                                       Archive& archive,
                                       std::vector<Report::TexturePlace>& placements) {
    std::vector<std::vector<MeasuredSkin>> skins(looks.size());
    inputs.run("Resolving models", looks.size(),
               [&](std::size_t index) { skins[index] = survey(inputs, looks[index]); });
    std::vector<Dressing> dressings = add_atlases(inputs, std::move(skins), archive, placements);

    const LookConverter converter(inputs, archive);
    std::vector<BedrockLook> results(looks.size());
    inputs.run("Converting items", looks.size(), [&](std::size_t index) {
        results[index] = converter.convert(looks[index], std::move(dressings[index]));
    });
    return results;
}

} // namespace cubist::geyser
