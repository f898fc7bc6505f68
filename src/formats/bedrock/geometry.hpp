#pragma once

#include "cubist/model/model_builder.hpp"
#include "formats/bedrock/catalog.hpp"

#include <optional>
#include <string>
#include <vector>

namespace cubist::bedrock {

struct CubeFace {
    Quad quad;
    /// Its `material_instance`, or empty.
    std::string instance;
};

struct TextureMesh {
    /// An entity's short name for the image that gives it its outline.
    std::string texture;
    /// For a picture that lies flat, from the origin to (-1, 0, 1), with its back at y = -1.
    Affine placement;
    /// It is a sixteenth of a block thick, instead of as thick as a texel is wide.
    bool uses_pixel_depth = true;
};

/// What a bone draws, in its own frame.
struct Shapes {
    std::vector<CubeFace> faces;
    std::vector<std::vector<Vertex>> polygons;
    std::vector<TextureMesh> texture_meshes;

    [[nodiscard]] bool empty() const {
        return faces.empty() && polygons.empty() && texture_meshes.empty();
    }
};

struct GeometryBone {
    std::string name;
    /// An earlier bone.
    std::optional<std::size_t> parent;
    /// In model space, before any rotation.
    glm::vec3 pivot{0};
    glm::vec3 angles{0};
    Shapes shapes;
    /// They name no bone yet.
    std::vector<Locator> locators;
};

/// A geometry with its inheritance resolved, in cubist's space.
struct Geometry {
    /// The declared size of its texture.
    glm::vec2 canvas{0};
    std::vector<GeometryBone> bones;
};

[[nodiscard]] Geometry read_geometry(const Definition& definition, LoadContext& context);

} // namespace cubist::bedrock
