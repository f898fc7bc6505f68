#include "geyser/atlas_plan.hpp"

#include "geyser/pictures.hpp"

#define STBRP_STATIC
#define STB_RECT_PACK_IMPLEMENTATION
#include <stb_rect_pack.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <optional>
#include <set>

namespace cubist::geyser {
namespace {

constexpr int margins = 2 * atlas_padding;

using Places = std::vector<std::size_t>;

Places places_below(std::size_t count) {
    Places places(count);
    std::iota(places.begin(), places.end(), 0);
    return places;
}

std::int64_t area_of(glm::i64vec2 size) { return size.x * size.y; }

/// Gives the regions their corners. False if they do not fit.
bool pack_at_width(AtlasLayout& atlas, const Places& tallest_first, int width) {
    std::vector<stbrp_node> nodes(width + margins);
    stbrp_context context;
    stbrp_init_target(&context, width + margins, largest_texture + margins, nodes.data(),
                      width + margins);
    // One by one, because stb's own sort leaves the order of equal sizes to the C library.
    for (const std::size_t place : tallest_first) {
        Region& region = atlas.regions[place];
        stbrp_rect rectangle{.w = region.size.x + margins, .h = region.size.y + margins};
        if (stbrp_pack_rects(&context, &rectangle, 1) == 0) {
            return false;
        }
        region.corner = {rectangle.x, rectangle.y};
        atlas.size = glm::max(atlas.size, region.corner + region.size);
    }
    return true;
}

/// The least area of several widths, from a tall atlas to a wide one.
std::optional<AtlasLayout> packed(const AtlasLayout& loose) {
    std::int64_t area = 0;
    int widest = 0;
    for (const Region& region : loose.regions) {
        area += area_of(region.size + margins);
        widest = std::max(widest, region.size.x);
    }
    if (area > area_of(glm::ivec2(largest_texture + margins)) || widest > largest_texture) {
        return std::nullopt;
    }
    Places order = places_below(loose.regions.size());
    std::ranges::stable_sort(order, std::greater(), [&loose](std::size_t place) {
        return std::pair(loose.regions[place].size.y, loose.regions[place].size.x);
    });

    std::set<int> widths;
    for (const double share : {0.5, 0.7, 0.85, 1.0, 1.1, 1.25, 1.5, 2.0}) {
        const auto width = static_cast<int>(share * std::sqrt(static_cast<double>(area)));
        widths.insert(std::clamp(width, widest, largest_texture));
    }
    std::optional<AtlasLayout> best;
    for (const int width : widths) {
        AtlasLayout trial = loose;
        if (pack_at_width(trial, order, width) &&
            (!best || area_of(trial.size) < area_of(best->size))) {
            best = std::move(trial);
        }
    }
    return best;
}

/// Halves the largest sprites until all fit.
AtlasLayout squeezed(AtlasLayout loose) {
    for (int longest = largest_texture;; longest /= 2) {
        for (Region& region : loose.regions) {
            region.size = fitted(region.size, longest);
        }
        if (std::optional<AtlasLayout> atlas = packed(loose)) {
            return std::move(*atlas);
        }
    }
}

class Planner {
public:
    Planner(std::span<const Places> models, std::span<const SpriteSize> sprites)
        : models_(models), sprites_(sprites), leaders_(places_below(models.size())) {}

    std::vector<AtlasLayout> plan() && {
        for (const auto& [leader, group] : groups()) {
            add(group);
        }
        return std::move(atlases_);
    }

private:
    std::size_t leader_of(std::size_t model) {
        while (leaders_[model] != model) {
            model = leaders_[model] = leaders_[leaders_[model]];
        }
        return model;
    }

    std::map<std::size_t, Places> groups() {
        std::map<std::set<std::size_t>, std::map<std::size_t, std::size_t>> first_users;
        for (std::size_t model = 0; model < models_.size(); ++model) {
            std::set<std::size_t> animated;
            std::ranges::copy_if(
                models_[model], std::inserter(animated, animated.end()),
                [this](std::size_t sprite) { return sprites_[sprite].is_animated; });
            auto& users = first_users[animated];
            for (const std::size_t sprite : models_[model]) {
                const std::size_t other = leader_of(users.try_emplace(sprite, model).first->second);
                leaders_[leader_of(model)] = other;
            }
        }
        std::map<std::size_t, Places> groups;
        for (std::size_t model = 0; model < models_.size(); ++model) {
            if (!models_[model].empty()) {
                groups[leader_of(model)].push_back(model);
            }
        }
        return groups;
    }

    /// A group that is too large is halved, and both halves get a copy of what they share.
    void add(std::span<const std::size_t> group) {
        std::set<std::size_t> used;
        for (const std::size_t model : group) {
            used.insert(models_[model].begin(), models_[model].end());
        }
        AtlasLayout loose{.sprites = {used.begin(), used.end()},
                          .models = {group.begin(), group.end()}};
        for (const std::size_t sprite : used) {
            loose.regions.push_back({.size = sprites_[sprite].size});
        }
        if (group.size() == 1) {
            atlases_.push_back(squeezed(std::move(loose)));
        } else if (std::optional<AtlasLayout> atlas = packed(loose)) {
            atlases_.push_back(std::move(*atlas));
        } else {
            add(group.first(group.size() / 2));
            add(group.subspan(group.size() / 2));
        }
    }

    std::span<const Places> models_;
    std::span<const SpriteSize> sprites_;
    Places leaders_;
    std::vector<AtlasLayout> atlases_;
};

} // namespace

std::size_t AtlasLayout::place_of(std::size_t sprite) const {
    return std::ranges::lower_bound(sprites, sprite) - sprites.begin();
}

std::vector<AtlasLayout> plan_atlases(std::span<const std::vector<std::size_t>> models,
                                      std::span<const SpriteSize> sprites) {
    return Planner(models, sprites).plan();
}

} // namespace cubist::geyser
