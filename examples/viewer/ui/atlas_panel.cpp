#include "ui/atlas_panel.hpp"

#include "drawing/gl.hpp"
#include "ui/widgets.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>

namespace viewer {
namespace {

/// Calls `visit` with the corners of each cell on a page.
void for_each_cell(const cubist::Atlas& atlas, std::size_t page,
                   cubist::FunctionRef<void(const cubist::Texture&, glm::vec2, glm::vec2)> visit) {
    for (std::size_t index = 0; index < atlas.sprite_count(); ++index) {
        const cubist::Sprite& sprite = atlas.sprite(index);
        for (const cubist::Sprite::Cell& cell : sprite.cells) {
            if (!sprite.stands_alone && std::cmp_equal(cell.page, page)) {
                visit(sprite.texture, cell.corner, cell.corner + sprite.texture.cell_size());
            }
        }
    }
}

cubist::Image used_part(const cubist::Atlas& atlas, std::size_t page) {
    glm::ivec2 extent(1);
    for_each_cell(atlas, page, [&](const cubist::Texture&, glm::vec2, glm::vec2 end) {
        extent = glm::max(extent, glm::ivec2(end) + cubist::Atlas::padding);
    });
    return atlas.page(static_cast<int>(page))
        .cropped({}, glm::min(extent, cubist::Atlas::page_size));
}

} // namespace

AtlasPanel::AtlasPanel() { glGenTextures(1, &texture_); }
AtlasPanel::~AtlasPanel() { glDeleteTextures(1, &texture_); }

void AtlasPanel::draw(const Viewer& viewer) {
    const std::shared_ptr<cubist::Atlas> atlas = viewer.workspace().scene().atlas();
    bool needs_upload = atlas_.lock() != atlas || sprite_count_ != atlas->sprite_count();
    if (const Subject* subject = viewer.subject();
        subject != nullptr && subject->cast().model && model_ != subject->request().key) {
        model_ = subject->request().key;
        choose_sheet_of(*subject->cast().model, *atlas);
        needs_upload = true;
    }
    if (needs_upload) {
        atlas_ = atlas;
        list_sheets(*atlas);
    }
    if (sheets_.empty()) {
        text("There are no textures.", dim_color);
        return;
    }

    sheet_ = std::min(sheet_, sheets_.size() - 1);
    ImGui::SetNextItemWidth(-FLT_MIN);
    const std::optional<std::size_t> picked = choice(sheets_[sheet_], sheets_);
    sheet_ = picked.value_or(sheet_);
    if (needs_upload || picked) {
        upload(*atlas);
    }
    ImGui::SetNextItemWidth(-FLT_MIN);
    ImGui::SliderFloat("##zoom", &zoom_, 1, 32, "Zoom %.1f",
                       ImGuiSliderFlags_Logarithmic | ImGuiSliderFlags_AlwaysClamp);
    draw_sheet(*atlas);
}

void AtlasPanel::list_sheets(const cubist::Atlas& atlas) {
    sprite_count_ = atlas.sprite_count();
    sheets_.clear();
    lone_sprites_.clear();
    for (int page = 1; page <= atlas.page_count(); ++page) {
        sheets_.push_back(fmt::format("Page {} of {}", page, atlas.page_count()));
    }
    for (std::size_t index = 0; index < sprite_count_; ++index) {
        if (const cubist::Sprite& sprite = atlas.sprite(index); sprite.stands_alone) {
            const cubist::Texture& texture = sprite.texture;
            lone_sprites_.push_back(index);
            sheets_.push_back(fmt::format("{}, {} × {}", cubist::Key(texture.name).file_name(),
                                          texture.size.x, texture.size.y));
        }
    }
}

void AtlasPanel::choose_sheet_of(const cubist::Model& model, cubist::Atlas& atlas) {
    const cubist::Sprite* sprite = model.textures.empty() ? nullptr : atlas.add(model.textures[0]);
    if (sprite != nullptr) {
        list_sheets(atlas);
        const auto lone = std::ranges::find(lone_sprites_, sprite->index) - lone_sprites_.begin();
        sheet_ = sprite->stands_alone ? atlas.page_count() + lone : sprite->cells.front().page;
    }
}

void AtlasPanel::upload(const cubist::Atlas& atlas) {
    const std::size_t pages = sheets_.size() - lone_sprites_.size();
    const cubist::Image image = sheet_ < pages
                                    ? used_part(atlas, sheet_)
                                    : *atlas.sprite(lone_sprites_[sheet_ - pages]).texture.image;
    size_ = image.size;
    glBindTexture(GL_TEXTURE_2D, texture_);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, image.size.x, image.size.y, 0, GL_RGBA,
                 GL_UNSIGNED_BYTE, image.pixels.data());
    glGenerateMipmap(GL_TEXTURE_2D);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
}

void AtlasPanel::draw_sheet(const cubist::Atlas& atlas) const {
    const float scale = zoom_ * (ImGui::GetContentRegionAvail().x - em(1)) / size_.x;
    ImGui::BeginChild("sheet", {0, 0}, false, ImGuiWindowFlags_HorizontalScrollbar);
    const glm::vec2 origin(ImGui::GetCursorScreenPos().x, ImGui::GetCursorScreenPos().y);
    const auto on_screen = [&](glm::vec2 texel) {
        return ImVec2(origin.x + texel.x * scale, origin.y + texel.y * scale);
    };
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    canvas.AddRectFilled(on_screen({}), on_screen(size_), ImGui::GetColorU32(ImGuiCol_FrameBg));
    canvas.AddImage(std::bit_cast<ImTextureID>(std::uintptr_t{texture_}), on_screen({}),
                    on_screen(size_));
    ImGui::InvisibleButton("##sheet",
                           {std::max(size_.x * scale, 1.0F), std::max(size_.y * scale, 1.0F)});
    if (ImGui::IsItemActive()) {
        ImGui::SetScrollX(ImGui::GetScrollX() - ImGui::GetIO().MouseDelta.x);
        ImGui::SetScrollY(ImGui::GetScrollY() - ImGui::GetIO().MouseDelta.y);
    }
    const bool is_hovered = ImGui::IsItemHovered();
    for_each_cell(atlas, sheet_, [&](const auto& texture, glm::vec2 start, glm::vec2 end) {
        const bool is_pointed_at =
            is_hovered && ImGui::IsMouseHoveringRect(on_screen(start), on_screen(end));
        // An outline tells a sprite from its padding, once there is room for one.
        if (is_pointed_at ||
            (scale >= 1 && ImGui::IsRectVisible(on_screen(start), on_screen(end)))) {
            canvas.AddRect(on_screen(start), on_screen(end),
                           is_pointed_at ? accent_color : IM_COL32(255, 255, 255, 110));
        }
        if (is_pointed_at) {
            tip(fmt::format("{}\n{} × {}", texture.name, end.x - start.x, end.y - start.y));
        }
    });
    ImGui::EndChild();
}

} // namespace viewer
