#include "geyser/atlases.hpp"

#include "base/text.hpp"
#include "geyser/names.hpp"
#include "geyser/pictures.hpp"

namespace cubist::geyser {
namespace {

struct PaintedAtlas {
    Attachable attachable;
    /// By the layout's sprites.
    std::vector<bool> blends;
};

/// Each distinct skin once, and the models as places in that list.
struct SpriteTable {
    explicit SpriteTable(std::vector<std::vector<MeasuredSkin>> skins_by_model) {
        StringMap<std::size_t> places;
        for (std::vector<MeasuredSkin>& own : skins_by_model) {
            std::vector<std::size_t>& model = models.emplace_back();
            for (MeasuredSkin& measured : own) {
                const auto [entry, is_new] =
                    places.try_emplace(measured.skin.identity(), skins.size());
                if (is_new) {
                    sizes.push_back(
                        {measured.texture->cell_size(), is_animated(*measured.texture)});
                    skins.push_back(std::move(measured));
                }
                model.push_back(entry->second);
            }
        }
    }

    std::vector<MeasuredSkin> skins;
    std::vector<SpriteSize> sizes;
    std::vector<std::vector<std::size_t>> models;
};

PaintedAtlas paint_atlas(Inputs& inputs, const SpriteTable& table, const AtlasLayout& layout,
                         Archive& archive) {
    NoteList& approximated = inputs.notes.approximated;
    PaintedAtlas painted;
    std::vector<java::TexturePtr> textures;
    for (const std::size_t sprite : layout.sprites) {
        const Skin& skin = table.skins[sprite].skin;
        const Texture& texture = *textures.emplace_back(decoded_sprite(inputs, skin));
        painted.blends.push_back(wants_blending(texture));
        if (texture.coverage == Coverage::translucent && !painted.blends.back()) {
            approximated.add({texture.name},
                             "in the hand, its few half-clear texels are solid or clear");
        }
        if (layout.region_of(sprite).size != table.sizes[sprite].size) {
            approximated.add({texture.name}, "it is scaled down, so that its model's atlas fits");
        }
    }

    const Timeline timeline = attachable_timeline(textures, layout.size, approximated);
    Image atlas = Image::filled(layout.size, {});
    for (const std::vector<int>& cells : timeline.pictures) {
        for (std::size_t place = 0; place < textures.size(); ++place) {
            if (painted.attachable.textures.empty() || is_animated(*textures[place])) {
                const Region& region = layout.regions[place];
                paste(picture_of(*textures[place], cells[place], region.size,
                                 table.skins[layout.sprites[place]].skin.tint),
                      atlas, region.corner, atlas_padding);
            }
        }
        painted.attachable.textures.push_back(archive.add(atlas));
    }
    painted.attachable.render_controller = add_render_controller(archive, timeline, false);
    return painted;
}

} // namespace

std::vector<Dressing> add_atlases(Inputs& inputs, std::vector<std::vector<MeasuredSkin>> models,
                                  Archive& archive, std::vector<Report::TexturePlace>& placements) {
    const SpriteTable table(std::move(models));
    const std::vector<AtlasLayout> layouts = plan_atlases(table.models, table.sizes);
    std::vector<Dressing> dressings(table.models.size());
    inputs.run("Packing atlases", layouts.size(), [&](std::size_t index) {
        const AtlasLayout& layout = layouts[index];
        const PaintedAtlas painted = paint_atlas(inputs, table, layout, archive);
        for (const std::size_t model : layout.models) {
            Dressing& dressing = dressings[model] = {layout.size, {}, painted.attachable};
            for (const std::size_t sprite : table.models[model]) {
                dressing.regions.push_back(layout.region_of(sprite));
                dressing.attachable.blends |= painted.blends[layout.place_of(sprite)];
            }
        }
    });
    for (const AtlasLayout& layout : layouts) {
        const std::string atlas =
            texture_path(dressings[layout.models.front()].attachable.textures.front()) + ".png";
        for (const std::size_t sprite : layout.sprites) {
            const Region& region = layout.region_of(sprite);
            placements.push_back(
                {table.skins[sprite].skin.sprite, atlas, region.corner, region.size});
        }
    }
    return dressings;
}

} // namespace cubist::geyser
