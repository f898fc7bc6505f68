#pragma once

#include "cubist/base/files.hpp"

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

namespace cubist::obj {

[[nodiscard]] bool is_utf16(std::string_view start);

/// The file as 8-bit text without a BOM.
[[nodiscard]] Bytes plain_text(Bytes file);

/// Cuts text between statements into pieces of about `size` bytes.
[[nodiscard]] std::vector<std::span<char>> split_at_statements(std::span<char> text,
                                                               std::size_t size);

[[nodiscard]] constexpr bool is_blank(char letter) {
    return letter == ' ' || letter == '\t' || letter == '\r' || letter == '\n';
}

inline void skip_blanks(std::string_view& text) {
    while (!text.empty() && is_blank(text.front())) {
        text.remove_prefix(1);
    }
}

/// Removes the first word from `text`. Empty if there is none.
std::string_view take_word(std::string_view& text);

/// Steps through the statements of an OBJ or MTL, joining continued lines in place.
class Lines {
public:
    explicit Lines(std::span<char> text);

    /// Moves to the next line that is not empty or a comment. False at the end.
    bool next();

    [[nodiscard]] std::string_view keyword() const { return keyword_; }
    /// All that follows the keyword, not trimmed.
    [[nodiscard]] std::string_view arguments() const { return arguments_; }

    /// Where the statement starts, from 1.
    [[nodiscard]] std::uint32_t number() const { return number_; }
    [[nodiscard]] std::uint32_t lines_read() const { return lines_read_; }

private:
    std::span<char> take_line();

    std::span<char> rest_;
    std::string_view keyword_;
    std::string_view arguments_;
    std::uint32_t number_ = 0;
    std::uint32_t lines_read_ = 0;
};

/// tinyobjloader adds up an exponent's digits in an `int`, which so many would overflow.
[[nodiscard]] inline bool has_huge_exponent(std::string_view word) {
    constexpr std::size_t most_digits = 9;
    return word.size() > most_digits + 1 &&
           word.find_first_of("eE") < word.size() - most_digits - 1;
}

/// A name, trimmed, and without a comment that follows it. A `#` that begins a word, as in
/// `Material #25` or a Forge variable, is part of the name.
[[nodiscard]] std::string_view without_remark(std::string_view words);

} // namespace cubist::obj
