#include "writers/obj_materials.hpp"

#include "base/failure.hpp"
#include "base/text.hpp"
#include "texture/wrapping.hpp"

#include <fmt/format.h>
#include <glm/gtc/color_space.hpp>

#include <algorithm>
#include <cmath>

namespace cubist {
namespace {

/// One word that every OBJ reader takes as a name, and every file system as a file's.
std::string as_word(std::string_view name) {
    std::string word = printable(name.substr(0, 100));
    const auto is_special = [](char letter) {
        return std::string_view(" \\/:*?\"<>|#").find(letter) != std::string_view::npos;
    };
    std::ranges::replace_if(word, is_special, '_');
    return word.starts_with('-') ? "_" + word : word;
}

std::optional<TextureIndex> on_first_uvs(const TextureMap& map) {
    return !map.uses_second_uvs && map.uv_transform == glm::mat3x2(1) ? map.texture : std::nullopt;
}

} // namespace

glm::vec3 srgb_color(glm::vec3 color, const Material& material) {
    if (material.shading != Shading::metallic_roughness) {
        return color;
    }
    // Rounded, so that white stays 1.
    return glm::round(glm::convertLinearToSRGB(color, 2.4F) * 1e5F) / 1e5F;
}

void MtlPicture::choose_tiles() {
    constexpr int widest = 4096;
    const std::array wraps{texture->sampler.wrap_u, texture->sampler.wrap_v};
    clamps = wraps[0] == Wrap::clamp && wraps[1] == Wrap::clamp;
    for (glm::length_t axis = 0; axis < 2 && !clamps; ++axis) {
        const auto most_tiles =
            static_cast<float>(std::min(widest / texture->cell_size()[axis], 4));
        const float low = std::floor(std::fmin(std::fmax(uvs_used.min[axis], -most_tiles), 0.0F));
        const float high = std::ceil(std::fmax(std::fmin(uvs_used.max[axis], most_tiles), 1.0F));
        if (wraps.at(axis) == Wrap::clamp) {
            first_tile[axis] = static_cast<int>(low);
            tiles[axis] = static_cast<int>(high - low);
        } else if (wraps.at(axis) == Wrap::mirror &&
                   (uvs_used.min[axis] < 0 || uvs_used.max[axis] > 1)) {
            tiles[axis] = 2;
        }
    }
}

glm::vec2 MtlPicture::map(glm::vec2 uv) const {
    return (uv - glm::vec2(first_tile)) / glm::vec2(tiles);
}

bool MtlPicture::is_tiled_as(const MtlPicture& other) const {
    return first_tile == other.first_tile && tiles == other.tiles;
}

std::string MtlPicture::statement(std::string_view keyword) const {
    return fmt::format("{} {}{}\n", keyword, clamps ? "-clamp on " : "", file);
}

Bytes MtlPicture::encode() const {
    const glm::ivec2 size = texture->cell_size();
    return or_throw(encode_png(
        unwrapped(*texture, texture->flipbook.at(0).cell, first_tile * size, tiles * size)));
}

MtlWriter::MtlWriter(const FlatMesh& mesh, const PoseView& pose, std::string_view name)
    : pose_(pose), stem_(as_word(name)) {
    for (const MeshPart& part : mesh.parts) {
        const Material& material = pose.materials[part.material];
        note_texture_use(mesh, part, material.texture);
        if (material.surface.emissive != glm::vec3(0)) {
            note_texture_use(mesh, part, on_first_uvs(material.surface.emissive_map));
        }
        note_texture_use(mesh, part, on_first_uvs(material.surface.normal_map));
    }
    for (auto& [look, picture] : pictures_) {
        picture.choose_tiles();
    }
}

FileMap MtlWriter::files(Executor& executor) const {
    FileMap files{{file_name(), materials()}};
    std::vector<const MtlPicture*> pictures;
    for (const auto& [look, picture] : pictures_) {
        pictures.push_back(&picture);
        files.emplace(picture.file, Bytes());
    }
    parallel_for(executor, pictures.size(), [&](std::size_t index) {
        files.at(pictures[index]->file) = pictures[index]->encode();
    });
    return files;
}

MtlWriter::Look MtlWriter::look_of(const Texture& texture) {
    const glm::ivec2 grid = texture.flipbook.grid;
    return {
        texture.image.get(),   grid.x, grid.y, texture.flipbook.at(0).cell, texture.sampler.wrap_u,
        texture.sampler.wrap_v};
}

void MtlWriter::note_texture_use(const FlatMesh& mesh, const MeshPart& part,
                                 std::optional<TextureIndex> index) {
    if (!index || !pose_.textures[*index].image) {
        return;
    }
    const Texture& texture = pose_.textures[*index];
    MtlPicture& picture = pictures_[look_of(texture)];
    if (picture.texture == nullptr) {
        picture = {&texture, fmt::format("{}.texture{}.png", stem_, *index)};
    }
    for (const std::uint32_t vertex :
         std::span(mesh.indices).subspan(part.first_index, part.index_count)) {
        picture.uvs_used.include(glm::vec3(mesh.vertices[vertex].uv, 0));
    }
}

const MtlPicture* MtlWriter::picture_of(std::optional<TextureIndex> index) const {
    const auto picture = index ? pictures_.find(look_of(pose_.textures[*index])) : pictures_.end();
    return picture == pictures_.end() ? nullptr : &picture->second;
}

std::string MtlWriter::material_name(std::uint32_t material) const {
    const std::string& name = pose_.materials[material].name;
    return fmt::format("{}.{}", name.empty() ? "material" : as_word(name), material);
}

/// Empty unless the map lies on the UVs that are written for the material's own texture.
std::string MtlWriter::map_statement(std::string_view keyword, const TextureMap& map,
                                     const Material& material) const {
    const MtlPicture* picture = picture_of(on_first_uvs(map));
    const MtlPicture* own = picture_of(material.texture);
    return picture != nullptr && picture->is_tiled_as(own != nullptr ? *own : MtlPicture())
               ? picture->statement(map.strength == 1
                                        ? std::string(keyword)
                                        : fmt::format("{} -bm {}", keyword, map.strength))
               : "";
}

/// A factor is left out with a map that MTL cannot hold, as it means little alone.
std::string MtlWriter::surface_of(const Material& material) const {
    const MetallicRoughness& surface = material.surface;
    std::string text = map_statement("map_Ke", surface.emissive_map, material);
    if (surface.emissive != glm::vec3(0) && (!surface.emissive_map.texture || !text.empty())) {
        const glm::vec3 glow = srgb_color(glm::min(surface.emissive, 1.0F), material);
        text += fmt::format("Ke {} {} {}\n", glow.r, glow.g, glow.b);
    } else {
        text.clear();
    }
    if (!surface.metallic_roughness_map.texture) {
        text += fmt::format("Pr {}\nPm {}\n", surface.roughness, surface.metallic);
    }
    return text + map_statement("norm", surface.normal_map, material);
}

Bytes MtlWriter::materials() const {
    Bytes text(mtl_signature);
    const auto out = std::back_inserter(text);
    for (std::uint32_t index = 0; index < pose_.materials.size(); ++index) {
        const Material& material = pose_.materials[index];
        const glm::vec4 color(srgb_color(material.color, material), material.color.a);
        fmt::format_to(out, "newmtl {}\nKd {} {} {}\n", material_name(index), color.r, color.g,
                       color.b);
        if (material.alpha_mode != AlphaMode::opaque && color.a < 1) {
            fmt::format_to(out, "d {}\n", color.a);
        }
        if (const MtlPicture* picture = picture_of(material.texture)) {
            text += picture->statement("map_Kd");
            // Blender takes alpha from nothing else.
            if (material.alpha_mode != AlphaMode::opaque &&
                picture->texture->coverage != Coverage::opaque) {
                text += picture->statement("map_d");
            }
        }
        if (material.shading == Shading::metallic_roughness) {
            text += surface_of(material);
        }
        text += '\n';
    }
    return text;
}

} // namespace cubist
