#pragma once

#include "cubist/base/files.hpp"

#include <imgui.h>

#include <array>
#include <string_view>

namespace viewer {

/// ImGui's font, which gains each character the first time that a name needs it.
class Fonts {
public:
    /// Becomes that of the current ImGui context.
    explicit Fonts(float size);
    Fonts(const Fonts&) = delete;
    Fonts& operator=(const Fonts&) = delete;

    /// Asks the current context's font for the characters of some UTF-8, by the next frame.
    static void require(std::string_view text);

    /// Call it between frames. It fails, once, for a font file that cannot be read.
    [[nodiscard]] cubist::Result<void> update();

private:
    float size_;
    /// The Latin font, and the one for Japanese and Chinese.
    std::array<cubist::Result<cubist::Bytes>, 2> files_;
    ImFontGlyphRangesBuilder wanted_;
    ImVector<ImWchar> ranges_;
    bool is_stale_ = true;
};

} // namespace viewer
