#include "formats/java/elements.hpp"

#include "base/text.hpp"
#include "loading/counted_json.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

namespace cubist::java {
namespace {

constexpr std::string_view side_names = "down, up, north, south, west or east";

std::string_view short_name(std::string_view name, Json where) {
    constexpr std::size_t longest = 512;
    if (name.size() > longest) {
        where.fail(fmt::format("a name has at most {} bytes", longest));
    }
    return name;
}

UvRect default_uv(Direction side, glm::vec3 from, glm::vec3 to) {
    const glm::vec3 far_from = pixels_a_block - from;
    const glm::vec3 far_to = pixels_a_block - to;
    switch (side) {
    case Direction::down:
        return {from.x, far_to.z, to.x, far_from.z};
    case Direction::up:
        return {from.x, from.z, to.x, to.z};
    case Direction::north:
        return {far_to.x, far_to.y, far_from.x, far_from.y};
    case Direction::south:
        return {from.x, far_to.y, to.x, far_from.y};
    case Direction::west:
        return {from.z, far_to.y, to.z, far_from.y};
    case Direction::east:
        break;
    }
    return {far_to.z, far_to.y, far_from.z, far_from.y};
}

void read_forge_data(Json owner, Face& face) {
    for (const std::string_view name : {"forge_data", "neoforge_data"}) {
        if (const Json data = owner[name]) {
            face.color = data["color"] ? read_color(data["color"]) : face.color;
            face.light = std::max(face.light, read_light_level(data["block_light"]));
        }
    }
}

/// `face` holds what its element gives to all faces.
Face read_face(Json json, Face face, const Element& element) {
    const std::string_view texture = read_name(json.members()["texture"]);
    face.texture = texture.substr(texture.starts_with('#') ? 1 : 0);
    face.uv = json["uv"].vec4(default_uv(face.side, element.from, element.to));
    face.quarter_turns = read_quarter_turns(json["rotation"]);
    face.cull = side_named(json["cullface"].is_string() ? json["cullface"].string() : "");
    face.tint_index = json["tintindex"].integer(-1);
    read_forge_data(json, face);
    return face;
}

glm::vec3 read_angles(Json rotation) {
    if (!rotation["axis"] && !rotation["angle"]) {
        return {rotation["x"].number(0), rotation["y"].number(0), rotation["z"].number(0)};
    }
    const std::string axis = lowercase(read_name(rotation["axis"]));
    if (axis != "x" && axis != "y" && axis != "z") {
        rotation["axis"].fail("expected x, y or z");
    }
    glm::vec3 angles(0);
    angles[axis[0] - 'x'] = rotation["angle"].number();
    return angles;
}

void read_rotation(Json rotation, Element& element) {
    element.origin = rotation["origin"].vec3(element.origin);
    element.angles = read_angles(rotation);
    if (rotation["rescale"].boolean(false)) {
        const glm::mat3 axes = glm::mat3_cast(rotation_zyx(glm::radians(element.angles)));
        for (int axis = 0; axis < 3; ++axis) {
            const glm::vec3 turned = glm::abs(axes[axis]);
            element.stretch[axis] = 1 / std::max({turned.x, turned.y, turned.z});
        }
    }
}

glm::vec3 read_corner(LoadContext& context, Json json) {
    const glm::vec3 corner = json.vec3();
    if (corner != glm::clamp(corner, -16.0F, 32.0F)) {
        context.report(json.warning("the game refuses coordinates outside -16 to 32"));
    }
    return corner;
}

Rgba brightness_of(Direction side) {
    constexpr std::array<std::uint8_t, 6> levels{128, 255, 204, 204, 153, 153};
    return {glm::u8vec3(levels[index_of(side)]), 255};
}

Element read_element(LoadContext& context, Json json) {
    Element element{.from = read_corner(context, json.members()["from"]),
                    .to = read_corner(context, json["to"]),
                    .shade = json["shade"].boolean(true)};
    if (const Json rotation = json["rotation"].members()) {
        read_rotation(rotation, element);
    }
    Face common{.light = read_light_level(json["light_emission"])};
    read_forge_data(json, common);
    if (const Json side = json["shade_direction_override"]) {
        element.shade = false;
        common.color = multiply(common.color, brightness_of(read_side(side)));
    }

    std::array<Json, 6> faces;
    for (const Json face : json["faces"].members()) {
        const auto side = side_named(face.name());
        if (!side) {
            face.fail(fmt::format("a face is named {}", side_names));
        }
        faces[index_of(*side)] = face;
    }
    element.faces.reserve(std::min(faces.size(), json["faces"].size()));
    for (const Direction side : all_directions) {
        if (const Json face = faces[index_of(side)]) {
            common.side = side;
            element.faces.push_back(read_face(face, common, element));
        }
    }
    return element;
}

} // namespace

Affine Element::placement() const {
    const Affine to_blocks = Affine::from(glm::mat3(1 / pixels_a_block), glm::vec3(0));
    if (angles == glm::vec3(0)) {
        return to_blocks;
    }
    return to_blocks * Affine::about(origin, rotation_zyx(glm::radians(angles)), stretch);
}

std::vector<Element> read_elements(LoadContext& context, Json elements) {
    std::vector<Element> result;
    result.reserve(counted_list(context, elements.items(), 16).size());
    for (const Json element : elements) {
        result.push_back(read_element(context, element));
    }
    return result;
}

std::string_view read_name(Json name) { return short_name(name.string(), name); }

std::string_view read_member_name(Json member) { return short_name(member.name(), member); }

std::optional<Rgba> parse_color(std::string_view digits) {
    digits.remove_prefix(digits.starts_with('#') ? 1 : 0);
    std::uint32_t argb = 0;
    const char* end = digits.data() + digits.size();
    if ((digits.size() != 6 && digits.size() != 8) ||
        std::from_chars(digits.data(), end, argb, 16).ptr != end) {
        return std::nullopt;
    }
    return from_argb(digits.size() == 6 ? argb | 0xFF000000U : argb);
}

Rgba read_packed_color(Json color) {
    const double number = std::clamp(color.precise_number(), -2147483648.0, 4294967295.0);
    return from_argb(static_cast<std::uint32_t>(static_cast<std::int64_t>(number)));
}

Rgba read_color(Json color) {
    if (color.is_number()) {
        return read_packed_color(color);
    }
    const auto parsed = parse_color(color.string());
    if (!parsed) {
        color.fail("expected a colour as RRGGBB or AARRGGBB");
    }
    return *parsed;
}

int read_light_level(Json level) { return std::clamp(level.integer(0), 0, full_light); }

int read_quarter_turns(Json degrees) {
    const int angle = degrees.integer(0);
    if (angle % 90 != 0) {
        degrees.fail("expected a multiple of 90");
    }
    return (angle / 90 % 4 + 4) % 4;
}

std::optional<Direction> side_named(std::string_view name) {
    for (const Direction side : all_directions) {
        if (equal_ignoring_case(name, name_of(side))) {
            return side;
        }
    }
    return equal_ignoring_case(name, "bottom") ? std::optional(Direction::down) : std::nullopt;
}

Direction read_side(Json name) {
    const auto side = side_named(name.string());
    if (!side) {
        name.fail(fmt::format("expected {}", side_names));
    }
    return *side;
}

} // namespace cubist::java
