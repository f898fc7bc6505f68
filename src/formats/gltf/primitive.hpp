#pragma once

#include "formats/gltf/draco.hpp"
#include "formats/gltf/materials.hpp"

#include <span>

namespace cubist::gltf {

/// Exporters write NaN for a corner that has no UV.
[[nodiscard]] inline glm::vec2 finite_uv(glm::vec2 uv) {
    return std::isfinite(uv.x + uv.y) ? uv : glm::vec2(0);
}

/// The palette entries that a skin's joints became.
struct JointRange {
    std::size_t first = 0;
    std::size_t count = 0;
};

/// Reads one primitive into a mesh.
///
/// Without normals it is shaded flat, as glTF asks, so every corner becomes a vertex. One that
/// `shares_vertices` with others takes only those that it uses.
class Primitive {
public:
    /// The most that appending adds to a mesh.
    struct Size {
        std::size_t vertices = 0;
        std::size_t indices = 0;
    };

    /// From the JSON alone, so that limits are checked before anything is decoded.
    [[nodiscard]] static Size declared_size(const Document& document,
                                            const tinygltf::Primitive& source, const Place& place,
                                            bool shares_vertices);

    /// `draco` is null unless the primitive is compressed. All is borrowed.
    Primitive(const Document& document, const Buffers& buffers, const tinygltf::Primitive& source,
              const Place& place, bool shares_vertices, const DracoMesh* draco);

    [[nodiscard]] Size size() const;

    /// Comes first. The other functions add what belongs to the vertices that this one added.
    void append_triangles(const UvSources& uvs, FlatMesh& mesh, Executor& executor);

    void append_colors(bool as_srgb, std::vector<Rgba>& colors) const;
    void append_uvs(int set, std::vector<glm::vec2>& uvs) const;

    /// Keeps each vertex's four greatest weights.
    void append_weights(JointRange joints, std::vector<SkinWeights>& weights) const;

    /// Adds the offsets that are not zero.
    void append_target(std::size_t target, const UvSources& uvs, const FlatMesh& mesh,
                       std::vector<VertexOffset>& offsets) const;

private:
    [[nodiscard]] static std::string uv_attribute(int set) {
        return "TEXCOORD_" + std::to_string(set);
    }

    /// Empty if there is none.
    [[nodiscard]] StoredAccessor attribute(const std::string& name, int components) const;
    [[nodiscard]] Accessor target_attribute(std::size_t target, const std::string& name,
                                            int components) const;
    [[nodiscard]] StoredAccessor per_vertex(StoredAccessor accessor,
                                            const std::string& member) const;
    [[nodiscard]] std::size_t element_count() const;
    void append_corners(std::vector<std::uint32_t>& corners, std::size_t offset) const;
    void append_used_corners(std::vector<std::uint32_t>& corners);
    void append_vertices(const UvSources& uvs, std::vector<Vertex>& vertices) const;
    void append_flat(const UvSources& uvs, FlatMesh& mesh);

    [[nodiscard]] bool is_flat() const { return normals_.empty(); }
    [[nodiscard]] std::size_t vertex_count() const {
        return sources_.empty() ? positions_.size() : sources_.size();
    }
    /// The element of the attributes that a vertex was made from.
    [[nodiscard]] std::size_t source_of(std::size_t vertex) const {
        return sources_.empty() ? vertex : sources_[vertex];
    }

    const Document& document_;
    const Buffers& buffers_;
    const tinygltf::Primitive& source_;
    Place place_;
    const DracoMesh* draco_;
    int mode_;
    bool shares_vertices_;
    StoredAccessor positions_;
    StoredAccessor normals_;
    std::optional<StoredAccessor> indices_;
    /// Empty if every element becomes a vertex, in order.
    std::vector<std::uint32_t> sources_;
    std::size_t first_vertex_ = 0;
};

} // namespace cubist::gltf
