#pragma once

#include "cubist/loading/load_context.hpp"

#include <string_view>

namespace cubist::bedrock {

/// An alpha cutoff that keeps every texel that is not wholly clear.
inline constexpr float any_alpha = 0.5F / 255;

/// What one of the game's materials means for drawing.
struct Finish {
    AlphaMode alpha_mode = AlphaMode::cutout;
    float alpha_cutoff = any_alpha;
    bool two_sided = true;
    /// The lower a texel's alpha, the more it glows.
    bool is_emissive = false;
    /// A render controller's further textures are laid over its first.
    bool is_layered = false;
};

/// By the pack's `.material` files, or else by what the game's material of that name does. An
/// unknown name is alpha-tested and two-sided.
[[nodiscard]] Finish finish_of(std::string_view material, LoadContext& context);

/// The same picture, as opaque as an emissive material makes each texel glow.
[[nodiscard]] Texture glow_of(const Texture& texture, const LoadContext& context);

} // namespace cubist::bedrock
