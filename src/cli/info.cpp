#include "base/failure.hpp"
#include "base/text.hpp"
#include "cli/commands.hpp"
#include "cli/json_output.hpp"
#include "cli/open_model.hpp"
#include "cubist/animation/clip_sampler.hpp"
#include "cubist/animation/skinning.hpp"

#include <array>

namespace cubist::cli {
namespace {

template <class Enum, std::size_t Count>
const char* pick(const std::array<const char*, Count>& names, Enum value) {
    return names.at(static_cast<std::size_t>(value));
}

/// To a millionth, which hides the noise that a float has as a double.
double rounded(float value) { return std::round(value * 1e6) / 1e6 + 0.0; }

OutputJson describe_bounds(const Bounds& bounds) {
    const auto triple = [](glm::vec3 point) {
        return OutputJson{rounded(point.x), rounded(point.y), rounded(point.z)};
    };
    return bounds.empty() ? OutputJson()
                          : OutputJson{{"min", triple(bounds.min)}, {"max", triple(bounds.max)}};
}

template <class Items, class Describe>
OutputJson describe_each(const Items& items, Describe describe) {
    OutputJson list = OutputJson::array();
    for (const auto& item : items) {
        list.push_back(describe(item));
    }
    return list;
}

OutputJson describe(const OpenModel& open, double time) {
    const Model& model = *open.model;
    const auto bone_name = [&model](BoneIndex bone) {
        return bone == no_bone ? OutputJson() : OutputJson(model.skeleton.bones[bone].name);
    };
    const auto mesh = [&model](const MeshPart& part) -> OutputJson {
        const Material& material = model.materials[part.material];
        return {{"name", material.name},
                {"triangles", part.index_count / 3},
                {"pass",
                 pick(std::array{"opaque", "cutout", "blend", "additive"}, material.alpha_mode)},
                {"texture", material.texture ? OutputJson(model.textures[*material.texture].name)
                                             : OutputJson()}};
    };
    const auto texture = [](const Texture& item) -> OutputJson {
        return {{"name", item.name},
                {"width", item.size.x},
                {"height", item.size.y},
                {"frames", std::max<std::size_t>(item.flipbook.frames.size(), 1)},
                {"missing", item.is_placeholder}};
    };
    const auto bone = [&](const Bone& item) -> OutputJson {
        return {{"name", item.name}, {"parent", bone_name(item.parent)}, {"hidden", !item.visible}};
    };
    const auto locator = [&](const Locator& item) -> OutputJson {
        return {{"name", item.name}, {"bone", bone_name(item.bone)}};
    };
    const auto clip = [](const std::shared_ptr<const Clip>& item) -> OutputJson {
        return {{"name", item->name},
                {"seconds", rounded(item->length)},
                {"mode", pick(std::array{"once", "hold", "loop"}, item->loop)},
                {"tracks", item->tracks.size()},
                {"events", item->events.size()}};
    };
    const auto controller = [](const std::shared_ptr<const Controller>& item) -> OutputJson {
        return {{"name", item->name}, {"states", item->states.size()}};
    };
    const auto morph = [](const Morph& item) -> OutputJson { return {{"name", item.name}}; };

    return {{"key", open.request.key.str()},
            {"format", open.library->session()->router().resolve(open.request.key)->name},
            {"vertices", model.mesh.vertices.size()},
            {"triangles", model.mesh.indices.size() / 3},
            {"bounds", describe_bounds(posed_bounds(
                           model, or_throw(ClipSampler(open.model, open.clip).at(time)).view()))},
            {"bodies", model.bodies.size()},
            {"meshes", describe_each(model.mesh.parts, mesh)},
            {"textures", describe_each(model.textures, texture)},
            {"bones", describe_each(model.skeleton.bones, bone)},
            {"locators", describe_each(model.skeleton.locators, locator)},
            {"morphs", describe_each(model.morphs, morph)},
            {"clips", describe_each(model.animations.clips, clip)},
            {"controllers", describe_each(model.animations.controllers, controller)}};
}

std::string as_text(const OutputJson& value) {
    if (value.is_null()) {
        return "none";
    }
    return printable(value.is_string() ? value.get<std::string>() : value.dump());
}

/// `name  width 64, height 64`. What is null or false is left out.
std::string as_line(const OutputJson& item) {
    std::string details;
    for (const auto& [name, value] : item.items()) {
        if (name != "name" && !value.is_null() && value != false) {
            details += fmt::format("{}{}{}", details.empty() ? "" : ", ", name,
                                   value == true ? "" : " " + as_text(value));
        }
    }
    if (!item.contains("name")) {
        return details;
    }
    const std::string name = as_text(item["name"]);
    return std::string(
        trimmed(fmt::format("{:<24} {}", name.empty() ? "(unnamed)" : name, details)));
}

void print_text(const OutputJson& info) {
    for (const auto& [name, value] : info.items()) {
        if (!value.is_array()) {
            fmt::print("{:<10} {}\n", name, value.is_object() ? as_line(value) : as_text(value));
        } else if (!value.empty()) {
            fmt::print("\n{} ({})\n", name, value.size());
            for (const OutputJson& item : value) {
                fmt::print("  {}\n", as_line(item));
            }
        }
    }
}

} // namespace

int run(const InfoCommand& command) {
    const OpenModel open(command.model);
    OutputJson info = describe(open, command.model.time);
    if (command.json) {
        info["diagnostics"] = as_json(open.library->diagnostics(open.request));
        print_json(info);
    } else {
        print_text(info);
    }
    return 0;
}

} // namespace cubist::cli
