#pragma once

#include "cubist/model/model.hpp"
#include "gl/api.hpp"
#include "gl/programs.hpp"

#include <vector>

namespace cubist::gl {

/// The vertex shader's input locations.
enum class Attribute : GLuint {
    position,
    normal,
    uv,
    color,
    material,
    matrices,
    weights,
    center_and_method,
    anchor0,
    anchor1,
    morph_range,
    /// Three rows, for each instance.
    placement,
    starts = placement + 3,
    second_uv_and_outline
};

/// Light, and glass that is translucent throughout: neither hides what is drawn after it.
[[nodiscard]] inline bool is_see_through(const Material& material) {
    return material.alpha_mode == AlphaMode::additive ||
           (material.alpha_mode == AlphaMode::blend &&
            material.shading == Shading::metallic_roughness && material.color.a < 1);
}

/// A model's vertices, indices and vertex morphs on the GPU.
class GpuMesh {
public:
    struct Part {
        MeshPart source;
        /// Among the uploaded indices.
        std::uint32_t first_index = 0;
    };

    /// Throws a `Failure` if the driver cannot hold it.
    GpuMesh(const Api& api, const Model& model);

    /// Binds it, with instances from that byte of the bound array buffer on.
    void bind(std::size_t first_instance_byte) const;

    [[nodiscard]] Features features() const { return features_; }

    [[nodiscard]] std::size_t byte_count() const { return byte_count_; }

    /// Sorted by pass, except that toon materials keep their order.
    [[nodiscard]] const std::vector<Part>& parts() const { return parts_; }

    /// Each vertex belongs to one material and names it, so that parts can share a draw.
    [[nodiscard]] bool vertices_name_materials() const { return vertices_name_materials_; }

    /// The palette entries that any vertex uses. Only those go up, and vertices count among them.
    [[nodiscard]] const std::vector<PaletteIndex>& used_matrices() const { return used_matrices_; }

private:
    template <class Value>
    void add_buffer(const std::vector<Value>& values) {
        buffers_.push_back(upload(*api_, GL_ARRAY_BUFFER, std::span(values)));
        byte_count_ += std::span(values).size_bytes();
    }
    void point_floats(Attribute attribute, GLint count, std::size_t stride, std::size_t offset,
                      GLenum type = GL_FLOAT) const;
    void point_integers(Attribute attribute, GLint count, GLenum type, std::size_t stride) const;

    void upload_indices(const Model& model);
    void upload_materials(const FlatMesh& mesh);
    void upload_details(const Model& model);
    void upload_skin(const Model& model);
    void upload_morphs(const Model& model);

    const Api* api_;
    VertexArrayObject array_;
    std::vector<BufferObject> buffers_;
    BufferObject indices_;
    TextureObject morph_offsets_;
    Features features_;
    std::vector<Part> parts_;
    std::size_t byte_count_ = 0;
    bool vertices_name_materials_ = false;
    std::vector<PaletteIndex> used_matrices_;
};

} // namespace cubist::gl
