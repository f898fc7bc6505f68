#include "ui/widgets.hpp"

#include "ui/fonts.hpp"

#include <imgui_internal.h>
#include <imgui_stdlib.h>

#include <algorithm>

namespace viewer {
namespace {

float width_of(std::string_view text) {
    return text.empty() ? 0 : ImGui::CalcTextSize(text.data(), text.data() + text.size()).x;
}

} // namespace

float em(float count) { return count * ImGui::GetFontSize(); }

std::string grouped(std::size_t number) {
    std::string digits = std::to_string(number);
    for (std::size_t end = digits.size(); end > 3; end -= 3) {
        digits.insert(end - 3, ",");
    }
    return digits;
}

void text(std::string_view text, ImU32 color) {
    Fonts::require(text);
    ImGui::PushStyleColor(ImGuiCol_Text, color);
    ImGui::TextUnformatted(std::string(text).c_str());
    ImGui::PopStyleColor();
}

void wrapped_text(std::string_view text, ImU32 color) {
    ImGui::PushTextWrapPos();
    viewer::text(text, color);
    ImGui::PopTextWrapPos();
}

void heading(const char* title) {
    ImGui::Dummy({0, em(0.2F)});
    text(title, accent_color);
    ImGui::Separator();
}

void draw_fitted(ImVec2 corner, float width, std::string_view text, ImU32 color) {
    if (text.empty() || width < em(1)) {
        return;
    }
    Fonts::require(text);
    ImGui::PushStyleColor(ImGuiCol_Text, color);
    const ImVec2 end(corner.x + width, corner.y + em(1.2F));
    ImGui::RenderTextEllipsis(ImGui::GetWindowDrawList(), corner, end, end.x, end.x, text.data(),
                              text.data() + text.size(), nullptr);
    ImGui::PopStyleColor();
}

void field_name(std::string_view name) {
    const float width = ImGui::GetContentRegionAvail().x * 0.55F;
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    ImGui::Dummy({width, ImGui::GetFrameHeight()});
    draw_fitted({corner.x, corner.y + ImGui::GetStyle().FramePadding.y}, width, name);
    if (width_of(name) > width) {
        tip(name);
    }
    ImGui::SameLine();
    ImGui::SetNextItemWidth(-FLT_MIN);
}

void fact(std::string_view name, std::string_view value) {
    text(name, dim_color);
    ImGui::SameLine(em(7));
    wrapped_text(value);
}

bool row(std::string_view name, bool is_selected, std::string_view note, float width) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const float room = width > 0 ? width : ImGui::GetContentRegionAvail().x;
    const bool is_clicked = ImGui::Selectable("##row", is_selected, 0, {width, em(1)});
    const float indent = width_of(name) + em(0.5F);
    draw_fitted(corner, room, name);
    draw_fitted({corner.x + indent, corner.y}, room - indent, note,
                is_selected ? IM_COL32(170, 214, 210, 255) : dim_color);
    if (indent + width_of(note) > room) {
        tip(std::string(name) + "  " + std::string(note));
    }
    return is_clicked;
}

void visible_rows(std::size_t count, cubist::FunctionRef<void(std::size_t)> draw) {
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(count));
    while (clipper.Step()) {
        for (int index = clipper.DisplayStart; index < clipper.DisplayEnd; ++index) {
            ImGui::PushID(index);
            draw(index);
            ImGui::PopID();
        }
    }
}

void reveal_row(std::size_t index) {
    const float height = ImGui::GetTextLineHeightWithSpacing();
    const float top = static_cast<float>(index) * height;
    const float least = top + height - ImGui::GetWindowHeight();
    ImGui::SetScrollY(std::min(std::max(ImGui::GetScrollY(), least), top));
}

std::optional<std::size_t> choice(std::string_view current, std::span<const std::string> entries) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const ImVec2 padding = ImGui::GetStyle().FramePadding;
    const float width = ImGui::CalcItemWidth() - ImGui::GetFrameHeight() - padding.x;
    std::optional<std::size_t> picked;
    if (ImGui::BeginCombo("##choice", nullptr)) {
        visible_rows(entries.size(), [&](std::size_t index) {
            if (row(entries[index], entries[index] == current)) {
                picked = index;
            }
        });
        ImGui::EndCombo();
    }
    draw_fitted({corner.x + padding.x, corner.y + padding.y}, width, current);
    return picked;
}

bool text_field(const char* hint, std::string& value, ImGuiInputTextFlags flags) {
    Fonts::require(value);
    ImGui::SetNextItemWidth(-FLT_MIN);
    ImGui::PushID(hint);
    const bool has_changed = ImGui::InputTextWithHint("##field", hint, &value, flags);
    ImGui::PopID();
    return has_changed;
}

bool toggle(const char* label, bool& value) {
    const ImGuiStyle& style = ImGui::GetStyle();
    ImGui::PushStyleColor(ImGuiCol_Button, style.Colors[value ? ImGuiCol_Header : ImGuiCol_Button]);
    ImGui::PushStyleColor(ImGuiCol_ButtonHovered,
                          style.Colors[value ? ImGuiCol_SliderGrab : ImGuiCol_ButtonHovered]);
    const bool is_clicked = ImGui::Button(label);
    ImGui::PopStyleColor(2);
    value = value != is_clicked;
    return is_clicked;
}

void tip(std::string_view text) {
    if (ImGui::IsItemHovered() && !ImGui::IsAnyMouseDown()) {
        ImGui::BeginTooltip();
        ImGui::PushTextWrapPos(em(32));
        viewer::text(text);
        ImGui::PopTextWrapPos();
        ImGui::EndTooltip();
    }
}

} // namespace viewer
