#pragma once

#include "formats/gltf/buffers.hpp"

#include <map>
#include <optional>
#include <vector>

namespace cubist::gltf {

/// How a material's primitives fill the mesh's UVs.
struct UvSources {
    /// The set that becomes `Vertex::uv`, by way of `transform`.
    int set = 0;
    glm::mat3 transform{1};
    std::optional<int> second_set;
};

/// Adds materials to a model as primitives ask for them, so unused images are never decoded.
class Materials {
public:
    Materials(const Document& document, Model& model, LoadContext& context)
        : document_(document), model_(model), context_(context) {}

    /// The model's index for a primitive's material, which may be absent.
    [[nodiscard]] std::uint32_t use(int material, const Place& primitive);
    [[nodiscard]] const UvSources& uv_sources(std::uint32_t material) const {
        return uv_sources_[material];
    }

    /// Fills in the textures of the materials that were used, in parallel.
    void load_textures(const Buffers& buffers);

private:
    /// A material's reference to a texture.
    struct Slot {
        int texture = -1;
        int set = 0;
        glm::mat3 transform{1};
        std::string member;
    };

    template <class Info>
    [[nodiscard]] static Slot slot_of(const Info& info, std::string_view member,
                                      const Place& place);
    [[nodiscard]] static Slot slot_of(const Extension& info);

    [[nodiscard]] Material read(const tinygltf::Material& source, const Place& place);
    [[nodiscard]] TextureMap map_of(const Slot& slot, ColorSpace space, const Place& place);
    [[nodiscard]] std::optional<TextureIndex> use_texture(const Slot& slot, ColorSpace space,
                                                          const Place& place);
    [[nodiscard]] Texture load_image(std::size_t image, const Buffers& buffers) const;

    const Document& document_;
    Model& model_;
    LoadContext& context_;
    std::map<int, std::uint32_t> materials_;
    std::vector<UvSources> uv_sources_;
    std::map<std::pair<int, ColorSpace>, TextureIndex> textures_;
    /// The model's textures that show each image.
    std::map<std::size_t, std::vector<TextureIndex>> image_users_;
};

} // namespace cubist::gltf
