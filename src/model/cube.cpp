#include "model/cube.hpp"

#include "base/failure.hpp"

#include <algorithm>
#include <set>

namespace cubist {
namespace {

/// For each side, whether its corners take `to` (1) or `from` (0) on each axis.
constexpr std::array<std::array<glm::bvec3, 4>, 6> face_corners{{
    {{{0, 0, 1}, {0, 0, 0}, {1, 0, 0}, {1, 0, 1}}},
    {{{0, 1, 0}, {0, 1, 1}, {1, 1, 1}, {1, 1, 0}}},
    {{{1, 1, 0}, {1, 0, 0}, {0, 0, 0}, {0, 1, 0}}},
    {{{0, 1, 1}, {0, 0, 1}, {1, 0, 1}, {1, 1, 1}}},
    {{{0, 1, 0}, {0, 0, 0}, {0, 0, 1}, {0, 1, 1}}},
    {{{1, 1, 1}, {1, 0, 1}, {1, 0, 0}, {1, 1, 0}}},
}};

/// A side of a texel, as a bit.
constexpr std::uint8_t bit_of(Direction side) {
    return static_cast<std::uint8_t>(1U << index_of(side));
}

/// Finds the texels of a texture's frames that have a clear neighbour.
class Outline {
public:
    explicit Outline(const Texture& texture)
        : size_(texture.cell_size()), open_sides_(static_cast<std::size_t>(size_.x) * size_.y) {
        std::set<int> cells{texture.flipbook.at(0).cell};
        for (const Flipbook::Frame& frame : texture.flipbook.frames) {
            cells.insert(frame.cell);
        }
        for (const int cell : cells) {
            mark_open_sides(*texture.image, texture.cell_corner(cell));
        }
    }

    /// One wall for each unbroken run of texels that are open to that side.
    void add_walls(Direction side, const Limits& limits, std::vector<Quad>& quads) const {
        const glm::ivec2 along = offset_of(side).x == 0 ? glm::ivec2(1, 0) : glm::ivec2(0, 1);
        const auto is_open_here = [side](std::uint8_t sides) {
            return (sides & bit_of(side)) != 0;
        };
        for (auto at = open_sides_.begin();
             (at = std::find_if(at, open_sides_.end(), is_open_here)) != open_sides_.end(); ++at) {
            const auto place = at - open_sides_.begin();
            const glm::ivec2 first(place % size_.x, place / size_.x);
            if (is_open(first - along, side)) {
                continue;
            }
            glm::ivec2 last = first;
            while (is_open(last + along, side)) {
                last += along;
            }
            check_limit(quads.size(), limits.list_entries, "walls around texels", "list_entries");
            quads.push_back(wall(side, first, last, along));
        }
    }

private:
    void mark_open_sides(const Image& image, glm::ivec2 corner) {
        std::uint8_t* sides = open_sides_.data();
        for (int y = 0; y < size_.y; ++y) {
            const Rgba* texel = &image.at(corner.x, corner.y + y);
            for (int x = 0; x < size_.x; ++x, ++texel, ++sides) {
                const auto if_open = [texel](bool is_edge, int step, Direction side) {
                    return is_edge || texel[step].a == 0 ? bit_of(side) : 0U;
                };
                if (texel->a > 0) {
                    *sides = static_cast<std::uint8_t>(
                        *sides | if_open(y == 0, -image.size.x, Direction::up) |
                        if_open(y == size_.y - 1, image.size.x, Direction::down) |
                        if_open(x == 0, -1, Direction::west) |
                        if_open(x == size_.x - 1, 1, Direction::east));
                }
            }
        }
    }

    [[nodiscard]] bool is_open(glm::ivec2 texel, Direction side) const {
        return texel.x >= 0 && texel.y >= 0 && texel.x < size_.x && texel.y < size_.y &&
               (open_sides_[static_cast<std::size_t>(texel.y) * size_.x + texel.x] &
                bit_of(side)) != 0;
    }

    [[nodiscard]] Quad wall(Direction side, glm::ivec2 first, glm::ivec2 last,
                            glm::ivec2 along) const {
        const glm::vec2 low = glm::vec2(first) / glm::vec2(size_);
        const glm::vec2 high = glm::vec2(last + 1) / glm::vec2(size_);
        Quad quad = cube_face({low.x, 1 - high.y, 0}, {high.x, 1 - low.y, 1}, side, {});
        for (std::size_t i = 0; i < 4; ++i) {
            // Across the run it reads the middle of the texels, so that no neighbour shows.
            const glm::vec2 beneath(quad.positions[i].x, 1 - quad.positions[i].y);
            quad.uvs[i] = glm::mix((low + high) * 0.5F, beneath, glm::bvec2(along));
        }
        return quad;
    }

    glm::ivec2 size_;
    /// For each texel of a cell, the sides that are open in any frame.
    std::vector<std::uint8_t> open_sides_;
};

} // namespace

Quad cube_face(glm::vec3 from, glm::vec3 to, Direction side, UvRect uv, int quarter_turns) {
    const std::array<glm::vec2, 4> uvs{{{uv.x, uv.y}, {uv.x, uv.w}, {uv.z, uv.w}, {uv.z, uv.y}}};
    Quad quad;
    for (std::size_t i = 0; i < 4; ++i) {
        quad.positions[i] = glm::mix(from, to, face_corners[index_of(side)][i]);
        quad.uvs[i] = uvs[(i + static_cast<std::size_t>(quarter_turns)) % 4];
    }
    return quad;
}

std::array<UvRect, 6> box_uv(glm::vec2 offset, glm::vec3 size, bool mirrored) {
    const float w = size.x;
    const float h = size.y;
    const float d = size.z;
    std::array<UvRect, 6> rects{{{d + 2 * w, 0, d + w, d},
                                 {d + w, d, d, 0},
                                 {d, d, d + w, d + h},
                                 {2 * d + w, d, 2 * d + 2 * w, d + h},
                                 {d + w, d, 2 * d + w, d + h},
                                 {0, d, d, d + h}}};
    for (UvRect& rect : rects) {
        rect += UvRect(offset, offset);
        if (mirrored) {
            std::swap(rect.x, rect.z);
        }
    }
    if (mirrored) {
        std::swap(rects[index_of(Direction::east)], rects[index_of(Direction::west)]);
    }
    return rects;
}

int quarter_turns_in(int degrees) { return (degrees / 90 % 4 + 4) % 4; }

std::size_t steps_to_extrude(const Texture& texture) {
    return texture.flipbook.frames.size() + (texture.image ? texture.image->pixels.size() / 4 : 0);
}

std::vector<Quad> extrude(const Texture& texture, const Limits& limits) {
    std::vector<Quad> quads{cube_face(glm::vec3(0), glm::vec3(1), Direction::south, {0, 0, 1, 1}),
                            cube_face(glm::vec3(0), glm::vec3(1), Direction::north, {1, 0, 0, 1})};
    if (texture.image) {
        const Outline outline(texture);
        for (const Direction side :
             {Direction::up, Direction::down, Direction::west, Direction::east}) {
            outline.add_walls(side, limits, quads);
        }
    }
    return quads;
}

} // namespace cubist
