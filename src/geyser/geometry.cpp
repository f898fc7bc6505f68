#include "geyser/geometry.hpp"

#include "geyser/names.hpp"

#include <algorithm>
#include <cmath>

// Cubes are most of a pack's JSON and hold only numbers, so they are written without a tree.

namespace cubist::geyser {
namespace {

/// To four decimals, by whole numbers, which is several times as quick as formatting a float.
void append_decimal(std::string& text, float number) {
    constexpr double largest = 1e6;
    constexpr int scale = 10'000;
    const double bounded = std::isnan(number) ? 0 : std::clamp<double>(number, -largest, largest);
    const std::int64_t scaled = std::llround(std::abs(bounded) * scale);
    if (bounded < 0 && scaled != 0) {
        text += '-';
    }
    const fmt::format_int whole(scaled / scale);
    text.append(whole.data(), whole.size());
    if (scaled % scale != 0) {
        text += '.';
        for (std::int64_t rest = scaled % scale; rest != 0; rest = rest * 10 % scale) {
            text += static_cast<char>('0' + rest * 10 / scale);
        }
    }
}

template <glm::length_t Size>
void append_list(std::string& text, glm::vec<Size, float> numbers) {
    for (glm::length_t index = 0; index < Size; ++index) {
        text += index == 0 ? '[' : ',';
        append_decimal(text, numbers[index]);
    }
    text += ']';
}

glm::vec3 bedrock_point(glm::vec3 pixels) { return bedrock_offset(pixels - glm::vec3(8, 0, 8)); }

void append_face(std::string& text, const java::Face& face, const Region& region) {
    const glm::vec2 texels = glm::vec2(region.size) / java::pixels_a_block;
    glm::vec2 first = glm::vec2(region.corner) + glm::vec2(face.uv.x, face.uv.y) * texels;
    glm::vec2 last = glm::vec2(region.corner) + glm::vec2(face.uv.z, face.uv.w) * texels;
    if (offset_of(face.side).y != 0) {
        std::swap(first, last);
    }
    append_list(text.append("\"").append(name_of(face.side)).append(R"(":{"uv":)"), first);
    append_list(text.append(R"(,"uv_size":)"), last - first);
    if (face.quarter_turns != 0) {
        text += fmt::format(R"(,"uv_rotation":{})", 90 * face.quarter_turns);
    }
}

/// Without regions, each skin is a material instance that spans the texture.
void append_cube(std::string& text, const Box& box, std::span<const Region> regions) {
    const java::Element& element = box.element;
    append_list(text.append(R"({"origin":)"),
                bedrock_point({element.to.x, element.from.y, element.from.z}));
    append_list(text.append(R"(,"size":)"), element.to - element.from);
    if (element.angles != glm::vec3(0)) {
        append_list(text.append(R"(,"pivot":)"), bedrock_point(element.origin));
        append_list(text.append(R"(,"rotation":)"), bedrock_angles(element.angles));
    }
    text += R"(,"uv":{)";
    for (const java::Face& face : element.faces) {
        const std::uint32_t skin = box.skins[index_of(face.side)];
        append_face(text, face, regions.empty() ? Region() : regions[skin]);
        if (regions.empty()) {
            text += fmt::format(R"(,"material_instance":"{}")", material_instance(skin));
        }
        text += &face == &element.faces.back() ? "}" : "},";
    }
    text += "}}";
}

std::string cubes_of(const Figure& figure, std::span<const Region> regions) {
    std::string text = R"("cubes":[)";
    for (const Box& box : figure.boxes) {
        text += &box == figure.boxes.data() ? "\n" : ",\n";
        append_cube(text, box, regions);
    }
    return text + "]";
}

/// Named by its content, so that equal geometries share a file.
Asset geometry_asset(std::string_view folder, glm::ivec2 texture_size, std::string_view more,
                     std::string_view bones) {
    const std::string body =
        fmt::format(R"("texture_width":{},"texture_height":{}{}}},"bones":[{}])", texture_size.x,
                    texture_size.y, more, bones);
    const std::string name = hashed(body);
    const std::string identifier = "geometry.cubist.g" + name;
    return {identifier, fmt::format("models/{}/{}.geo.json", folder, name),
            fmt::format(R"({{"format_version":"1.21.0","minecraft:geometry":[)"
                        R"({{"description":{{"identifier":"{}",{}}}]}})",
                        identifier, body)};
}

/// The side, in blocks, of a box around the holder that the figure never leaves.
float visible_side(const Figure& figure) {
    constexpr float holder_reach = 2;
    constexpr float first_person_scale = 1.5F;
    float reach = 0;
    const Bounds bounds = figure.bounds();
    for (const DisplaySlot slot : worn_slots) {
        const Bounds posed = bounds.transformed(figure.display.matrix(slot));
        reach = std::max(reach, glm::length(glm::max(-posed.min, posed.max)));
    }
    return 2 * std::ceil(holder_reach + first_person_scale * reach);
}

/// `content` goes into a bone below `z`.
Asset bound_geometry(const Figure& figure, glm::ivec2 texture_size, std::string_view content) {
    std::string side;
    append_decimal(side, visible_side(figure));
    return geometry_asset(
        "entity", texture_size,
        fmt::format(R"(,"visible_bounds_width":{0},"visible_bounds_height":{0},)"
                    R"("visible_bounds_offset":[0,1,0])",
                    side),
        fmt::format(
            R"({{"name":"root","pivot":[0,8,0],"binding":)"
            R"json("c.item_slot == 'head' ? 'head' : q.item_slot_to_bone_name(c.item_slot)"}},)json"
            R"({{"name":"x","parent":"root","pivot":[0,8,0]}},)"
            R"({{"name":"y","parent":"x","pivot":[0,8,0]}},)"
            R"({{"name":"z","parent":"y","pivot":[0,8,0]}},)"
            R"({{"name":"shape","parent":"z","pivot":[0,0,0],{}}})",
            content));
}

} // namespace

std::string number_list(glm::vec3 numbers) {
    std::string text;
    append_list(text, numbers);
    return text;
}

Asset item_geometry(const Figure& figure, std::span<const Region> regions, glm::ivec2 atlas_size) {
    return bound_geometry(figure, atlas_size, cubes_of(figure, regions));
}

Asset extruded_geometry(const Figure& figure, std::string_view texture) {
    // Tools disagree on how a mesh's position and its bone's pivot add up, so both are zero.
    return bound_geometry(
        figure, Region().size,
        fmt::format(R"("texture_meshes":[)"
                    R"({{"texture":"{}","position":[0,0,0],"rotation":[90,0,-180],)"
                    R"("local_pivot":[8,0.5,16]}}])",
                    texture));
}

Asset block_geometry(const Figure& figure) {
    return geometry_asset(
        "blocks", Region().size, "",
        fmt::format(R"({{"name":"block","pivot":[0,0,0],{}}})", cubes_of(figure, {})));
}

std::string material_instance(std::size_t skin) { return fmt::format("texture_{}", skin); }

} // namespace cubist::geyser
