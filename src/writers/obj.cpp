#include "cubist/writers/obj.hpp"

#include "base/failure.hpp"
#include "base/text.hpp"
#include "cubist/animation/skinning.hpp"
#include "texture/wrapping.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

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
        constexpr float most_tiles = 4;
        const std::array wraps{texture->sampler.wrap_u, texture->sampler.wrap_v};
        clamps = wraps[0] == Wrap::clamp && wraps[1] == Wrap::clamp;
        for (glm::length_t axis = 0; axis < 2 && !clamps; ++axis) {
            const float low = std::floor(std::clamp(uvs_used.min[axis], -most_tiles, 0.0F));
            const float high = std::ceil(std::clamp(uvs_used.max[axis], 1.0F, most_tiles));
            if (wraps.at(axis) == Wrap::clamp) {
                first_tile[axis] = static_cast<int>(low);
                tiles[axis] = static_cast<int>(high - low);
            } else if (wraps.at(axis) == Wrap::mirror && high - low > 1) {
                tiles[axis] = 2;
            }
        }
    }

    [[nodiscard]] glm::vec2 map(glm::vec2 uv) const {
        return (uv - glm::vec2(first_tile)) / glm::vec2(tiles);
    }

    [[nodiscard]] Bytes encode() const {
        const glm::ivec2 size = texture->cell_size();
        return or_throw(encode_png(
            unwrapped(*texture, texture->flipbook.at(0).cell, first_tile * size, tiles * size)));
    }
};

class ObjWriter {
public:
    ObjWriter(const Model& model, const PoseView& pose, std::string_view name)
        : pose_(pose), mesh_(posed_mesh(model, pose)), name_(name), stem_(as_word(name)) {
        for (const MeshPart& part : mesh_.parts) {
            note_texture_use(part);
        }
        for (auto& [index, picture] : pictures_) {
            picture.choose_tiles();
        }
    }

    [[nodiscard]] FileMap files(Executor& executor) const {
        FileMap files{{name_ + ".obj", {}}, {stem_ + ".mtl", materials()}};
        std::vector<const Picture*> pictures;
        for (const auto& [index, picture] : pictures_) {
            pictures.push_back(&picture);
            files.emplace(picture.file, Bytes());
        }
        parallel_for(executor, pictures.size() + 1, [&](std::size_t index) {
            if (index == 0) {
                files.at(name_ + ".obj") = geometry();
            } else {
                files.at(pictures[index - 1]->file) = pictures[index - 1]->encode();
            }
        });
        return files;
    }

private:
    [[nodiscard]] std::span<const std::uint32_t> indices_of(const MeshPart& part) const {
        return std::span(mesh_.indices).subspan(part.first_index, part.index_count);
    }

    void note_texture_use(const MeshPart& part) {
        const std::optional<TextureIndex> index = pose_.materials[part.material].texture;
        if (!index || !pose_.textures[*index].image) {
            return;
        }
        Picture& picture = pictures_[*index];
        picture.texture = &pose_.textures[*index];
        picture.file = fmt::format("{}.texture{}.png", stem_, *index);
        for (const std::uint32_t vertex : indices_of(part)) {
            picture.uvs_used.include(glm::vec3(mesh_.vertices[vertex].uv, 0));
        }
    }

    [[nodiscard]] const Picture* picture_of(std::uint32_t material) const {
        const std::optional<TextureIndex> index = pose_.materials[material].texture;
        const auto picture = index ? pictures_.find(*index) : pictures_.end();
        return picture == pictures_.end() ? nullptr : &picture->second;
    }

    [[nodiscard]] std::string material_name(std::uint32_t material) const {
        const std::string& name = pose_.materials[material].name;
        return fmt::format("{}.{}", name.empty() ? "material" : as_word(name), material);
    }

    [[nodiscard]] Bytes materials() const {
        Bytes text(mtl_signature);
        const auto out = std::back_inserter(text);
        for (std::uint32_t index = 0; index < pose_.materials.size(); ++index) {
            const Material& material = pose_.materials[index];
            const glm::vec4 color = material.color;
            fmt::format_to(out, "newmtl {}\nKd {} {} {}\n", material_name(index), color.r, color.g,
                           color.b);
            if (material.alpha_mode != AlphaMode::opaque && color.a < 1) {
                fmt::format_to(out, "d {}\n", color.a);
            }
            if (const Picture* picture = picture_of(index)) {
                fmt::format_to(out, "map_Kd {}{}\n", picture->clamps ? "-clamp on " : "",
                               picture->file);
            }
            text += '\n';
        }
        return text;
    }

    void write_vertex(std::uint32_t index, const Picture* picture, Bytes& text) const {
        const auto out = std::back_inserter(text);
        const auto& [position, normal, uv] = mesh_.vertices[index];
        fmt::format_to(out, "v {} {} {}", position.x, position.y, position.z);
        if (!mesh_.colors.empty()) {
            const glm::vec3 color = glm::vec3(mesh_.colors[index]) / 255.0F;
            fmt::format_to(out, " {:.4} {:.4} {:.4}", color.r, color.g, color.b);
        }
        const glm::vec2 mapped = picture != nullptr ? picture->map(uv) : uv;
        fmt::format_to(out, "\nvt {} {}\nvn {} {} {}\n", mapped.x, 1 - mapped.y, normal.x, normal.y,
                       normal.z);
    }

    [[nodiscard]] Bytes geometry() const {
        Bytes text = fmt::format("mtllib {}.mtl\n", stem_);
        // Each part writes the vertices that it uses. Numbers count from 1.
        std::vector<std::size_t> numbers(mesh_.vertices.size());
        std::size_t written = 0;
        for (const MeshPart& part : mesh_.parts) {
            const std::span<const std::uint32_t> indices = indices_of(part);
            const Picture* picture = picture_of(part.material);
            const std::size_t written_before = written;
            for (const std::uint32_t index : indices) {
                if (numbers[index] <= written_before) {
                    numbers[index] = ++written;
                    write_vertex(index, picture, text);
                }
            }
            text += fmt::format("usemtl {}\n", material_name(part.material));
            for (std::size_t at = 0; at < indices.size(); at += 3) {
                fmt::format_to(std::back_inserter(text), "f {0}/{0}/{0} {1}/{1}/{1} {2}/{2}/{2}\n",
                               numbers[indices[at]], numbers[indices[at + 1]],
                               numbers[indices[at + 2]]);
            }
        }
        return text;
    }

    const PoseView& pose_;
    FlatMesh mesh_;
    std::string name_;
    std::string stem_;
    std::map<TextureIndex, Picture> pictures_;
};

} // namespace

Result<FileMap> write_obj(const ModelPtr& model, const PoseView& pose, std::string_view name,
                          Executor& executor) {
    return guarded([&] {
        if (!model) {
            fail("the model is null");
        }
        return ObjWriter(*model, pose, name).files(executor);
    });
}

} // namespace cubist
