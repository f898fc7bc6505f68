#include "gl/gpu_mesh.hpp"

#include "base/failure.hpp"
#include "gl/frame_data.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstddef>

namespace cubist::gl {
namespace {

constexpr std::size_t texels_per_offset = 3;

struct BlendVertex {
    glm::vec4 center_and_method;
    glm::vec3 anchor0;
    glm::vec3 anchor1;
};

GLuint location(Attribute attribute) { return static_cast<GLuint>(attribute); }

/// Rasterising can reach a little past a face's edge, where pixel art would show a whole texel of
/// something else. So its UVs move inwards by a sliver of a texel.
std::vector<Vertex> with_inset_uvs(const Model& model) {
    constexpr float inset = 1.0F / 128;
    const FlatMesh& mesh = model.mesh;
    std::vector<Vertex> vertices = mesh.vertices;
    for (const MeshPart& part : mesh.parts) {
        const std::optional<TextureIndex> texture = model.materials[part.material].texture;
        if (!texture || model.textures[*texture].sampler.filter != Filter::nearest) {
            continue;
        }
        const glm::vec2 step = inset / glm::vec2(model.textures[*texture].cell_size());
        for (std::uint32_t first = 0; first < part.index_count; first += 3) {
            const auto corners = std::span(mesh.indices).subspan(part.first_index + first, 3);
            Bounds box;
            for (const std::uint32_t corner : corners) {
                box.include(glm::vec3(mesh.vertices[corner].uv, 0));
            }
            for (const std::uint32_t corner : corners) {
                const glm::vec2 uv = mesh.vertices[corner].uv;
                vertices[corner].uv = uv + step * glm::sign(glm::vec2(box.center()) - uv);
            }
        }
    }
    return vertices;
}

std::vector<PaletteIndex> matrices_in_use(const Model& model) {
    std::vector<bool> is_used(model.skeleton.palette_size());
    for (const PaletteIndex matrix : model.mesh.bones) {
        is_used[matrix] = true;
    }
    for (const SkinWeights& skin : model.mesh.weights) {
        for (glm::length_t i = 0; i < 4; ++i) {
            is_used[skin.matrices[i]] = true;
        }
    }
    std::vector<PaletteIndex> used;
    for (std::size_t matrix = 0; matrix < is_used.size(); ++matrix) {
        if (is_used[matrix]) {
            used.push_back(static_cast<PaletteIndex>(matrix));
        }
    }
    return used;
}

} // namespace

GpuMesh::GpuMesh(const Api& api, const Model& model) : api_(&api), array_(api) {
    const FlatMesh& mesh = model.mesh;
    api.BindVertexArray(array_.name());
    add_buffer(with_inset_uvs(model));
    point_floats(Attribute::position, 3, sizeof(Vertex), offsetof(Vertex, position));
    point_floats(Attribute::normal, 3, sizeof(Vertex), offsetof(Vertex, normal));
    point_floats(Attribute::uv, 2, sizeof(Vertex), offsetof(Vertex, uv));
    if (!mesh.colors.empty()) {
        add_buffer(mesh.colors);
        point_floats(Attribute::color, 4, sizeof(Rgba), 0, GL_UNSIGNED_BYTE);
        features_.set(Feature::colors);
    }
    upload_indices(model);
    upload_materials(mesh);
    upload_details(model);
    upload_skin(model);
    upload_morphs(model);
    for (GLuint each = location(Attribute::placement); each <= location(Attribute::starts);
         ++each) {
        api.EnableVertexAttribArray(each);
        api.VertexAttribDivisor(each, 1);
    }
}

void GpuMesh::point_floats(Attribute attribute, GLint count, std::size_t stride, std::size_t offset,
                           GLenum type) const {
    api_->EnableVertexAttribArray(location(attribute));
    api_->VertexAttribPointer(location(attribute), count, type,
                              type == GL_FLOAT ? GL_FALSE : GL_TRUE, static_cast<GLsizei>(stride),
                              buffer_offset(offset));
}

void GpuMesh::point_integers(Attribute attribute, GLint count, GLenum type,
                             std::size_t stride) const {
    api_->EnableVertexAttribArray(location(attribute));
    api_->VertexAttribIPointer(location(attribute), count, type, static_cast<GLsizei>(stride),
                               nullptr);
}

void GpuMesh::upload_indices(const Model& model) {
    std::vector<MeshPart> sorted = model.mesh.parts;
    std::erase_if(sorted, [](const MeshPart& part) { return part.index_count == 0; });
    std::ranges::stable_sort(sorted, {}, [&model](const MeshPart& part) {
        const Material& material = model.materials[part.material];
        return std::pair(material.shading == Shading::toon ? AlphaMode::opaque
                                                           : material.alpha_mode,
                         is_see_through(material));
    });
    std::vector<std::uint32_t> indices;
    indices.reserve(model.mesh.indices.size());
    for (const MeshPart& part : sorted) {
        const auto first = model.mesh.indices.begin() + part.first_index;
        parts_.push_back({part, static_cast<std::uint32_t>(indices.size())});
        indices.insert(indices.end(), first, first + part.index_count);
    }
    indices_ = upload<std::uint32_t>(*api_, GL_ELEMENT_ARRAY_BUFFER, indices);
    byte_count_ += std::span(indices).size_bytes();
}

void GpuMesh::upload_details(const Model& model) {
    if (std::ranges::none_of(model.materials, is_detailed)) {
        return;
    }
    const FlatMesh& mesh = model.mesh;
    std::vector<glm::vec3> details(mesh.vertices.size());
    for (std::size_t vertex = 0; vertex < details.size(); ++vertex) {
        details[vertex] = {mesh.second_uvs.empty() ? glm::vec2(0) : mesh.second_uvs[vertex],
                           mesh.outline_scales.empty() ? 1 : mesh.outline_scales[vertex]};
    }
    add_buffer(details);
    point_floats(Attribute::second_uv_and_outline, 3, sizeof(glm::vec3), 0);
}

void GpuMesh::upload_materials(const FlatMesh& mesh) {
    if (mesh.parts.size() < 2) {
        return;
    }
    constexpr std::uint32_t unused = 0xFFFFFFFF;
    std::vector<std::uint32_t> materials(mesh.vertices.size(), unused);
    for (const MeshPart& part : mesh.parts) {
        for (const std::uint32_t vertex :
             std::span(mesh.indices).subspan(part.first_index, part.index_count)) {
            if (materials[vertex] != unused && materials[vertex] != part.material) {
                return;
            }
            materials[vertex] = part.material;
        }
    }
    std::ranges::replace(materials, unused, 0U);
    add_buffer(materials);
    point_integers(Attribute::material, 1, GL_UNSIGNED_INT, sizeof(std::uint32_t));
    vertices_name_materials_ = true;
}

void GpuMesh::upload_skin(const Model& model) {
    const FlatMesh& mesh = model.mesh;
    used_matrices_ = matrices_in_use(model);
    std::vector<PaletteIndex> places(model.skeleton.palette_size());
    for (std::size_t place = 0; place < used_matrices_.size(); ++place) {
        places[used_matrices_[place]] = static_cast<PaletteIndex>(place);
    }
    const auto renumber = [&places](PaletteIndex& matrix) { matrix = places[matrix]; };

    if (std::vector<PaletteIndex> bones = mesh.bones; !bones.empty()) {
        std::ranges::for_each(bones, renumber);
        // Widened, because some drivers are slow on attributes that are not aligned to four bytes.
        add_buffer(std::vector<std::uint32_t>(bones.begin(), bones.end()));
        point_integers(Attribute::matrices, 1, GL_UNSIGNED_INT, sizeof(std::uint32_t));
        features_.set(Feature::bones);
    }
    if (std::vector<SkinWeights> weights = mesh.weights; !weights.empty()) {
        for (SkinWeights& skin : weights) {
            for (glm::length_t i = 0; i < 4; ++i) {
                renumber(skin.matrices[i]);
            }
        }
        add_buffer(weights);
        point_integers(Attribute::matrices, 4, GL_UNSIGNED_SHORT, sizeof(SkinWeights));
        point_floats(Attribute::weights, 4, sizeof(SkinWeights), offsetof(SkinWeights, weights));
        features_.set(Feature::weights);
    }
    if (!mesh.blends.empty()) {
        std::vector<BlendVertex> blends;
        blends.reserve(mesh.blends.size());
        for (const SkinBlend& blend : mesh.blends) {
            blends.push_back(
                {{blend.center, static_cast<int>(blend.method)}, blend.anchor0, blend.anchor1});
        }
        add_buffer(blends);
        point_floats(Attribute::center_and_method, 4, sizeof(BlendVertex), 0);
        point_floats(Attribute::anchor0, 3, sizeof(BlendVertex), offsetof(BlendVertex, anchor0));
        point_floats(Attribute::anchor1, 3, sizeof(BlendVertex), offsetof(BlendVertex, anchor1));
        features_.set(Feature::blends);
    }
}

/// The offsets are sorted by vertex, so that each vertex reads only its own.
void GpuMesh::upload_morphs(const Model& model) {
    std::vector<glm::uvec2> ranges(model.morphs.empty() ? 0 : model.mesh.vertices.size());
    std::size_t texel_count = 0;
    for (const Morph& morph : model.morphs) {
        texel_count += texels_per_offset * morph.vertices.size();
        for (const VertexOffset& offset : morph.vertices) {
            ranges[offset.vertex].y += texels_per_offset;
        }
    }
    if (texel_count == 0) {
        return;
    }
    if (const std::size_t most = get_integer(*api_, GL_MAX_TEXTURE_BUFFER_SIZE);
        texel_count > most) {
        fail(fmt::format("its morphs need {} texels, and the driver allows {}", texel_count, most));
    }

    std::uint32_t next = 0;
    for (glm::uvec2& range : ranges) {
        range = glm::uvec2(std::exchange(next, next + range.y));
    }
    std::vector<glm::vec4> texels(texel_count);
    for (std::size_t morph = 0; morph < model.morphs.size(); ++morph) {
        for (const VertexOffset& offset : model.morphs[morph].vertices) {
            std::uint32_t& end = ranges[offset.vertex].y;
            texels[end++] = {offset.position, morph};
            texels[end++] = {offset.normal, 0};
            texels[end++] = {offset.uv, 0, 0};
        }
    }
    add_buffer(texels);
    morph_offsets_ = view_as_texels(*api_, Unit::morphs, buffers_.back());
    add_buffer(ranges);
    point_integers(Attribute::morph_range, 2, GL_UNSIGNED_INT, sizeof(glm::uvec2));
    features_.set(Feature::morphs);
}

void GpuMesh::bind(std::size_t first_instance_byte) const {
    api_->BindVertexArray(array_.name());
    api_->BindBuffer(GL_ELEMENT_ARRAY_BUFFER, indices_.name());
    for (GLuint row = 0; row < 3; ++row) {
        api_->VertexAttribPointer(location(Attribute::placement) + row, 4, GL_FLOAT, GL_FALSE,
                                  sizeof(InstanceHeader),
                                  buffer_offset(first_instance_byte + row * sizeof(glm::vec4)));
    }
    api_->VertexAttribIPointer(
        location(Attribute::starts), 4, GL_INT, sizeof(InstanceHeader),
        buffer_offset(first_instance_byte + offsetof(InstanceHeader, starts)));
    if (features_.has(Feature::morphs)) {
        bind_texture(*api_, Unit::morphs, GL_TEXTURE_BUFFER, morph_offsets_.name());
    }
}

} // namespace cubist::gl
