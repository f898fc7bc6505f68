#include "formats/java/atlas_sources.hpp"

#include "base/failure.hpp"
#include "formats/java/ids.hpp"
#include "resource/json.hpp"

#include <fmt/format.h>

#include <regex>

namespace cubist::java {
namespace {

/// The standard library's matchers recurse on both pattern and text.
constexpr std::size_t longest_filter_text = 256;

std::regex read_filter_pattern(Json json) {
    const std::string pattern(json.string(""));
    if (pattern.size() > longest_filter_text) {
        json.fail(fmt::format("a filter has at most {} characters", longest_filter_text));
    }
    auto syntax = std::regex::ECMAScript | std::regex::nosubs;
#ifdef __GLIBCXX__
    // The other libraries give up on a pattern that backtracks without end. This one would hang.
    syntax |= std::regex_constants::__polynomial;
#endif
    try {
        return std::regex(pattern, syntax);
    } catch (const std::regex_error&) {
        json.fail("not a regular expression that cubist can read");
    }
}

bool filter_finds(const std::regex& pattern, std::string_view text) {
    return text.size() <= longest_filter_text &&
           std::regex_search(text.begin(), text.end(), pattern);
}

auto filter_rule(Json pattern) {
    return [name_space = read_filter_pattern(pattern["namespace"]),
            path = read_filter_pattern(pattern["path"])](
               const PackStack& /*packs*/, const Key& id) -> std::optional<SpriteRecipe> {
        if (filter_finds(name_space, id.name_space()) && filter_finds(path, id.path())) {
            return FilteredSprite{};
        }
        return std::nullopt;
    };
}

auto directory_rule(Json source) {
    return [folder = std::string(source["source"].string()) + "/",
            prefix = std::string(source["prefix"].string())](
               const PackStack& packs, const Key& id) -> std::optional<SpriteRecipe> {
        if (!id.path().starts_with(prefix)) {
            return std::nullopt;
        }
        Key image = texture_file(
            {id.name_space(), std::string(folder).append(id.path().substr(prefix.size()))});
        if (!packs.contains(image)) {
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
            for (const Json source : document.root()["sources"].items()) {
                attempt([&] { add(context, source); });
            }
        });
    }
}

std::optional<SpriteRecipe> AtlasSources::find(const PackStack& packs, const Key& id) const {
    const auto listed = listed_.find(id);
    const bool is_listed = listed != listed_.end();
    const std::size_t first = is_listed ? listed->second.earlier_rules : 0;
    for (std::size_t index = rules_.size(); index-- > first;) {
        if (auto recipe = rules_[index](packs, id)) {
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
        rules_.emplace_back(filter_rule(source["pattern"].members()));
    } else if (type == "single") {
        const std::string_view resource = source["resource"].string();
        list(source["sprite"].string(resource), SpriteFile{texture_file(resource)});
    } else if (type == "unstitch") {
        add_regions(source);
    } else if (type == "paletted_permutations") {
        add_permutations(source, context.limits());
    } else {
        context.report(source["type"].warning(fmt::format("unknown atlas source \"{}\"", type)));
    }
}

void AtlasSources::add_regions(Json source) {
    const Key image = texture_file(source["resource"].string());
    const glm::dvec2 divisor(source["divisor_x"].number(1), source["divisor_y"].number(1));
    if (divisor.x <= 0 || divisor.y <= 0) {
        source.fail("a divisor must be above 0");
    }
    for (const Json region : source["regions"].items()) {
        list(region["sprite"].string(),
             SpriteRegion{image,
                          divisor,
                          {region["x"].precise_number(), region["y"].precise_number()},
                          {region["width"].precise_number(), region["height"].precise_number()}});
    }
}

void AtlasSources::add_permutations(Json source, const Limits& limits) {
    const Json textures = source["textures"].items();
    const Json permutations = source["permutations"].members();
    check_limit(listed_.size() + textures.size() * permutations.size(), limits.archive_entries,
                "sprites", "archive_entries");
    const Key palette_key = texture_file(source["palette_key"].string());
    const std::string_view separator = source["separator"].string("_");
    for (const Json texture : textures) {
        for (const Json permutation : permutations) {
            list(fmt::format("{}{}{}", texture.string(), separator, permutation.name()),
                 SpriteRecoloring{texture_file(texture.string()), palette_key,
                                  texture_file(permutation.string())});
        }
    }
}

void AtlasSources::list(const Key& id, SpriteRecipe recipe) {
    listed_.insert_or_assign(id, Listed{std::move(recipe), rules_.size()});
}

} // namespace cubist::java
