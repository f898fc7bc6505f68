#include "formats/java/ids.hpp"

#include "base/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace cubist::java {
namespace {

Key file_in(std::string_view folder, const Key& id, std::string_view suffix) {
    fmt::basic_memory_buffer<char, 128> path;
    for (const std::string_view part : {folder, id.path(), suffix}) {
        path.append(part);
    }
    return {id.name_space(), {path.data(), path.size()}};
}

bool could_be_the_games(const Key& file) {
    constexpr std::array<std::string_view, 15> texture_folders{
        "block", "blocks", "colormap", "effect",     "entity", "environment", "gui",     "item",
        "items", "map",    "misc",     "mob_effect", "models", "painting",    "particle"};
    const std::vector<std::string_view> steps = split(file.path(), '/');
    if (file.name_space() != "minecraft" || steps.size() < 3) {
        return false;
    }
    if (steps[0] == "models") {
        return steps.size() == 3 && (steps[1] == "block" || steps[1] == "item");
    }
    return steps[1] == "trims" || std::ranges::count(texture_folders, steps[1]) > 0;
}

/// Looks for files that a resource pack has no reason to replace.
bool has_the_game(const PackStack& packs) {
    return packs.contains("blockstates/air.json") && packs.contains("models/block/air.json");
}

} // namespace

Key model_file(const Key& id) { return file_in("models/", id, ".json"); }

Key texture_file(const Key& id) { return file_in("textures/", id, ".png"); }

Key definition_file(const Key& item) { return file_in("items/", item, ".json"); }

Key id_of(const Key& file) {
    const std::string_view path = file.path().substr(file.path().find('/') + 1);
    return {file.name_space(), path.substr(0, path.rfind('.'))};
}

std::string_view without_minecraft(std::string_view id) {
    constexpr std::string_view prefix = "minecraft:";
    return id.starts_with(prefix) ? id.substr(prefix.size()) : id;
}

Diagnostic absent_file(const PackStack& packs, const Key& file, const Origin& origin) {
    if (could_be_the_games(file) && !has_the_game(packs)) {
        return origin.diagnostic(
            Severity::warning,
            fmt::format("no pack has {}; if it is the game's own, add the game's jar as a pack",
                        file.str()));
    }
    return origin.diagnostic(Severity::error, fmt::format("no pack has {}", file.str()));
}

} // namespace cubist::java
