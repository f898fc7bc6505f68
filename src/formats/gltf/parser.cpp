// tinygltf's own entry points hold the whole JSON tree, copy every buffer, read outside views that
// they have not checked, and refuse Draco and meshopt files. So its parser of each kind of object
// is called directly, and only this file can see those.
#include <fstream> // tinygltf uses it without including it.

#define TINYGLTF_IMPLEMENTATION
#include "base/failure.hpp"
#include "base/text.hpp"
#include "cubist/model/skeleton.hpp"
#include "formats/gltf/document.hpp"
#include "formats/gltf/json_stream.hpp"

#include <fmt/core.h>

namespace cubist::gltf {
namespace {

using nlohmann::json;

template <class T>
using TinyParser = bool (*)(T*, std::string*, const json&, bool);

template <class T>
T parse_with(TinyParser<T> parser, const json& object, const Place& place) {
    T parsed;
    std::string problems;
    if (!parser(&parsed, &problems, object, /*keep_json=*/false) || !problems.empty()) {
        const std::string_view first = std::string_view(problems).substr(0, problems.find('\n'));
        place.fail({}, first.empty() ? "a required member is missing" : std::string(first));
    }
    return parsed;
}

bool parse_mesh(tinygltf::Mesh* mesh, std::string* problems, const json& object, bool keep_json) {
    return tinygltf::ParseMesh(mesh, nullptr, problems, object, keep_json);
}

bool parse_texture(tinygltf::Texture* texture, std::string* problems, const json& object,
                   bool keep_json) {
    return tinygltf::ParseTexture(texture, problems, object, keep_json, {});
}

/// tinygltf complains of absent inverse bind matrices, which are optional.
bool parse_skin(tinygltf::Skin* skin, std::string*, const json& object, bool keep_json) {
    return tinygltf::ParseSkin(skin, nullptr, object, keep_json);
}

/// tinygltf refuses a channel without a node, which an extension may give another target.
json& with_channel_nodes(json& animation) {
    for (json& channel : animation["channels"]) {
        if (channel.contains("target") && channel["target"].is_object()) {
            channel["target"].emplace("node", -1);
        }
    }
    return animation;
}

Resource parse_resource(json& object) {
    Resource resource;
    tinygltf::ParseStringProperty(&resource.name, nullptr, object, "name", false);
    tinygltf::ParseIntegerProperty(&resource.buffer_view, nullptr, object, "bufferView", false);
    if (json& uri = object["uri"]; uri.is_string()) {
        resource.uri = std::move(uri.get_ref<std::string&>());
    }
    return resource;
}

BufferView parse_view(const json& object, const Place& place) {
    auto view = parse_with(tinygltf::ParseBufferView, object, place);
    return {view.buffer, view.byteOffset, view.byteLength, view.byteStride,
            std::move(view.extensions)};
}

AccessorLayout parse_accessor(const json& object, const Place& place) {
    const auto accessor = parse_with(tinygltf::ParseAccessor, object, place);
    AccessorLayout layout{accessor.bufferView,
                          accessor.componentType,
                          tinygltf::GetNumComponentsInType(accessor.type),
                          accessor.normalized,
                          accessor.byteOffset,
                          accessor.count};
    if (accessor.sparse.isSparse) {
        layout.sparse = accessor.sparse;
    }
    return layout;
}

std::vector<int> parse_scene(const json& object) {
    std::vector<int> roots;
    tinygltf::ParseIntegerArrayProperty(&roots, nullptr, object, "nodes", false);
    return roots;
}

void add_object(Document& document, const Place& place, json& object, const Limits& limits,
                Budget& budget) {
    const auto add = [&](auto& list, auto&& parsed) {
        if (list.size() != place.index) {
            fail_at(fmt::format("/{}", place.section), "expected one list of objects");
        }
        budget.spend(sizeof parsed);
        list.push_back(std::forward<decltype(parsed)>(parsed));
    };
    if (place.section == "accessors") {
        add(document.accessors, parse_accessor(object, place));
    } else if (place.section == "bufferViews") {
        add(document.buffer_views, parse_view(object, place));
    } else if (place.section == "nodes") {
        check_limit(place.index + 1, std::min<std::size_t>(limits.bones, no_bone), "nodes",
                    "bones");
        add(document.nodes, parse_with(tinygltf::ParseNode, object, place));
    } else if (place.section == "meshes") {
        add(document.meshes, parse_with(parse_mesh, object, place));
    } else if (place.section == "materials") {
        add(document.materials, parse_with(tinygltf::ParseMaterial, object, place));
    } else if (place.section == "textures") {
        add(document.textures, parse_with(parse_texture, object, place));
    } else if (place.section == "samplers") {
        add(document.samplers, parse_with(tinygltf::ParseSampler, object, place));
    } else if (place.section == "skins") {
        add(document.skins, parse_with(parse_skin, object, place));
    } else if (place.section == "animations") {
        add(document.animations,
            parse_with(tinygltf::ParseAnimation, with_channel_nodes(object), place));
    } else if (place.section == "buffers") {
        add(document.buffers, parse_resource(object));
    } else if (place.section == "images") {
        add(document.images, parse_resource(object));
    } else if (place.section == "scenes") {
        add(document.scenes, parse_scene(object));
    }
}

void check_version(json& root) {
    if (!root["asset"].contains("version")) {
        fail_at("/asset/version", "missing, so this is not a glTF file");
    }
    const json& version = root["asset"]["version"];
    const std::string text = version.is_string() ? version.get<std::string>() : version.dump();
    if (text != "2" && !text.starts_with("2.")) {
        fail_at("/asset/version", fmt::format("glTF {:.20} is not supported, only glTF 2", text));
    }
}

} // namespace

Document parse_document(std::string_view text, const Limits& limits, Budget& budget) {
    Document document;
    json root = stream_json(text, limits, budget,
                            [&](std::string_view section, std::size_t index, json& object) {
                                add_object(document, {section, index}, object, limits, budget);
                            });
    check_version(root);
    tinygltf::ParseIntegerProperty(&document.scene, nullptr, root, "scene", false);
    for (const json& name : root["extensionsRequired"]) {
        document.required_extensions.push_back(name.is_string() ? name.get<std::string>() : "");
    }
    return document;
}

} // namespace cubist::gltf
