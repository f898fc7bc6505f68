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

/// Finds the texels of a texture's frames that have a clear neighbour.
class Outline {
public:
    explicit Outline(const Texture& texture) : image_(*texture.image), size_(texture.cell_size()) {
        std::set<int> cells{texture.flipbook.at(0).cell};
        for (const Flipbook::Frame& frame : texture.flipbook.frames) {
            cells.insert(frame.cell);
        }
        for (const int cell : cells) {
            corners_.push_back(texture.cell_corner(cell));
        }
    }

    /// One wall for each unbroken run of texels that are open to that side.
    void add_walls(Direction side, const Limits& limits, std::vector<Quad>& quads) const {
        const glm::ivec2 outward(offset_of(side).x, -offset_of(side).y);
        const glm::ivec2 along(outward.x == 0 ? 1 : 0, outward.y == 0 ? 1 : 0);
        for (int y = 0; y < size_.y; ++y) {
            for (int x = 0; x < size_.x; ++x) {
                const glm::ivec2 first(x, y);
                if (!is_open(first, outward) || is_open(first - along, outward)) {
                    continue;
                }
                glm::ivec2 last = first;
                while (is_open(last + along, outward)) {
                    last += along;
                }
                check_limit(4 * quads.size(), limits.vertices, "vertices", "vertices");
                quads.push_back(wall(side, first, last, along));
            }
        }
    }

private:
    [[nodiscard]] bool is_solid(glm::ivec2 corner, glm::ivec2 texel) const {
        return texel.x >= 0 && texel.y >= 0 && texel.x < size_.x && texel.y < size_.y &&
               image_.at(corner.x + texel.x, corner.y + texel.y).a > 0;
    }

    [[nodiscard]] bool is_open(glm::ivec2 texel, glm::ivec2 outward) const {
        return std::ranges::any_of(corners_, [&](glm::ivec2 corner) {
            return is_solid(corner, texel) && !is_solid(corner, texel + outward);
        });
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

    const Image& image_;
    glm::ivec2 size_;
    std::vector<glm::ivec2> corners_;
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
