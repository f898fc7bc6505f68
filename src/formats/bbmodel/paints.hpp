#pragma once

#include "cubist/model/model_builder.hpp"
#include "formats/bbmodel/outline.hpp"
#include "formats/bbmodel/textures.hpp"

#include <map>
#include <optional>
#include <tuple>
#include <unordered_map>
#include <vector>

namespace cubist::bbmodel {

/// How a face is drawn.
struct Paint {
    std::uint32_t material = 0;
    /// The size that its UVs are measured against.
    glm::vec2 canvas{16};
};

/// Gives faces their materials. A material, and the error for a texture that could not be had,
/// arise only once a face needs them.
class Paints {
public:
    Paints(const Project& project, std::vector<TextureEntry> textures, ModelBuilder& builder);

    /// Nothing for a face that the author has removed.
    [[nodiscard]] std::optional<Paint> of_face(const Shape& shape, Json face);

    /// For a shape that has no faces of its own.
    [[nodiscard]] Paint of_default_texture() { return paint_for({default_, true, 0}); }

private:
    /// A place in `textures_`. Anything beyond it is no texture.
    using Choice = std::size_t;
    /// The texture, whether it is shaded, and the light level that it gives off.
    using Look = std::tuple<Choice, bool, int>;

    static constexpr Choice untextured = -1;

    [[nodiscard]] Choice referred_to(Json reference, Choice fallback) const;
    [[nodiscard]] Choice choose(const Shape& shape, Json reference) const;
    [[nodiscard]] Paint paint_for(const Look& look);
    void apply_texture(const TextureEntry& entry, Material& material);

    const Project& project_;
    std::vector<TextureEntry> textures_;
    ModelBuilder& builder_;
    std::unordered_map<std::string_view, Choice> by_uuid_;
    Choice default_ = untextured;
    bool is_single_ = false;
    std::map<Look, Paint> paints_;
};

} // namespace cubist::bbmodel
