#include "ui/app.hpp"

#include "ui/model_panel.hpp"
#include "ui/scene_panel.hpp"
#include "ui/timeline_panel.hpp"
#include "ui/viewport.hpp"
#include "ui/widgets.hpp"

#include <fmt/core.h>

#include <chrono>

namespace viewer {
namespace {

using Clock = std::chrono::steady_clock;

float milliseconds_since(Clock::time_point start) {
    return std::chrono::duration<float, std::milli>(Clock::now() - start).count();
}

void tab(const char* name, cubist::FunctionRef<void()> draw) {
    if (ImGui::BeginTabItem(name)) {
        ImGui::BeginChild(name);
        draw();
        ImGui::EndChild();
        ImGui::EndTabItem();
    }
}

} // namespace

App::App(Window& window, Studio& studio, Viewer& viewer)
    : window_(window), studio_(studio), viewer_(viewer),
      fonts_(std::round(15 * window.text_scale())) {
    apply_theme(window.text_scale());
    viewer_.frame();
}

void App::run() {
    while (!window_.should_close()) {
        window_.gather_input(viewer_.is_moving());
        run_frame();
    }
}

void App::run_frame() {
    const Clock::time_point start = Clock::now();
    announce_failure(fonts_.update());
    Window::begin_frame();
    open_drops();

    Requests requests;
    follow_keys(viewer_, requests);
    const Area scene = draw_panels(requests);
    viewer_.set_aspect(scene.size.x / scene.size.y);
    grant(requests, scene);
    const Subject* subject = viewer_.subject();
    window_.set_title(subject != nullptr
                          ? fmt::format("{} - cubist", subject->request().key.file_name())
                          : "cubist");

    const Clock::time_point posing = Clock::now();
    constexpr float longest_step = 0.2F;
    if (viewer_.update(std::min(ImGui::GetIO().DeltaTime, longest_step))) {
        announce(viewer_.error() ? "Reloaded, with an error" : "Reloaded");
    }
    const float posed_in = milliseconds_since(posing);

    Window::begin_scene(scene.corner, scene.size);
    const Clock::time_point drawing = Clock::now();
    announce_failure(studio_.draw(viewer_).map([this](auto stats) { frames_.stats = stats; }));
    const float drawn_in = milliseconds_since(drawing);
    window_.end_frame();
    frames_.note(posed_in, drawn_in, milliseconds_since(start));
}

void App::open_drops() {
    std::vector<std::filesystem::path> paths = window_.take_drops();
    std::ranges::stable_sort(paths, {}, kind_of);
    for (const std::filesystem::path& path : paths) {
        announce_failure(viewer_.open(path));
    }
}

App::Area App::draw_panels(Requests& requests) {
    const ImGuiStyle& style = ImGui::GetStyle();
    const glm::vec2 screen(ImGui::GetIO().DisplaySize.x, ImGui::GetIO().DisplaySize.y);
    constexpr ImGuiWindowFlags still =
        ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse;
    Area scene{{}, screen};
    if (shows_panels_) {
        const auto lines = [&style](std::size_t count) {
            return static_cast<float>(count) * ImGui::GetFrameHeightWithSpacing() -
                   style.ItemSpacing.y + 2 * style.WindowPadding.y;
        };
        const float top = lines(1);
        const float status = em(1) + 2 * style.WindowPadding.y;
        const float left = std::floor(std::clamp(screen.x * 0.19F, em(10), em(24)));
        const float right = std::floor(std::clamp(screen.x * 0.23F, em(17), em(26)));
        const float timeline = lines(std::min<std::size_t>(timeline_panel_lines(viewer_), 5));
        const float height = screen.y - top - status;
        scene = {{left, top}, {screen.x - left - right, height - timeline}};

        panel(
            "toolbar", {{}, {screen.x, top}}, [&] { draw_toolbar(viewer_, requests); }, still);
        panel("library", {{0, top}, {left, height}}, [this] { library_.draw(viewer_); });
        panel("inspector", {{screen.x - right, top}, {right, height}},
              [this] { draw_inspector(); });
        panel("timeline", {{left, top + scene.size.y}, {scene.size.x, timeline}},
              [this] { draw_timeline_panel(viewer_); });
        panel(
            "status", {{0, top + height}, {screen.x, status}}, [this] { draw_status(); }, still);
    }
    scene.size = glm::max(scene.size, 1.0F);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {0, 0});
    panel(
        "scene", scene, [this] { draw_viewport(viewer_); }, still | ImGuiWindowFlags_NoBackground);
    ImGui::PopStyleVar();
    open_dialog_.draw(viewer_);
    return scene;
}

void App::draw_inspector() {
    if (!ImGui::BeginTabBar("tabs")) {
        return;
    }
    Subject* subject = viewer_.subject();
    tab("Model", [&] {
        if (subject != nullptr) {
            draw_model_panel(*subject);
        } else {
            wrapped_text("Pick a model from the list or the scene, or drop a file on the window.");
            heading("Controls");
            draw_controls();
        }
    });
    tab("Bones", [&] {
        if (subject != nullptr) {
            bones_.draw(*subject);
        } else {
            text("Pick a model first.", dim_color);
        }
    });
    tab("Atlas", [this] { atlas_.draw(viewer_); });
    tab("Scene", [this] { draw_scene_panel(viewer_, frames_); });
    ImGui::EndTabBar();
}

void App::draw_status() const {
    const std::string cost =
        fmt::format("Triangles {}    Draws {}    {:.1f} ms", grouped(frames_.stats.triangles),
                    frames_.stats.draw_calls, frames_.whole);
    const float cost_start = ImGui::GetContentRegionMax().x - ImGui::CalcTextSize(cost.c_str()).x;
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    if (ImGui::GetTime() < notice_ends_) {
        draw_fitted(corner, cost_start - em(2), notice_,
                    notice_is_error_ ? error_color : accent_color);
    } else if (const Subject* subject = viewer_.subject()) {
        draw_fitted(corner, cost_start - em(2), subject->request().key.str(), dim_color);
    }
    ImGui::SetCursorPosX(cost_start);
    text(cost, dim_color);
}

void App::grant(const Requests& requests, Area scene) {
    shows_panels_ = shows_panels_ != requests.hide_or_show_panels;
    if (requests.step != 0) {
        library_.step(viewer_, requests.step);
    }
    if (requests.open) {
        open_dialog_.show();
    }
    if (requests.search) {
        shows_panels_ = true;
        library_.focus_search();
    }
    if (requests.screenshot) {
        const std::filesystem::path file = unused_picture_path();
        const glm::ivec2 size(scene.size * ImGui::GetIO().DisplayFramebufferScale.x);
        announce("Saved " + file.string());
        announce_failure(studio_.photograph(viewer_, size, file));
    }
    if (requests.samples) {
        announce_failure(viewer_.show_sample("all"));
    }
}

void App::announce(std::string message, bool is_error) {
    notice_ = std::move(message);
    notice_is_error_ = is_error;
    notice_ends_ = ImGui::GetTime() + (is_error ? 10 : 4);
}

void App::announce_failure(const cubist::Result<void>& outcome) {
    if (!outcome) {
        announce(outcome.error().str(), true);
    }
}

void App::panel(const char* name, Area area, cubist::FunctionRef<void()> draw,
                ImGuiWindowFlags flags) {
    ImGui::SetNextWindowPos({area.corner.x, area.corner.y});
    ImGui::SetNextWindowSize({std::max(area.size.x, 1.0F), std::max(area.size.y, 1.0F)});
    if (ImGui::Begin(name, nullptr,
                     flags | ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize |
                         ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoBringToFrontOnFocus)) {
        draw();
    }
    ImGui::End();
}

} // namespace viewer
