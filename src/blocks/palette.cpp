#include "blocks/palette.hpp"

#include "base/failure.hpp"
#include "blocks/geometry.hpp"
#include "blocks/tints.hpp"
#include "formats/java/mesh_assembler.hpp"

#include <algorithm>

namespace cubist::blocks {
namespace {

ReadyFace make_ready(const java::BakedFace& baked) {
    ReadyFace face{.baked = baked, .facing = nearest_side(baked.corners[0].normal)};
    face.is_flush = lies_on(baked, face.facing);
    if (baked.cull) {
        face.footprint = footprint_of(baked, *baked.cull);
    }
    for (std::size_t corner = 0; corner < baked.corner_count; ++corner) {
        face.spots[corner] = on_side(baked.corners[corner].position, face.facing);
    }
    return face;
}

void add_covers(const std::vector<WeightedPiece>& part, Covers& covers) {
    for (std::size_t side = 0; side < all_directions.size(); ++side) {
        Cover opaque = ~Cover();
        Cover any = ~Cover();
        for (const WeightedPiece& choice : part) {
            opaque &= choice.piece->covers.opaque[side];
            any &= choice.piece->covers.any[side];
        }
        covers.opaque[side] |= opaque;
        covers.any[side] |= any;
    }
}

/// Fills in what follows from the look's pieces.
void summarize(LoadContext& context, Look& look) {
    bool is_tinted = false;
    for (const std::vector<WeightedPiece>& part : look.parts) {
        add_covers(part, look.covers);
        for (const WeightedPiece& choice : part) {
            for (const ReadyFace& face : choice.piece->faces) {
                look.always_shows = look.always_shows || !face.baked.cull;
                is_tinted = is_tinted || face.baked.tint_index >= 0;
            }
        }
    }
    for (std::size_t side = 0; side < all_directions.size(); ++side) {
        if (look.covers.opaque[side].all()) {
            look.solid_sides |= static_cast<std::uint8_t>(1U << side);
        }
    }
    look.darkens = look.solid_sides == all_sides_solid;
    if (is_tinted) {
        look.usual_tint = usual_block_tint(context, look.state);
    }
}

} // namespace

BlockId Palette::add(const BlockState& state) {
    if (const auto known = ids_.find(state); known != ids_.end()) {
        return known->second;
    }
    const auto id = static_cast<BlockId>(looks_.size());
    LoadContext context(*session_, block_state_file(state.block));
    Look look{.state = state};
    const auto loaded = guarded([&] {
        const auto file = load_block_state_file(context, context.key());
        for (const StateCase* entry : file->select(state.properties)) {
            look.parts.push_back(load_part(context, entry->choices));
        }
        summarize(context, look);
    });
    if (!loaded) {
        context.report(loaded.error());
        look = missing_look(state);
    }
    // As in the game, leaves show through each other, and cast shade although they are not opaque.
    if (state.block.path().ends_with("leaves")) {
        look.darkens = true;
    } else {
        look.kind = kinds_.try_emplace(state.block, id).first->second;
    }
    std::ranges::move(context.diagnostics(), std::inserter(diagnostics_, diagnostics_.end()));
    looks_.push_back(std::move(look));
    ids_.emplace(state, id);
    return id;
}

Look Palette::missing_look(const BlockState& state) {
    const Variant missing{.model = {java::model_file("builtin/missing")}};
    // The block's own context may have no steps left.
    LoadContext context(*session_, missing.model.file);
    return guarded([&] {
               Look look{.state = state, .parts = {load_part(context, {&missing, 1})}};
               summarize(context, look);
               return look;
           })
        .value_or(Look{.state = state});
}

std::vector<WeightedPiece> Palette::load_part(LoadContext& context,
                                              std::span<const Variant> choices) {
    std::vector<WeightedPiece> part;
    std::uint64_t weight = 0;
    for (const Variant& variant : choices) {
        weight += variant.weight;
        const Piece& piece = load_piece(context, variant);
        or_throw(context.spend(16 + piece.faces.size()));
        part.push_back({&piece, weight});
    }
    return part;
}

const Piece& Palette::load_piece(LoadContext& context, const Variant& variant) {
    const glm::ivec3 turns = variant.quarter_turns;
    PieceKey key(variant.model.file, turns.x, turns.y, turns.z, variant.uv_lock);
    if (const auto known = pieces_.find(key); known != pieces_.end()) {
        return known->second;
    }
    const java::UnbakedPtr model = java::load_unbaked(context, variant.model);
    Shape shape = bake(context, *model, extensions_);
    or_throw(context.spend(24 * shape.faces.size()));
    shape.turn(turns, variant.uv_lock);
    // Validated here, so that a bad block does not fail every volume that holds it.
    or_throw(freeze(java::to_model(shape, {}, context.limits()), context.limits()));
    return pieces_.emplace(std::move(key), prepare(std::move(shape), model->ambient_occlusion))
        .first->second;
}

Piece Palette::prepare(Shape shape, bool ambient_occlusion) {
    Piece piece{.connections = std::move(shape.connections)};
    for (const java::BakedFace& baked : shape.faces) {
        ReadyFace& face = piece.faces.emplace_back(make_ready(baked));
        face.takes_occlusion = ambient_occlusion && shape.paints[baked.paint].light == 0;
        face.baked.paint = add_paint(shape.paints[baked.paint], baked.color);
    }
    for (Connection& connection : piece.connections) {
        ReadyFace& face = piece.faces[connection.face];
        face.connection = &connection;
        for (std::uint32_t& paint : connection.paints) {
            paint = add_paint(shape.paints[paint], face.baked.color);
        }
    }
    const auto is_opaque = [this](std::uint32_t paint) {
        return paints_[paint].alpha_mode == AlphaMode::opaque;
    };
    for (const ReadyFace& face : piece.faces) {
        const Cover cover = cover_of(face.baked, face.facing);
        piece.covers.any[index_of(face.facing)] |= cover;
        if (face.connection != nullptr ? std::ranges::all_of(face.connection->paints, is_opaque)
                                       : is_opaque(face.baked.paint)) {
            piece.covers.opaque[index_of(face.facing)] |= cover;
        }
    }
    return piece;
}

std::uint32_t Palette::add_paint(java::Paint paint, Rgba face_color) {
    if (face_color.a < 255) {
        paint.alpha_mode = AlphaMode::blend;
    }
    const auto [entry, is_new] =
        paint_places_.try_emplace(paint, static_cast<std::uint32_t>(paints_.size()));
    if (is_new) {
        paints_.push_back(std::move(paint));
    }
    return entry->second;
}

} // namespace cubist::blocks
