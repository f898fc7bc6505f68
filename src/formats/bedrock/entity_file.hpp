#pragma once

#include "formats/bedrock/catalog.hpp"

#include <map>
#include <string>

namespace cubist::bedrock {

/// The members of one of an entity's tables, by short name in lower case.
using ShortNames = std::map<std::string, Json, std::less<>>;

[[nodiscard]] ShortNames short_names(Json table);

/// A client entity or an attachable, and the way to what it names.
class EntityFile {
public:
    explicit EntityFile(LoadContext& context);

    [[nodiscard]] LoadContext& context() const { return context_; }
    [[nodiscard]] Json description() const { return description_; }

    /// The image that a member of `textures` names. If no pack has it, that is reported.
    [[nodiscard]] std::optional<Key> find_texture(Json entry) const;

    /// Whether the game itself may supply what the entity names.
    [[nodiscard]] bool is_the_games(std::string_view name) const;

    /// An error, or a warning for what is the game's.
    void report_missing(Json source, std::string_view what, std::string_view name) const;

private:
    LoadContext& context_;
    JsonDocument document_;
    Json description_;
};

} // namespace cubist::bedrock
