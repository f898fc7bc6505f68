#include "formats/bbmodel/project.hpp"

#include "base/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

namespace cubist::bbmodel {
namespace {

constexpr Version newest_version{5, 0};

Version read_version(Json source) {
    if (!source) {
        return newest_version;
    }
    const std::string text = source.text();
    const char* const end = text.data() + text.size();
    Version version;
    const auto major = std::from_chars(text.data(), end, version.first);
    if (major.ec != std::errc()) {
        source.fail("expected a version such as \"4.10\"");
    }
    if (major.ptr != end) {
        std::from_chars(major.ptr + 1, end, version.second);
    }
    return version;
}

std::string_view format_name(Json meta) {
    if (!meta || meta["model_format"]) {
        return meta["model_format"].string("free");
    }
    return meta["bone_rig"].boolean(false) ? "bedrock_old" : "java_block";
}

Format format_named(std::string_view name) {
    if (name == "java_block") {
        return {.is_java_block = true};
    }
    if (name == "bedrock" || name == "bedrock_old" || name == "geckolib_model" ||
        name == "animated_entity_model" || name == "azure_model") {
        return {.texture_choice = TextureChoice::single};
    }
    if (name == "bedrock_block") {
        return {.texture_choice = TextureChoice::per_face_or_default};
    }
    if (name == "modded_entity" || name == "skin") {
        return {.texture_choice = TextureChoice::single,
                .has_strips = false,
                .floors_box_uv = name == "skin"};
    }
    if (name == "optifine_entity" || name == "optifine_part") {
        return {.texture_choice = TextureChoice::per_group,
                .has_canvas_per_texture = true,
                .has_strips = false};
    }
    return {.has_canvas_per_texture = true, .has_strips = name != "figura", .may_slerp = true};
}

} // namespace

Project::Project(Json document, LoadContext& load_context) : root(document), context(load_context) {
    const Json meta = root["meta"].members();
    if (!meta && !root["elements"]) {
        root.fail(R"(not a Blockbench project: it has no "meta" and no "elements")");
    }
    const Json stated_version = either(meta["format_version"], meta["format"]);
    version = read_version(stated_version);
    if (version.first > newest_version.first) {
        context.report(stated_version.warning(fmt::format(
            "this version is newer than {}, and is read as that", newest_version.first)));
    }
    if (root["skin_model"] && root["elements"].size() == 0) {
        root["skin_model"].fail("a skin project names one of Blockbench's shapes and does not hold "
                                "it; convert the project to another format there");
    }
    format = format_named(format_name(meta));
    uses_box_uv = meta["box_uv"].boolean(false);
    resolution = {read_extent(root["resolution"]["width"], resolution.x),
                  read_extent(root["resolution"]["height"], resolution.y)};
}

template <glm::length_t Size>
glm::vec<Size, double> read_vector(Json vector, double fallback) {
    glm::vec<Size, double> result(fallback);
    if (!vector) {
        return result;
    }
    if (!vector.is_array() || vector.size() < Size) {
        vector.fail(fmt::format("expected {} numbers", Size));
    }
    for (int axis = 0; axis < Size; ++axis) {
        if (const Json component = vector.at(axis)) {
            result[axis] = component.precise_number();
        }
    }
    return result;
}

template glm::dvec2 read_vector<2>(Json, double);
template glm::dvec3 read_vector<3>(Json, double);
template glm::dvec4 read_vector<4>(Json, double);

glm::vec3 read_point(Json point) { return glm::vec3(read_vector(point)) * block_unit; }

glm::vec3 read_angles(Json degrees) { return {glm::radians(read_vector(degrees))}; }

float read_extent(Json extent, float fallback) {
    const float value = extent.number(0);
    return value > 0 ? value : fallback;
}

std::string_view read_text(Json text) { return text.is_string() ? text.string() : ""; }

std::vector<std::string_view> read_lines(const Project& project, Json script) {
    project.spend(script, read_text(script).size());
    std::vector<std::string_view> lines = split(read_text(script), '\n');
    std::ranges::transform(lines, lines.begin(), trimmed);
    std::erase(lines, "");
    return lines;
}

} // namespace cubist::bbmodel
