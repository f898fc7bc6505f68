#pragma once

#include "base/failure.hpp"
#include "loading/steps.hpp"

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace cubist::bedrock {

/// What Bedrock's files refer to by identifier, whichever file holds it.
enum class Kind : std::uint8_t {
    geometry,
    clip,
    controller,
    render_controller,
    material,
    /// By a geometry's identifier, the member of `textures` that an entity most likely draws it
    /// with.
    entity_texture,
    attachable_texture
};

struct Definition {
    std::string_view identifier;
    /// What it inherits from, or empty.
    std::string_view parent;
    Json body;
    /// Keeps the views alive.
    JsonDocument document;
};

[[nodiscard]] JsonDocument read_document(const LoadContext& context);

/// In the file's order.
[[nodiscard]] std::vector<Definition> definitions_in(const JsonDocument& document, Kind kind);

/// Searches the requested file's namespace in any letter case, through an index that is made once a
/// session. The top pack wins. A search in vain warns of the files that could not be indexed.
[[nodiscard]] std::optional<Definition> find_definition(LoadContext& context, Kind kind,
                                                        std::string_view identifier);

/// What `read` returns. If it fails, the error is reported and the load goes on, unless it
/// has run out of steps.
template <class Read>
auto reported(LoadContext& context, const Read& read) -> std::optional<decltype(read())> {
    auto result = guarded(read);
    if (!result) {
        if (!context.spend(0)) {
            throw Failure(std::move(result.error()));
        }
        context.report(std::move(result.error()));
        return std::nullopt;
    }
    return std::move(*result);
}

} // namespace cubist::bedrock
