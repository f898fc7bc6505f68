#pragma once

#include "drawing/studio.hpp"
#include "ui/atlas_panel.hpp"
#include "ui/bones_panel.hpp"
#include "ui/commands.hpp"
#include "ui/fonts.hpp"
#include "ui/frame_log.hpp"
#include "ui/library_panel.hpp"
#include "ui/open_dialog.hpp"
#include "ui/window.hpp"

namespace viewer {

/// The frame loop of a viewer in a window, and the places of its panels.
class App {
public:
    /// All three must outlive it.
    App(Window& window, Studio& studio, Viewer& viewer);

    /// Returns when the window is closed.
    void run();

private:
    struct Area {
        glm::vec2 corner{0};
        glm::vec2 size{1};
    };

    void run_frame();
    void open_drops();
    /// Returns what is left for the scene.
    Area draw_panels(Requests& requests);
    void draw_inspector();
    void draw_status() const;
    void grant(const Requests& requests, Area scene);
    void announce(std::string message, bool is_error = false);
    void announce_failure(const cubist::Result<void>& outcome);

    static void panel(const char* name, Area area, cubist::FunctionRef<void()> draw,
                      ImGuiWindowFlags flags = 0);

    Window& window_;
    Studio& studio_;
    Viewer& viewer_;
    Fonts fonts_;
    LibraryPanel library_;
    BonesPanel bones_;
    AtlasPanel atlas_;
    OpenDialog open_dialog_;
    FrameLog frames_;
    bool shows_panels_ = true;
    std::string notice_;
    bool notice_is_error_ = false;
    double notice_ends_ = 0;
};

} // namespace viewer
