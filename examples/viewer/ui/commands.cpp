#include "ui/commands.hpp"

#include "ui/widgets.hpp"

#include <GLFW/glfw3.h>
#include <fmt/core.h>

#include <array>

namespace viewer {
namespace {

struct Switch {
    const char* label;
    /// GLFW's code for a letter is its capital.
    char key;
    bool Settings::*value;
};

constexpr std::array switches{
    Switch{"Grid", 'G', &Settings::grid},       Switch{"Wireframe", 'W', &Settings::wireframe},
    Switch{"Bounds", 'X', &Settings::bounds},   Switch{"Bones", 'B', &Settings::bones},
    Switch{"Physics", 'P', &Settings::physics}, Switch{"Bodies", 'O', &Settings::bodies}};

bool tool_button(const char* label, const char* hint) {
    const bool is_clicked = ImGui::Button(label);
    tip(hint);
    ImGui::SameLine();
    return is_clicked;
}

bool is_tapped(int key) { return ImGui::IsKeyPressed(key, false); }

/// 1, -1 or 0. A key that is held repeats.
int direction_of(int forwards, int backwards) {
    return static_cast<int>(ImGui::IsKeyPressed(forwards)) -
           static_cast<int>(ImGui::IsKeyPressed(backwards));
}

void follow_playback_keys(Subject& subject, Settings& settings) {
    if (is_tapped('N')) {
        subject.play_next();
    }
    if (const int direction = direction_of(GLFW_KEY_RIGHT, GLFW_KEY_LEFT)) {
        constexpr double tick = 0.05;
        settings.paused = true;
        subject.timeline().seek(tick * (std::round(subject.timeline().time() / tick) + direction));
    }
}

} // namespace

void draw_toolbar(Viewer& viewer, Requests& requests) {
    requests.open |= tool_button("Open…", "A model, a folder or a zip (Ctrl+O)");
    requests.samples |= tool_button("Samples", "The bundled showcase");
    if (tool_button("Reload", "The packs and their proxy files (F5)")) {
        viewer.workspace().request_reload();
    }
    requests.screenshot |= tool_button("Screenshot", "Into the working folder (F12)");
    ImGui::SameLine(0, em(1.5F));
    if (tool_button("Frame", "Fit it into the picture (F)")) {
        viewer.frame();
    }
    ImGui::SameLine(0, em(1.5F));
    for (const Switch& entry : switches) {
        toggle(entry.label, viewer.settings().*entry.value);
        tip(fmt::format("Key {}", entry.key));
        ImGui::SameLine();
    }
    ImGui::SameLine(0, em(1.5F));
    ImGui::Button("?");
    if (ImGui::IsItemHovered()) {
        ImGui::BeginTooltip();
        draw_controls();
        ImGui::EndTooltip();
    }
}

void follow_keys(Viewer& viewer, Requests& requests) {
    const ImGuiIO& io = ImGui::GetIO();
    if (ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup)) {
        return;
    }
    if (is_tapped(GLFW_KEY_F5)) {
        viewer.workspace().request_reload();
    }
    requests.screenshot |= is_tapped(GLFW_KEY_F12);
    requests.open |= io.KeyCtrl && is_tapped('O');
    requests.search |= io.KeyCtrl && is_tapped('F');
    requests.step = direction_of(GLFW_KEY_DOWN, GLFW_KEY_UP);
    if (io.WantTextInput || io.KeyCtrl || io.KeyAlt || io.KeySuper) {
        return;
    }

    Settings& settings = viewer.settings();
    for (const Switch& entry : switches) {
        settings.*entry.value = settings.*entry.value != is_tapped(entry.key);
    }
    settings.paused = settings.paused != is_tapped(GLFW_KEY_SPACE);
    requests.hide_or_show_panels = is_tapped('H');
    if (is_tapped('F')) {
        viewer.frame();
    }
    if (Subject* subject = viewer.subject()) {
        follow_playback_keys(*subject, settings);
    }
}

void draw_controls() {
    for (const auto& [input, action] : {std::pair("Drag", "Orbit"),
                                        {"Right drag", "Pan"},
                                        {"Wheel", "Zoom"},
                                        {"Ctrl+drag", "Pull a body"},
                                        {"Click", "Pick a sample or bone"},
                                        {"F", "Frame"},
                                        {"Space", "Play or pause"},
                                        {"Left, Right", "Step through a clip"},
                                        {"N", "Next clip"},
                                        {"Up, Down", "Leaf through models"},
                                        {"Ctrl+F", "Search"},
                                        {"H", "Hide the panels"}}) {
        text(input, dim_color);
        ImGui::SameLine(em(7));
        text(action);
    }
}

} // namespace viewer
