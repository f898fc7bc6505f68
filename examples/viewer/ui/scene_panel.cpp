#include "ui/scene_panel.hpp"

#include "ui/widgets.hpp"

#include <fmt/core.h>

namespace viewer {
namespace {

void draw_crowd(Viewer& viewer, Subject& subject) {
    heading("Crowd");
    int size = static_cast<int>(subject.crowd_size());
    ImGui::SetNextItemWidth(-FLT_MIN);
    if (ImGui::SliderInt("##crowd", &size, 1, static_cast<int>(subject.largest_crowd()), "%d",
                         ImGuiSliderFlags_Logarithmic | ImGuiSliderFlags_AlwaysClamp)) {
        subject.set_crowd_size(size);
        viewer.frame();
    }
}

void draw_statistics(const FrameLog& frames) {
    heading("Frame");
    ImGui::PlotLines("##frames", frames.history.data(), static_cast<int>(frames.history.size()), 0,
                     nullptr, 0, FLT_MAX, {ImGui::GetContentRegionAvail().x, em(2.5F)});
    fact("In all", fmt::format("{:.1f} ms", frames.whole));
    tip("With the panels, and the wait for the GPU and the screen");
    fact("Posing", fmt::format("{:.2f} ms", frames.posing));
    fact("Drawing", fmt::format("{:.2f} ms", frames.drawing));
    tip("On the CPU, to cull and to hand the scene to the driver");
    fact("In view", grouped(frames.stats.instances));
    fact("Triangles", grouped(frames.stats.triangles));
    fact("Draw calls", grouped(frames.stats.draw_calls));
}

void draw_ragdoll_button(Viewer& viewer, const Cast& cast) {
    cubist::physics::World& world = viewer.simulation().world();
    const bool is_limp = world.is_limp(cast.lead());
    if (ImGui::Button(is_limp ? "Get up" : "Go limp")) {
        viewer.settings().paused = false;
        if (is_limp) {
            world.recover(cast.lead());
        } else {
            world.go_limp(cast.scene, cast.lead());
        }
    }
    tip("A ragdoll of the model's bones");
}

void draw_physics(Viewer& viewer) {
    Simulation& simulation = viewer.simulation();
    heading("Physics");
    ImGui::Checkbox("Simulate", &viewer.settings().physics);
    ImGui::BeginDisabled(!viewer.settings().physics);
    if (const Subject* subject = viewer.subject(); subject != nullptr && subject->cast().model &&
                                                   !subject->cast().model->skeleton.bones.empty()) {
        ImGui::SameLine(em(8));
        draw_ragdoll_button(viewer, subject->cast());
    }
    float wind = simulation.world().settings().wind.x;
    field_name("Wind");
    if (ImGui::SliderFloat("##wind", &wind, -10, 10, "%.1f m/s")) {
        simulation.set_wind(wind);
    }
    ImGui::EndDisabled();
    if (const std::size_t bodies = simulation.world().counts().bodies;
        simulation.is_on() && bodies > 0) {
        wrapped_text(fmt::format("{} bodies. Ctrl+drag pulls one.", grouped(bodies)), dim_color);
    }
}

void draw_picture_settings(Settings& settings) {
    heading("Picture");
    int backdrop = static_cast<int>(settings.backdrop);
    field_name("Backdrop");
    if (ImGui::Combo("##backdrop", &backdrop, "Auto\0Sky\0Dark\0Light\0")) {
        settings.backdrop = static_cast<Backdrop>(backdrop);
    }
    ImGui::Checkbox("Transparent screenshots", &settings.clear_screenshots);
}

} // namespace

void draw_scene_panel(Viewer& viewer, const FrameLog& frames) {
    if (Subject* subject = viewer.subject()) {
        draw_crowd(viewer, *subject);
    }
    draw_statistics(frames);
    draw_physics(viewer);
    draw_picture_settings(viewer.settings());
}

} // namespace viewer
