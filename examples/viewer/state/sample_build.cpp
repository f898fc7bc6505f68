#include "state/sample_build.hpp"

#include "cubist/blocks/mesher.hpp"

#include <array>
#include <map>
#include <string>
#include <string_view>

namespace viewer {
namespace {

using cubist::blocks::BlockId;

/// The host's side of meshing: it knows which block is where.
class Plot {
public:
    explicit Plot(cubist::blocks::Mesher& mesher) : mesher_(mesher) {}

    /// Both corners count.
    void fill(glm::ivec3 low, glm::ivec3 high, std::string_view block,
              cubist::Properties properties = {}) {
        const BlockId id = mesher_.add({{"cubist", block}, std::move(properties)});
        for (int x = low.x; x <= high.x; ++x) {
            for (int y = low.y; y <= high.y; ++y) {
                for (int z = low.z; z <= high.z; ++z) {
                    blocks_[{x, y, z}] = id;
                }
            }
        }
    }

    void place(glm::ivec3 at, std::string_view block) { fill(at, at, block); }

    BlockId operator()(glm::ivec3 at) const {
        const auto found = blocks_.find({at.x, at.y, at.z});
        return found == blocks_.end() ? cubist::blocks::air : found->second;
    }

private:
    cubist::blocks::Mesher& mesher_;
    std::map<std::array<int, 3>, BlockId> blocks_;
};

void lay_garden(Plot& plot) {
    plot.fill({-5, 0, 1}, {13, 0, 11}, "soil");
    plot.fill({-6, 1, 0}, {14, 1, 12}, "turf");
    plot.fill({-6, 2, 0}, {-1, 2, 4}, "turf");
    plot.fill({-5, 2, 5}, {-2, 2, 5}, "turf");
    plot.fill({-6, 1, 8}, {14, 1, 10}, "paving");
    plot.fill({7, 1, 6}, {7, 1, 7}, "paving");
    plot.fill({10, 1, 5}, {13, 1, 6}, "water");
    plot.fill({11, 1, 4}, {13, 1, 4}, "water");
    for (const glm::ivec2 spot : {glm::ivec2(2, 6), {4, 6}, {14, 1}, {10, 12}, {1, 11}, {-5, 12}}) {
        plot.place({spot.x, 2, spot.y}, "marigold");
    }
    for (const glm::ivec2 spot : {glm::ivec2(-1, 7), {5, 6}, {14, 4}, {13, 11}, {3, 12}, {-2, 6}}) {
        plot.place({spot.x, 2, spot.y}, "cornflower");
    }
    for (const int x : {10, 14}) {
        plot.place({x, 2, 7}, "bricks");
    }
    plot.fill({11, 2, 7}, {13, 2, 7}, "pane", {{"west", "true"}, {"east", "true"}});
    plot.place({14, 3, 7}, "lamp");
}

void plant_tree(Plot& plot) {
    plot.fill({11, 5, 0}, {14, 6, 3}, "blossom_leaves");
    plot.fill({10, 6, 1}, {14, 7, 2}, "blossom_leaves");
    plot.fill({11, 7, 0}, {13, 7, 3}, "blossom_leaves");
    plot.fill({12, 8, 1}, {13, 8, 2}, "blossom_leaves");
    plot.fill({12, 2, 2}, {12, 4, 2}, "timber");
}

void raise_walls(Plot& plot) {
    plot.fill({1, 1, 1}, {8, 1, 5}, "planks");
    plot.fill({2, 2, 1}, {7, 4, 1}, "bricks");
    plot.fill({2, 2, 5}, {5, 4, 5}, "glass");
    plot.fill({6, 4, 5}, {7, 4, 5}, "glass");
    plot.fill({6, 2, 5}, {6, 3, 5}, "glass");
    plot.place({3, 2, 2}, "lamp");
    for (const int x : {1, 8}) {
        plot.fill({x, 2, 1}, {x, 4, 1}, "timber");
        plot.fill({x, 2, 5}, {x, 4, 5}, "timber");
        plot.fill({x, 2, 2}, {x, 2, 4}, "bricks");
        plot.fill({x, 3, 2}, {x, 4, 4}, "pane", {{"north", "true"}, {"south", "true"}});
    }
    for (const int z : {1, 5}) {
        plot.fill({1, 5, z}, {8, 5, z}, "timber", {{"axis", "x"}});
    }
    plot.fill({1, 5, 2}, {8, 6, 4}, "planks");
    plot.fill({1, 7, 3}, {8, 7, 3}, "planks");
}

void tile_roof(Plot& plot) {
    for (int step = 0; step < 2; ++step) {
        plot.fill({0, 6 + step, 1 + step}, {9, 6 + step, 1 + step}, "tile_stairs",
                  {{"facing", "south"}});
        plot.fill({0, 6 + step, 5 - step}, {9, 6 + step, 5 - step}, "tile_stairs",
                  {{"facing", "north"}});
    }
    plot.fill({0, 8, 3}, {9, 8, 3}, "tile_slab");
    plot.fill({2, 7, 2}, {2, 9, 2}, "bricks");
}

} // namespace

cubist::Result<cubist::ModelPtr> mesh_sample_build(cubist::blocks::Mesher mesher) {
    Plot plot(mesher);
    lay_garden(plot);
    plant_tree(plot);
    raise_walls(plot);
    tile_roof(plot);
    if (const auto problems = mesher.diagnostics(); !problems.empty()) {
        return cubist::Error(problems.front());
    }
    return mesher.mesh({.origin = {-6, 0, 0}, .size = {21, 10, 13}}, plot);
}

} // namespace viewer
