#include "resource/json_syntax.hpp"

#include "base/text.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <utility>

namespace cubist {
namespace {

constexpr auto is_json_space = [](char letter) {
    return letter == ' ' || letter == '\n' || letter == '\r' || letter == '\t';
};

/// The place of the quote that closes the string which opens at `start`, or the text's size.
std::size_t closing_quote(std::string_view text, std::size_t start) {
    for (std::size_t at = text.find('"', start + 1); at < text.size();
         at = text.find('"', at + 1)) {
        const std::size_t backslashes = at - 1 - text.find_last_not_of('\\', at - 1);
        if (backslashes % 2 == 0) {
            return at;
        }
    }
    return text.size();
}

/// The length of the comment that `text` starts with, or 0.
std::size_t comment_length(std::string_view text) {
    if (text.starts_with("//")) {
        const auto ends_line = [](char letter) { return letter == '\r' || letter == '\n'; };
        return std::ranges::find_if(text, ends_line) - text.begin();
    }
    const std::size_t close = text.starts_with("/*") ? text.find("*/", 2) : 0;
    if (close == std::string_view::npos) {
        return text.size();
    }
    return close == 0 ? 0 : close + 2;
}

/// Follows a parse only to learn where it stops.
struct ErrorFinder : nlohmann::detail::json_sax_acceptor<nlohmann::json> {
    std::size_t position = 0;
    std::string cause;

    bool parse_error(std::size_t at, const std::string&, const std::exception& problem) {
        position = at;
        const std::string_view message = problem.what();
        const std::size_t dash = message.find(" - ");
        cause = message.substr(dash == std::string_view::npos ? message.find("] ") + 2 : dash + 3);
        cause.resize(std::min(cause.find("; last read"), cause.size()));
        return false;
    }
};

} // namespace

void blank_extensions(std::span<char> text) {
    const std::string_view view(text.data(), text.size());
    std::fill_n(text.begin(), view.size() - without_bom(view).size(), ' ');

    char* last_token = nullptr;
    for (std::size_t at = 0; at < text.size();) {
        const char letter = text[at];
        if (const std::size_t length = letter == '/' ? comment_length(view.substr(at)) : 0) {
            std::fill_n(&text[at], length, ' ');
            at += length;
            continue;
        }
        if ((letter == ']' || letter == '}') && last_token != nullptr && *last_token == ',') {
            *last_token = ' ';
        }
        if (static_cast<unsigned char>(letter) > ' ') {
            last_token = &text[at];
        }
        at = (letter == '"' ? closing_quote(view, at) : at) + 1;
    }
    // Those between values too, as an error message would spell each of them out.
    std::ranges::replace_if(text, is_json_space, ' ');
}

std::size_t count_json_values(std::string_view text) {
    // As in `"name": [],`.
    constexpr std::size_t most_tokens_a_value = 5;
    std::size_t starts = 0;
    std::size_t names = 0;
    std::size_t ends = 0;
    bool is_in_word = false;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char letter = text[at];
        const bool was_in_word = std::exchange(is_in_word, false);
        if (letter == '"' || letter == '[' || letter == '{') {
            ++starts;
            at = letter == '"' ? closing_quote(text, at) : at;
        } else if (letter == ':') {
            ++names;
        } else if (letter == ',' || letter == ']' || letter == '}') {
            ++ends;
        } else if (!is_json_space(letter)) {
            starts += was_in_word ? 0 : 1;
            is_in_word = true;
        }
    }
    return std::max(starts - std::min(starts, names),
                    (starts + names + ends) / most_tokens_a_value);
}

Diagnostic find_syntax_error(std::string_view text, std::string_view as_written) {
    if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF")) {
        return {.message = "the file is UTF-16; save it as UTF-8"};
    }
    ErrorFinder finder;
    if (nlohmann::json::sax_parse(text, &finder)) {
        return {};
    }
    const std::string_view before =
        as_written.substr(0, std::max<std::size_t>(finder.position, 1) - 1);
    return {.place = fmt::format("line {}, column {}", std::ranges::count(before, '\n') + 1,
                                 before.size() - before.rfind('\n')),
            .message = "not valid JSON: " + finder.cause};
}

} // namespace cubist
