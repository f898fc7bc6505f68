#pragma once

#include "cubist/writers/obj.hpp"

#include <map>
#include <string>
#include <tuple>

namespace cubist {

/// OBJ's colours are all sRGB.
[[nodiscard]] glm::vec3 srgb_color(glm::vec3 color, const Material& material);

/// The PNG that stands for a texture. MTL can only clamp or repeat, and both axes alike.
struct MtlPicture {
    const Texture* texture = nullptr;
    std::string file;
    Bounds uvs_used;
    /// The part of UV space that it shows, in whole tiles.
    glm::ivec2 first_tile{0};
    glm::ivec2 tiles{1};
    bool clamps = false;

    void choose_tiles();
    [[nodiscard]] glm::vec2 map(glm::vec2 uv) const;
    [[nodiscard]] bool is_tiled_as(const MtlPicture& other) const;
    [[nodiscard]] std::string statement(std::string_view keyword) const;
    [[nodiscard]] Bytes encode() const;
};

/// The material library and the pictures that go with a posed mesh. The pose must outlive it.
class MtlWriter {
public:
    MtlWriter(const FlatMesh& mesh, const PoseView& pose, std::string_view name);

    [[nodiscard]] std::string file_name() const { return stem_ + ".mtl"; }
    [[nodiscard]] std::string material_name(std::uint32_t material) const;

    /// Null if none is written.
    [[nodiscard]] const MtlPicture* picture_of(std::optional<TextureIndex> index) const;

    [[nodiscard]] FileMap files(Executor& executor) const;

private:
    /// Textures that agree in this share a picture.
    using Look = std::tuple<const Image*, int, int, int, Wrap, Wrap>;

    [[nodiscard]] static Look look_of(const Texture& texture);
    void note_texture_use(const FlatMesh& mesh, const MeshPart& part,
                          std::optional<TextureIndex> index);
    [[nodiscard]] std::string map_statement(std::string_view keyword, const TextureMap& map,
                                            const Material& material) const;
    [[nodiscard]] std::string surface_of(const Material& material) const;
    [[nodiscard]] Bytes materials() const;

    const PoseView& pose_;
    std::string stem_;
    std::map<Look, MtlPicture> pictures_;
};

} // namespace cubist
