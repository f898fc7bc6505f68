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
    const auto last = std::find_if_not(line.rbegin(), line.rend(), is_blank);
    return last != line.rend() && *last == '\\' ? &*last : nullptr;
}

} // namespace

Bytes plain_text(Bytes file) {
    if (file.starts_with("\xFF\xFE")) {
        file = valid_prefix_to_utf8(std::string_view(file).substr(2), Encoding::utf16le);
    }
    std::fill_n(file.begin(), file.size() - without_bom(file).size(), ' ');
    if (file.find('\n') >= file.size() - 1) {
        std::ranges::replace(file, '\r', '\n');
    }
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
    std::size_t start = 0;
    while (start < text.size() && is_blank(text[start])) {
        ++start;
    }
    std::size_t end = start;
    while (end < text.size() && !is_blank(text[end])) {
        ++end;
    }
    const std::string_view word = text.substr(start, end - start);
    text.remove_prefix(end);
    return word;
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
        std::string_view words = view_of(line);
        std::string_view keyword = take_word(words);
        if (keyword.empty() || keyword.starts_with('#')) {
            continue;
        }
        number_ = lines_read_;
        statement_ = line;
        while (char* backslash = continuation_of(line)) {
            std::fill(backslash, line.data() + line.size(), ' ');
            line = rest_.empty() ? rest_ : take_line();
            statement_ = {statement_.data(), statement_.size() + line.size()};
        }
        arguments_ = view_of(statement_);
        keyword_ = take_word(arguments_);
        return true;
    }
    return false;
}

} // namespace cubist::obj
