#pragma once

#include "cubist/blocks/extensions.hpp"
#include "cubist/loading/load_session.hpp"

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

namespace cubist::blocks {

/// A block state that a mesher has loaded. They count up from 1 in the order of adding.
using BlockId = std::uint32_t;
inline constexpr BlockId air = 0;

/// A box of blocks, by default one section.
struct Volume {
    /// Its lowest block, which becomes the origin of its mesh.
    glm::ivec3 origin{0};
    glm::ivec3 size{16};

    /// Whether a change of the block at `position` calls for a new mesh: it lies inside, or
    /// touches.
    [[nodiscard]] bool depends_on(glm::ivec3 position) const {
        const glm::i64vec3 inside = glm::i64vec3(position) - glm::i64vec3(origin);
        return inside == glm::clamp(inside, glm::i64vec3(-1), glm::i64vec3(size));
    }
};

/// Answers "which block state is here?", for the volume and the blocks that touch it.
using BlockView = FunctionRef<BlockId(glm::ivec3 position)>;

struct MeshOptions {
    bool ambient_occlusion = true;
};

class Palette;

/// Turns blocks into one model a volume: without hidden faces, with textures connected, and with
/// tints and ambient occlusion in the vertex colours.
///
/// It shows the packs as its session saw them, so make a new one after a reload.
class Mesher {
public:
    explicit Mesher(std::shared_ptr<const LoadSession> session, Extensions extensions = {});
    Mesher(Mesher&&) noexcept;
    Mesher& operator=(Mesher&&) noexcept;
    ~Mesher();

    /// Loads a state, unless it has been added before. One that fails shows as the chequered cube,
    /// and `diagnostics` says why. No other call may run meanwhile.
    BlockId add(const BlockState& state);

    [[nodiscard]] std::vector<Diagnostic> diagnostics() const;

    /// Any number of threads may mesh at once.
    [[nodiscard]] Result<ModelPtr> mesh(const Volume& volume, BlockView block_at,
                                        const MeshOptions& options = {}) const;

    /// Meshes in parallel on the session's executor, so several threads call `block_at`.
    [[nodiscard]] std::vector<Result<ModelPtr>> mesh_all(std::span<const Volume> volumes,
                                                         BlockView block_at,
                                                         const MeshOptions& options = {}) const;

private:
    std::unique_ptr<Palette> palette_;
};

} // namespace cubist::blocks
