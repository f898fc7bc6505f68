#include "blocks/shape.hpp"

#include "formats/java/baker.hpp"
#include "formats/java/elements.hpp"

#include <glm/ext/matrix_transform.hpp>

#include <algorithm>
#include <span>

namespace cubist::blocks {
namespace {

Direction turned_side(const glm::mat3& rotation, Direction side) {
    return nearest_side(rotation * glm::vec3(offset_of(side)));
}

/// How UVs turn about the texture's centre to look as if they were modelled in their new place.
glm::mat2 locking_turn(const glm::mat3& rotation, const java::BakedFace& face, bool uv_lock) {
    if (!face.side || !face.uv_lock.value_or(uv_lock)) {
        return glm::identity<glm::mat2>();
    }
    const auto plane = [](Direction side) {
        const SideAxes axes = axes_of(side);
        return glm::mat2x3(axes.right, axes.down);
    };
    return glm::transpose(plane(turned_side(rotation, *face.side))) * rotation * plane(*face.side);
}

void turn_connection(Connection& connection, const glm::mat3& rotation, const glm::mat2& uv_turn) {
    const std::array<glm::ivec3, 4> before = connection.steps;
    for (std::size_t index = 0; index < before.size(); ++index) {
        const glm::ivec2 direction(uv_turn * glm::vec2(texture_directions[index]));
        const auto place =
            std::ranges::find(texture_directions, direction) - texture_directions.begin();
        connection.steps[place] = rotation * glm::vec3(before[index]);
    }
}

} // namespace

glm::mat3 state_rotation(glm::ivec3 quarter_turns) {
    const std::array<glm::mat3, 3> clockwise{glm::mat3(1, 0, 0, 0, 0, -1, 0, 1, 0),
                                             glm::mat3(0, 0, 1, 0, 1, 0, -1, 0, 0),
                                             glm::mat3(0, -1, 0, 1, 0, 0, 0, 0, 1)};
    glm::mat3 rotation(1);
    for (int axis = 0; axis < 3; ++axis) {
        for (int turn = 0; turn < quarter_turns[axis]; ++turn) {
            rotation = clockwise[axis] * rotation;
        }
    }
    return rotation;
}

void Shape::append(Shape other, const Limits& limits) {
    if (faces.empty()) {
        *this = std::move(other);
        return;
    }
    java::check_face_count(faces.size() + other.faces.size(), limits);
    const auto first_paint = static_cast<std::uint32_t>(paints.size());
    for (Connection& connection : other.connections) {
        connection.face += faces.size();
        for (std::uint32_t& paint : connection.paints) {
            paint += first_paint;
        }
        connections.push_back(std::move(connection));
    }
    for (const java::BakedFace& face : other.faces) {
        faces.emplace_back(face).paint += first_paint;
    }
    paints.insert(paints.end(), other.paints.begin(), other.paints.end());
}

void Shape::turn(glm::ivec3 quarter_turns, bool uv_lock) {
    if (quarter_turns == glm::ivec3(0)) {
        return;
    }
    const glm::mat3 rotation = state_rotation(quarter_turns);
    for (Connection& connection : connections) {
        turn_connection(connection, rotation,
                        locking_turn(rotation, faces[connection.face], uv_lock));
    }
    for (java::BakedFace& face : faces) {
        const glm::mat2 uv_turn = locking_turn(rotation, face, uv_lock);
        for (Vertex& corner : face.corners) {
            corner = {rotation * (corner.position - 0.5F) + 0.5F, rotation * corner.normal,
                      uv_turn * (corner.uv - 0.5F) + 0.5F};
        }
        for (std::optional<Direction>* side : {&face.side, &face.cull}) {
            if (*side) {
                *side = turned_side(rotation, **side);
            }
        }
    }
}

void Shape::transform(const Affine& matrix) {
    if (matrix == Affine()) {
        return;
    }
    const glm::mat3 normals = matrix.normal_matrix();
    const bool mirrors = matrix.mirrors();
    for (java::BakedFace& face : faces) {
        const std::span corners(face.corners.data(), face.corner_count);
        for (Vertex& corner : corners) {
            corner.position = matrix.point(corner.position);
            corner.normal = normalize_or(normals * corner.normal, corner.normal);
        }
        if (mirrors) {
            std::ranges::reverse(corners);
        }
    }
}

void Shape::connect(Neighbors neighbors) {
    for (const Connection& connection : connections) {
        faces[connection.face].paint =
            connection.paint([neighbors](glm::ivec3 offset) { return neighbors.has(offset); });
    }
    connections.clear();
}

void Shape::tint(FunctionRef<Rgba(int index)> color_of) {
    int index = -1;
    Rgba color(255);
    for (java::BakedFace& face : faces) {
        if (face.tint_index < 0) {
            continue;
        }
        if (face.tint_index != index) {
            index = face.tint_index;
            color = color_of(index);
        }
        face.color = java::multiply(face.color, color);
        face.tint_index = -1;
    }
}

SideAxes axes_of(Direction side) {
    const Quad quad = cube_face(glm::vec3(0), glm::vec3(1), side, {0, 0, 1, 1});
    return {quad.positions[3] - quad.positions[0], quad.positions[1] - quad.positions[0]};
}

Direction nearest_side(glm::vec3 vector) {
    return std::ranges::max(all_directions, {}, [vector](Direction side) {
        return glm::dot(vector, glm::vec3(offset_of(side)));
    });
}

bool lies_on(const java::BakedFace& face, Direction side) {
    const glm::vec3 outward(offset_of(side));
    return std::ranges::all_of(
        std::span(face.corners.data(), face.corner_count), [outward](const Vertex& corner) {
            return std::abs(glm::dot(corner.position - 0.5F, outward) - 0.5F) < 1e-4F;
        });
}

} // namespace cubist::blocks
