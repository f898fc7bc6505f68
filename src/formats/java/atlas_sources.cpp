#include "formats/java/atlas_sources.hpp"

#include "base/failure.hpp"
#include "formats/java/elements.hpp"
#include "formats/java/ids.hpp"
#include "formats/java/sprite_filter.hpp"

#include <fmt/format.h>

namespace cubist::java {
namespace {

/// In one file. Each may be faulty, which is slow to find out.
constexpr std::size_t most_sources = 20'000;

auto directory_rule(Json source) {
    return [folder = std::string(read_name(source["source"])) + "/",
            prefix = std::string(read_name(source["prefix"]))](
               const LoadContext& context, const Key& id) -> std::optional<SpriteRecipe> {
        if (!id.path().starts_with(prefix)) {
            return std::nullopt;
        }
        Key image = texture_file(
            {id.name_space(), std::string(folder).append(id.path().substr(prefix.size()))});
        or_throw(context.spend(16 + image.str().size() / 8));
        if (!context.packs().contains(image)) {
            return std::nullopt;
        }
        return SpriteFile{std::move(image)};
    };
}

} // namespace

AtlasSources::AtlasSources(LoadContext& context, const Key& file) {
    const auto attempt = [&context](const auto& work) {
        if (auto done = guarded(work); !done) {
            context.report(std::move(done.error()));
        }
    };
    for (Result<File>& copy : context.packs().read_all(file)) {
        attempt([&] {
            const JsonDocument document(or_throw(std::move(copy)), context.limits());
            const Json sources = document.root()["sources"].items();
            if (sources.size() > most_sources) {
                sources.fail(fmt::format("expected at most {} sources", most_sources));
            }
            for (const Json source : sources) {
                attempt([&] { add(context, source); });
            }
        });
    }
}

std::optional<SpriteRecipe> AtlasSources::find(const LoadContext& context, const Key& id) const {
    or_throw(context.spend(rules_.size() / 4));
    const auto listed = listed_.find(id);
    const bool is_listed = listed != listed_.end();
    const std::size_t first = is_listed ? listed->second.earlier_rules : 0;
    for (std::size_t index = rules_.size(); index-- > first;) {
        if (auto recipe = rules_[index](context, id)) {
            return recipe;
        }
    }
    return is_listed ? std::optional(listed->second.recipe) : std::nullopt;
}

void AtlasSources::add(LoadContext& context, Json source) {
    const std::string_view type = without_minecraft(source["type"].string());
    if (type == "directory") {
        rules_.emplace_back(directory_rule(source));
    } else if (type == "filter") {
        add_filter(source["pattern"].members(), context.limits());
    } else if (type == "single") {
        const std::string_view resource = read_name(source["resource"]);
        list(source["sprite"] ? read_name(source["sprite"]) : resource,
             SpriteFile{texture_file(resource)});
    } else if (type == "unstitch") {
        add_regions(source, context.limits());
    } else if (type == "paletted_permutations") {
        add_permutations(source, context.limits());
    } else {
        context.report(source["type"].warning(fmt::format("unknown atlas source \"{}\"", type)));
    }
}

void AtlasSources::add_filter(Json pattern, const Limits& limits) {
    // A full atlas compiles no more.
    count_entries(1, pattern, limits);
    FilterPattern name_space(pattern["namespace"]);
    FilterPattern path(pattern["path"]);
    count_entries(name_space.weight() + path.weight(), pattern, limits);
    rules_.emplace_back([name_space = std::move(name_space),
                         path = std::move(path)](const LoadContext& context, const Key& id) {
        const bool removes =
            name_space.finds(context, id.name_space()) && path.finds(context, id.path());
        return removes ? std::optional<SpriteRecipe>(FilteredSprite{}) : std::nullopt;
    });
}

void AtlasSources::add_regions(Json source, const Limits& limits) {
    count_entries(source["regions"].size(), source, limits);
    const Key image = texture_file(read_name(source["resource"]));
    const glm::dvec2 divisor(source["divisor_x"].number(1), source["divisor_y"].number(1));
    if (divisor.x <= 0 || divisor.y <= 0) {
        source.fail("a divisor must be above 0");
    }
    for (const Json region : source["regions"].items()) {
        list(read_name(region["sprite"]),
             SpriteRegion{image,
                          divisor,
                          {region["x"].precise_number(), region["y"].precise_number()},
                          {region["width"].precise_number(), region["height"].precise_number()}});
    }
}

void AtlasSources::add_permutations(Json source, const Limits& limits) {
    const Json textures = source["textures"].items();
    const Json permutations = source["permutations"].members();
    count_entries(textures.size() * permutations.size(), source, limits);
    const Key palette_key = texture_file(read_name(source["palette_key"]));
    const std::string_view separator = source["separator"] ? read_name(source["separator"]) : "_";
    for (const Json permutation : permutations) {
        const std::string_view suffix = read_member_name(permutation);
        const Key palette = texture_file(read_name(permutation));
        for (const Json texture : textures) {
            list(fmt::format("{}{}{}", read_name(texture), separator, suffix),
                 SpriteRecoloring{texture_file(texture.string()), palette_key, palette});
        }
    }
}

void AtlasSources::count_entries(std::size_t more, Json source, const Limits& limits) {
    entries_ += more;
    source.check_limit(entries_, limits.list_entries, "entries of the atlas", "list_entries");
}

void AtlasSources::list(const Key& id, SpriteRecipe recipe) {
    listed_.insert_or_assign(id, Listed{std::move(recipe), rules_.size()});
}

} // namespace cubist::java
