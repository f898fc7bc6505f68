#include "geyser/boxes.hpp"

#include "blocks/shape.hpp"

#include <glm/gtx/euler_angles.hpp>

#include <algorithm>

namespace cubist::geyser {
namespace {

/// As `Rz·Ry·Rx`.
glm::vec3 degrees_of(const glm::dmat3& rotation) {
    glm::dvec3 angles;
    glm::extractEulerAngleZYX(glm::dmat4(rotation), angles.z, angles.y, angles.x);
    return glm::degrees(angles);
}

glm::dmat3 rotation_of(const java::Element& element) {
    const glm::dvec3 angles = glm::radians(glm::dvec3(element.angles));
    return {glm::eulerAngleZYX(angles.z, angles.y, angles.x)};
}

Quad unit_face(const java::Face& face) {
    return cube_face(glm::vec3(0), glm::vec3(1), face.side, face.uv / java::pixels_a_block,
                     face.quarter_turns);
}

/// Has the block mesher turn the face of a whole block, and reads side and UVs back from it.
void turn_face(java::Face& face, glm::ivec3 quarter_turns, bool uv_lock) {
    blocks::Shape shape;
    java::BakedFace& baked = shape.faces.emplace_back(java::BakedFace{.side = face.side});
    const Quad before = unit_face(face);
    for (std::size_t corner = 0; corner < 4; ++corner) {
        baked.corners[corner] = {.position = before.positions[corner], .uv = before.uvs[corner]};
    }
    shape.turn(quarter_turns, uv_lock);

    face.side = *baked.side;
    auto& corners = baked.corners;
    std::ranges::rotate(
        corners, std::ranges::find(corners, unit_face(face).positions[0], &Vertex::position));
    const bool is_upright =
        corners[0].uv.x == corners[1].uv.x && corners[0].uv.y == corners[3].uv.y;
    face.quarter_turns = is_upright ? 0 : 1;
    face.uv = java::pixels_a_block * (is_upright ? UvRect(corners[0].uv, corners[2].uv)
                                                 : UvRect(corners[3].uv, corners[1].uv));
}

} // namespace

java::Element settled(java::Element element) {
    if (element.stretch != glm::vec3(1)) {
        element.from = element.origin + (element.from - element.origin) * element.stretch;
        element.to = element.origin + (element.to - element.origin) * element.stretch;
        element.stretch = glm::vec3(1);
    }
    std::erase_if(element.faces, [&element](const java::Face& face) {
        return cube_face(element.from, element.to, face.side, {}).normal() == glm::vec3(0);
    });
    return element;
}

bool transform(Box& box, const Affine& matrix) {
    if (matrix == Affine()) {
        return true;
    }
    java::Element& element = box.element;
    const Affine whole = matrix * Affine::from(glm::mat3(rotation_of(element)), glm::vec3(0));
    const glm::vec3 scale = whole.scale();
    const glm::vec3 origin =
        matrix.point(element.origin / java::pixels_a_block) * java::pixels_a_block;
    element.from = origin + (element.from - element.origin) * scale;
    element.to = origin + (element.to - element.origin) * scale;
    element.origin = origin;
    element.angles = degrees_of(glm::mat3_cast(whole.rotation()));

    const glm::mat3 lost =
        whole.linear() - Affine::compose(glm::vec3(0), whole.rotation(), scale).linear();
    return !whole.mirrors() &&
           glm::length(lost[0]) + glm::length(lost[1]) + glm::length(lost[2]) < 1e-3F;
}

void turn(Box& box, glm::ivec3 quarter_turns, bool uv_lock) {
    if (quarter_turns == glm::ivec3(0)) {
        return;
    }
    java::Element& element = box.element;
    const glm::mat3 rotation = blocks::state_rotation(quarter_turns);
    const auto moved = [&rotation](glm::vec3 point) { return rotation * (point - 8.0F) + 8.0F; };
    const glm::bvec3 reversed = glm::lessThan(rotation * glm::vec3(1), glm::vec3(0));
    const glm::vec3 from = moved(element.from);
    const glm::vec3 to = moved(element.to);
    element.from = glm::mix(from, to, reversed);
    element.to = glm::mix(to, from, reversed);
    element.origin = moved(element.origin);
    const glm::dmat3 precise(rotation);
    element.angles = degrees_of(precise * rotation_of(element) * glm::transpose(precise));

    const std::array<std::uint32_t, 6> skins = box.skins;
    for (java::Face& face : element.faces) {
        const std::uint32_t skin = skins[index_of(face.side)];
        turn_face(face, quarter_turns, uv_lock);
        box.skins[index_of(face.side)] = skin;
    }
}

} // namespace cubist::geyser
