#include "formats/bedrock/entity_file.hpp"

#include "base/text.hpp"
#include "formats/bedrock/assembly.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace cubist::bedrock {
namespace {

/// The game's own files that packs commonly borrow.
bool is_borrowed(const std::string& name) {
    constexpr std::array prefixes{"animation.common.",
                                  "animation.humanoid.",
                                  "animation.player.",
                                  "animation.quadruped.",
                                  "controller.animation.humanoid.",
                                  "controller.animation.player.",
                                  "geometry.humanoid",
                                  "geometry.player.",
                                  "textures/misc/"};
    return std::ranges::any_of(prefixes,
                               [&](const char* prefix) { return name.starts_with(prefix); });
}

} // namespace

ShortNames short_names(Json table) {
    ShortNames names;
    for (const Json entry : table.members()) {
        names[lowercase(entry.name())] = entry;
    }
    return names;
}

EntityFile::EntityFile(LoadContext& context)
    : context_(context), document_(read_document(context)) {
    const Json root = document_.root();
    const Json body = root["minecraft:attachable"] ? root["minecraft:attachable"]
                                                   : root["minecraft:client_entity"];
    description_ = body["description"].members();
    spend_on_whole(description_, entry_steps, context);
    if (!description_) {
        root.fail(
            R"(expected a "description" in "minecraft:client_entity" or "minecraft:attachable")");
    }
}

std::optional<Key> EntityFile::find_texture(Json entry) const {
    const Key path(context_.key().name_space(), trimmed(entry.string()));
    std::optional<Key> image = find_image(context_, path);
    if (!image) {
        report_missing(entry, "texture", entry.string());
    }
    return image;
}

bool EntityFile::is_the_games(std::string_view name) const {
    return description_["identifier"].string("").starts_with("minecraft:") ||
           is_borrowed(lowercase(name));
}

void EntityFile::report_missing(Json source, std::string_view what, std::string_view name) const {
    const std::string message = fmt::format("no pack has the {} {}", what, name);
    context_.report(is_the_games(name) ? source.warning(message + ", which may be the game's own")
                                       : source.diagnostic(Severity::error, message));
}

} // namespace cubist::bedrock
