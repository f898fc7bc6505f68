#pragma once

#include <compare>
#include <functional>
#include <iosfwd>
#include <string>
#include <string_view>

namespace cubist {

/// Names a file in a stack of packs: `examplemod:models/vehicles/engine.bbmodel`.
///
/// The path is kept normal: forward slashes, no `.`, and `..` only where it climbs out of the
/// namespace, which no pack answers.
class Key {
public:
    Key() = default;
    Key(std::string_view name_space, std::string_view path);

    /// Text without a colon is in the `minecraft` namespace.
    Key(std::string_view text);
    Key(const std::string& text) : Key(std::string_view(text)) {}
    Key(const char* text) : Key(std::string_view(text)) {}

    [[nodiscard]] bool empty() const { return text_.empty(); }
    [[nodiscard]] const std::string& str() const { return text_; }
    [[nodiscard]] std::string_view name_space() const;
    [[nodiscard]] std::string_view path() const;

    /// What follows the last slash.
    [[nodiscard]] std::string_view file_name() const;

    /// The file name up to its first dot: `bat` for `bat.geo.json`.
    [[nodiscard]] std::string_view stem() const;

    /// The key of a path written relative to this file's folder, with either kind of slash.
    [[nodiscard]] Key sibling(std::string_view relative_path) const;

    /// Reads a resource location such as `ns:block/stone`, adding the `folder` (`textures/`) and
    /// `suffix` (`.png`) unless it has them already.
    [[nodiscard]] static Key located(std::string_view location, std::string_view folder,
                                     std::string_view suffix);

    bool operator==(const Key&) const = default;
    std::strong_ordering operator<=>(const Key&) const = default;

private:
    std::string text_;
};

/// Control characters are escaped, so that it is safe for a terminal.
std::ostream& operator<<(std::ostream& stream, const Key& key);

} // namespace cubist

template <>
struct std::hash<cubist::Key> {
    std::size_t operator()(const cubist::Key& key) const noexcept {
        return std::hash<std::string>{}(key.str());
    }
};
