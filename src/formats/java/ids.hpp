#pragma once

#include "cubist/resource/pack_stack.hpp"

#include <string_view>

namespace cubist::java {

/// `ns:block/stone` is in `ns:models/block/stone.json`.
[[nodiscard]] Key model_file(const Key& id);

/// `ns:block/stone` is in `ns:textures/block/stone.png`.
[[nodiscard]] Key texture_file(const Key& id);

/// `ns:stick` is in `ns:items/stick.json`.
[[nodiscard]] Key definition_file(const Key& item);

/// The other way round: without the top folder and the extension.
[[nodiscard]] Key id_of(const Key& file);

/// `select` for `minecraft:select`. Other namespaces stay.
[[nodiscard]] std::string_view without_minecraft(std::string_view id);

/// A place in a file, kept for messages once the file is gone.
struct Origin {
    Key file;
    /// A JSON pointer.
    std::string place;

    [[nodiscard]] Diagnostic diagnostic(Severity severity, std::string message) const {
        return {.severity = severity, .file = file, .place = place, .message = std::move(message)};
    }
};

/// Says that a model or texture is absent. That is only a warning if the file may be one of the
/// game's own, and the game is not among the packs.
[[nodiscard]] Diagnostic absent_file(const PackStack& packs, const Key& file, const Origin& origin);

} // namespace cubist::java
