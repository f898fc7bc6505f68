#pragma once

#include "cubist/animation/pose.hpp"
#include "cubist/base/executor.hpp"
#include "writers/glb_file.hpp"

#include <map>
#include <tuple>

namespace cubist::glb {

/// Writes the materials that are asked for, and the textures that those use.
class MaterialWriter {
public:
    MaterialWriter(const PoseView& rest, File& file) : rest_(rest), file_(file) {}

    /// The file's index for one of the model's materials.
    [[nodiscard]] std::size_t use(std::uint32_t material);

    /// Comes last.
    void write_images(Executor& executor);

private:
    [[nodiscard]] Tree describe(const Material& material);
    void describe_emission(const Material& material, glm::vec3 color, Tree& described);
    /// Sets `owner[member]` if the map has a texture with pixels.
    void describe_map(const TextureMap& map, Tree& owner, const char* member,
                      const char* strength = nullptr);
    [[nodiscard]] std::size_t use_texture(TextureIndex index);

    PoseView rest_;
    File& file_;
    std::map<std::uint32_t, std::size_t> materials_;
    std::map<TextureIndex, std::size_t> textures_;
    std::map<std::tuple<Wrap, Wrap, Filter>, std::size_t> samplers_;
    /// By the pixels' hash and the part of them that shows.
    std::map<std::tuple<std::uint64_t, int, int, int>, std::size_t> image_indices_;
    std::vector<const Texture*> images_;
};

/// glTF's colours are all linear.
[[nodiscard]] glm::vec4 linear_color(glm::vec4 color, const Material& material);

} // namespace cubist::glb
