#include "geyser/figure.hpp"

#include "base/failure.hpp"
#include "base/text.hpp"
#include "geyser/boxes.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace cubist::geyser {
namespace {

using TintOf = FunctionRef<Rgba(int index)>;

/// Past this no atlas can hold a model's sprites, however far they are scaled down.
constexpr std::size_t most_skins = 65'536;
constexpr std::size_t most_elements = 20'000;
constexpr std::size_t most_layers = 64;

class FigureBuilder {
public:
    FigureBuilder(Reader& reader, NoteList& approximated)
        : reader_(reader), approximated_(approximated) {}

    /// A model that fails is the missing model, as in the game.
    java::UnbakedPtr read(const java::ModelReference& reference) {
        or_throw(reader_.context().spend(256));
        Result<java::UnbakedPtr> read = guarded([&] { return reader_.model(reference); });
        if (!read) {
            reader_.report(std::move(read.error()));
        }
        java::UnbakedPtr model = read ? *read : java::missing_model(reader_.context());
        figure.is_missing = figure.is_missing ||
                            (model->inherits("builtin/missing") &&
                             model->elements == java::missing_model(reader_.context())->elements);
        if (model->mod_data) {
            approximated_.add(model->origin, "its mod loader data is ignored, as without mods");
        }
        if (std::exchange(is_first_, false)) {
            figure.display = model->display;
            figure.ambient_occlusion = model->ambient_occlusion;
            figure.is_handheld = model->inherits("item/handheld");
        }
        return model;
    }

    void add_layers(const java::UnbakedModel& model, TintOf tint_of) {
        int index = 0;
        for (const std::string_view layer : model.layers()) {
            figure.skins.push_back(skin_of(model, layer, tint_of(index++)));
        }
        if (figure.skins.size() > most_layers) {
            fail(fmt::format("a flat item has at most {} layers", most_layers));
        }
    }

    /// Returns the boxes that were added.
    std::span<Box> add_boxes(const java::UnbakedModel& model, TintOf tint_of) {
        const std::size_t first = figure.boxes.size();
        if (model.elements) {
            elements_ += model.elements->size();
            if (elements_ > most_elements) {
                fail(fmt::format("an item or block has at most {} elements", most_elements));
            }
            for (const java::Element& element : *model.elements) {
                add_box(model, element, tint_of);
            }
        } else if (model.is_generated()) {
            approximated_.add(model.origin, "as a part of a 3D model or a block, it has no edges");
            add_slabs(model, tint_of);
        }
        return std::span(figure.boxes).subspan(first);
    }

    Skin skin_of(const java::UnbakedModel& model, std::string_view variable, Rgba tint) {
        if (const std::optional<java::TextureBinding> binding =
                model.texture(reader_.context(), variable)) {
            return {binding->sprite(), tint, binding->origin()};
        }
        reader_.report(
            model.origin.diagnostic(Severity::error, fmt::format("no texture for #{}", variable)));
        return {"missingno", tint, model.origin};
    }

    Figure figure;

private:
    void add_box(const java::UnbakedModel& model, const java::Element& element, TintOf tint_of) {
        Box box{settled(element)};
        for (const java::Face& face : box.element.faces) {
            const Rgba tint = face.tint_index < 0 ? Rgba(255) : tint_of(face.tint_index);
            box.skins[index_of(face.side)] = place_of(model, face.texture, tint);
        }
        if (std::ranges::any_of(box.element.faces, &java::Face::light)) {
            approximated_.add(model.origin, "its elements do not glow");
        }
        if (!box.element.faces.empty()) {
            figure.boxes.push_back(std::move(box));
        }
    }

    void add_slabs(const java::UnbakedModel& model, TintOf tint_of) {
        int index = 0;
        for (const std::string_view layer : model.layers()) {
            const auto face = [&](Direction side, UvRect uv) {
                return java::Face{
                    .side = side, .texture = std::string(layer), .uv = uv, .tint_index = index};
            };
            add_box(model,
                    {.from = {0, 0, 7.5F},
                     .to = {16, 16, 8.5F},
                     .faces = {face(Direction::north, {16, 0, 0, 16}),
                               face(Direction::south, {0, 0, 16, 16})}},
                    tint_of);
            ++index;
        }
    }

    std::uint32_t place_of(const java::UnbakedModel& model, const std::string& variable,
                           Rgba tint) {
        // Neighbouring faces mostly share a skin.
        if (last_.model != &model || last_.variable != variable || last_.tint != tint) {
            Skin skin = skin_of(model, variable, tint);
            const auto [entry, is_new] = places_.try_emplace(
                skin.identity(), static_cast<std::uint32_t>(figure.skins.size()));
            if (is_new) {
                if (figure.skins.size() == most_skins) {
                    fail(fmt::format("a model has at most {} textures", most_skins));
                }
                figure.skins.push_back(std::move(skin));
            }
            last_ = {&model, variable, tint, entry->second};
        }
        return last_.place;
    }

    struct LastFace {
        const java::UnbakedModel* model = nullptr;
        std::string variable;
        Rgba tint{0};
        std::uint32_t place = 0;
    };

    Reader& reader_;
    NoteList& approximated_;
    StringMap<std::uint32_t> places_;
    LastFace last_;
    std::size_t elements_ = 0;
    bool is_first_ = true;
};

} // namespace

std::string Skin::identity() const {
    return fmt::format("{} {} {} {} {}", tint.r, tint.g, tint.b, tint.a, sprite.str());
}

Bounds Figure::bounds() const {
    Bounds whole = is_flat ? Bounds{glm::vec3(0), glm::vec3(1)} : Bounds{};
    for (const Box& box : boxes) {
        const java::Element& element = box.element;
        const Bounds own{glm::min(element.from, element.to), glm::max(element.from, element.to)};
        whole.include(own.transformed(element.placement()));
    }
    return whole;
}

Figure item_figure(Reader& reader, std::span<const Part> parts, NoteList& approximated) {
    FigureBuilder builder(reader, approximated);
    Figure& figure = builder.figure;
    std::vector<java::UnbakedPtr> models;
    figure.is_flat = true;
    figure.is_special = !parts.empty();
    for (const Part& part : parts) {
        const java::UnbakedModel& model = *models.emplace_back(builder.read(part.model));
        const bool is_special =
            part.is_special || (!model.elements && model.inherits("builtin/entity"));
        if (is_special) {
            approximated.add({part.model.file}, "the game draws it in code; no pack has its shape");
        } else if (model.display.slots != figure.display.slots) {
            approximated.add({part.model.file},
                             "in a composite it takes the first model's display");
        }
        figure.is_special = figure.is_special && is_special;
        figure.is_flat = figure.is_flat && model.is_generated() && part.transformation == Affine();
    }
    if (figure.is_special) {
        figure.is_flat = true;
        const java::UnbakedModel& base = *models.front();
        figure.skins.push_back(base.texture(reader.context(), "particle")
                                   ? builder.skin_of(base, "particle", Rgba(255))
                                   : Skin{"missingno"});
        return std::move(figure);
    }
    for (std::size_t index = 0; index < parts.size(); ++index) {
        const Part& part = parts[index];
        const auto tint_of = [&part](int tint) {
            return std::cmp_less(tint, part.tints.size()) ? part.tints[tint] : Rgba(255);
        };
        if (figure.is_flat) {
            builder.add_layers(*models[index], tint_of);
        } else if (!part.is_special) {
            for (Box& box : builder.add_boxes(*models[index], tint_of)) {
                if (!transform(box, part.transformation)) {
                    approximated.add(part.model.origin, "its transformation shears or mirrors it");
                }
            }
        }
    }
    return std::move(figure);
}

java::TexturePtr decoded_sprite(Inputs& inputs, const Skin& skin) {
    Reader reader(inputs.decoded, skin.origin.file);
    Result<java::TexturePtr> sprite =
        guarded([&] { return reader.sprite(skin.sprite, skin.origin); });
    if (!sprite) {
        reader.report(std::move(sprite.error()));
    }
    reader.sign_off(inputs.notes);
    return sprite ? std::move(*sprite)
                  : std::make_shared<Texture>(Texture::placeholder(skin.sprite.str()));
}

std::size_t texture_pixels(Reader& reader, const Figure& figure) {
    std::size_t pixels = 0;
    for (const Skin& skin : figure.skins) {
        const glm::ivec2 size = reader.sprite(skin.sprite, skin.origin)->size;
        pixels += static_cast<std::size_t>(size.x) * size.y;
    }
    return pixels;
}

Figure block_figure(Reader& reader, std::span<const blocks::Variant> variants, Rgba tint,
                    NoteList& approximated) {
    FigureBuilder builder(reader, approximated);
    const auto tint_of = [tint](int /*index*/) { return tint; };
    for (const blocks::Variant& variant : variants) {
        for (Box& box : builder.add_boxes(*builder.read(variant.model), tint_of)) {
            turn(box, variant.quarter_turns, variant.uv_lock);
        }
    }
    return std::move(builder.figure);
}

} // namespace cubist::geyser
