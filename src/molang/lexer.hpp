#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace cubist::molang {

/// Splits Molang into tokens, one ahead of its reader. Errors are thrown, with their column.
class Lexer {
public:
    explicit Lexer(std::string_view source);

    [[nodiscard]] bool at_end() const { return kind_ == Kind::end; }
    [[nodiscard]] bool at(std::string_view symbol) const {
        return kind_ == Kind::symbol && text_[0] == symbol[0] && text_ == symbol;
    }
    /// Of the next token, from 1.
    [[nodiscard]] std::size_t column() const { return start_ + 1; }

    // Each of these moves on only if the next token is of its kind.
    bool accept(std::string_view symbol);
    /// A number, or the number that stands for a string.
    std::optional<float> accept_literal();
    /// In its canonical spelling.
    std::optional<std::string> accept_name();

    /// Moves on, whatever the next token is.
    void advance();
    void expect(std::string_view symbol);
    /// Fails with "expected a value at column 4, not ')'".
    [[noreturn]] void fail_expecting(std::string_view wanted) const;

private:
    enum class Kind : std::uint8_t { end, literal, name, symbol };

    /// These take the text from the token's start, and give the token's length.
    std::size_t scan_number(std::string_view rest);
    std::size_t scan_string(std::string_view rest);

    std::string_view source_;
    std::size_t start_ = 0;
    Kind kind_ = Kind::end;
    std::string_view text_;
    float literal_ = 0;
};

/// The canonical names that a source mentions, each once, in order.
[[nodiscard]] std::vector<std::string> names_in(std::string_view source);

/// Whether the text is one name and nothing else, and so can be put into generated Molang.
[[nodiscard]] bool is_name(std::string_view text);

[[noreturn]] void fail_at_column(std::size_t column, std::string_view problem);

} // namespace cubist::molang
