#include "ui/theme.hpp"

#include <initializer_list>

namespace viewer {

void apply_theme(float scale) {
    ImGuiStyle& style = ImGui::GetStyle();
    style.WindowPadding = {10, 8};
    style.FramePadding = {8, 4};
    style.ItemSpacing = {6, 6};
    style.WindowBorderSize = 0;
    style.WindowMinSize = {1, 1};
    style.FrameRounding = 4;
    style.GrabRounding = 3;
    style.PopupRounding = 6;
    style.ScrollbarSize = 11;
    style.ScaleAllSizes(scale);

    const auto paint = [&style](ImU32 color, std::initializer_list<ImGuiCol> parts) {
        for (const ImGuiCol part : parts) {
            style.Colors[part] = ImGui::ColorConvertU32ToFloat4(color);
        }
    };
    paint(text_color, {ImGuiCol_Text});
    paint(dim_color, {ImGuiCol_TextDisabled});
    paint(IM_COL32(27, 30, 37, 255), {ImGuiCol_WindowBg});
    paint(IM_COL32(33, 37, 45, 255), {ImGuiCol_PopupBg, ImGuiCol_Tab});
    paint(IM_COL32(44, 49, 60, 255), {ImGuiCol_FrameBg, ImGuiCol_Button, ImGuiCol_Separator,
                                      ImGuiCol_TitleBg, ImGuiCol_TitleBgActive});
    paint(IM_COL32(58, 65, 79, 255),
          {ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive, ImGuiCol_ButtonHovered,
           ImGuiCol_HeaderHovered, ImGuiCol_TabHovered, ImGuiCol_Border, ImGuiCol_ScrollbarGrab});
    paint(IM_COL32(33, 102, 99, 255), {ImGuiCol_Header, ImGuiCol_HeaderActive, ImGuiCol_TabActive,
                                       ImGuiCol_ButtonActive, ImGuiCol_TextSelectedBg});
    paint(IM_COL32(48, 140, 132, 255), {ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive});
    paint(accent_color, {ImGuiCol_CheckMark, ImGuiCol_PlotLines});
    paint(IM_COL32(0, 0, 0, 0), {ImGuiCol_ScrollbarBg});
    paint(IM_COL32(0, 0, 0, 130), {ImGuiCol_ModalWindowDimBg});
}

} // namespace viewer
