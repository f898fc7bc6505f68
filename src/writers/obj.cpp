#include "cubist/writers/obj.hpp"

#include "base/failure.hpp"
#include "base/text.hpp"
#include "cubist/animation/skinning.hpp"
#include "texture/wrapping.hpp"

#include <fmt/compile.h>
#include <glm/gtc/color_space.hpp>

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <tuple>
#include <utility>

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

/// OBJ's colours are all sRGB.
glm::vec3 srgb_color(glm::vec3 color, const Material& material) {
    if (material.shading != Shading::metallic_roughness) {
        return color;
    }
    // Rounded, so that white stays 1.
    return glm::round(glm::convertLinearToSRGB(color, 2.4F) * 1e5F) / 1e5F;
}

/// The PNG that stands for a texture. MTL can only clamp or repeat, and both axes alike.
struct Picture {
    const Texture* texture = nullptr;
    std::string file;
    Bounds uvs_used;
    /// The part of UV space that it shows, in whole tiles.
    glm::ivec2 first_tile{0};
    glm::ivec2 tiles{1};
    bool clamps = false;

    void choose_tiles() {
        constexpr int widest = 4096;
        const std::array wraps{texture->sampler.wrap_u, texture->sampler.wrap_v};
        clamps = wraps[0] == Wrap::clamp && wraps[1] == Wrap::clamp;
        for (glm::length_t axis = 0; axis < 2 && !clamps; ++axis) {
            const auto most_tiles =
                static_cast<float>(std::min(widest / texture->cell_size()[axis], 4));
            const float low =
                std::floor(std::fmin(std::fmax(uvs_used.min[axis], -most_tiles), 0.0F));
            const float high =
                std::ceil(std::fmax(std::fmin(uvs_used.max[axis], most_tiles), 1.0F));
            if (wraps.at(axis) == Wrap::clamp) {
                first_tile[axis] = static_cast<int>(low);
                tiles[axis] = static_cast<int>(high - low);
            } else if (wraps.at(axis) == Wrap::mirror &&
                       (uvs_used.min[axis] < 0 || uvs_used.max[axis] > 1)) {
                tiles[axis] = 2;
            }
        }
    }

    [[nodiscard]] glm::vec2 map(glm::vec2 uv) const {
        return (uv - glm::vec2(first_tile)) / glm::vec2(tiles);
    }

    [[nodiscard]] bool is_tiled_as(const Picture& other) const {
        return first_tile == other.first_tile && tiles == other.tiles;
    }

    [[nodiscard]] std::string statement(std::string_view keyword) const {
        return fmt::format("{} {}{}\n", keyword, clamps ? "-clamp on " : "", file);
    }

    [[nodiscard]] Bytes encode() const {
        const glm::ivec2 size = texture->cell_size();
        return or_throw(encode_png(
            unwrapped(*texture, texture->flipbook.at(0).cell, first_tile * size, tiles * size)));
    }
};

/// Textures that agree in this share a picture.
using Look = std::tuple<const Image*, int, int, int, Wrap, Wrap>;

Look look_of(const Texture& texture) {
    const glm::ivec2 grid = texture.flipbook.grid;
    return {
        texture.image.get(),   grid.x, grid.y, texture.flipbook.at(0).cell, texture.sampler.wrap_u,
        texture.sampler.wrap_v};
}

std::optional<TextureIndex> on_first_uvs(const TextureMap& map) {
    return !map.uses_second_uvs && map.uv_transform == glm::mat3x2(1) ? map.texture : std::nullopt;
}

/// Some of a part's triangles, and the vertices that they are the first to use.
struct Block {
    std::uint32_t material = 0;
    bool starts_part = false;
    std::vector<std::uint32_t> vertices;
    /// As OBJ numbers them.
    std::vector<std::size_t> corners;
};

class ObjWriter {
public:
    ObjWriter(const Model& model, const PoseView& pose, std::string_view name)
        : pose_(pose), mesh_(posed_mesh(model, pose)), name_(name), stem_(as_word(name)) {
        for (const MeshPart& part : mesh_.parts) {
            const Material& material = pose.materials[part.material];
            note_texture_use(part, material.texture);
            if (material.surface.emissive != glm::vec3(0)) {
                note_texture_use(part, on_first_uvs(material.surface.emissive_map));
            }
            note_texture_use(part, on_first_uvs(material.surface.normal_map));
        }
        for (auto& [look, picture] : pictures_) {
            picture.choose_tiles();
        }
    }

    [[nodiscard]] FileMap files(Executor& executor) const {
        FileMap files{{name_ + ".obj", geometry(executor)}, {stem_ + ".mtl", materials()}};
        std::vector<const Picture*> pictures;
        for (const auto& [look, picture] : pictures_) {
            pictures.push_back(&picture);
            files.emplace(picture.file, Bytes());
        }
        parallel_for(executor, pictures.size(), [&](std::size_t index) {
            files.at(pictures[index]->file) = pictures[index]->encode();
        });
        return files;
    }

private:
    [[nodiscard]] std::span<const std::uint32_t> indices_of(const MeshPart& part) const {
        return std::span(mesh_.indices).subspan(part.first_index, part.index_count);
    }

    void note_texture_use(const MeshPart& part, std::optional<TextureIndex> index) {
        if (!index || !pose_.textures[*index].image) {
            return;
        }
        const Texture& texture = pose_.textures[*index];
        Picture& picture = pictures_[look_of(texture)];
        if (picture.texture == nullptr) {
            picture = {&texture, fmt::format("{}.texture{}.png", stem_, *index)};
        }
        for (const std::uint32_t vertex : indices_of(part)) {
            picture.uvs_used.include(glm::vec3(mesh_.vertices[vertex].uv, 0));
        }
    }

    [[nodiscard]] const Picture* picture_of(std::optional<TextureIndex> index) const {
        const auto picture =
            index ? pictures_.find(look_of(pose_.textures[*index])) : pictures_.end();
        return picture == pictures_.end() ? nullptr : &picture->second;
    }

    [[nodiscard]] std::string material_name(std::uint32_t material) const {
        const std::string& name = pose_.materials[material].name;
        return fmt::format("{}.{}", name.empty() ? "material" : as_word(name), material);
    }

    /// Empty unless the map lies on the UVs that are written for the material's own texture.
    [[nodiscard]] std::string map_statement(std::string_view keyword, const TextureMap& map,
                                            const Material& material) const {
        const Picture* picture = picture_of(on_first_uvs(map));
        const Picture* own = picture_of(material.texture);
        return picture != nullptr && picture->is_tiled_as(own != nullptr ? *own : Picture())
                   ? picture->statement(map.strength == 1
                                            ? std::string(keyword)
                                            : fmt::format("{} -bm {}", keyword, map.strength))
                   : "";
    }

    /// A factor is left out with a map that MTL cannot hold, as it means little alone.
    [[nodiscard]] std::string surface_of(const Material& material) const {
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

    [[nodiscard]] Bytes materials() const {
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
            if (const Picture* picture = picture_of(material.texture)) {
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

    void write_vertex(std::uint32_t index, const Material& material, const Picture* picture,
                      fmt::memory_buffer& text) const {
        const fmt::appender out(text);
        const auto& [position, normal, uv] = mesh_.vertices[index];
        fmt::format_to(out, FMT_COMPILE("v {} {} {}"), position.x, position.y, position.z);
        if (!mesh_.colors.empty()) {
            const glm::vec3 color = srgb_color(glm::vec3(mesh_.colors[index]) / 255.0F, material);
            fmt::format_to(out, " {:.4} {:.4} {:.4}", color.r, color.g, color.b);
        }
        const glm::vec2 mapped = picture != nullptr ? picture->map(uv) : uv;
        fmt::format_to(out, FMT_COMPILE("\nvt {} {}\nvn {} {} {}\n"), mapped.x, 1 - mapped.y,
                       normal.x, normal.y, normal.z);
    }

    [[nodiscard]] Bytes text_of(const Block& block) const {
        fmt::memory_buffer text;
        const Picture* picture = picture_of(pose_.materials[block.material].texture);
        for (const std::uint32_t vertex : block.vertices) {
            write_vertex(vertex, pose_.materials[block.material], picture, text);
        }
        const fmt::appender out(text);
        if (block.starts_part) {
            fmt::format_to(out, "usemtl {}\n", material_name(block.material));
        }
        const std::vector<std::size_t>& corners = block.corners;
        for (std::size_t at = 0; at < corners.size(); at += 3) {
            fmt::format_to(out, FMT_COMPILE("f {0}/{0}/{0} {1}/{1}/{1} {2}/{2}/{2}\n"), corners[at],
                           corners[at + 1], corners[at + 2]);
        }
        return fmt::to_string(text);
    }

    /// Each part has its own copy of the vertices that it uses.
    [[nodiscard]] std::vector<Block> blocks() const {
        constexpr std::size_t most_corners = 30'000;
        std::vector<Block> blocks;
        std::vector<std::size_t> numbers(mesh_.vertices.size());
        std::size_t written = 0;
        for (const MeshPart& part : mesh_.parts) {
            const std::size_t written_before = written;
            blocks.push_back({part.material, true});
            for (const std::uint32_t index : indices_of(part)) {
                if (blocks.back().corners.size() == most_corners) {
                    blocks.push_back({part.material});
                }
                if (numbers[index] <= written_before) {
                    numbers[index] = ++written;
                    blocks.back().vertices.push_back(index);
                }
                blocks.back().corners.push_back(numbers[index]);
            }
        }
        return blocks;
    }

    [[nodiscard]] Bytes geometry(Executor& executor) const {
        std::vector<Block> pending = blocks();
        std::vector<Bytes> texts(pending.size());
        parallel_for(executor, pending.size(),
                     [&](std::size_t i) { texts[i] = text_of(std::exchange(pending[i], {})); });
        Bytes text = fmt::format("mtllib {}.mtl\n", stem_);
        text.reserve(std::transform_reduce(texts.begin(), texts.end(), text.size(), std::plus(),
                                           [](const Bytes& piece) { return piece.size(); }));
        for (Bytes& piece : texts) {
            text += piece;
            Bytes().swap(piece);
        }
        return text;
    }

    const PoseView& pose_;
    FlatMesh mesh_;
    std::string name_;
    std::string stem_;
    std::map<Look, Picture> pictures_;
};

} // namespace

Result<FileMap> write_obj(const ModelPtr& model, const PoseView& pose, std::string_view name,
                          Executor& executor) {
    return guarded([&] {
        if (!model || !pose.fits(*model)) {
            fail("the pose is not one of this model; ClipSampler(model).at(0) gives its rest pose");
        }
        return ObjWriter(*model, pose, name).files(executor);
    });
}

} // namespace cubist
