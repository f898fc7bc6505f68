#include "blocks/transformation.hpp"

namespace cubist::blocks {
namespace {

Affine read_matrix(Json json) {
    const bool is_flat = json.items().size() == 16;
    if (!is_flat && json.size() != 3 && json.size() != 4) {
        json.fail("expected 16 numbers, or rows of 4");
    }
    Affine matrix;
    for (int row = 0; row < 3; ++row) {
        for (int column = 0; column < 4; ++column) {
            matrix.rows[row][column] =
                (is_flat ? json.at(4 * row + column) : json.at(row).at(column)).number();
        }
    }
    return matrix;
}

/// The game's `{axis, angle}` in radians, or Forge's `{"y": 90}` in degrees.
glm::quat read_turn(Json json) {
    if (json.members()["axis"]) {
        return glm::angleAxis(json["angle"].number(), normalize_or(json["axis"].vec3(), {0, 1, 0}));
    }
    return rotation_xyz(
        glm::radians(glm::vec3(json["x"].number(0), json["y"].number(0), json["z"].number(0))));
}

glm::quat read_orientation(Json json) {
    if (!json.is_array()) {
        return read_turn(json);
    }
    if (json.at(0).is_object()) {
        if (json.size() > 32) {
            json.fail("expected at most 32 turns");
        }
        glm::quat product = no_rotation;
        for (const Json turn : json) {
            product *= read_turn(turn);
        }
        return product;
    }
    if (json.size() == 3) {
        return rotation_xyz(glm::radians(json.vec3()));
    }
    const glm::vec4 parts = json.vec4();
    return glm::normalize(glm::quat(parts.w, parts.x, parts.y, parts.z));
}

glm::vec3 read_pivot(Json json, glm::vec3 usual) {
    if (!json.is_string()) {
        return json.vec3(usual);
    }
    if (json.string() == "corner") {
        return glm::vec3(0);
    }
    if (json.string() != "center" && json.string() != "opposing-corner") {
        json.fail("expected corner, center, opposing-corner or 3 numbers");
    }
    return glm::vec3(json.string() == "center" ? 0.5F : 1.0F);
}

} // namespace

Affine read_transformation(Json json, glm::vec3 usual_origin) {
    if (json.is_string() && json.string() == "identity") {
        return {};
    }
    if (json.is_array() || json.members()["matrix"]) {
        return read_matrix(json.is_array() ? json : json["matrix"]);
    }
    const auto rotation = [json](std::string_view name, std::string_view other_name) {
        return read_orientation(json[name] ? json[name] : json[other_name]);
    };
    const glm::vec3 scale =
        json["scale"].is_array() ? json["scale"].vec3() : glm::vec3(json["scale"].number(1));
    const glm::vec3 pivot = read_pivot(json["origin"], usual_origin);
    return Affine::compose(json["translation"].vec3(glm::vec3(0)) + pivot,
                           rotation("left_rotation", "rotation"), scale) *
           Affine::compose(glm::vec3(0), rotation("right_rotation", "post-rotation")) *
           Affine::compose(-pivot);
}

} // namespace cubist::blocks
