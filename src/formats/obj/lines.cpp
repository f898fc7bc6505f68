#include "formats/obj/lines.hpp"

#include "base/encoding.hpp"
#include "base/text.hpp"

#include <algorithm>

namespace cubist::obj {
namespace {

std::string_view view_of(std::span<const char> text) { return {text.data(), text.size()}; }

/// With its line end.
std::size_t first_line_size(std::span<const char> text) {
    return std::min(view_of(text).find('\n'), text.size() - 1) + 1;
}

/// The backslash that continues a line on the next, or null.
char* continuation_of(std::span<char> line) {
    const auto last =
        std::find_if_not(line.rbegin(), line.rend(), [](char letter) { return is_blank(letter); });
    return last != line.rend() && *last == '\\' ? &*last : nullptr;
}

bool is_big_endian(std::string_view text) { return text.starts_with("\xFE\xFF"); }

} // namespace

bool is_utf16(std::string_view start) {
    return start.starts_with("\xFF\xFE") || is_big_endian(start);
}

Bytes plain_text(Bytes file) {
    if (is_big_endian(file)) {
        for (std::size_t i = 1; i < file.size(); i += 2) {
            std::swap(file[i - 1], file[i]);
        }
    }
    if (is_utf16(file)) {
        file = valid_prefix_to_utf8(std::string_view(file).substr(2), Encoding::utf16le);
    }
    std::fill_n(file.begin(), file.size() - without_bom(file).size(), ' ');
    return file;
}

std::vector<std::span<char>> split_at_statements(std::span<char> text, std::size_t size) {
    std::vector<std::span<char>> pieces;
    while (!text.empty()) {
        std::size_t end = std::min(size, text.size());
        for (bool is_whole_line = false; end < text.size(); is_whole_line = true) {
            const std::span<char> line = text.subspan(end, first_line_size(text.subspan(end)));
            end += line.size();
            if (is_whole_line && continuation_of(line) == nullptr) {
                break;
            }
        }
        pieces.push_back(text.first(end));
        text = text.subspan(end);
    }
    return pieces;
}

std::string_view take_word(std::string_view& text) {
    skip_blanks(text);
    std::size_t size = 0;
    while (size < text.size() && !is_blank(text[size])) {
        ++size;
    }
    const std::string_view word = text.substr(0, size);
    text.remove_prefix(size);
    return word;
}

Lines::Lines(std::span<char> text) : rest_(text) {
    // A CR by itself ends a line too.
    const std::string_view letters = view_of(text);
    for (std::size_t at = letters.find('\r'); at != std::string_view::npos;) {
        const std::size_t end = std::min(letters.find_first_not_of('\r', at), letters.size());
        if (!letters.substr(end).starts_with('\n')) {
            std::ranges::fill(text.subspan(at, end - at), '\n');
        }
        at = letters.find('\r', end);
    }
}

std::span<char> Lines::take_line() {
    const std::span<char> line = rest_.first(first_line_size(rest_));
    rest_ = rest_.subspan(line.size());
    ++lines_read_;
    return line;
}

bool Lines::next() {
    while (!rest_.empty()) {
        std::span<char> line = take_line();
        arguments_ = view_of(line);
        skip_blanks(arguments_);
        if (arguments_.empty() || arguments_.starts_with('#')) {
            continue;
        }
        number_ = lines_read_;
        while (char* backslash = continuation_of(line)) {
            std::fill(backslash, line.data() + line.size(), ' ');
            line = rest_.empty() ? rest_ : take_line();
            arguments_ = {arguments_.data(), arguments_.size() + line.size()};
        }
        keyword_ = take_word(arguments_);
        return true;
    }
    return false;
}

std::string_view without_remark(std::string_view words) {
    words = trimmed(words);
    return trimmed(words.substr(0, std::min(words.find(" # "), words.find("\t# "))));
}

} // namespace cubist::obj
