#include "blocks/cover.hpp"

#include "blocks/shape.hpp"

namespace cubist::blocks {
namespace {

constexpr int squares_a_side = 16;
/// Of a square, for rounding errors.
constexpr float square_slack = 0.01F;

struct SideRectangle {
    glm::vec2 min{squares_a_side};
    glm::vec2 max{0};
};

glm::vec2 square_at(const Vertex& corner, Direction side) {
    return on_side(corner.position, side) * static_cast<float>(squares_a_side);
}

SideRectangle rectangle_around(const java::BakedFace& face, Direction side) {
    SideRectangle box;
    for (std::size_t index = 0; index < face.corner_count; ++index) {
        box.min = glm::min(box.min, square_at(face.corners[index], side));
        box.max = glm::max(box.max, square_at(face.corners[index], side));
    }
    return box;
}

bool fills_rectangle(const java::BakedFace& face, Direction side, const SideRectangle& box) {
    const glm::vec2 first = square_at(face.corners[2], side) - square_at(face.corners[0], side);
    const glm::vec2 second = square_at(face.corners[3], side) - square_at(face.corners[1], side);
    const glm::vec2 size = box.max - box.min;
    return face.corner_count == 4 &&
           std::abs(first.x * second.y - first.y * second.x) / 2 > size.x * size.y - square_slack;
}

Cover squares_between(glm::ivec2 first, glm::ivec2 end) {
    Cover cover;
    if (first.x < end.x) {
        const Cover row((1U << end.x) - (1U << first.x));
        for (int y = first.y; y < end.y; ++y) {
            cover |= row << (y * squares_a_side);
        }
    }
    return cover;
}

} // namespace

glm::vec2 on_side(glm::vec3 point, Direction side) {
    // Unlike a clamp, this leaves no NaN.
    const auto within_block = [](float value) { return value > 0 ? std::min(value, 1.0F) : 0.0F; };
    const auto [first, second] = tangents_of(side);
    return {within_block(point[first]), within_block(point[second])};
}

Cover cover_of(const java::BakedFace& face, Direction side) {
    const SideRectangle box = rectangle_around(face, side);
    if (!lies_on(face, side) || nearest_side(face.corners[0].normal) != side ||
        !fills_rectangle(face, side, box)) {
        return {};
    }
    return squares_between(glm::ceil(box.min - square_slack), glm::floor(box.max + square_slack));
}

Cover footprint_of(const java::BakedFace& face, Direction side) {
    const SideRectangle box = rectangle_around(face, side);
    const Cover touched =
        squares_between(glm::floor(box.min + square_slack), glm::ceil(box.max - square_slack));
    return lies_on(face, side) && touched.any() ? touched : ~Cover();
}

} // namespace cubist::blocks
