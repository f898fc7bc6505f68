#include "geyser/attachable.hpp"

#include "geyser/json_file.hpp"
#include "geyser/names.hpp"

namespace cubist::geyser {
namespace {

/// Where Bedrock's bone for a slot has to go so that the Java slot's origin lies on it.
struct Mount {
    glm::vec3 rotation;
    glm::vec3 position;
    float scale = 1;
    /// Multiply the slot's translation and scale.
    glm::vec3 offset_factor{1};
    float size_factor = 1;
};

constexpr float head_size = 0.625F;
constexpr Mount third_person{{90, 0, 0}, {0, 13, -3}};
constexpr Mount first_person{{90, 60, -40}, {4, 10, 4}, 1.5F, {1, 1, -1}};
constexpr Mount on_head{{0, 0, 0}, {0, 20, 0}, 1, glm::vec3(head_size), head_size};
constexpr Mount out_of_sight{{0, 0, 0}, {0, 0, 0}, 0};

struct Pose {
    std::string_view name;
    DisplaySlot slot;
    Mount mount;
    std::string_view condition;
};

constexpr std::array<Pose, 6> poses{{
    {"thirdperson_main_hand", DisplaySlot::thirdperson_righthand, third_person,
     "c.item_slot == 'main_hand' && !c.is_first_person"},
    {"thirdperson_off_hand", DisplaySlot::thirdperson_lefthand, third_person,
     "c.item_slot == 'off_hand' && !c.is_first_person"},
    {"thirdperson_head", DisplaySlot::head, on_head, "c.item_slot == 'head' && !c.is_first_person"},
    {"firstperson_main_hand", DisplaySlot::firstperson_righthand, first_person,
     "c.item_slot == 'main_hand' && c.is_first_person"},
    {"firstperson_off_hand", DisplaySlot::firstperson_lefthand, first_person,
     "c.item_slot == 'off_hand' && c.is_first_person"},
    {"firstperson_head", DisplaySlot::head, out_of_sight,
     "c.item_slot == 'head' && c.is_first_person"},
}};

/// A bone an axis keeps Java's order of rotations, and the last one scales, as Java does first.
std::string posed_bones(const Mount& mount, const DisplayTransform& transform) {
    const glm::vec3 angles = bedrock_angles(glm::degrees(transform.angles));
    const glm::vec3 offset = bedrock_offset(transform.translation * java::pixels_a_block);
    return fmt::format(R"("root":{{"rotation":{},"position":{},"scale":{}}},)"
                       R"("x":{{"rotation":{},"position":{}}},"y":{{"rotation":{}}},)"
                       R"("z":{{"rotation":{},"scale":{}}})",
                       number_list(mount.rotation), number_list(mount.position),
                       number_list(glm::vec3(mount.scale)), number_list({angles.x, 0, 0}),
                       number_list(offset * mount.offset_factor), number_list({0, angles.y, 0}),
                       number_list({0, 0, angles.z}),
                       number_list(transform.scale * mount.size_factor));
}

OutJson by_picture(const std::vector<std::string>& values, std::string_view prefix) {
    OutJson members;
    for (std::size_t picture = 0; picture < values.size(); ++picture) {
        members[picture_name(picture)] = std::string(prefix) + values[picture];
    }
    return members;
}

OutJson by_step(const Timeline& timeline, const std::string& prefix) {
    OutJson names;
    for (const std::size_t picture : timeline.steps) {
        names.push_back(prefix + picture_name(picture));
    }
    return names;
}

} // namespace

std::string picture_name(std::size_t picture) {
    return picture == 0 ? "default" : fmt::format("frame_{}", picture);
}

Asset pose_animations(const Display& display) {
    std::array<std::string, poses.size()> members;
    std::ranges::transform(poses, members.begin(), [&display](const Pose& pose) {
        return fmt::format(R"({}":{{"loop":true,"bones":{{{}}}}})", pose.name,
                           posed_bones(pose.mount, display.resolve(pose.slot)));
    });
    const std::string name = hashed(fmt::to_string(fmt::join(members, "")));
    const std::string prefix = fmt::format("animation.cubist.p{}.", name);
    return {prefix, fmt::format("animations/{}.animation.json", name),
            fmt::format(R"({{"format_version":"1.8.0","animations":{{"{}{}}}}})", prefix,
                        fmt::join(members, ",\n\"" + prefix))};
}

std::string add_render_controller(Archive& archive, const Timeline& timeline, bool swaps_geometry) {
    if (!timeline.moves()) {
        return "controller.render.item_default";
    }
    const std::string step = fmt::format("[math.mod(math.floor(q.life_time * 20.0 / {}), {})]",
                                         timeline.ticks_a_step, timeline.steps.size());
    OutJson controller{
        {"geometry", swaps_geometry ? "Array.shapes" + step : "Geometry.default"},
        {"materials", {{{"*", "variable.is_enchanted ? Material.enchanted : Material.default"}}}},
        {"textures", OutJson::array({"Array.frames" + step, "Texture.enchanted"})}};
    controller["arrays"]["textures"]["Array.frames"] = by_step(timeline, "Texture.");
    if (swaps_geometry) {
        controller["arrays"]["geometries"]["Array.shapes"] = by_step(timeline, "Geometry.");
    }
    const std::string name = hashed(controller.dump());
    const std::string identifier = "controller.render.cubist.c" + name;
    const OutJson file{{"format_version", "1.10.0"},
                       {"render_controllers", {{identifier, controller}}}};
    return archive.add({identifier, fmt::format("render_controllers/{}.json", name), file.dump()});
}

void add_attachable(Archive& archive, const std::string& identifier, const Attachable& attachable) {
    OutJson file{{"format_version", "1.10.0"}};
    OutJson& description = file["minecraft:attachable"]["description"];
    description["identifier"] = identifier;
    description["materials"] = {
        {"default", attachable.blends ? "entity_alphablend" : "entity_alphatest_one_sided"},
        {"enchanted", "entity_alphatest_glint"}};
    description["textures"] = by_picture(attachable.textures, texture_path(""));
    description["textures"]["enchanted"] = "textures/misc/enchanted_item_glint";
    description["geometry"] = by_picture(attachable.geometries, "");
    description["render_controllers"].push_back(attachable.render_controller);
    for (const Pose& pose : poses) {
        const std::string name(pose.name);
        description["animations"][name] = attachable.poses + name;
        description["scripts"]["animate"].emplace_back()[name] = pose.condition;
    }
    archive.add(fmt::format("attachables/{}.json", hashed(identifier)), file.dump());
}

} // namespace cubist::geyser
