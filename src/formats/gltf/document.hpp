#pragma once

#include "cubist/base/function_ref.hpp"
#include "cubist/base/math.hpp"
#include "formats/gltf/budget.hpp"

#include <deque>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// A private copy under another name, so that a host can link its own.
#define tinygltf cubist_tinygltf // NOLINT(readability-identifier-naming)
#define TINYGLTF_NO_FS
#define TINYGLTF_NO_STB_IMAGE
#define TINYGLTF_NO_STB_IMAGE_WRITE
#include <tiny_gltf.h>

namespace cubist::gltf {

/// An object of the file: `/nodes/3`, or `/meshes/3/primitives/0`.
struct Place {
    std::string_view section;
    std::size_t index = 0;
    std::string_view list;
    std::size_t item = 0;

    [[nodiscard]] std::string str(std::string_view member = {}) const;
    [[noreturn]] void fail(std::string_view member, std::string message) const;

    /// Runs `work`, and is the place of a failure that has none.
    void locate_failure(FunctionRef<void()> work) const;

    /// `reference`, the value of `member`, if it is a place in a list of `size`.
    [[nodiscard]] std::size_t checked(int reference, std::size_t size,
                                      std::string_view member) const;

    /// The value of `member`, or `fallback` if it is absent.
    template <glm::length_t Size>
    [[nodiscard]] glm::vec<Size, float> vector(const std::vector<double>& numbers,
                                               std::string_view member,
                                               glm::vec<Size, float> fallback) const {
        expect_size(numbers, Size, member);
        for (std::size_t i = 0; i < numbers.size(); ++i) {
            fallback[static_cast<glm::length_t>(i)] = static_cast<float>(numbers[i]);
        }
        return fallback;
    }

    /// Allows none too.
    void expect_size(const std::vector<double>& numbers, std::size_t size,
                     std::string_view member) const;
};

/// A checked view of an extension's values, which tinygltf keeps untyped.
class Extension {
public:
    /// `owner` is the path from `place` to the object that has the extensions, if not itself.
    Extension(const tinygltf::ExtensionMap& extensions, std::string_view name, const Place& place,
              std::string_view owner = {});

    explicit operator bool() const { return value_ != nullptr; }
    [[nodiscard]] Extension operator[](std::string_view name) const;

    /// An index, a count or a size.
    [[nodiscard]] int whole() const;
    [[nodiscard]] int whole(int fallback) const { return *this ? whole() : fallback; }
    [[nodiscard]] float number(float fallback) const;
    [[nodiscard]] bool flag(bool fallback) const;
    [[nodiscard]] std::string_view text(std::string_view fallback) const;

    template <glm::length_t Size>
    [[nodiscard]] glm::vec<Size, float> vector(glm::vec<Size, float> fallback) const {
        return place_.vector(numbers(), path_, fallback);
    }

    /// The path from the object's `Place`.
    [[nodiscard]] const std::string& path() const { return path_; }
    [[noreturn]] void fail(std::string message) const { place_.fail(path_, std::move(message)); }

private:
    [[nodiscard]] std::vector<double> numbers() const;

    const tinygltf::Value* value_ = nullptr;
    Place place_;
    std::string path_;
};

/// A buffer or an image, before its bytes are fetched.
struct Resource {
    std::string name;
    std::optional<std::string> uri;
    int buffer_view = -1;
};

struct BufferView {
    int buffer = -1;
    std::size_t offset = 0;
    std::size_t size = 0;
    /// 0 if elements are packed.
    std::size_t stride = 0;
    tinygltf::ExtensionMap extensions;
};

/// What is needed of tinygltf's accessor, in a fifth of its size.
struct AccessorLayout {
    int buffer_view = -1;
    int component_type = 0;
    int components = 0;
    bool normalized = false;
    std::size_t offset = 0;
    std::size_t count = 0;
    decltype(tinygltf::Accessor::sparse) sparse{};
};

/// A file's JSON. An absent reference is -1, and no reference has been checked.
struct Document {
    std::deque<Resource> buffers;
    std::deque<BufferView> buffer_views;
    std::deque<AccessorLayout> accessors;
    std::deque<Resource> images;
    std::deque<tinygltf::Sampler> samplers;
    std::deque<tinygltf::Texture> textures;
    std::deque<tinygltf::Material> materials;
    std::deque<tinygltf::Mesh> meshes;
    std::deque<tinygltf::Node> nodes;
    std::deque<tinygltf::Skin> skins;
    std::deque<tinygltf::Animation> animations;
    /// The root nodes of each.
    std::deque<std::vector<int>> scenes;
    int scene = 0;
    std::vector<std::string> required_extensions;
};

/// Reads no other file, and decodes no buffer or image.
[[nodiscard]] Document parse_document(std::string_view text, const Limits& limits, Budget& budget);

} // namespace cubist::gltf
