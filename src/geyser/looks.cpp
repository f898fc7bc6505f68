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

DressedFigure read_figure(Inputs& inputs, const std::vector<Part>& parts) {
    NoteList& approximated = inputs.notes.approximated;
    // The survey has left the models in this session.
    Reader reader(inputs.measured, file_of(parts));
    DressedFigure dressed{item_figure(reader, parts, approximated), {}, file_of(parts)};
    reader.sign_off(inputs.notes);
    if (dressed.is_missing) {
        approximated.add({dressed.file}, "it cannot be loaded, so the missing model shows");
    }
    for (const Skin& skin : dressed.skins) {
        if (dressed.textures.emplace_back(decoded_sprite(inputs, skin))->is_placeholder &&
            !dressed.is_missing) {
            approximated.add({dressed.file},
                             "the missing texture shows in place of one of its own");
        }
    }
    return dressed;
}

/// The skins that need a place in an atlas. Parts that pass a limit become the missing model.
std::vector<MeasuredSkin> survey(Inputs& inputs, std::vector<Part>& parts) {
    const auto measure = [&] {
        Reader reader(inputs.measured, file_of(parts));
        NoteList unused;
        const Figure figure = item_figure(reader, parts, unused);
        check_limit(texture_pixels(reader, figure), inputs.options.limits.model_pixels, "pixels",
                    "model_pixels");
        // The second reading may find less in the cache, and must not fail.
        if (reader.context().is_running_short()) {
            fail("it takes more than half of Limits::load_steps");
        }
        std::vector<MeasuredSkin> skins;
        for (const Skin& skin : figure.boxes.empty() ? std::span<const Skin>() : figure.skins) {
            skins.push_back({skin, reader.sprite(skin.sprite, skin.origin)});
        }
        return skins;
    };
    Result<std::vector<MeasuredSkin>> skins = guarded(measure);
    if (skins) {
        return std::move(*skins);
    }
    const Key file = file_of(parts);
    inputs.notes.problems.add({file}, std::move(skins.error().message));
    inputs.notes.approximated.add({file}, "it is too large, so the missing model shows");
    inputs.notes.used_models.add(file);
    parts = {Part{{java::model_file("builtin/missing")}}};
    return measure();
}

/// The square that a flat figure's sharpest layer needs.
int side_of(const DressedFigure& figure) {
    glm::ivec2 size(figure.textures.empty() ? 16 : 1);
    for (const java::TexturePtr& texture : figure.textures) {
        size = glm::max(size, texture->cell_size());
    }
    return std::max(size.x, size.y);
}

/// Lays a flat figure's layers over each other, for one combination of cells after another.
class Flattening {
public:
    Flattening(const DressedFigure& figure, glm::ivec2 size)
        : figure_(figure), size_(size), layers_(figure.textures.size()) {}

    Image of(std::span<const int> cells) {
        Image whole = Image::filled(size_, {});
        for (std::size_t index = 0; index < cells.size(); ++index) {
            Layer& layer = layers_[index];
            if (std::exchange(layer.cell, cells[index]) != cells[index]) {
                layer.picture = picture_of(*figure_.textures[index], layer.cell, size_,
                                           figure_.skins[index].tint);
            }
            std::ranges::transform(whole.pixels, layer.picture.pixels, whole.pixels.begin(),
                                   blended);
        }
        return whole;
    }

private:
    struct Layer {
        int cell = -1;
        Image picture;
    };

    const DressedFigure& figure_;
    glm::ivec2 size_;
    std::vector<Layer> layers_;
};

class LookConverter {
public:
    LookConverter(Inputs& inputs, Archive& archive)
        : inputs_(inputs), approximated_(inputs.notes.approximated), archive_(archive),
          generated_(display_of_game("item/generated")),
          handheld_(display_of_game("item/handheld")) {}

    [[nodiscard]] BedrockLook convert(const Look& look, Dressing dressing) const {
        const DressedFigure held = read_figure(inputs_, look.held);
        const bool has_own_icon = look.has_own_icon();
        BedrockLook result{
            .icon = has_own_icon ? add_icon(read_figure(inputs_, look.icon)) : add_icon(held),
            .is_handheld = held.is_handheld || is_worn_alike(held.display, handheld_)};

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
        return value_or(
            [&] { return Reader(inputs_.original, id).model({java::model_file(id)})->display; },
            {});
    }

    /// Whether the inventory shows a figure's layers just as they are.
    static bool is_own_icon(const Figure& figure) {
        return figure.boxes.empty() &&
               (figure.skins.empty() || figure.is_special ||
                (figure.display.front_light &&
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
            Image picture = Flattening(figure, flat_size(figure)).of(cells);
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
        Flattening flattening(figure, size);
        for (const std::vector<int>& cells : timeline.pictures) {
            attachable.geometries.push_back(
                archive_.add(extruded_geometry(figure, picture_name(attachable.textures.size()))));
            attachable.textures.push_back(archive_.add(flattening.of(cells)));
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

std::vector<BedrockLook> convert_looks(Inputs& inputs, std::vector<Look> looks, Archive& archive,
                                       std::vector<Report::TexturePlace>& placements) {
    std::vector<std::vector<MeasuredSkin>> skins(looks.size());
    inputs.run("Resolving models", looks.size(), [&](std::size_t index) {
        Look& look = looks[index];
        const bool has_own_icon = look.has_own_icon();
        skins[index] = survey(inputs, look.held);
        if (has_own_icon) {
            survey(inputs, look.icon);
        } else {
            look.icon = look.held;
        }
    });
    std::vector<Dressing> dressings = add_atlases(inputs, std::move(skins), archive, placements);

    const LookConverter converter(inputs, archive);
    std::vector<BedrockLook> results(looks.size());
    inputs.run("Converting items", looks.size(), [&](std::size_t index) {
        results[index] = converter.convert(looks[index], std::move(dressings[index]));
    });
    return results;
}

} // namespace cubist::geyser
