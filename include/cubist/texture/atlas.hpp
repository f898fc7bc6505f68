#pragma once

#include "cubist/texture/texture.hpp"

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

namespace cubist {

/// Where one image lies in an atlas.
struct Sprite {
    struct Cell {
        int page = 0;
        /// Of the picture itself; its padding lies around it.
        glm::ivec2 corner{0};
    };

    /// Its place in the order in which sprites were added.
    std::uint32_t index = 0;
    /// The first texture that asked for it.
    Texture texture;
    /// A large image is on no page. Its cells are then places in the image itself.
    bool stands_alone = false;
    /// One for each cell of the flipbook.
    std::vector<Cell> cells;

    /// A cell with its padding, as it lies on its page from `corner - Atlas::padding`. The padding
    /// continues the picture as its sampler would. A sprite that stands alone has no page and no
    /// padding: upload `texture.image` instead.
    [[nodiscard]] Image padded_cell(int cell) const;
};

/// Gives images places on square pages. It only grows: a sprite never moves and lives as long as
/// the atlas, so a backend uploads just those that it has not seen. Any thread may use it.
class Atlas {
public:
    static constexpr int page_size = 2048;
    /// Texels around each cell. Cells are aligned to it too, which keeps them apart in every level
    /// down to an eighth of the size.
    static constexpr int padding = 8;
    static constexpr int mip_levels = 4;
    /// An image with a longer side than this stands alone.
    static constexpr int largest_side = 512;

    Atlas();
    ~Atlas();

    /// Equal images share a sprite. Null for a texture without pixels.
    const Sprite* add(const Texture& texture);

    /// Packs tighter than adding one by one. None may be null.
    void add(std::span<const Texture* const> textures);

    [[nodiscard]] std::size_t sprite_count() const;
    /// `index` must be below `sprite_count()`.
    [[nodiscard]] const Sprite& sprite(std::size_t index) const;
    [[nodiscard]] int page_count() const;

    /// Puts a page's pixels together. A page that does not exist yet is clear.
    [[nodiscard]] Image page(int index) const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace cubist
