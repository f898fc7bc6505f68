#include "geyser/attachable.hpp"

#include "geyser/names.hpp"

// These files hold only our own words and hashes, so they are written without a tree.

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

/// Members of an object.
std::string by_picture(const std::vector<std::string>& values, std::string_view prefix) {
    std::vector<std::string> members(values.size());
    for (std::size_t picture = 0; picture < values.size(); ++picture) {
        members[picture] =
            fmt::format(R"("{}":"{}{}")", picture_name(picture), prefix, values[picture]);
    }
    return fmt::to_string(fmt::join(members, ","));
}

/// Items of an array.
std::string by_step(const Timeline& timeline, std::string_view prefix) {
    std::string items;
    for (const std::size_t picture : timeline.steps) {
        items.append(items.empty() ? "\"" : ",\"").append(prefix).append(picture_name(picture)) +=
            '"';
    }
    return items;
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
    const std::string shapes = swaps_geometry
                                   ? fmt::format(R"(,"geometries":{{"Array.shapes":[{}]}})",
                                                 by_step(timeline, "Geometry."))
                                   : "";
    const std::string controller = fmt::format(
        R"({{"arrays":{{"textures":{{"Array.frames":[{}]}}{}}},"geometry":"{}",)"
        R"("materials":[{{"*":"variable.is_enchanted ? Material.enchanted : Material.default"}}],)"
        R"("textures":["Array.frames{}","Texture.enchanted"]}})",
        by_step(timeline, "Texture."), shapes,
        swaps_geometry ? "Array.shapes" + step : "Geometry.default", step);
    const std::string name = hashed(controller);
    const std::string identifier = "controller.render.cubist.c" + name;
    return archive.add(
        {identifier, fmt::format("render_controllers/{}.json", name),
         fmt::format(R"({{"format_version":"1.10.0","render_controllers":{{"{}":{}}}}})",
                     identifier, controller)});
}

void add_attachable(Archive& archive, const std::string& identifier, const Attachable& attachable) {
    std::array<std::string, poses.size()> animations;
    std::array<std::string, poses.size()> conditions;
    for (std::size_t index = 0; index < poses.size(); ++index) {
        const Pose& pose = poses[index];
        animations[index] = fmt::format(R"("{0}":"{1}{0}")", pose.name, attachable.poses);
        conditions[index] = fmt::format(R"({{"{}":"{}"}})", pose.name, pose.condition);
    }
    archive.add(
        fmt::format("attachables/{}.json", hashed(identifier)),
        fmt::format(
            R"({{"format_version":"1.10.0","minecraft:attachable":{{"description":{{)"
            R"("identifier":"{}","materials":{{"default":"{}","enchanted":"entity_alphatest_glint"}},)"
            R"("textures":{{{},"enchanted":"textures/misc/enchanted_item_glint"}},)"
            R"("geometry":{{{}}},"render_controllers":["{}"],)"
            R"("animations":{{{}}},"scripts":{{"animate":[{}]}}}}}}}})",
            identifier, attachable.blends ? "entity_alphablend" : "entity_alphatest_one_sided",
            by_picture(attachable.textures, texture_path("")),
            by_picture(attachable.geometries, ""), attachable.render_controller,
            fmt::join(animations, ","), fmt::join(conditions, ",")));
}

} // namespace cubist::geyser
