#include "molang/lexer.hpp"

#include "base/failure.hpp"
#include "base/text.hpp"
#include "cubist/molang/function.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <limits>
#include <set>

namespace cubist::molang {
namespace {

bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool starts_name(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_'; }
bool continues_name(char c) { return starts_name(c) || is_digit(c) || c == '.'; }

std::size_t symbol_length(std::string_view rest) {
    constexpr std::array<std::string_view, 8> pairs{"&&", "||", "==", "!=", "<=", ">=", "??", "->"};
    if (std::ranges::find(pairs, rest.substr(0, 2)) != pairs.end()) {
        return 2;
    }
    // A stray character is quoted whole in the error, however many bytes it has.
    const auto continues = [](char c) { return (static_cast<unsigned char>(c) & 0xC0U) == 0x80U; };
    const std::string_view tail = rest.substr(1, 3);
    return 1 + (std::ranges::find_if_not(tail, continues) - tail.begin());
}

} // namespace

void fail_at_column(std::size_t column, std::string_view problem) {
    fail(fmt::format("{} at column {}", problem, column));
}

bool is_name(std::string_view text) {
    return !text.empty() && starts_name(text[0]) && std::ranges::all_of(text, continues_name);
}

std::vector<std::string> names_in(std::string_view source) {
    std::vector<std::string> names;
    std::set<std::string> seen;
    for (Lexer lexer(source); !lexer.at_end();) {
        if (auto name = lexer.accept_name(); !name) {
            lexer.advance();
        } else if (seen.insert(*name).second) {
            names.push_back(std::move(*name));
        }
    }
    return names;
}

Lexer::Lexer(std::string_view source) : source_(source) { advance(); }

bool Lexer::accept(std::string_view symbol) {
    if (!at(symbol)) {
        return false;
    }
    advance();
    return true;
}

std::optional<float> Lexer::accept_literal() {
    if (kind_ != Kind::literal) {
        return std::nullopt;
    }
    const float literal = literal_;
    advance();
    return literal;
}

std::optional<std::string> Lexer::accept_name() {
    if (kind_ != Kind::name) {
        return std::nullopt;
    }
    std::string name = canonical_name(text_);
    advance();
    return name;
}

void Lexer::expect(std::string_view symbol) {
    if (!accept(symbol)) {
        fail_expecting(fmt::format("'{}'", symbol));
    }
}

void Lexer::fail_expecting(std::string_view wanted) const {
    fail(fmt::format("expected {} at column {}, not {}", wanted, column(),
                     at_end() ? "the end" : fmt::format("'{}'", printable(text_.substr(0, 40)))));
}

void Lexer::advance() {
    start_ = std::min(source_.find_first_not_of(" \t\r\n", start_ + text_.size()), source_.size());
    const std::string_view rest = source_.substr(start_);
    std::size_t length = 0;
    if (rest.empty()) {
        kind_ = Kind::end;
    } else if (is_digit(rest[0]) || (rest[0] == '.' && rest.size() > 1 && is_digit(rest[1]))) {
        kind_ = Kind::literal;
        length = scan_number(rest);
    } else if (rest[0] == '\'') {
        kind_ = Kind::literal;
        length = scan_string(rest);
    } else if (starts_name(rest[0])) {
        kind_ = Kind::name;
        length = std::ranges::find_if_not(rest, continues_name) - rest.begin();
    } else {
        kind_ = Kind::symbol;
        length = symbol_length(rest);
    }
    text_ = rest.substr(0, length);
}

std::size_t Lexer::scan_number(std::string_view rest) {
    double number = 0;
    const auto [end, problem] = std::from_chars(rest.data(), rest.data() + rest.size(), number);
    if (problem != std::errc{} || number > std::numeric_limits<float>::max()) {
        fail_at_column(column(), "a number is out of range");
    }
    literal_ = static_cast<float>(number);
    const auto length = static_cast<std::size_t>(end - rest.data());
    return equal_ignoring_case(rest.substr(length, 1), "f") ? length + 1 : length;
}

std::size_t Lexer::scan_string(std::string_view rest) {
    const std::size_t close = rest.find('\'', 1);
    if (close == std::string_view::npos) {
        fail_at_column(column(), "a string is not closed");
    }
    literal_ = string_value(rest.substr(1, close - 1));
    return close + 1;
}

} // namespace cubist::molang
