#include "geyser/block_conversion.hpp"

#include "base/failure.hpp"
#include "geyser/block_light.hpp"
#include "geyser/json_file.hpp"
#include "geyser/names.hpp"
#include "geyser/pictures.hpp"
#include "geyser/timeline.hpp"

namespace cubist::geyser {
namespace {

/// In blocks. Bedrock refuses a larger geometry.
constexpr float largest_block = 30 / java::pixels_a_block + 1e-4F;

struct BlockShape {
    std::string geometry;
    /// By material instance.
    std::map<std::string, Skin> skins;
    bool is_full = false;
    bool is_shaded = true;
    bool ambient_occlusion = true;
};

struct Tile {
    Skin skin;
    std::string image;
    /// What the render method has to cope with.
    Coverage coverage = Coverage::opaque;
    /// Null for a still.
    OutJson flipbook;
};

/// Bedrock's own cube hides the faces of its neighbours, which no geometry of a pack's does.
bool is_full_block(const Figure& figure) {
    if (figure.boxes.size() != 1) {
        return false;
    }
    const java::Element& element = figure.boxes[0].element;
    return element.from == glm::vec3(0) && element.to == glm::vec3(16) &&
           element.angles == glm::vec3(0) && element.faces.size() == all_directions.size() &&
           std::ranges::all_of(element.faces, [](const java::Face& face) {
               return face.uv == UvRect(0, 0, 16, 16) && face.quarter_turns == 0;
           });
}

BlockShape shape_of(const Figure& figure, Archive& archive) {
    BlockShape shape{.is_full = is_full_block(figure),
                     .is_shaded = std::ranges::any_of(
                         figure.boxes, [](const Box& box) { return box.element.shade; }),
                     .ambient_occlusion = figure.ambient_occlusion};
    shape.skins["*"] = figure.skins.empty() ? Skin{"missingno"} : figure.skins[0];
    if (shape.is_full) {
        shape.geometry = "minecraft:geometry.full_block";
        for (const Direction side : all_directions) {
            if (const std::uint32_t skin = figure.boxes[0].skins[index_of(side)]; skin != 0) {
                shape.skins[std::string(name_of(side))] = figure.skins[skin];
            }
        }
    } else {
        shape.geometry = archive.add(block_geometry(figure));
        for (std::size_t skin = 0; skin < figure.skins.size(); ++skin) {
            shape.skins[material_instance(skin)] = figure.skins[skin];
        }
    }
    return shape;
}

/// Nothing if the states are better left as Bedrock has them.
std::optional<BlockShape> convert_shape(Inputs& inputs, const BlockLook& look, Archive& archive) {
    Notes& notes = inputs.notes;
    const Key file = blocks::block_state_file(look.block);
    Reader reader(inputs.measured, file);
    const Result<Figure> figure =
        guarded([&] { return block_figure(reader, look.variants, look.tint, notes.approximated); });
    reader.sign_off(notes);
    const auto leave_out = [&](std::string_view reason) {
        const std::string more =
            look.states.size() > 1 ? fmt::format(" and {} more", look.states.size() - 1) : "";
        notes.left_out.add({file}, fmt::format("[{}]{}: {}", look.states[0], more, reason));
        return std::nullopt;
    };
    if (!figure) {
        return leave_out(figure.error().message);
    }
    if (figure->is_missing) {
        return leave_out("its model cannot be loaded");
    }
    if (glm::any(glm::greaterThan(figure->bounds().size(), glm::vec3(largest_block)))) {
        return leave_out("Bedrock takes no block of more than 30 pixels a side");
    }
    if (std::ranges::any_of(figure->skins,
                            [](const Skin& skin) { return skin.tint != Rgba(255); })) {
        notes.approximated.add({file}, "its tint is the same in every biome");
    }
    return shape_of(*figure, archive);
}

/// Bedrock's terrain atlas wants squares, and a flipbook as a column of them.
void convert_tile(Inputs& inputs, Tile& tile, Archive& archive) {
    const java::TexturePtr texture = decoded_sprite(inputs, tile.skin);
    const glm::ivec2 cell = texture->cell_size();
    const int side = std::min(std::max(cell.x, cell.y), largest_texture);
    if (side < std::max(cell.x, cell.y)) {
        inputs.notes.approximated.add({texture->name},
                                      fmt::format("it is scaled down to {} pixels", side));
    }
    const Timeline timeline =
        make_timeline({&texture, 1}, largest_texture / side, inputs.notes.approximated);
    const auto count = static_cast<int>(timeline.pictures.size());
    Image strip = Image::filled({side, side * count}, {});
    for (int place = 0; place < count; ++place) {
        paste(picture_of(*texture, timeline.pictures[place][0], glm::ivec2(side), tile.skin.tint),
              strip, {0, side * place});
    }
    tile.image = archive.add(strip);
    tile.coverage = wants_blending(*texture) ? Coverage::translucent
                                             : std::min(texture->coverage, Coverage::cutout);
    if (timeline.moves()) {
        tile.flipbook = {{"flipbook_texture", texture_path(tile.image)},
                         {"atlas_tile", texture_key(tile.image)},
                         {"ticks_per_frame", timeline.ticks_a_step},
                         {"frames", timeline.steps},
                         {"blend_frames", texture->flipbook.interpolate}};
    }
}

/// By the identity of the skin.
using Tiles = std::map<std::string, Tile>;

Tiles convert_tiles(Inputs& inputs, std::span<const std::optional<BlockShape>> shapes,
                    Archive& archive) {
    Tiles tiles;
    std::vector<Tile*> pending;
    for (const std::optional<BlockShape>& shape : shapes) {
        for (const auto& [instance, skin] : shape ? shape->skins : decltype(shape->skins)()) {
            if (const auto [entry, is_new] = tiles.try_emplace(skin.identity(), Tile{skin});
                is_new) {
                pending.push_back(&entry->second);
            }
        }
    }
    inputs.run("Converting block textures", pending.size(),
               [&](std::size_t index) { convert_tile(inputs, *pending[index], archive); });
    return tiles;
}

OutJson components_of(const BlockShape& shape, const Tiles& tiles) {
    // All material instances of a block must have the same method.
    constexpr std::array methods{"opaque", "alpha_test_single_sided", "blend"};
    Coverage coverage = Coverage::opaque;
    for (const auto& [instance, skin] : shape.skins) {
        coverage = std::max(coverage, tiles.at(skin.identity()).coverage);
    }
    OutJson components{{"geometry", shape.geometry},
                       {"light_dampening", shape.is_full && coverage == Coverage::opaque ? 15 : 0}};
    for (const auto& [instance, skin] : shape.skins) {
        components["material_instances"][instance] = {
            {"texture", texture_key(tiles.at(skin.identity()).image)},
            {"render_method", methods[static_cast<std::size_t>(coverage)]},
            {"face_dimming", shape.is_shaded},
            {"ambient_occlusion", shape.ambient_occlusion}};
    }
    return components;
}

void add_flipbooks(const Tiles& tiles, Archive& archive) {
    std::map<std::string, OutJson> by_image;
    for (const auto& [identity, tile] : tiles) {
        if (!tile.flipbook.is_null()) {
            by_image.emplace(tile.image, tile.flipbook);
        }
    }
    OutJson flipbooks;
    for (auto& [image, flipbook] : by_image) {
        flipbooks.push_back(std::move(flipbook));
    }
    if (!flipbooks.empty()) {
        archive.add("textures/flipbook_textures.json", flipbooks.dump());
    }
}

} // namespace

BedrockBlocks convert_blocks(Inputs& inputs, std::span<const BlockLook> looks, Archive& archive) {
    std::vector<std::optional<BlockShape>> shapes(looks.size());
    inputs.run("Converting blocks", looks.size(), [&](std::size_t index) {
        shapes[index] = convert_shape(inputs, looks[index], archive);
    });
    const Tiles tiles = convert_tiles(inputs, shapes, archive);
    add_flipbooks(tiles, archive);

    BedrockBlocks result;
    OutJson file{{"format_version", 1}};
    for (std::size_t index = 0; index < looks.size(); ++index) {
        if (!shapes[index]) {
            continue;
        }
        const Key& block = looks[index].block;
        OutJson& entry = file["blocks"][block.str()];
        entry["name"] = "block_" + hashed(block.str());
        entry["only_override_states"] = true;
        const OutJson components = components_of(*shapes[index], tiles);
        for (const std::string& state : looks[index].states) {
            OutJson& own = state.empty() ? entry : entry["state_overrides"][state];
            own.update(components);
            if (const int light = light_of(block, state); light > 0) {
                own["light_emission"] = light;
            }
            result.states[block].push_back(state);
        }
    }
    for (const auto& [identity, tile] : tiles) {
        result.images.insert(tile.image);
    }
    if (!result.states.empty()) {
        result.mappings = indented(file);
    }
    return result;
}

} // namespace cubist::geyser
