#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace cubist {

// Case is ASCII case, and nothing here depends on the locale.

[[nodiscard]] std::string lowercase(std::string_view text);
[[nodiscard]] bool equal_ignoring_case(std::string_view left, std::string_view right);
[[nodiscard]] bool ends_with_ignoring_case(std::string_view text, std::string_view suffix);
[[nodiscard]] std::string_view trimmed(std::string_view text);
[[nodiscard]] std::string_view without_bom(std::string_view text);

/// Keeps empty pieces, except that empty text has none.
[[nodiscard]] std::vector<std::string_view> split(std::string_view text, char separator);

/// The finite number that is the whole of `text`, give or take white space and a plus sign.
[[nodiscard]] std::optional<double> parse_number(std::string_view text);

/// Escapes control characters and broken UTF-8, so that a name stays on its line and stays text.
[[nodiscard]] std::string printable(std::string_view text);

/// Forward slashes only, without `.` or empty steps, and with `..` resolved where it can be.
[[nodiscard]] std::string normal_path(std::string_view path);
void append_normal_path(std::string& text, std::string_view path);

/// Accepts both alphabets and skips white space. Fails on any other character.
[[nodiscard]] std::string decode_base64(std::string_view text);

struct StringHash {
    using is_transparent = void;
    std::size_t operator()(std::string_view text) const {
        return std::hash<std::string_view>{}(text);
    }
};

/// A map that can be searched by `string_view`.
template <class T>
using StringMap = std::unordered_map<std::string, T, StringHash, std::equal_to<>>;

} // namespace cubist
