#include "formats/gltf/asset.hpp"

#include "support/fixtures.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace cubist::test {
namespace {

using Tree = nlohmann::json;

std::string type_of(int components) {
    if (components == 16) {
        return "MAT4";
    }
    return components == 1 ? "SCALAR" : fmt::format("VEC{}", components);
}

Bytes chunk(std::string_view type, Bytes content, char padding) {
    content.resize((content.size() + 3) / 4 * 4, padding);
    return bytes_of<std::uint32_t>({static_cast<std::uint32_t>(content.size())}) + Bytes(type) +
           content;
}

} // namespace

Asset::Asset()
    : json_(R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}],
                "nodes": [{"name": "thing", "mesh": 0}],
                "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}]})") {
    add_floats({0, 0, 0, 1, 0, 0, 0, 1, 0}, 3);
}

Asset& Asset::set(const std::string& pointer, const std::string& json) {
    Tree tree = Tree::parse(json_);
    tree[Tree::json_pointer(pointer)] = Tree::parse(json);
    json_ = tree.dump();
    return *this;
}

Asset& Asset::erase(const std::string& pointer) {
    const Tree::json_pointer path(pointer);
    Tree tree = Tree::parse(json_);
    tree[path.parent_pointer()].erase(path.back());
    json_ = tree.dump();
    return *this;
}

int Asset::append(const std::string& pointer, const std::string& json) {
    const auto index = static_cast<int>(Tree::parse(json_)[Tree::json_pointer(pointer)].size());
    set(fmt::format("{}/{}", pointer, index), json);
    return index;
}

int Asset::add_view(std::string_view bytes) {
    const std::size_t offset = buffer_.size();
    buffer_ += bytes;
    buffer_.resize((buffer_.size() + 3) / 4 * 4);
    set("/buffers/0/byteLength", static_cast<int>(buffer_.size()));
    return append("/bufferViews",
                  fmt::format(R"({{"buffer": 0, "byteOffset": {}, "byteLength": {}}})", offset,
                              bytes.size()));
}

int Asset::add_accessor(std::string_view bytes, int component_type, std::size_t count,
                        std::string_view type, bool normalized) {
    return append("/accessors",
                  fmt::format(R"({{"bufferView": {}, "componentType": {}, "count": {},
                                   "type": "{}", "normalized": {}}})",
                              add_view(bytes), component_type, count, type, normalized));
}

int Asset::add_floats(const std::vector<float>& values, int components) {
    return add_accessor(bytes_of(values), 5126, values.size() / components, type_of(components));
}

int Asset::add_bytes(const std::vector<std::uint8_t>& values, int components, bool normalized) {
    return add_accessor(bytes_of(values), 5121, values.size() / components, type_of(components),
                        normalized);
}

Asset& Asset::add_texture(std::string_view image) {
    set_attribute("TEXCOORD_0", add_floats({0, 0, 1, 0, 0, 1}, 2));
    set("/images/0/bufferView", add_view(image));
    set("/textures/0/source", 0);
    set("/materials/0/pbrMetallicRoughness/baseColorTexture/index", 0);
    return set(std::string(primitive) + "/material", 0);
}

Asset& Asset::animate(std::string_view path, const std::vector<float>& times, int output,
                      std::string_view interpolation) {
    const int sampler =
        append("/animations/0/samplers",
               fmt::format(R"({{"input": {}, "output": {}, "interpolation": "{}"}})",
                           add_floats(times, 1), output, interpolation));
    append(
        "/animations/0/channels",
        fmt::format(R"({{"sampler": {}, "target": {{"node": 0, "path": "{}"}}}})", sampler, path));
    return *this;
}

Bytes Asset::gltf() const {
    Tree tree = Tree::parse(json_);
    tree["buffers"][0].emplace("uri", "data:application/gltf-buffer;base64," + base64(buffer_));
    return tree.dump();
}

Bytes glb_of(const std::string& json, const Bytes& buffer) {
    const Bytes chunks = chunk("JSON", json, ' ') + chunk({"BIN\0", 4}, buffer, '\0');
    return "glTF" + bytes_of<std::uint32_t>({2, static_cast<std::uint32_t>(12 + chunks.size())}) +
           chunks;
}

ModelPtr Asset::load(Files others) const {
    others.emplace(key, gltf());
    return test::load(others, key);
}

LoadOutcome Asset::try_load(const Limits& limits) const {
    return test::try_load({{key, gltf()}}, key, {limits});
}

} // namespace cubist::test
