#pragma once

#include "support/loading.hpp"

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace cubist::test {

template <class T>
Bytes bytes_of(const std::vector<T>& values) {
    return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T)};
}

[[nodiscard]] Bytes glb_of(const std::string& json, const Bytes& buffer);

/// A glTF to be edited by JSON pointer. It starts with one node, "thing", that shows the triangle
/// (0,0,0), (1,0,0), (0,1,0) from accessor 0.
class Asset {
public:
    static constexpr const char* key = "demo:models/a.gltf";
    static constexpr const char* primitive = "/meshes/0/primitives/0";

    Asset();

    Asset& set(const std::string& pointer, const std::string& json);
    Asset& set(const std::string& pointer, int number) {
        return set(pointer, std::to_string(number));
    }
    Asset& erase(const std::string& pointer);

    /// These return the new object's index.
    int add_view(std::string_view bytes);
    int add_accessor(std::string_view bytes, int component_type, std::size_t count,
                     std::string_view type, bool normalized = false);
    int add_floats(const std::vector<float>& values, int components);
    int add_bytes(const std::vector<std::uint8_t>& values, int components, bool normalized = false);

    Asset& set_attribute(const std::string& name, int accessor) {
        return set(std::string(primitive) + "/attributes/" + name, accessor);
    }

    /// Gives the triangle UVs equal to its X and Y, and a material with that image as texture 0.
    Asset& add_texture(std::string_view image);

    /// Adds a channel on node 0 to animation 0.
    Asset& animate(std::string_view path, const std::vector<float>& times, int output,
                   std::string_view interpolation = "LINEAR");

    [[nodiscard]] const Bytes& buffer() const { return buffer_; }
    /// The buffer is a data URI, unless another URI has been set.
    [[nodiscard]] Bytes gltf() const;
    [[nodiscard]] Bytes glb() const { return glb_of(json_, buffer_); }

    [[nodiscard]] ModelPtr load(Files others = {}) const;
    [[nodiscard]] LoadOutcome try_load(const Limits& limits = {}) const;
    [[nodiscard]] std::string problems(const Limits& limits = {}) const {
        return test::problems(try_load(limits));
    }

private:
    int append(const std::string& pointer, const std::string& json);

    std::string json_;
    Bytes buffer_;
};

} // namespace cubist::test
