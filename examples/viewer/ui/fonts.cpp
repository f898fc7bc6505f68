#include "ui/fonts.hpp"

#include <backends/imgui_impl_opengl3.h>
#include <imgui_internal.h>

#include <utility>

namespace viewer {
namespace {

constexpr std::size_t largest_font = std::size_t{64} << 20U;

} // namespace

Fonts::Fonts(float size)
    : size_(size), files_{cubist::read_file(CUBIST_VIEWER_FONT, largest_font),
                          cubist::read_file(CUBIST_VIEWER_CJK_FONT, largest_font)} {
    ImGui::GetIO().UserData = this;
    wanted_.AddRanges(ImGui::GetIO().Fonts->GetGlyphRangesDefault());
    wanted_.AddText("…▸▾\uFFFD");
}

void Fonts::require(std::string_view text) {
    Fonts& fonts = *static_cast<Fonts*>(ImGui::GetIO().UserData);
    while (!text.empty()) {
        unsigned character = 0;
        const int length = ImTextCharFromUtf8(&character, text.data(), text.data() + text.size());
        text.remove_prefix(std::clamp<std::size_t>(length, 1, text.size()));
        if (character > ' ' && !fonts.wanted_.GetBit(character)) {
            fonts.wanted_.SetBit(character);
            fonts.is_stale_ = true;
        }
    }
}

cubist::Result<void> Fonts::update() {
    if (!std::exchange(is_stale_, false)) {
        return {};
    }
    ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
    const bool is_first = atlas.Fonts.empty();
    atlas.Clear();
    ranges_.clear();
    wanted_.BuildRanges(&ranges_);

    cubist::Result<void> outcome;
    ImFontConfig config;
    config.FontDataOwnedByAtlas = false;
    for (cubist::Result<cubist::Bytes>& file : files_) {
        if (file) {
            // The second font's characters are dense, and small for its line height.
            atlas.AddFontFromMemoryTTF(file->data(), static_cast<int>(file->size()),
                                       config.MergeMode ? size_ * 1.25F : size_, &config,
                                       ranges_.Data);
        } else if (is_first) {
            outcome = cubist::Error(file.error());
        }
        if (atlas.Fonts.empty()) {
            atlas.AddFontDefault();
        }
        config.MergeMode = true;
    }
    // The first frame makes the texture by itself.
    if (!is_first) {
        ImGui_ImplOpenGL3_DestroyFontsTexture();
        ImGui_ImplOpenGL3_CreateFontsTexture();
    }
    return outcome;
}

} // namespace viewer
