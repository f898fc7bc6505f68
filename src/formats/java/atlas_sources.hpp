#pragma once

#include "cubist/loading/load_context.hpp"

#include <functional>
#include <optional>
#include <string>
#include <unordered_map>
#include <variant>
#include <vector>

namespace cubist {
class Json;
}

namespace cubist::java {

struct SpriteFile {
    Key image;
};

/// A rectangle of an image that is `divisor` units wide and high.
struct SpriteRegion {
    Key image;
    glm::dvec2 divisor{1};
    glm::dvec2 corner{0};
    glm::dvec2 extent{1};
};

/// An image in which each colour of `palette_key` becomes the same pixel of `palette`.
struct SpriteRecoloring {
    Key image;
    Key palette_key;
    Key palette;
};

struct FilteredSprite {};

using SpriteRecipe = std::variant<SpriteFile, SpriteRegion, SpriteRecoloring, FilteredSprite>;

/// The sources of one atlas, added up over all packs. No image is read for them.
class AtlasSources {
public:
    /// A faulty file or source is reported and left out.
    AtlasSources(LoadContext& context, const Key& file);

    /// What the last source that concerns the sprite says.
    [[nodiscard]] std::optional<SpriteRecipe> find(const LoadContext& context, const Key& id) const;

private:
    /// A `directory` or a `filter`, which concern sprites that they do not list.
    using Rule = std::function<std::optional<SpriteRecipe>(const LoadContext&, const Key&)>;

    struct Listed {
        SpriteRecipe recipe;
        std::size_t earlier_rules = 0;
    };

    void add(LoadContext& context, Json source);
    void add_filter(Json pattern, const Limits& limits);
    void add_regions(Json source, const Limits& limits);
    void add_permutations(Json source, const Limits& limits);
    void count_entries(std::size_t more, Json source, const Limits& limits);
    void list(const Key& id, SpriteRecipe recipe);

    std::vector<Rule> rules_;
    std::unordered_map<Key, Listed> listed_;
    /// Sprites, those that were replaced included, and the states of filters.
    std::size_t entries_ = 0;
};

} // namespace cubist::java
