#pragma once

#include "state/viewer.hpp"

namespace viewer {

/// Lets the user find a file, a folder or a zip, and has the viewer open it.
class OpenDialog {
public:
    void show() { is_wanted_ = true; }
    void draw(Viewer& viewer);

private:
    void enter(const std::filesystem::path& folder);
    /// True when a file is double-clicked.
    bool draw_entries();
    /// What is typed, or else the folder.
    [[nodiscard]] std::filesystem::path chosen() const;
    void finish(const cubist::Result<void>& outcome);

    bool is_wanted_ = false;
    bool wants_focus_ = false;
    std::filesystem::path folder_ = ".";
    std::vector<FolderEntry> entries_;
    std::string typed_;
    std::string error_;
};

} // namespace viewer
