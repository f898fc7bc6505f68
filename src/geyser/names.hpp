#pragma once

#include "base/hash.hpp"
#include "formats/java/ids.hpp"

#include <fmt/format.h>

#include <string>
#include <string_view>

// Every name in a Bedrock pack is a hash, so no text of the Java pack reaches a path or Molang.

namespace cubist::geyser {

/// Sixteen hexadecimal digits, the same on every machine.
[[nodiscard]] inline std::string hashed(std::string_view text) {
    return fmt::format("{:016x}", hash_bytes(text));
}

/// As a Bedrock pack refers to an image: without `.png`.
[[nodiscard]] inline std::string texture_path(std::string_view name) {
    return fmt::format("textures/cubist/{}", name);
}

/// What `item_texture.json` and `terrain_texture.json` call that image.
[[nodiscard]] inline std::string texture_key(std::string_view name) {
    return fmt::format("cubist_{}", name);
}

/// Whether the game, and so Geyser, takes it as a resource location.
[[nodiscard]] inline bool is_identifier(const Key& id) {
    constexpr std::string_view letters = "/abcdefghijklmnopqrstuvwxyz0123456789_.-";
    return !id.path().empty() && id.path().find_first_not_of(letters) == std::string_view::npos &&
           id.name_space().find_first_not_of(letters.substr(1)) == std::string_view::npos;
}

/// `ns:models/item/x.json` for `ns:x`.
[[nodiscard]] inline Key own_model(const Key& item) {
    return java::model_file({item.name_space(), fmt::format("item/{}", item.path())});
}

/// The other way round.
[[nodiscard]] inline Key item_of_model(const Key& file) {
    return java::id_of(java::id_of(file).str() + ".json");
}

} // namespace cubist::geyser
