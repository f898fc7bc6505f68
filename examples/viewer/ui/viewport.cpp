#include "ui/viewport.hpp"

#include "ui/widgets.hpp"

#include <algorithm>

namespace viewer {
namespace {

cubist::Ray pointer_ray(const Viewer& viewer) {
    const ImVec2 pointer = ImGui::GetIO().MousePos;
    const ImVec2 corner = ImGui::GetWindowPos();
    return viewer.camera().ray_through({2 * (pointer.x - corner.x) / ImGui::GetWindowWidth() - 1,
                                        1 - 2 * (pointer.y - corner.y) / ImGui::GetWindowHeight()});
}

void follow_drag(Viewer& viewer) {
    const ImGuiIO& io = ImGui::GetIO();
    Simulation& simulation = viewer.simulation();
    const bool pans = io.KeyShift || !ImGui::IsMouseDown(ImGuiMouseButton_Left);
    if (ImGui::IsItemActivated()) {
        // A body that is not drawn is held only on purpose, or it would get in the way of turning.
        if (!pans && (viewer.settings().bodies || io.KeyCtrl)) {
            simulation.grab(pointer_ray(viewer));
        }
        return;
    }
    const glm::vec2 drag = glm::vec2(io.MouseDelta.x, io.MouseDelta.y) / ImGui::GetWindowHeight();
    if (simulation.is_holding()) {
        simulation.drag(pointer_ray(viewer));
    } else if (pans) {
        viewer.orbit().pan(drag);
    } else {
        viewer.orbit().turn(drag);
    }
}

void select_bone_under_pointer(const Viewer& viewer, Subject& subject) {
    const std::optional<cubist::Hit> hit = subject.cast().scene.pick(pointer_ray(viewer));
    subject.select_bone(hit ? subject.cast().model->skeleton.find_bone(hit->bone) : std::nullopt);
}

void show_sample_under_pointer(Viewer& viewer) {
    const std::optional<cubist::Hit> hit = viewer.workspace().scene().pick(pointer_ray(viewer));
    const std::vector<Showcase::Member>& members = viewer.showcase()->members();
    const auto member = std::ranges::find(members, hit ? hit->instance : cubist::Instance{},
                                          &Showcase::Member::instance);
    if (hit && member != members.end()) {
        viewer.show(*member->sample);
    }
}

void follow_pointer(Viewer& viewer) {
    const ImGuiIO& io = ImGui::GetIO();
    ImGui::InvisibleButton("##scene", ImGui::GetWindowSize(),
                           ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight |
                               ImGuiButtonFlags_MouseButtonMiddle);
    if (ImGui::IsItemActive()) {
        follow_drag(viewer);
    } else if (viewer.simulation().is_holding()) {
        viewer.simulation().release();
    }
    if (!ImGui::IsItemHovered()) {
        return;
    }
    viewer.orbit().zoom(io.MouseWheel);
    const bool is_click = ImGui::IsItemDeactivated() &&
                          ImGui::IsMouseReleased(ImGuiMouseButton_Left) &&
                          ImGui::GetMouseDragDelta().x == 0 && ImGui::GetMouseDragDelta().y == 0;
    if (is_click && viewer.subject() != nullptr) {
        select_bone_under_pointer(viewer, *viewer.subject());
    } else if (is_click && viewer.showcase() != nullptr) {
        show_sample_under_pointer(viewer);
    }
}

void draw_banner(const cubist::Diagnostic& error, bool is_stale) {
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    const ImVec2 corner = ImGui::GetWindowPos();
    // The text comes first, to be measured, but lies on top.
    canvas.ChannelsSplit(2);
    canvas.ChannelsSetCurrent(1);
    ImGui::SetCursorPos({em(0.8F), em(0.6F)});
    ImGui::BeginGroup();
    ImGui::PushTextWrapPos(ImGui::GetWindowWidth() - em(0.8F));
    text(error.str());
    if (is_stale) {
        text("This is the last version that loaded.", warning_color);
    }
    ImGui::PopTextWrapPos();
    ImGui::EndGroup();
    canvas.ChannelsSetCurrent(0);
    canvas.AddRectFilled(corner,
                         {corner.x + ImGui::GetWindowWidth(), ImGui::GetItemRectMax().y + em(0.6F)},
                         banner_color);
    canvas.ChannelsMerge();
}

void draw_invitation() {
    const char* invitation = "Drop a model, a folder or a zip here, or press Ctrl+O.";
    ImGui::SetCursorPos({(ImGui::GetWindowWidth() - ImGui::CalcTextSize(invitation).x) / 2,
                         ImGui::GetWindowHeight() / 4});
    text(invitation, dim_color);
}

} // namespace

void draw_viewport(Viewer& viewer) {
    follow_pointer(viewer);
    if (const std::optional<cubist::Diagnostic> error = viewer.error()) {
        draw_banner(*error, viewer.subject() != nullptr && viewer.subject()->is_stale());
    } else if (viewer.subject() == nullptr && viewer.showcase() == nullptr) {
        draw_invitation();
    }
}

} // namespace viewer
