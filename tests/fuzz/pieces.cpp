#include "fuzz/pieces.hpp"

#include <algorithm>
#include <cctype>

namespace cubist::fuzz {
namespace {

bool is_one_of(char character, std::string_view set) {
    return set.find(character) != std::string_view::npos;
}

bool is_letter(char character) { return std::isalpha(static_cast<unsigned char>(character)) != 0; }
bool is_digit(char character) { return character >= '0' && character <= '9'; }

class Scanner {
public:
    explicit Scanner(std::string_view text) : text_(text) {}

    std::vector<Piece> scan() && {
        while (at_ < text_.size()) {
            step();
        }
        return std::move(pieces_);
    }

private:
    struct Start {
        std::size_t place = 0;
        /// With its quotes, or empty.
        std::string_view name;
    };

    void step() {
        const char first = text_[at_];
        const Start start{at_++, name_};
        if (first == '"') {
            read_string(start);
        } else if (is_digit(first) || first == '-') {
            skip([](char next) { return is_digit(next) || is_one_of(next, ".e"); });
            add(Piece::Kind::number, start);
        } else if (is_letter(first)) {
            skip([](char next) { return is_letter(next) || is_digit(next) || next == '_'; });
            add(Piece::Kind::word, start);
        } else if (is_one_of(first, "[{(")) {
            open_.push_back(start);
            name_ = {};
        } else if (is_one_of(first, "]})") && !open_.empty()) {
            const Start opening = open_.back();
            open_.pop_back();
            add(Piece::Kind::group, opening);
        } else if (first == '\n' && open_.empty()) {
            add(Piece::Kind::line, {line_});
            line_ = at_;
        }
    }

    void read_string(const Start& start) {
        at_ = std::min(text_.find('"', at_), text_.size());
        if (at_ == text_.size()) {
            return;
        }
        ++at_;
        add(Piece::Kind::string, start);
        if (text_.substr(at_).starts_with(':')) {
            name_ = pieces_.back().text;
        }
    }

    void skip(bool (*belongs)(char)) {
        while (at_ < text_.size() && belongs(text_[at_])) {
            ++at_;
        }
    }

    void add(Piece::Kind kind, const Start& start) {
        const std::string_view text = text_.substr(start.place, at_ - start.place);
        const char* const item = start.name.empty() ? text.data() : start.name.data();
        pieces_.push_back({kind, text, start.name, {item, text_.data() + at_}, !open_.empty()});
        name_ = {};
    }

    std::string_view text_;
    std::size_t at_ = 0;
    std::size_t line_ = 0;
    std::string_view name_;
    std::vector<Start> open_;
    std::vector<Piece> pieces_;
};

} // namespace

std::vector<Piece> pieces_of(std::string_view text) { return Scanner(text).scan(); }

} // namespace cubist::fuzz
