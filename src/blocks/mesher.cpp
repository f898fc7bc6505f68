#include "cubist/blocks/mesher.hpp"

#include "base/failure.hpp"
#include "blocks/palette.hpp"
#include "formats/java/mesh_assembler.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>

namespace cubist::blocks {
namespace {

/// SplitMix64's finaliser over the coordinates.
std::uint64_t position_hash(glm::ivec3 position) {
    std::uint64_t hash = 0;
    for (int axis = 0; axis < 3; ++axis) {
        hash += static_cast<std::uint32_t>(position[axis]) + 0x9E3779B97F4A7C15U;
        hash = (hash ^ (hash >> 30U)) * 0xBF58476D1CE4E5B9U;
        hash = (hash ^ (hash >> 27U)) * 0x94D049BB133111EBU;
        hash ^= hash >> 31U;
    }
    return hash;
}

const Piece& piece_at(const std::vector<WeightedPiece>& part, glm::ivec3 position) {
    if (part.size() == 1) {
        return *part.front().piece;
    }
    const std::uint64_t draw = position_hash(position) % part.back().weight_so_far;
    return *std::ranges::upper_bound(part, draw, {}, &WeightedPiece::weight_so_far)->piece;
}

void check_volume(const Volume& volume, const Limits& limits) {
    const glm::dvec3 size(volume.size);
    const glm::dvec3 reach = glm::abs(glm::dvec3(volume.origin)) + size;
    if (std::min({size.x, size.y, size.z}) < 0 ||
        std::max({reach.x, reach.y, reach.z}) >= std::numeric_limits<int>::max()) {
        fail("a volume's size cannot be negative, and its blocks must have 32-bit coordinates");
    }
    const double cells = (size.x + 2) * (size.y + 2) * (size.z + 2);
    check_limit(static_cast<std::size_t>(std::min(cells, 1e18)), limits.vertices, "blocks",
                "vertices");
}

/// Meshes one volume. It first finds the faces that show, so that the mesh is allocated once.
class VolumeMesher {
public:
    VolumeMesher(const Palette& palette, const Volume& volume, const MeshOptions& options)
        : palette_(palette), volume_(volume), options_(options),
          most_vertices_(palette.session().limits().vertices),
          strides_(1, std::ptrdiff_t{volume.size.x + 2} * (volume.size.z + 2), volume.size.x + 2) {}

    Model mesh(BlockView block_at) {
        sample(block_at);
        for_each_position(0, [this](glm::ivec3 position) { find_faces(position); });
        java::MeshAssembler assembler(shown_.size());
        std::vector<std::optional<std::uint32_t>> materials(palette_.paints().size());
        for (const ShownFace& shown : shown_) {
            const Cell* cell = cell_at(shown.position);
            const std::uint32_t paint = paint_of(*shown.face, cell);
            if (!materials[paint]) {
                materials[paint] = assembler.add_material(palette_.paints()[paint], Rgba(255));
            }
            add_face(assembler, shown, cell, *materials[paint]);
        }
        return std::move(assembler).finish();
    }

private:
    /// What neighbours ask about is copied here, to keep it together in the cache.
    struct Cell {
        BlockId id = air;
        std::uint8_t solid_sides = 0;
        bool darkens = false;
    };

    struct ShownFace {
        const ReadyFace* face;
        glm::ivec3 position;
    };

    template <class Visit>
    void for_each_position(int margin, const Visit& visit) const {
        for (int y = -margin; y < volume_.size.y + margin; ++y) {
            for (int z = -margin; z < volume_.size.z + margin; ++z) {
                for (int x = -margin; x < volume_.size.x + margin; ++x) {
                    visit(glm::ivec3(x, y, z));
                }
            }
        }
    }

    [[nodiscard]] std::ptrdiff_t stride_of(glm::ivec3 offset) const {
        return offset.x + offset.y * strides_.y + offset.z * strides_.z;
    }
    [[nodiscard]] const Cell* cell_at(glm::ivec3 position) const {
        return &cells_[stride_of(position + 1)];
    }
    [[nodiscard]] const Look& look_of(const Cell& cell) const { return palette_.looks()[cell.id]; }

    void sample(BlockView block_at) {
        const std::vector<Look>& looks = palette_.looks();
        cells_.reserve(strides_.y * (volume_.size.y + 2));
        for_each_position(1, [&](glm::ivec3 position) {
            const BlockId id = block_at(volume_.origin + position);
            if (id >= looks.size()) {
                fail(fmt::format("block {} is not one that this mesher has added", id));
            }
            cells_.push_back({id, looks[id].solid_sides, looks[id].darkens});
        });
    }

    void find_faces(glm::ivec3 position) {
        const Cell* cell = cell_at(position);
        if (cell->id == air) {
            return;
        }
        unsigned walled = 0;
        for (const Direction side : all_directions) {
            const unsigned solid = cell[stride_of(offset_of(side))].solid_sides;
            walled |= (solid >> index_of(opposite(side)) & 1U) << index_of(side);
        }
        const Look& look = look_of(*cell);
        if (walled == all_sides_solid && !look.always_shows) {
            return;
        }
        for (const std::vector<WeightedPiece>& part : look.parts) {
            for (const ReadyFace& face : piece_at(part, volume_.origin + position).faces) {
                const std::optional<Direction> cull = face.baked.cull;
                if (!cull || ((walled >> index_of(*cull) & 1U) == 0 && !is_covered(face, cell))) {
                    shown_.push_back({&face, position});
                }
            }
            if (4 * shown_.size() > most_vertices_) {
                check_limit(4 * shown_.size(), most_vertices_, "vertices", "vertices");
            }
        }
    }

    [[nodiscard]] bool is_covered(const ReadyFace& face, const Cell* cell) const {
        const Cell& neighbor = cell[stride_of(offset_of(*face.baked.cull))];
        if (neighbor.id == air) {
            return false;
        }
        const Look& other = look_of(neighbor);
        const bool is_kin = other.kind != 0 && other.kind == look_of(*cell).kind;
        const auto& covers = is_kin ? other.covers.any : other.covers.opaque;
        return (face.footprint & ~covers[index_of(opposite(*face.baked.cull))]).none();
    }

    std::uint32_t paint_of(const ReadyFace& face, const Cell* cell) {
        if (face.connection == nullptr) {
            return face.baked.paint;
        }
        return face.connection->paint([&](glm::ivec3 offset) {
            const Cell& neighbor = cell[stride_of(offset)];
            return neighbor.id != air && joins(*face.connection->predicate, *cell, neighbor);
        });
    }

    bool joins(const ConnectionPredicate& predicate, const Cell& own, const Cell& neighbor) {
        const auto [answer, is_new] = answers_.try_emplace({&predicate, own.id, neighbor.id});
        if (is_new) {
            answer->second = predicate(look_of(own).state, look_of(neighbor).state);
        }
        return answer->second;
    }

    [[nodiscard]] Rgba color_of(const ShownFace& shown, const Look& look) const {
        const java::BakedFace& face = shown.face->baked;
        if (face.tint_index < 0) {
            return face.color;
        }
        const auto& hook = palette_.extensions().tint;
        const TintRequest request{look.state, face.tint_index, volume_.origin + shown.position,
                                  look.usual_tint};
        return java::multiply(face.color, hook ? hook(request) : request.usual);
    }

    /// The brightness of a side's four corners. Each block that meets there takes a fifth away.
    [[nodiscard]] glm::vec4 corner_light(const ReadyFace& face, const Cell* cell) const {
        const Cell* front = face.is_flush ? cell + stride_of(offset_of(face.facing)) : cell;
        const auto [first_axis, second_axis] = tangents_of(face.facing);
        const auto light_towards = [&](std::ptrdiff_t first, std::ptrdiff_t second) {
            const bool along_first = front[first].darkens;
            const bool along_second = front[second].darkens;
            const bool diagonal = (along_first && along_second) || front[first + second].darkens;
            const std::array dark{face.is_flush && front->darkens, along_first, along_second,
                                  diagonal};
            return 1 - 0.2F * static_cast<float>(std::ranges::count(dark, true));
        };
        const std::ptrdiff_t first = strides_[first_axis];
        const std::ptrdiff_t second = strides_[second_axis];
        return {light_towards(-first, -second), light_towards(first, -second),
                light_towards(-first, second), light_towards(first, second)};
    }

    void add_face(java::MeshAssembler& assembler, const ShownFace& shown, const Cell* cell,
                  std::uint32_t material) const {
        const ReadyFace& face = *shown.face;
        const Rgba color = color_of(shown, look_of(*cell));
        std::array<Rgba, 4> colors{color, color, color, color};
        glm::vec4 light(1);
        const glm::vec4 corners = options_.ambient_occlusion && face.takes_occlusion
                                      ? corner_light(face, cell)
                                      : glm::vec4(1);
        for (int index = 0; index < 4 && corners != glm::vec4(1); ++index) {
            const glm::vec2 spot = face.spots[index];
            light[index] = glm::mix(glm::mix(corners[0], corners[1], spot.x),
                                    glm::mix(corners[2], corners[3], spot.x), spot.y);
            colors[index] = {glm::u8vec3(glm::vec3(color) * light[index] + 0.5F), color.a};
        }
        // Splitting along the brighter diagonal keeps a dark corner from drawing a streak.
        const bool other_diagonal =
            face.baked.corner_count == 4 && light[1] + light[3] > light[0] + light[2];
        assembler.add_face(face.baked, material, glm::vec3(shown.position), other_diagonal);
        assembler.add_colors({colors.data(), face.baked.corner_count});
    }

    const Palette& palette_;
    Volume volume_;
    MeshOptions options_;
    std::size_t most_vertices_;
    glm::vec<3, std::ptrdiff_t> strides_;
    /// The volume and one block more on every side.
    std::vector<Cell> cells_;
    std::vector<ShownFace> shown_;
    std::map<std::tuple<const ConnectionPredicate*, BlockId, BlockId>, bool> answers_;
};

} // namespace

Mesher::Mesher(std::shared_ptr<const LoadSession> session, Extensions extensions)
    : palette_(std::make_unique<Palette>(std::move(session), std::move(extensions))) {}

Mesher::Mesher(Mesher&&) noexcept = default;
Mesher& Mesher::operator=(Mesher&&) noexcept = default;
Mesher::~Mesher() = default;

BlockId Mesher::add(const BlockState& state) { return palette_->add(state); }

std::vector<Diagnostic> Mesher::diagnostics() const {
    return {palette_->diagnostics().begin(), palette_->diagnostics().end()};
}

Result<ModelPtr> Mesher::mesh(const Volume& volume, BlockView block_at,
                              const MeshOptions& options) const {
    return guarded([&] {
        const Limits& limits = palette_->session().limits();
        check_volume(volume, limits);
        return or_throw(freeze(VolumeMesher(*palette_, volume, options).mesh(block_at), limits));
    });
}

std::vector<Result<ModelPtr>> Mesher::mesh_all(std::span<const Volume> volumes, BlockView block_at,
                                               const MeshOptions& options) const {
    std::vector<Result<ModelPtr>> models(volumes.size());
    palette_->session().executor().run(volumes.size(), [&](std::size_t index) {
        models[index] = mesh(volumes[index], block_at, options);
    });
    return models;
}

} // namespace cubist::blocks
