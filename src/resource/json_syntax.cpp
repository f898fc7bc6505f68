#include "resource/json_syntax.hpp"

#include "base/text.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>

namespace cubist {
namespace {

/// Returns the place just past the string that opens at `start`.
std::size_t blank_line_breaks(std::span<char> text, std::size_t start) {
    std::size_t at = start + 1;
    for (; at < text.size() && text[at] != '"'; at += text[at] == '\\' ? 2 : 1) {
        if (text[at] == '\n' || text[at] == '\r' || text[at] == '\t') {
            text[at] = ' ';
        }
    }
    return at + 1;
}

/// The length of the comment that `text` starts with, or 0.
std::size_t comment_length(std::string_view text) {
    if (text.starts_with("//")) {
        return std::min(text.find_first_of("\r\n"), text.size());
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
        at = letter == '"' ? blank_line_breaks(text, at) : at + 1;
    }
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
