#pragma once

#include "cubist/animation/pose.hpp"

#include <optional>
#include <string_view>

namespace cubist::test {

/// A posed model's triangles in model space, to be asked what a viewer would see.
class Surface {
public:
    struct Hit {
        glm::vec3 normal;
        glm::vec2 uv;
        /// From the first frame; white without a texture.
        Rgba texel;
        Rgba vertex_color;
        Material material;
    };

    /// The rest pose, or the named clip at that time.
    explicit Surface(const ModelPtr& model, std::string_view clip = {}, double seconds = 0);
    Surface(const Model& model, const PoseView& pose);

    [[nodiscard]] const FlatMesh& mesh() const { return mesh_; }
    [[nodiscard]] std::size_t triangle_count() const { return mesh_.indices.size() / 3; }
    [[nodiscard]] Bounds bounds() const;
    [[nodiscard]] float area() const;

    /// The first triangle through `point` whose front faces along `outward`.
    [[nodiscard]] std::optional<Hit> probe(glm::vec3 point, glm::vec3 outward) const;

    /// The texel of that probe. Throws if there is no such triangle.
    [[nodiscard]] Rgba texel_at(glm::vec3 point, glm::vec3 outward) const;

private:
    FlatMesh mesh_;
    std::vector<Material> materials_;
    std::vector<Texture> textures_;
};

/// The rest pose, or the named clip at that time. Throws if the model has no such clip.
[[nodiscard]] Pose pose_of(const ModelPtr& model, std::string_view clip = {}, double seconds = 0);

/// A bone's model-space matrix in that pose. Throws if the model has no such bone.
[[nodiscard]] Affine bone_matrix(const ModelPtr& model, std::string_view bone,
                                 std::string_view clip = {}, double seconds = 0);

} // namespace cubist::test
