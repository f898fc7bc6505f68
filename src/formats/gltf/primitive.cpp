#include "formats/gltf/primitive.hpp"

#include "base/failure.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

namespace cubist::gltf {
namespace {

/// How many elements are read at a time, where they are needed in order.
constexpr std::size_t window = 16'384;

Primitive::Size size_of(int mode, std::size_t positions, std::size_t elements, bool is_flat,
                        bool shares_vertices) {
    const std::size_t triangles =
        mode == TINYGLTF_MODE_TRIANGLES ? elements / 3 : std::max<std::size_t>(elements, 2) - 2;
    const std::size_t used = shares_vertices ? std::min(positions, elements) : positions;
    return {is_flat ? 3 * triangles : used, 3 * triangles};
}

glm::vec3 face_normal(glm::vec3 first, glm::vec3 second, glm::vec3 third) {
    return normalize_or(glm::cross(second - first, third - first), {0, 1, 0});
}

/// Zero if there are none.
glm::vec2 uv_at(const Accessor& coordinates, std::size_t element, const glm::mat3x2& transform) {
    return coordinates.empty() ? glm::vec2(0)
                               : transform * glm::vec3(finite_uv(coordinates.at<2>(element)), 1);
}

/// Rewrites the strip or fan at the start of `corners` as the list that fills it.
void unroll(int mode, std::span<std::uint32_t> corners) {
    for (std::size_t i = corners.size() / 3; i-- > 0;) {
        const std::array triangle =
            mode == TINYGLTF_MODE_TRIANGLE_FAN
                ? std::array{corners[i + 1], corners[i + 2], corners[0]}
                : std::array{corners[i], corners[i + 1 + i % 2], corners[i + 2 - i % 2]};
        std::ranges::copy(triangle, &corners[3 * i]);
    }
}

void keep_distinct(std::vector<std::uint32_t>& values) {
    std::ranges::sort(values);
    values.erase(std::unique(values.begin(), values.end()), values.end());
}

/// The vertices that a morph target may move.
std::vector<std::uint32_t> vertices_of_target(std::span<const Accessor> changes, bool is_in_order,
                                              std::size_t vertex_count) {
    std::vector<std::uint32_t> vertices;
    if (!is_in_order || !std::ranges::all_of(changes, &Accessor::is_mostly_zero)) {
        vertices.resize(vertex_count);
        std::iota(vertices.begin(), vertices.end(), 0);
        return vertices;
    }
    for (const Accessor& change : changes) {
        const std::vector<std::uint32_t> elements = change.sparse_elements();
        vertices.insert(vertices.end(), elements.begin(), elements.end());
    }
    keep_distinct(vertices);
    return vertices;
}

} // namespace

Primitive::Size Primitive::declared_size(const Document& document,
                                         const tinygltf::Primitive& source, const Place& place,
                                         bool shares_vertices) {
    const auto count_of = [&](int accessor, std::string_view member) {
        return document.accessors[place.checked(accessor, document.accessors.size(), member)].count;
    };
    const std::size_t positions = count_of(source.attributes.at("POSITION"), "attributes/POSITION");
    return size_of(source.mode, positions,
                   source.indices < 0 ? positions : count_of(source.indices, "indices"),
                   !source.attributes.contains("NORMAL"), shares_vertices);
}

Primitive::Primitive(const Document& document, const Buffers& buffers,
                     const tinygltf::Primitive& source, const Place& place, bool shares_vertices,
                     const DracoMesh* draco)
    : document_(document), buffers_(buffers), source_(source), place_(place), draco_(draco),
      mode_(draco != nullptr ? TINYGLTF_MODE_TRIANGLES : source.mode),
      shares_vertices_(shares_vertices) {
    positions_ = attribute("POSITION", 3);
    if (!positions_.has_data()) {
        place.fail("attributes/POSITION", "the accessor has no data");
    }
    normals_ = attribute("NORMAL", 3);
    if (draco != nullptr) {
        indices_.emplace(draco->indices.layout, ByteRange(draco->indices.bytes));
    } else if (source.indices >= 0) {
        indices_.emplace(document, buffers, source.indices, 1, place, "indices");
        if (!indices_->is_unsigned() || indices_->components() != 1) {
            place.fail("indices", "expected an accessor of unsigned integers");
        }
        if (!indices_->has_data()) {
            place.fail("indices", "the accessor has no data");
        }
    }
}

StoredAccessor Primitive::attribute(const std::string& name, int components) const {
    const auto found = source_.attributes.find(name);
    if (found == source_.attributes.end()) {
        return {};
    }
    const std::string member = "attributes/" + name;
    const Extension id = Extension(source_.extensions, draco_extension, place_)["attributes"][name];
    if (draco_ == nullptr || !id) {
        return per_vertex({document_, buffers_, found->second, components, place_, member}, member);
    }
    const auto stream = draco_->attributes.find(id.whole());
    if (stream == draco_->attributes.end() || stream->second.layout.components < components) {
        id.fail("the Draco data has no such attribute");
    }
    AccessorLayout layout = stream->second.layout;
    layout.normalized =
        document_.accessors[place_.checked(found->second, document_.accessors.size(), member)]
            .normalized;
    return per_vertex({layout, ByteRange(stream->second.bytes)}, member);
}

Accessor Primitive::target_attribute(std::size_t target, const std::string& name,
                                     int components) const {
    const auto found = source_.targets[target].find(name);
    if (found == source_.targets[target].end()) {
        return {};
    }
    const std::string member = fmt::format("targets/{}/{}", target, name);
    return per_vertex({document_, buffers_, found->second, components, place_, member}, member)
        .read();
}

StoredAccessor Primitive::per_vertex(StoredAccessor accessor, const std::string& member) const {
    if (!positions_.empty() && accessor.size() != positions_.size()) {
        place_.fail(member, fmt::format("it has {} elements, and POSITION has {}", accessor.size(),
                                        positions_.size()));
    }
    return accessor;
}

std::size_t Primitive::element_count() const {
    return indices_ ? indices_->size() : positions_.size();
}

Primitive::Size Primitive::size() const {
    return size_of(mode_, positions_.size(), element_count(), is_flat(), shares_vertices_);
}

void Primitive::append_corners(std::vector<std::uint32_t>& corners, std::size_t offset) const {
    const std::size_t first = corners.size();
    const std::size_t listed = std::min(size().indices, element_count());
    for (std::size_t start = 0; start < listed; start += window) {
        const std::size_t count = std::min(window, listed - start);
        corners.resize(first + start + count);
        const std::span added = std::span(corners).last(count);
        if (indices_) {
            indices_->read(start, count).copy_indices(added);
        } else {
            std::iota(added.begin(), added.end(), static_cast<std::uint32_t>(start));
        }
        if (const std::uint32_t last = std::ranges::max(added); last >= positions_.size()) {
            place_.fail("indices", fmt::format("index {} is out of range: there are {} vertices",
                                               last, positions_.size()));
        }
        for (std::uint32_t& corner : added) {
            corner += static_cast<std::uint32_t>(offset);
        }
    }
    if (mode_ != TINYGLTF_MODE_TRIANGLES) {
        corners.resize(first + size().indices);
        unroll(mode_, std::span(corners).subspan(first));
    }
}

void Primitive::append_used_corners(std::vector<std::uint32_t>& corners) {
    const std::size_t first = corners.size();
    append_corners(corners, 0);
    const std::span added = std::span(corners).subspan(first);
    sources_.assign(added.begin(), added.end());
    keep_distinct(sources_);
    for (std::uint32_t& corner : added) {
        const auto place = std::ranges::lower_bound(sources_, corner) - sources_.begin();
        corner = static_cast<std::uint32_t>(first_vertex_ + place);
    }
}

void Primitive::append_triangles(const UvSources& uvs, FlatMesh& mesh, Executor& executor) {
    first_vertex_ = mesh.vertices.size();
    constexpr std::size_t worth_a_thread = 20'000;
    if (is_flat()) {
        append_flat(uvs, mesh);
    } else if (shares_vertices_) {
        append_used_corners(mesh.indices);
        append_vertices(uvs, mesh.vertices);
    } else if (positions_.size() < worth_a_thread) {
        append_corners(mesh.indices, first_vertex_);
        append_vertices(uvs, mesh.vertices);
    } else {
        parallel_for(executor, 2, [&](std::size_t task) {
            task == 0 ? append_vertices(uvs, mesh.vertices)
                      : append_corners(mesh.indices, first_vertex_);
        });
    }
}

void Primitive::append_vertices(const UvSources& uvs, std::vector<Vertex>& vertices) const {
    const StoredAccessor all_coordinates = attribute(uv_attribute(uvs.set), 2);
    const glm::mat3x2 transform(uvs.transform);
    const std::size_t step = sources_.empty() ? window : positions_.size();
    for (std::size_t start = 0; start < positions_.size(); start += step) {
        const Accessor positions = positions_.read(start, step);
        const Accessor normals = normals_.read(start, step);
        const Accessor coordinates = all_coordinates.read(start, step);
        const std::size_t count = sources_.empty() ? positions.size() : sources_.size();
        for (std::size_t i = 0; i < count; ++i) {
            const std::size_t element = source_of(i);
            vertices.push_back({positions.at<3>(element),
                                normalize_or(normals.at<3>(element), {0, 1, 0}),
                                uv_at(coordinates, element, transform)});
        }
    }
}

void Primitive::append_flat(const UvSources& uvs, FlatMesh& mesh) {
    const Accessor positions = positions_.read();
    const Accessor coordinates = attribute(uv_attribute(uvs.set), 2).read();
    const glm::mat3x2 transform(uvs.transform);
    sources_.clear();
    append_corners(sources_, 0);
    for (std::size_t i = 0; i < sources_.size(); i += 3) {
        const std::span corners = std::span(sources_).subspan(i, 3);
        const glm::vec3 normal = face_normal(
            positions.at<3>(corners[0]), positions.at<3>(corners[1]), positions.at<3>(corners[2]));
        for (const std::uint32_t corner : corners) {
            mesh.indices.push_back(static_cast<std::uint32_t>(mesh.vertices.size()));
            mesh.vertices.push_back(
                {positions.at<3>(corner), normal, uv_at(coordinates, corner, transform)});
        }
    }
}

void Primitive::append_target(std::size_t target, const UvSources& uvs, const FlatMesh& mesh,
                              std::vector<VertexOffset>& offsets) const {
    const std::array changes{target_attribute(target, "POSITION", 3),
                             target_attribute(target, "NORMAL", 3),
                             target_attribute(target, uv_attribute(uvs.set), 2)};
    const Accessor& moves = changes[0];
    const auto moved = [&](std::size_t vertex) {
        return mesh.vertices[first_vertex_ + vertex].position + moves.at<3>(source_of(vertex));
    };
    const std::vector<std::uint32_t> vertices =
        vertices_of_target(changes, sources_.empty(), vertex_count());
    constexpr std::size_t cost_of_a_look = 8;
    buffers_.budget().spend(vertices.size() * cost_of_a_look);
    const std::size_t before = offsets.size();
    for (const std::size_t vertex : vertices) {
        const std::size_t element = source_of(vertex);
        VertexOffset offset{static_cast<std::uint32_t>(first_vertex_ + vertex),
                            moves.at<3>(element), changes[1].at<3>(element),
                            glm::mat2(uvs.transform) * changes[2].at<2>(element)};
        if (is_flat()) {
            const std::size_t corner = vertex - vertex % 3;
            offset.normal = face_normal(moved(corner), moved(corner + 1), moved(corner + 2)) -
                            mesh.vertices[offset.vertex].normal;
        }
        if (offset.position != glm::vec3(0) || offset.normal != glm::vec3(0) ||
            offset.uv != glm::vec2(0)) {
            offsets.push_back(offset);
        }
    }
    buffers_.budget().spend((offsets.size() - before) * sizeof(VertexOffset));
}

} // namespace cubist::gltf
