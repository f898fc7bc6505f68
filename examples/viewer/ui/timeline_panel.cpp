#include "ui/timeline_panel.hpp"

#include "ui/widgets.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace viewer {
namespace {

void draw_marks(const Timeline& timeline, ImVec2 low, ImVec2 high) {
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    const auto x_of = [&](double time) {
        const auto share = static_cast<float>(std::clamp(time / timeline.length(), 0.0, 1.0));
        return std::floor(std::lerp(low.x, high.x - 1, share));
    };
    const float now = x_of(timeline.time());
    canvas.AddRectFilled(low, high, ImGui::GetColorU32(ImGuiCol_FrameBg), 3);
    canvas.AddRectFilled(low, {now, high.y}, ImGui::GetColorU32(ImGuiCol_Header), 3);
    float last = -FLT_MAX;
    for (const float time : timeline.key_times()) {
        if (const float x = x_of(time); x >= last + 3) {
            canvas.AddRectFilled({x, high.y - em(0.5F)}, {x + 1, high.y}, dim_color);
            last = x;
        }
    }
    last = -FLT_MAX;
    for (const cubist::ClipEvent& event : timeline.clip()->events) {
        if (const float x = x_of(event.time); x >= last + 3) {
            const float size = em(0.35F);
            canvas.AddTriangleFilled({x - size, low.y}, {x + size, low.y}, {x, low.y + 1.5F * size},
                                     warning_color);
            if (ImGui::IsMouseHoveringRect({x - size, low.y}, {x + size, high.y})) {
                tip(event.name);
            }
            last = x;
        }
    }
    canvas.AddRectFilled({now - 1, low.y}, {now + 2, high.y}, accent_color);
}

void draw_scrubber(Timeline& timeline, Settings& settings) {
    const float width = std::max(ImGui::GetContentRegionAvail().x - em(7.5F), em(2));
    ImGui::InvisibleButton("##scrubber", {width, ImGui::GetFrameHeight()});
    const ImVec2 low = ImGui::GetItemRectMin();
    if (ImGui::IsItemActive()) {
        settings.paused = true;
        timeline.seek(timeline.length() * (ImGui::GetIO().MousePos.x - low.x) / width);
    }
    draw_marks(timeline, low, ImGui::GetItemRectMax());
    ImGui::SameLine();
    text(fmt::format("{:.2f} / {:.2f} s", timeline.time(), timeline.length()));
}

void draw_loop_mode(Timeline& timeline) {
    constexpr std::array<std::optional<cubist::LoopMode>, 3> modes{
        cubist::LoopMode::loop, cubist::LoopMode::hold, std::nullopt};
    int mode = static_cast<int>(std::ranges::find(modes, timeline.loop()) - modes.begin());
    ImGui::SetNextItemWidth(em(6.5F));
    if (ImGui::Combo("##loop", &mode, "Loop\0Hold\0As saved\0")) {
        timeline.set_loop(modes[mode]);
    }
    tip("What a clip does at its end");
}

void draw_layer(const Cast& cast, Timeline& timeline, std::size_t index) {
    Timeline::Layer layer = timeline.layers()[index];
    const bool is_removed = ImGui::Button("Stop", {em(4), 0});
    ImGui::SameLine();
    ImGui::SetNextItemWidth(em(11) + ImGui::GetStyle().ItemSpacing.x);
    if (ImGui::SliderFloat("##weight", &layer.weight, 0, 1, "Weight %.2f")) {
        timeline.set_weight(index, layer.weight);
    }
    ImGui::SameLine();
    if (ImGui::Checkbox("Add", &layer.additive)) {
        timeline.set_additive(index, layer.additive);
    }
    tip("Add to what lies beneath, instead of replacing it");
    ImGui::SameLine(0, em(1));
    text(layer.name, accent_color);
    const auto status = cast.scene.playback(cast.lead(), static_cast<int>(index));
    ImGui::SameLine();
    text(status ? status->state : "is not in this version of the model", dim_color);
    if (is_removed) {
        timeline.remove(index);
    }
}

} // namespace

void draw_timeline_panel(Viewer& viewer) {
    Settings& settings = viewer.settings();
    if (ImGui::Button(settings.paused ? "Play" : "Pause", {em(4), 0})) {
        settings.paused = !settings.paused;
    }
    tip("Space");
    ImGui::SameLine();
    ImGui::SetNextItemWidth(em(4.5F));
    ImGui::DragFloat("##speed", &settings.speed, 0.01F, 0.05F, 4, "%.2f×",
                     ImGuiSliderFlags_AlwaysClamp);
    tip("Speed: drag, or double-click to type");

    Subject* subject = viewer.subject();
    if (subject == nullptr) {
        return;
    }
    Timeline& timeline = subject->timeline();
    ImGui::SameLine();
    if (timeline.clip() != nullptr) {
        draw_loop_mode(timeline);
        ImGui::SameLine();
        draw_scrubber(timeline, settings);
    } else {
        const bool can_play = timeline.layers().empty() && !subject->contents().playable.empty();
        text(can_play ? "Click a clip, or press N, to play it." : "", dim_color);
    }
    for (std::size_t index = 0; index < timeline.layers().size(); ++index) {
        ImGui::PushID(static_cast<int>(index));
        draw_layer(subject->cast(), timeline, index);
        ImGui::PopID();
    }
}

std::size_t timeline_panel_lines(const Viewer& viewer) {
    return 1 + (viewer.subject() != nullptr ? viewer.subject()->timeline().layers().size() : 0);
}

} // namespace viewer
