#include "formats/java/mesh_assembler.hpp"

#include "base/failure.hpp"
#include "formats/java/elements.hpp"

#include <bit>
#include <map>

namespace cubist::java {

MeshAssembler::MeshAssembler(std::size_t expected_faces, std::size_t expected_paints) {
    model_.materials.reserve(expected_paints);
    model_.textures.reserve(expected_paints);
    model_.mesh.parts.reserve(expected_paints);
    model_.mesh.vertices.reserve(4 * expected_faces);
    polygons_.reserve(expected_faces);
}

std::uint32_t MeshAssembler::add_material(const Paint& paint, Rgba color) {
    const auto place = static_cast<std::uint32_t>(model_.materials.size());
    Material& material = model_.materials.emplace_back();
    material.shading = paint.shade ? Shading::blocky : Shading::unlit;
    material.color = glm::vec4(color) / 255.0F;
    material.alpha_mode = color.a < 255 ? AlphaMode::blend : paint.alpha_mode;
    material.two_sided = paint.two_sided;
    material.glow = static_cast<float>(paint.light) / full_light;
    if (paint.texture) {
        const auto [entry, is_new] = texture_places_.try_emplace(
            paint.texture.get(), static_cast<TextureIndex>(model_.textures.size()));
        if (is_new) {
            model_.textures.push_back(*paint.texture);
        }
        material.texture = entry->second;
    }
    model_.mesh.parts.push_back({.material = place});
    return place;
}

void MeshAssembler::add_face(const BakedFace& face, std::uint32_t material, glm::vec3 offset,
                             bool other_diagonal) {
    for (std::size_t corner = 0; corner < face.corner_count; ++corner) {
        model_.mesh.vertices.emplace_back(face.corners[corner]).position += offset;
    }
    model_.mesh.parts[material].index_count += 3 * (face.corner_count - 2U);
    polygons_.push_back({material, face.corner_count, other_diagonal});
}

void MeshAssembler::add_colors(std::span<const Rgba> colors) {
    model_.mesh.colors.reserve(model_.mesh.vertices.capacity());
    model_.mesh.colors.insert(model_.mesh.colors.end(), colors.begin(), colors.end());
}

Model MeshAssembler::finish() && {
    FlatMesh& mesh = model_.mesh;
    std::uint32_t total = 0;
    for (MeshPart& part : mesh.parts) {
        part.first_index = total;
        total += std::exchange(part.index_count, 0);
    }
    mesh.indices.resize(total);
    std::uint32_t first_vertex = 0;
    for (const Polygon& polygon : polygons_) {
        constexpr std::array<std::array<std::uint32_t, 6>, 2> splits{
            {{0, 1, 2, 0, 2, 3}, {1, 2, 3, 1, 3, 0}}};
        const auto& corners = splits[polygon.other_diagonal ? 1 : 0];
        MeshPart& part = mesh.parts[polygon.material];
        const std::uint32_t count = 3 * (polygon.corner_count - 2U);
        std::uint32_t* next = &mesh.indices[part.first_index + part.index_count];
        for (std::uint32_t index = 0; index < count; ++index) {
            next[index] = first_vertex + corners[index];
        }
        part.index_count += count;
        first_vertex += polygon.corner_count;
    }
    return std::move(model_);
}

Model to_model(const BakedModel& baked, const Display& display, const Limits& limits) {
    MeshAssembler assembler(baked.faces.size(), std::min(baked.paints.size(), limits.list_entries));
    std::map<std::pair<Paint, std::uint32_t>, std::uint32_t> materials;
    const BakedFace* previous = nullptr;
    std::uint32_t material = 0;
    for (const BakedFace& face : baked.faces) {
        if (previous == nullptr || previous->paint != face.paint || previous->color != face.color) {
            const Paint& paint = baked.paints[face.paint];
            const auto [entry, is_new] =
                materials.try_emplace({paint, std::bit_cast<std::uint32_t>(face.color)});
            if (is_new) {
                check_limit(materials.size(), limits.list_entries, "materials", "list_entries");
                entry->second = assembler.add_material(paint, face.color);
            }
            material = entry->second;
        }
        assembler.add_face(face, material);
        previous = &face;
    }
    Model model = std::move(assembler).finish();
    model.display = display;
    return model;
}

} // namespace cubist::java
