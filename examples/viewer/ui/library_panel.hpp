#pragma once

#include "state/viewer.hpp"

namespace viewer {

/// The models of the open packs, with a search field, and beneath them the problems.
class LibraryPanel {
public:
    void draw(Viewer& viewer);

    void focus_search() { wants_focus_ = true; }
    /// Shows the next or the previous model that the search has found.
    void step(Viewer& viewer, int direction);

private:
    void search(const Viewer& viewer);
    void draw_models(Viewer& viewer);

    std::string query_;
    bool wants_focus_ = false;
    /// What `found_` was made from.
    std::shared_ptr<const std::vector<cubist::Key>> searched_models_;
    std::string searched_query_;
    std::vector<cubist::Key> found_;
    /// The model that the list has last been scrolled to.
    cubist::Key revealed_;
};

} // namespace viewer
