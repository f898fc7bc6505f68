#include "formats/obj/mesher.hpp"

#include "base/failure.hpp"
#include "formats/obj/triangulate.hpp"

#include <fmt/core.h>
#include <glm/gtc/color_space.hpp>
#include <glm/gtc/packing.hpp>

#include <algorithm>
#include <utility>

namespace cubist::obj {
namespace {

template <class T>
std::vector<T> gathered(std::span<Chunk> chunks, std::vector<T> Chunk::*list) {
    std::size_t size = 0;
    for (const Chunk& chunk : chunks) {
        size += (chunk.*list).size();
    }
    std::vector<T> all;
    all.reserve(size);
    for (Chunk& chunk : chunks) {
        const std::vector<T> items = std::move(chunk.*list);
        all.insert(all.end(), items.begin(), items.end());
    }
    return all;
}

} // namespace

Mesher::Mesher(std::span<Chunk> chunks, std::span<const glm::mat3x2> uv_transforms,
               LoadContext& context)
    : chunks_(chunks), uv_transforms_(uv_transforms), context_(context),
      indices_by_material_(uv_transforms.size()) {
    std::size_t triangles = 0;
    const bool has_colors =
        std::ranges::any_of(chunks, [](const Chunk& chunk) { return !chunk.colors.empty(); });
    for (Chunk& chunk : chunks) {
        counts_before_.push_back(counts_);
        counts_ += chunk.counts();
        chunk.colors.resize(has_colors ? chunk.positions.size() : 0, no_color);
        triangles += chunk.triangle_count;
    }
    // Enough for the largest face that is allowed, and for any number of ordinary ones.
    constexpr std::size_t steps_a_triangle = 256;
    const std::size_t corners = std::min<std::size_t>(context.limits().polygon_corners, 1U << 30U);
    steps_left_ = corners * corners + steps_a_triangle * triangles;

    all_.positions = gathered(chunks, &Chunk::positions);
    all_.colors = gathered(chunks, &Chunk::colors);
    all_.uvs = gathered(chunks, &Chunk::uvs);
    all_.normals = gathered(chunks, &Chunk::normals);

    latest_.resize(counts_.x, none);
    const auto expected = static_cast<std::size_t>(std::max({counts_.x, counts_.y, counts_.z}));
    mesh_.vertices.reserve(expected);
    origins_.reserve(expected);
    // The first material's list becomes the whole mesh's.
    indices_by_material_[0].reserve(3 * triangles);
}

void Mesher::add_faces(std::size_t chunk, std::size_t first, std::size_t last,
                       const FaceState& state) {
    Chunk& source = chunks_[chunk];
    for (std::size_t i = first; i < last; ++i) {
        add_face(source, source.faces[i], counts_before_[chunk], state);
        next_corner_ += source.faces[i].corner_count;
    }
    if (last == source.faces.size()) {
        source.corners = std::vector<Triple>();
        next_corner_ = 0;
    }
}

void Mesher::report_missing(int kind, int written, const std::string& place) {
    if (kind == 0) {
        fail_at(place, fmt::format("there is no vertex {}", written));
    }
    has_bad_indices_ = true;
    context_.warn(place, fmt::format("there is no {} {}, so the corner has none",
                                     kind == 1 ? "UV" : "normal", written));
}

inline Triple Mesher::resolved(const Triple& corner, const Triple& read, const Chunk& chunk,
                               const Face& face) {
    const auto resolve = [&](int kind, int written, int before, int count) {
        const int index = written < 0 ? before + written : written - 1;
        if (index >= 0 && index < count) {
            return index;
        }
        if (kind == 0 || (written != 0 && !has_bad_indices_)) {
            report_missing(kind, written, chunk.place(face.line));
        }
        return -1;
    };
    Triple index{resolve(0, corner.x, read.x, counts_.x), resolve(1, corner.y, read.y, counts_.y),
                 resolve(2, corner.z, read.z, counts_.z)};
    if (index.z >= 0 && all_.normals[index.z] == glm::vec3(0)) {
        index.z = -1;
    }
    return index;
}

void Mesher::add_face(Chunk& chunk, const Face& face, Triple before, const FaceState& state) {
    const std::span corners = std::span(chunk.corners).subspan(next_corner_, face.corner_count);
    bool needs_normal = false;
    for (Triple& corner : corners) {
        corner = resolved(corner, before + face.read, chunk, face);
        needs_normal = needs_normal || corner.z < 0;
    }
    std::vector<std::uint32_t>& indices = indices_by_material_[state.material];
    if (corners.size() == 3 && !needs_normal) {
        for (const Triple& corner : corners) {
            indices.push_back(vertex_for(corner, {}, state));
        }
        return;
    }

    points_.clear();
    for (const Triple& corner : corners) {
        points_.push_back(all_.positions[corner.x]);
    }
    const glm::vec3 normal = needs_normal ? glm::vec3(area_vector(points_)) : glm::vec3(0);
    vertices_.clear();
    for (const Triple& corner : corners) {
        vertices_.push_back(vertex_for(corner, normal, state));
    }
    split_face(chunk, face);
    for (const glm::uvec3 triangle : triangles_) {
        for (int i = 0; i < 3; ++i) {
            indices.push_back(vertices_[triangle[i]]);
        }
    }
}

void Mesher::split_face(const Chunk& chunk, const Face& face) {
    const std::size_t steps = triangulate(points_, triangles_);
    if (steps > steps_left_) {
        fail_at(chunk.place(face.line),
                fmt::format("the concave faces take more work together than one of {} corners "
                            "(Limits::polygon_corners)",
                            context_.limits().polygon_corners));
    }
    steps_left_ -= steps;
}

inline std::uint32_t Mesher::vertex_for(const Triple& corner, glm::vec3 face_normal,
                                        const FaceState& state) {
    const bool has_normal = corner.z >= 0;
    const Variant variant{corner.y, corner.z, has_normal ? 0 : state.smoothing, state.material,
                          state.bone};
    if (variant.smoothing != 0) {
        normal_sum(corner.x, state.smoothing) += face_normal;
    }
    if (!has_normal && state.smoothing == 0) {
        return add_vertex({variant, corner.x}, face_normal);
    }
    // A position can have any number of variants, and a repeated vertex does no harm.
    constexpr int longest_search = 16;
    std::uint32_t& latest = latest_[corner.x];
    std::uint32_t known = latest;
    for (int step = 0; step < longest_search && known != none; ++step) {
        if (origins_[known].variant == variant) {
            return known;
        }
        known = origins_[known].earlier;
    }
    return latest = add_vertex({variant, corner.x, latest}, face_normal);
}

std::uint32_t Mesher::add_vertex(const Origin& origin, glm::vec3 face_normal) {
    check_limit(origins_.size() + 1, context_.limits().vertices, "vertices", "vertices");
    origins_.push_back(origin);
    const Variant& variant = origin.variant;
    mesh_.vertices.push_back(
        {all_.positions[origin.position],
         variant.normal < 0 ? normalize_or(face_normal, {0, 1, 0}) : all_.normals[variant.normal],
         uv_transforms_[variant.material] *
             glm::vec3(variant.uv < 0 ? glm::vec2(0) : all_.uvs[variant.uv], 1)});
    return static_cast<std::uint32_t>(origins_.size() - 1);
}

glm::vec3& Mesher::normal_sum(int position, std::uint32_t smoothing) {
    normal_sums_.resize(all_.positions.size());
    NormalSum& first = normal_sums_[position];
    if (first.smoothing == 0 || first.smoothing == smoothing) {
        first.smoothing = smoothing;
        return first.sum;
    }
    const std::uint64_t key = std::uint64_t{smoothing} << 32U | static_cast<unsigned>(position);
    return further_normal_sums_.try_emplace(key, 0.0F).first->second;
}

std::vector<Rgba> Mesher::vertex_colors() const {
    // Some scanners count to 255.
    const bool is_in_bytes = std::ranges::any_of(all_.colors, [](glm::vec3 color) {
        return glm::any(glm::greaterThanEqual(color, glm::vec3(2)));
    });
    std::vector<Rgba> colors;
    colors.reserve(origins_.size());
    for (const Origin& origin : origins_) {
        const glm::vec3 color = all_.colors[origin.position];
        const glm::vec3 srgb = glm::min(is_in_bytes ? color / 255.0F : color, 1.0F);
        colors.push_back(color == no_color ? Rgba(255)
                                           : glm::packUnorm<glm::u8>(
                                                 glm::vec4(glm::convertSRGBToLinear(srgb), 1)));
    }
    return colors;
}

FlatMesh Mesher::finish() && {
    for (std::size_t i = 0; i < origins_.size(); ++i) {
        const Origin& origin = origins_[i];
        if (origin.variant.smoothing != 0) {
            glm::vec3& normal = mesh_.vertices[i].normal;
            normal = normalize_or(normal_sum(origin.position, origin.variant.smoothing), normal);
        }
        if (origin.variant.bone != no_bone) {
            mesh_.bones.push_back(origin.variant.bone);
        }
    }
    if (!all_.colors.empty()) {
        mesh_.colors = vertex_colors();
    }
    for (std::uint32_t material = 0; material < indices_by_material_.size(); ++material) {
        std::vector<std::uint32_t>& indices = indices_by_material_[material];
        if (indices.empty()) {
            continue;
        }
        mesh_.parts.push_back({static_cast<std::uint32_t>(mesh_.indices.size()),
                               static_cast<std::uint32_t>(indices.size()), material});
        if (mesh_.indices.empty()) {
            mesh_.indices = std::move(indices);
        } else {
            mesh_.indices.insert(mesh_.indices.end(), indices.begin(), indices.end());
        }
    }
    return std::move(mesh_);
}

} // namespace cubist::obj
