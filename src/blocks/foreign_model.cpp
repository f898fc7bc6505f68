#include "blocks/foreign_model.hpp"

#include "formats/java/elements.hpp"

#include <glm/gtc/color_space.hpp>

namespace cubist::blocks {
namespace {

class RestPose {
public:
    explicit RestPose(const Model& model) : model_(model), palette_(model.skeleton.rest_palette()) {
        for (const Bone& bone : model.skeleton.bones) {
            visible_.push_back(bone.visible && (bone.parent == no_bone || visible_[bone.parent]));
        }
    }

    [[nodiscard]] Affine matrix_of(std::uint32_t vertex) const {
        const FlatMesh& mesh = model_.mesh;
        if (mesh.weights.empty()) {
            return mesh.bones.empty() ? Affine() : palette_[mesh.bones[vertex]];
        }
        const SkinWeights& skin = mesh.weights[vertex];
        Affine mixed{.rows = {}};
        for (std::size_t row = 0; row < mixed.rows.size(); ++row) {
            for (int place = 0; place < 4; ++place) {
                mixed.rows[row] += skin.weights[place] * palette_[skin.matrices[place]].rows[row];
            }
        }
        return mixed;
    }

    [[nodiscard]] bool shows(std::uint32_t vertex) const {
        const std::vector<PaletteIndex>& bones = model_.mesh.bones;
        return bones.empty() || visible_[model_.skeleton.bone_of(bones[vertex])];
    }

private:
    const Model& model_;
    std::vector<Affine> palette_;
    std::vector<bool> visible_;
};

/// Takes a triangle from the front of `indices`, or two that make a quad.
std::vector<std::uint32_t> take_polygon(std::span<const std::uint32_t>& indices) {
    std::vector<std::uint32_t> corners(indices.begin(), indices.begin() + 3);
    indices = indices.subspan(3);
    if (!indices.empty() && indices[0] == corners[0] && indices[1] == corners[2]) {
        corners.push_back(indices[2]);
        indices = indices.subspan(3);
    }
    return corners;
}

java::BakedFace posed_face(const FlatMesh& mesh, const RestPose& pose,
                           std::span<const std::uint32_t> corners) {
    java::BakedFace face{.corner_count = static_cast<std::uint8_t>(corners.size())};
    for (std::size_t index = 0; index < corners.size(); ++index) {
        const Vertex& vertex = mesh.vertices[corners[index]];
        const Affine matrix = pose.matrix_of(corners[index]);
        face.corners[index] = {matrix.point(vertex.position),
                               normalize_or(matrix.normal_matrix() * vertex.normal, vertex.normal),
                               vertex.uv};
    }
    if (pose.matrix_of(corners[0]).mirrors()) {
        std::swap(face.corners[1], face.corners[corners.size() - 1]);
    }
    face.color = mesh.colors.empty() ? Rgba(255) : mesh.colors[corners[0]];
    return face;
}

} // namespace

std::vector<ForeignLook> looks_of(const Model& model) {
    std::vector<java::TexturePtr> textures;
    textures.reserve(model.textures.size());
    for (const Texture& texture : model.textures) {
        textures.push_back(std::make_shared<Texture>(texture));
    }
    std::vector<ForeignLook> looks;
    for (const Material& material : model.materials) {
        const glm::vec4 color = glm::clamp(material.color, 0.0F, 1.0F);
        const bool is_linear = material.shading == Shading::metallic_roughness;
        const float light = std::clamp(material.glow, 0.0F, 1.0F) * java::full_light;
        looks.push_back(
            {{.texture = material.texture ? textures[*material.texture] : nullptr,
              .alpha_mode = material.alpha_mode,
              .shade = material.shading != Shading::unlit,
              .two_sided = material.two_sided,
              .light = static_cast<int>(std::lround(light))},
             glm::round((is_linear ? glm::convertLinearToSRGB(color) : color) * 255.0F)});
    }
    return looks;
}

Shape shape_of(const Model& model, std::span<const ForeignLook> looks, bool automatic_culling) {
    Shape shape;
    for (const ForeignLook& look : looks) {
        shape.paints.push_back(look.paint);
    }
    const RestPose pose(model);
    for (const MeshPart& part : model.mesh.parts) {
        auto indices = std::span(model.mesh.indices).subspan(part.first_index, part.index_count);
        while (!indices.empty()) {
            const std::vector<std::uint32_t> corners = take_polygon(indices);
            if (!pose.shows(corners[0])) {
                continue;
            }
            java::BakedFace& face = shape.faces.emplace_back(posed_face(model.mesh, pose, corners));
            face.paint = part.material;
            face.tint_index = looks[part.material].tint_index;
            face.color = java::multiply(face.color, looks[part.material].color);
            const Direction side = nearest_side(face.corners[0].normal);
            if (automatic_culling && lies_on(face, side)) {
                face.cull = side;
            }
        }
    }
    return shape;
}

} // namespace cubist::blocks
