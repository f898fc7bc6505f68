#include "formats/java/atlases.hpp"

#include "base/failure.hpp"
#include "formats/java/atlas_sources.hpp"
#include "loading/sprites.hpp"

#include <fmt/format.h>

#include <unordered_map>
#include <variant>

namespace cubist::java {
namespace {

struct Sprite {
    Texture texture;
    /// The file that is to blame for a placeholder, if any is.
    Key absent;
};

struct Atlases {
    AtlasSources blocks;
    AtlasSources items;
};

std::uint32_t rgb_of(Rgba color) { return color.r << 16U | color.g << 8U | color.b; }

/// Follows a recipe, and notes the first of its files that is absent.
class SpriteMaker {
public:
    explicit SpriteMaker(LoadContext& context) : context_(context) {}

    Sprite operator()(const SpriteFile& recipe) {
        Result<Texture> texture = read_sprite(context_, recipe.image);
        return texture ? Sprite{std::move(*texture)} : unreadable(recipe.image, texture.error());
    }

    Sprite operator()(const SpriteRegion& recipe) {
        const Result<Texture> sheet = context_.read_texture(recipe.image);
        if (!sheet) {
            return unreadable(recipe.image, sheet.error());
        }
        const glm::dvec2 size(sheet->size);
        const glm::dvec2 corner = glm::floor(recipe.corner * size / recipe.divisor);
        const glm::dvec2 extent = glm::floor(recipe.extent * size / recipe.divisor);
        if (glm::any(glm::lessThan(corner, glm::dvec2(0))) ||
            glm::any(glm::lessThan(extent, glm::dvec2(1))) ||
            glm::any(glm::greaterThan(corner + extent, size))) {
            fail(fmt::format("its region is empty or lies outside {}", recipe.image.str()));
        }
        if (!sheet->image) {
            return {{.name = name(), .size = extent}};
        }
        or_throw(context_.spend_pixels(static_cast<std::size_t>(extent.x * extent.y)));
        return {Texture::from(name(), sheet->image->cropped(corner, extent))};
    }

    Sprite operator()(const SpriteRecoloring& recipe) {
        std::vector<Texture> inputs;
        for (const Key* file : {&recipe.image, &recipe.palette_key, &recipe.palette}) {
            Result<Texture> texture = context_.read_texture(*file);
            if (!texture) {
                return unreadable(*file, texture.error());
            }
            inputs.push_back(std::move(*texture));
        }
        if (!inputs[0].image) {
            return {{.name = name(), .size = inputs[0].size}};
        }
        const std::size_t pixels = inputs[0].image->pixels.size();
        or_throw(context_.spend_pixels(pixels));
        or_throw(context_.spend(pixels / 2 + 4 * inputs[1].image->pixels.size()));
        return {Texture::from(
            name(), recolored(*inputs[0].image, inputs[1].image->pixels, inputs[2].image->pixels))};
    }

    Sprite operator()(const FilteredSprite& /*recipe*/) { fail("an atlas's filter removes it"); }

private:
    [[nodiscard]] std::string name() const { return texture_file(context_.key()).str(); }

    [[nodiscard]] Sprite unreadable(const Key& file, const Diagnostic& cause) const {
        if (context_.packs().find(file)) {
            throw Failure(cause);
        }
        return {Texture::placeholder(name()), file};
    }

    static Image recolored(Image image, const std::vector<Rgba>& from,
                           const std::vector<Rgba>& to) {
        if (from.size() != to.size()) {
            fail(fmt::format("its palette has {} colours, and the palette key {}", to.size(),
                             from.size()));
        }
        std::unordered_map<std::uint32_t, Rgba> replacements;
        for (std::size_t index = 0; index < from.size(); ++index) {
            if (from[index].a != 0) {
                replacements[rgb_of(from[index])] = to[index];
            }
        }
        for (Rgba& pixel : image.pixels) {
            const auto found = replacements.find(rgb_of(pixel));
            if (pixel.a != 0 && found != replacements.end()) {
                pixel = {glm::u8vec3(found->second), pixel.a * found->second.a / 255};
            }
        }
        return image;
    }

    LoadContext& context_;
};

SpriteRecipe recipe_for(LoadContext& context, const Key& id) {
    const auto atlases =
        or_throw(context.shared<Atlases>("atlases/blocks.json", [](LoadContext& own) {
            return Result<Atlases>({AtlasSources(own, "atlases/blocks.json"),
                                    AtlasSources(own, "atlases/items.json")});
        }));
    std::optional<SpriteRecipe> recipe = atlases->blocks.find(context, id);
    if (!recipe || std::holds_alternative<FilteredSprite>(*recipe)) {
        if (auto among_items = atlases->items.find(context, id)) {
            recipe = std::move(among_items);
        }
    }
    return recipe ? std::move(*recipe) : SpriteFile{texture_file(id)};
}

Result<Sprite> make_sprite(LoadContext& context) {
    if (context.key().str() == "minecraft:missingno") {
        return Sprite{Texture::placeholder(context.key().str())};
    }
    or_throw(context.spend(256 + context.key().str().size()));
    return std::visit(SpriteMaker(context), recipe_for(context, context.key()));
}

} // namespace

TexturePtr load_sprite(LoadContext& context, const Key& id, FunctionRef<Origin()> origin) {
    or_throw(context.spend(32));
    const auto sprite = context.shared<Sprite>(id, &make_sprite);
    if (!sprite) {
        or_throw(context.spend(256));
        const Diagnostic& cause = sprite.error();
        context.report(origin().diagnostic(Severity::error,
                                           fmt::format("{}: {}", cause.file.str(), cause.message)));
        return std::make_shared<Texture>(Texture::placeholder(texture_file(id).str()));
    }
    if (!(*sprite)->absent.empty()) {
        or_throw(context.spend(128));
        context.report(absent_file(context.packs(), (*sprite)->absent, origin()));
    }
    return {*sprite, &(*sprite)->texture};
}

} // namespace cubist::java
