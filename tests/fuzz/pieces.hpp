#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace cubist::fuzz {

/// A part of some JSON, OBJ or Molang text that can be swapped for another.
struct Piece {
    enum class Kind : std::uint8_t { number, word, string, group, line };

    Kind kind = Kind::number;
    std::string_view text;
    /// For a member of a JSON object: its name, and all of `"name": text`.
    std::string_view name;
    std::string_view item = text;
    /// Inside brackets, where commas part the items.
    bool is_nested = false;

    /// Of a string: what stands between its quotes.
    [[nodiscard]] std::string_view content() const { return text.substr(1, text.size() - 2); }
};

/// Views into `text`, which need not be well formed.
[[nodiscard]] std::vector<Piece> pieces_of(std::string_view text);

} // namespace cubist::fuzz
