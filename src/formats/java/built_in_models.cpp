#include "formats/java/built_in_models.hpp"

#include "cubist/base/direction.hpp"

#include <fmt/format.h>

#include <array>
#include <map>
#include <vector>

namespace cubist::java {
namespace {

/// By `Direction`: down, up, north, south, west, east.
using BySide = std::array<std::string_view, 6>;

constexpr BySide own_names{"down", "up", "north", "south", "west", "east"};
constexpr BySide capped{"bottom", "top", "side", "side", "side", "side"};
constexpr BySide column{"end", "end", "side", "side", "side", "side"};
constexpr std::string_view mirrored = R"(,"uv":[16,0,0,16])";
constexpr std::string_view upright = R"(,"uv":[0,0,16,16])";
constexpr std::string_view turned_90 = R"(,"rotation":90)";
constexpr std::string_view turned_180 = R"(,"rotation":180)";
constexpr std::string_view turned_270 = R"(,"rotation":270)";
constexpr std::string_view tinted = R"(,"tintindex":0)";

constexpr BySide every_side(std::string_view text) { return {text, text, text, text, text, text}; }

std::string json_list(glm::vec3 vector) {
    return fmt::format("[{},{},{}]", vector.x, vector.y, vector.z);
}

/// A side without a texture has no face. A face on the block's boundary is culled there.
std::string box(glm::vec3 from, glm::vec3 to, const BySide& textures, const BySide& extras = {},
                std::string_view element_extras = {}) {
    std::vector<std::string> faces;
    for (const Direction side : all_directions) {
        const glm::vec3 outward(offset_of(side));
        const bool on_boundary = glm::dot(from - 8.0F, outward) == 8 || //
                                 glm::dot(to - 8.0F, outward) == 8;
        if (!textures[index_of(side)].empty()) {
            faces.push_back(fmt::format(R"("{}":{{"texture":"#{}","cullface":"{}"{}}})",
                                        name_of(side), textures[index_of(side)],
                                        on_boundary ? name_of(side) : "", extras[index_of(side)]));
        }
    }
    return fmt::format(R"({{"from":{},"to":{},"faces":{{{}}}{}}})", json_list(from), json_list(to),
                       fmt::join(faces, ","), element_extras);
}

std::string full_box(const BySide& textures, const BySide& extras = {}) {
    return box(glm::vec3(0), glm::vec3(16), textures, extras);
}

std::string lining(const BySide& textures) {
    return box({15.998F, 0.002F, 0.002F}, {0.002F, 15.998F, 15.998F}, textures,
               every_side(mirrored));
}

std::string elements_of(const std::vector<std::string>& boxes) {
    return fmt::format(R"("elements":[{}])", fmt::join(boxes, ","));
}

std::string links_to(const BySide& variables) {
    std::vector<std::string> links;
    links.reserve(variables.size());
    for (const Direction side : all_directions) {
        links.push_back(fmt::format(R"("{}":"#{}")", name_of(side), variables[index_of(side)]));
    }
    return fmt::format(R"("textures":{{{}}})", fmt::join(links, ","));
}

struct SlotFacts {
    std::string_view name;
    glm::vec3 degrees;
    glm::vec3 pixels;
    float scale;
};

std::string display_of(const std::vector<SlotFacts>& slots) {
    std::vector<std::string> members;
    members.reserve(slots.size());
    for (const SlotFacts& slot : slots) {
        members.push_back(fmt::format(R"("{}":{{"rotation":{},"translation":{},"scale":{}}})",
                                      slot.name, json_list(slot.degrees), json_list(slot.pixels),
                                      json_list(glm::vec3(slot.scale))));
    }
    return fmt::format(R"("display":{{{}}})", fmt::join(members, ","));
}

std::string child_of(std::string_view parent, const std::vector<std::string>& members) {
    return fmt::format(R"({{"parent":"{}",{}}})", parent, fmt::join(members, ","));
}

std::string plant(const std::vector<std::string>& sheets) {
    return child_of("", {R"("ambientocclusion":false)", elements_of(sheets)});
}

std::string cross(std::string_view tint) {
    constexpr std::string_view diagonal =
        R"(,"shade":false,"rotation":{"axis":"y","angle":45,"rescale":true})";
    const std::string whole = fmt::format("{}{}", upright, tint);
    return plant(
        {box({0.8F, 0, 8}, {15.2F, 16, 8}, {"", "", "cross", "cross"}, every_side(whole), diagonal),
         box({8, 0, 0.8F}, {8, 16, 15.2F}, {"", "", "", "", "cross", "cross"}, every_side(whole),
             diagonal)});
}

std::string crop() {
    constexpr std::string_view unshaded = R"(,"shade":false)";
    std::vector<std::string> sheets;
    for (const float at : {4.0F, 12.0F}) {
        const BySide uvs = at < 8 ? BySide{"", "", upright, mirrored, upright, mirrored}
                                  : BySide{"", "", mirrored, upright, mirrored, upright};
        sheets.push_back(
            box({at, -1, 0}, {at, 15, 16}, {"", "", "", "", "crop", "crop"}, uvs, unshaded));
        sheets.push_back(box({0, -1, at}, {16, 15, at}, {"", "", "crop", "crop"}, uvs, unshaded));
    }
    return plant(sheets);
}

using ModelTexts = std::map<std::string_view, std::string>;

ModelTexts cube_models() {
    const auto cube = [](const BySide& extras) {
        return elements_of({full_box(own_names, extras)});
    };
    const BySide all = every_side("all");
    return {
        {"block/cube", child_of("block/block", {cube({})})},
        {"block/cube_all", child_of("block/cube", {links_to(all)})},
        {"block/cube_all_inner_faces",
         child_of("block/cube_all", {elements_of({full_box(all), lining(all)})})},
        {"block/cube_bottom_top", child_of("block/cube", {links_to(capped)})},
        {"block/cube_bottom_top_inner_faces",
         child_of("block/cube_bottom_top", {elements_of({full_box(capped), lining(capped)})})},
        {"block/cube_top",
         child_of("block/cube", {links_to({"side", "top", "side", "side", "side", "side"})})},
        {"block/cube_column", child_of("block/cube", {links_to(column)})},
        {"block/cube_column_horizontal", child_of("block/cube_column", {cube({"", turned_180})})},
        {"block/cube_column_mirrored", child_of("block/cube_mirrored", {links_to(column)})},
        {"block/cube_column_uv_locked_x",
         child_of("block/block", {cube({turned_90, turned_90, turned_90, turned_90}),
                                  links_to({"side", "side", "side", "side", "end", "end"})})},
        {"block/cube_column_uv_locked_y", child_of("block/cube", {links_to(column)})},
        {"block/cube_column_uv_locked_z",
         child_of("block/block", {cube({"", "", "", "", turned_90, turned_90}),
                                  links_to({"side", "side", "end", "end", "side", "side"})})},
        {"block/cube_directional",
         child_of("block/block", {cube({turned_180, "", "", "", turned_270, turned_90})})},
        {"block/cube_mirrored", child_of("", {cube(every_side(mirrored))})},
        {"block/cube_mirrored_all", child_of("block/cube_mirrored", {links_to(all)})},
        {"block/cube_north_west_mirrored", child_of("", {cube({"", "", mirrored, "", mirrored})})},
        {"block/cube_north_west_mirrored_all",
         child_of("block/cube_north_west_mirrored", {links_to(all)})},
        {"block/orientable_with_bottom",
         child_of("block/cube", {links_to({"bottom", "top", "front", "side", "side", "side"}),
                                 display_of({{"firstperson_righthand", {0, 135, 0}, {}, 0.4F}})})},
        {"block/orientable",
         child_of("block/orientable_with_bottom", {R"("textures":{"bottom":"#top"})"})},
        {"block/orientable_vertical",
         child_of("block/cube", {links_to({"side", "front", "side", "side", "side", "side"})})},
        {"block/leaves",
         child_of("block/block", {elements_of({full_box(all, every_side(tinted))})})},
        {"builtin/missing", child_of("", {elements_of({full_box(every_side("missing"))}),
                                          R"("textures":{"missing":"missingno"})"})},
    };
}

ModelTexts shaped_models() {
    const std::string slab = box({0, 0, 0}, {16, 8, 16}, capped);
    constexpr BySide step{"", "top", "side", "side", "side", "side"};
    const std::string east_step = box({8, 8, 0}, {16, 16, 16}, step);
    return {
        {"block/block",
         child_of("", {display_of({{"gui", {30, 225, 0}, {}, 0.625F},
                                   {"ground", {}, {0, 3, 0}, 0.25F},
                                   {"fixed", {}, {}, 0.5F},
                                   {"on_shelf", {0, 180, 0}, {}, 1},
                                   {"thirdperson_righthand", {75, 45, 0}, {0, 2.5F, 0}, 0.375F},
                                   {"firstperson_righthand", {0, 45, 0}, {}, 0.4F},
                                   {"firstperson_lefthand", {0, 225, 0}, {}, 0.4F}})})},
        {"block/thin_block",
         child_of("block/block",
                  {display_of({{"thirdperson_righthand", {75, 45, 0}, {0, 2.5F, 2}, 0.375F},
                               {"firstperson_righthand", {0, 45, 0}, {0, 4.2F, 0}, 0.4F},
                               {"firstperson_lefthand", {0, 225, 0}, {0, 4.2F, 0}, 0.4F}})})},
        {"block/carpet",
         child_of("block/thin_block",
                  {elements_of({box({0, 0, 0}, {16, 1, 16}, every_side("wool"))})})},
        {"block/slab", child_of("block/block", {elements_of({slab})})},
        {"block/slab_top", child_of("", {elements_of({box({0, 8, 0}, {16, 16, 16}, capped)})})},
        {"block/stairs",
         child_of("block/block",
                  {elements_of({slab, east_step}),
                   display_of({{"gui", {30, 135, 0}, {}, 0.625F},
                               {"head", {0, -90, 0}, {}, 1},
                               {"thirdperson_lefthand", {75, -135, 0}, {0, 2.5F, 0}, 0.375F}})})},
        {"block/inner_stairs",
         child_of("", {elements_of({slab, east_step,
                                    box({0, 8, 8}, {8, 16, 16},
                                        {"", "top", "side", "side", "side", ""})})})},
        {"block/outer_stairs",
         child_of("", {elements_of({slab, box({8, 8, 8}, {16, 16, 16}, step)})})},
        {"block/cross", cross("")},
        {"block/tinted_cross", cross(tinted)},
        {"block/crop", crop()},
    };
}

/// A tool's grip. The left hand's is the right's, mirrored.
std::string grip(glm::vec3 third_degrees, glm::vec3 third_pixels, glm::vec3 first_degrees,
                 glm::vec3 first_pixels) {
    return display_of({{"thirdperson_righthand", third_degrees, third_pixels, 0.85F},
                       {"thirdperson_lefthand", -third_degrees, third_pixels, 0.85F},
                       {"firstperson_righthand", first_degrees, first_pixels, 0.68F},
                       {"firstperson_lefthand", -first_degrees, first_pixels, 0.68F}});
}

ModelTexts item_models() {
    constexpr glm::vec3 held_degrees(0, -90, 25);
    constexpr glm::vec3 held_pixels(1.13F, 3.2F, 1.13F);
    const std::string flat =
        display_of({{"ground", {}, {0, 2, 0}, 0.5F},
                    {"head", {0, 180, 0}, {0, 13, 7}, 1},
                    {"fixed", {0, 180, 0}, {}, 1},
                    {"thirdperson_righthand", {}, {0, 3, 1}, 0.55F},
                    {"firstperson_righthand", held_degrees, held_pixels, 0.68F}});
    const std::string tool = grip({0, -90, 55}, {0, 4, 0.5F}, held_degrees, held_pixels);
    return {
        {"builtin/generated", R"({"gui_light":"front"})"},
        {"builtin/entity", "{}"},
        {"item/generated", child_of("builtin/generated", {flat})},
        {"item/handheld", child_of("item/generated", {tool})},
        {"item/handheld_rod", child_of("item/handheld", {grip({0, 90, 55}, {0, 4, 2.5F},
                                                              {0, 90, 25}, {0, 1.6F, 0.8F})})},
        {"forge:models/item/default", fmt::format(R"({{"gui_light":"front",{}}})", flat)},
        {"forge:models/item/default-tool", child_of("forge:item/default", {tool})},
    };
}

ModelTexts all_model_texts() {
    ModelTexts texts = cube_models();
    texts.merge(shaped_models());
    texts.merge(item_models());
    return texts;
}

} // namespace

std::optional<std::string> built_in_model(const Key& file) {
    static const ModelTexts texts = all_model_texts();
    constexpr std::string_view folder = "minecraft:models/";
    std::string_view key = file.str();
    key.remove_prefix(key.starts_with(folder) ? folder.size() : 0);
    key.remove_prefix(file.name_space() == "neoforge" ? std::string_view("neo").size() : 0);
    const auto found = texts.find(key.substr(0, key.rfind('.')));
    return found == texts.end() ? std::nullopt : std::optional(found->second);
}

} // namespace cubist::java
