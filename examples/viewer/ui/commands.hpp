#pragma once

#include "state/viewer.hpp"

namespace viewer {

/// What the toolbar and the keys ask of the panels and the window, in one frame.
struct Requests {
    bool open = false;
    bool samples = false;
    bool search = false;
    bool screenshot = false;
    bool hide_or_show_panels = false;
    /// To the next or the previous model in the list.
    int step = 0;
};

// Both act on the viewer at once where they can.

void draw_toolbar(Viewer& viewer, Requests& requests);
void follow_keys(Viewer& viewer, Requests& requests);

/// A table of the pointer's and the keys' actions.
void draw_controls();

} // namespace viewer
