#pragma once

#include "cubist/loading/load_context.hpp"
#include "formats/obj/chunk.hpp"

#include <span>
#include <unordered_map>
#include <vector>

namespace cubist::obj {

/// What the statements before a face have set.
struct FaceState {
    std::uint32_t material = 0;
    /// 0 is flat.
    std::uint32_t smoothing = 0;
    BoneIndex bone = no_bone;
};

/// Turns faces into indexed triangles. Corners that agree share a vertex.
class Mesher {
public:
    /// Takes the chunks' positions, colours, UVs and normals. Each material has a UV transform.
    Mesher(std::span<Chunk> chunks, std::span<const glm::mat3x2> uv_transforms,
           LoadContext& context);

    /// Adds the faces of a chunk from `first` to before `last`. All must be given, in order.
    void add_faces(std::size_t chunk, std::size_t first, std::size_t last, const FaceState& state);

    [[nodiscard]] FlatMesh finish() &&;

private:
    static constexpr std::uint32_t none = 0xFFFFFFFF;

    /// What tells apart the vertices at one position.
    struct Variant {
        int uv = -1;
        int normal = -1;
        std::uint32_t smoothing = 0;
        std::uint32_t material = 0;
        BoneIndex bone = no_bone;

        bool operator==(const Variant&) const = default;
    };

    struct Origin {
        Variant variant;
        int position = 0;
        /// The vertex that was made at this position before.
        std::uint32_t earlier = none;
    };

    /// The normals of the faces around a position, in the first smoothing group that reached it.
    struct NormalSum {
        std::uint32_t smoothing = 0;
        glm::vec3 sum{0};
    };

    void add_face(Chunk& chunk, const Face& face, Triple before, const FaceState& state);
    void split_face(const Chunk& chunk, const Face& face);
    /// `kind` is a component of `Triple`.
    void report_missing(int kind, int written, const std::string& place);
    /// From 0, with -1 for an absent UV or normal.
    [[nodiscard]] Triple resolved(const Triple& corner, const Triple& read, const Chunk& chunk,
                                  const Face& face);
    [[nodiscard]] std::uint32_t vertex_for(const Triple& corner, glm::vec3 face_normal,
                                           const FaceState& state);
    [[nodiscard]] std::uint32_t add_vertex(const Origin& origin, glm::vec3 face_normal);
    [[nodiscard]] glm::vec3& normal_sum(int position, std::uint32_t smoothing);
    [[nodiscard]] std::vector<Rgba> vertex_colors() const;

    std::span<Chunk> chunks_;
    std::span<const glm::mat3x2> uv_transforms_;
    LoadContext& context_;
    Chunk all_;
    Triple counts_{0};
    /// For each chunk, how many elements come before it.
    std::vector<Triple> counts_before_;
    std::size_t next_corner_ = 0;
    /// How many more corners the splitting of concave faces may look at.
    std::size_t steps_left_ = 0;
    /// It is a warning only once.
    bool has_bad_indices_ = false;

    FlatMesh mesh_;
    std::vector<Origin> origins_;
    /// For each position, the vertex that was made last.
    std::vector<std::uint32_t> latest_;
    std::vector<std::vector<std::uint32_t>> indices_by_material_;
    std::vector<NormalSum> normal_sums_;
    std::unordered_map<std::uint64_t, glm::vec3> further_normal_sums_;

    // Of the face being added.
    std::vector<glm::vec3> points_;
    std::vector<std::uint32_t> vertices_;
    std::vector<glm::uvec3> triangles_;
};

} // namespace cubist::obj
