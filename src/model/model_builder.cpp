#include "cubist/model/model_builder.hpp"

#include "base/hash.hpp"

#include <algorithm>
#include <bit>

namespace cubist {
namespace {

constexpr Rgba no_tint{255};

bool is_same(const Texture& left, const Texture& right) {
    return left.name == right.name && left.hash == right.hash && left.size == right.size &&
           left.sampler == right.sampler && left.color_space == right.color_space &&
           left.flipbook == right.flipbook;
}

bool is_same(const Material& left, const Material& right) { return left == right; }

std::size_t hash_of(const Texture& texture) {
    const std::vector<Flipbook::Frame>& frames = texture.flipbook.frames;
    return hash_bytes(
        {reinterpret_cast<const char*>(frames.data()), frames.size() * sizeof(Flipbook::Frame)},
        hash_bytes(texture.name, texture.hash));
}

/// Of what most often tells apart the many materials that have no name.
std::size_t hash_of(const Material& material) {
    const auto color = std::bit_cast<std::array<char, sizeof(glm::vec4)>>(material.color + 0.0F);
    return hash_bytes({color.data(), color.size()},
                      hash_bytes(material.name, material.texture.value_or(0)));
}

template <class Item>
std::uint32_t add_once(std::vector<Item>& items,
                       std::unordered_multimap<std::size_t, std::uint32_t>& by_hash, Item item) {
    const std::size_t hash = hash_of(item);
    for (auto [alike, end] = by_hash.equal_range(hash); alike != end; ++alike) {
        if (is_same(items[alike->second], item)) {
            return alike->second;
        }
    }
    const auto index = static_cast<std::uint32_t>(items.size());
    by_hash.emplace(hash, index);
    items.push_back(std::move(item));
    return index;
}

/// An optional stream starts with the first value that needs it.
template <class Value>
void extend(std::vector<Value>& stream, std::size_t first, std::size_t count, Value value,
            Value neutral) {
    if (value != neutral || !stream.empty()) {
        stream.resize(first, neutral);
        stream.resize(first + count, value);
    }
}

} // namespace

Quad Quad::transformed(const Affine& transform) const {
    Quad result = *this;
    for (glm::vec3& position : result.positions) {
        position = transform.point(position);
    }
    if (transform.mirrors()) {
        std::ranges::reverse(result.positions);
        std::ranges::reverse(result.uvs);
    }
    return result;
}

glm::vec3 Quad::normal() const {
    return normalize_or(glm::cross(positions[2] - positions[0], positions[3] - positions[1]),
                        glm::vec3(0));
}

TextureIndex ModelBuilder::add_texture(Texture texture) {
    return add_once(model_.textures, textures_by_hash_, std::move(texture));
}

std::uint32_t ModelBuilder::add_material(Material material) {
    return add_once(model_.materials, materials_by_hash_, std::move(material));
}

BoneIndex ModelBuilder::add_bone(Bone bone) {
    // Past the index's range the validator refuses the model.
    const std::size_t index = std::min<std::size_t>(model_.skeleton.bones.size(), no_bone - 1);
    model_.skeleton.bones.push_back(std::move(bone));
    return static_cast<BoneIndex>(index);
}

void ModelBuilder::add_quad(const Quad& quad, const FaceStyle& style) {
    const glm::vec3 normal = quad.normal();
    if (normal == glm::vec3(0)) {
        return;
    }
    std::array<Vertex, 4> corners;
    for (std::size_t i = 0; i < corners.size(); ++i) {
        corners[i] = {quad.positions[i], normal, quad.uvs[i]};
    }
    add_polygon(corners, style);
}

void ModelBuilder::add_polygon(std::span<const Vertex> corners, const FaceStyle& style,
                               std::span<const SkinWeights> weights) {
    FlatMesh& mesh = model_.mesh;
    const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
    mesh.vertices.insert(mesh.vertices.end(), corners.begin(), corners.end());
    extend(mesh.colors, first, corners.size(), style.color, no_tint);
    extend(mesh.bones, first, corners.size(), style.bone, no_bone);
    if (!weights.empty()) {
        mesh.weights.resize(first, {.weights = glm::vec4(0)});
        mesh.weights.insert(mesh.weights.end(), weights.begin(), weights.end());
    }

    if (style.material >= indices_by_material_.size()) {
        indices_by_material_.resize(std::size_t{style.material} + 1);
    }
    std::vector<std::uint32_t>& indices = indices_by_material_[style.material];
    for (std::uint32_t corner = 2; corner < corners.size(); ++corner) {
        indices.insert(indices.end(), {first, first + corner - 1, first + corner});
    }
}

/// Leaves one of the two skin streams, with a matrix for every vertex.
void ModelBuilder::bind_loose_vertices() {
    FlatMesh& mesh = model_.mesh;
    const bool is_weighted = !mesh.weights.empty();
    mesh.bones.resize(mesh.vertices.size(), no_bone);
    mesh.weights.resize(is_weighted ? mesh.vertices.size() : 0, {.weights = glm::vec4(0)});
    const auto has_weights = [&](std::size_t vertex) {
        return is_weighted && mesh.weights[vertex].weights != glm::vec4(0);
    };

    std::optional<BoneIndex> still;
    for (std::size_t vertex = 0; vertex < mesh.vertices.size(); ++vertex) {
        if (mesh.bones[vertex] == no_bone && !has_weights(vertex)) {
            still = still ? *still : add_bone({});
            mesh.bones[vertex] = *still;
        }
    }
    for (std::size_t vertex = 0; vertex < mesh.weights.size(); ++vertex) {
        SkinWeights& skin = mesh.weights[vertex];
        if (!has_weights(vertex)) {
            skin = {.matrices = glm::u16vec4(mesh.bones[vertex])};
        } else if (still) {
            // The new bone has moved the joints up the palette.
            skin.matrices +=
                glm::u16vec4(glm::greaterThanEqual(skin.matrices, glm::u16vec4(*still)));
        }
    }
    if (is_weighted) {
        mesh.bones = {};
    }
}

Model ModelBuilder::finish() && {
    FlatMesh& mesh = model_.mesh;
    if (!mesh.bones.empty() || !mesh.weights.empty()) {
        bind_loose_vertices();
    }
    for (std::uint32_t material = 0; material < indices_by_material_.size(); ++material) {
        const std::vector<std::uint32_t>& indices = indices_by_material_[material];
        if (!indices.empty()) {
            mesh.parts.push_back({static_cast<std::uint32_t>(mesh.indices.size()),
                                  static_cast<std::uint32_t>(indices.size()), material});
            mesh.indices.insert(mesh.indices.end(), indices.begin(), indices.end());
        }
    }
    return std::move(model_);
}

} // namespace cubist
