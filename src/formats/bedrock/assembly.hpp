#pragma once

#include "cubist/base/function_ref.hpp"
#include "formats/bedrock/geometry.hpp"

// Puts geometries into a model.

namespace cubist::bedrock {

/// A geometry's bones in a model: an unnamed root, and then each of them in order.
struct Armature {
    BoneIndex root = 0;

    [[nodiscard]] BoneIndex bone(std::size_t index) const {
        return static_cast<BoneIndex>(root + 1 + index);
    }
};

/// Adds the bones and their locators.
Armature add_armature(ModelBuilder& builder, const Geometry& geometry, BoneIndex parent,
                      const LoadContext& context);

/// How one bone's shapes are drawn.
struct Coat {
    BoneIndex bone = 0;
    /// The material of a face, by its `material_instance`.
    FunctionRef<std::uint32_t(std::string_view)> material;
    /// The image of a texture mesh, by its short name.
    FunctionRef<Texture(std::string_view)> outline;
    glm::vec2 uv_scale{1};
    glm::vec2 uv_offset{0};
};

void add_shapes(ModelBuilder& builder, const Shapes& shapes, const Coat& coat, glm::vec2 canvas,
                const LoadContext& context);

/// The image at a path that may lack its extension, in the order that the game tries.
[[nodiscard]] std::optional<Key> find_image(const LoadContext& context, const Key& stem);

} // namespace cubist::bedrock
