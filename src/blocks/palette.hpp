#pragma once

#include "blocks/block_state_file.hpp"
#include "blocks/cover.hpp"
#include "blocks/shape.hpp"
#include "cubist/blocks/mesher.hpp"

#include <map>
#include <set>
#include <tuple>

namespace cubist::blocks {

/// A face with all that meshing would otherwise work out for each block.
struct ReadyFace {
    /// Its paint, and those of its connection, are places in the palette's.
    java::BakedFace baked;
    /// What the neighbour on its cull side must cover.
    Cover footprint;
    /// Null if its texture is fixed.
    const Connection* connection = nullptr;
    bool takes_occlusion = false;
    /// The side that it looks to, and whether it lies on that side.
    Direction facing = Direction::up;
    bool is_flush = false;
    /// Its corners `on_side`.
    std::array<glm::vec2, 4> spots{};
};

/// What a block offers its neighbours to hide behind, by `Direction`.
struct Covers {
    std::array<Cover, 6> opaque;
    /// By any face, clear ones too.
    std::array<Cover, 6> any;
};

/// One model, turned as a variant asks.
struct Piece {
    std::vector<ReadyFace> faces;
    std::vector<Connection> connections;
    Covers covers;
};

struct WeightedPiece {
    const Piece* piece = nullptr;
    /// Its weight and those before it.
    std::uint64_t weight_so_far = 0;
};

/// All that is known of one block state.
struct Look {
    BlockState state;
    /// One piece of each part shows.
    std::vector<std::vector<WeightedPiece>> parts;
    /// What holds whichever pieces show.
    Covers covers;
    /// Equal for states of one block that hide each other's faces, as glass does. Otherwise 0.
    BlockId kind = 0;
    Rgba usual_tint{255};
    /// A bit for each `Direction` whose side is wholly opaque.
    std::uint8_t solid_sides = 0;
    /// It casts ambient occlusion.
    bool darkens = false;
    /// It has a face that no neighbour hides.
    bool always_shows = false;
};

inline constexpr std::uint8_t all_sides_solid = 0b111111;

/// The block states that a mesher has loaded.
class Palette {
public:
    Palette(std::shared_ptr<const LoadSession> session, Extensions extensions)
        : session_(std::move(session)), extensions_(std::move(extensions)), looks_(1) {}

    BlockId add(const BlockState& state);

    [[nodiscard]] const LoadSession& session() const { return *session_; }
    [[nodiscard]] const Extensions& extensions() const { return extensions_; }
    /// By `BlockId`.
    [[nodiscard]] const std::vector<Look>& looks() const { return looks_; }
    [[nodiscard]] const std::vector<java::Paint>& paints() const { return paints_; }
    [[nodiscard]] const std::set<Diagnostic>& diagnostics() const { return diagnostics_; }

private:
    using PieceKey = std::tuple<Key, int, int, int, bool>;

    Look missing_look(const BlockState& state);
    std::vector<WeightedPiece> load_part(LoadContext& context, std::span<const Variant> choices);
    const Piece& load_piece(LoadContext& context, const Variant& variant);
    Piece prepare(Shape shape, bool ambient_occlusion);
    std::uint32_t add_paint(java::Paint paint, Rgba face_color);

    std::shared_ptr<const LoadSession> session_;
    Extensions extensions_;
    std::vector<Look> looks_;
    std::map<BlockState, BlockId> ids_;
    std::map<Key, BlockId> kinds_;
    std::map<PieceKey, Piece> pieces_;
    std::vector<java::Paint> paints_;
    std::map<java::Paint, std::uint32_t> paint_places_;
    std::set<Diagnostic> diagnostics_;
};

} // namespace cubist::blocks
