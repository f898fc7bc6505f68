#pragma once

#include "cubist/texture/atlas.hpp"
#include "state/viewer.hpp"

namespace viewer {

/// The atlas's pages, and the large images that stand alone. It needs a current context.
class AtlasPanel {
public:
    AtlasPanel();
    AtlasPanel(const AtlasPanel&) = delete;
    AtlasPanel& operator=(const AtlasPanel&) = delete;
    ~AtlasPanel();

    void draw(const Viewer& viewer);

private:
    void list_sheets(const cubist::Atlas& atlas);
    void choose_sheet_of(const cubist::Model& model, cubist::Atlas& atlas);
    void upload(const cubist::Atlas& atlas);
    void draw_sheet(const cubist::Atlas& atlas) const;

    unsigned texture_ = 0;
    /// What the list of sheets was made from.
    std::weak_ptr<cubist::Atlas> atlas_;
    std::size_t sprite_count_ = 0;
    cubist::Key model_;
    /// The pages, and then one for each of `lone_sprites_`.
    std::vector<std::string> sheets_;
    std::vector<std::size_t> lone_sprites_;
    std::size_t sheet_ = 0;
    /// Of the part of the sheet that is in use.
    glm::vec2 size_{0};
    float zoom_ = 1;
};

} // namespace viewer
