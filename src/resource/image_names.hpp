#pragma once

#include "base/text.hpp"

#include <algorithm>
#include <array>

namespace cubist {

[[nodiscard]] inline bool has_image_suffix(std::string_view name) {
    constexpr std::array suffixes{".png", ".jpg",  ".jpeg", ".bmp", ".tga",
                                  ".gif", ".webp", ".sph",  ".spa"};
    return std::ranges::any_of(
        suffixes, [name](const char* suffix) { return ends_with_ignoring_case(name, suffix); });
}

} // namespace cubist
