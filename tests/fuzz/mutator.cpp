#include "fuzz/mutator.hpp"

#include "base/text.hpp"

#include <fmt/core.h>

#include <array>
#include <bit>
#include <limits>

namespace cubist::fuzz {
namespace {

const std::vector<std::string_view> odd_numbers =
    split("0 -0.0 1 -1 2 3 4 0.5 16 90 180 255 256 4096 32768 65535 65536 1000000 16777216 "
          "2147483647 -2147483648 4294967295 9223372036854775807 1e-7 1e-20 1e-38 1e-45 1e9 "
          "1e19 -1e19 3e38 -3e38 1e39 1e300",
          ' ');

const std::vector<std::string_view> odd_values =
    split(R"(null true false 0 -1 [] {} [[]] [{}] [null] "" "0" "nan" "#" ".." "a:" "\u0000" )"
          R"([0,0,0] [0,0,0,0] [3e38,3e38,3e38] [-3e38,3e38,-3e38,3e38] [1e-30,1e-30,1e-30])",
          ' ');

constexpr std::uint32_t bits_of(float value) { return std::bit_cast<std::uint32_t>(value); }

constexpr std::array odd_words{0U,
                               1U,
                               2U,
                               3U,
                               0xFFU,
                               0xFFFFU,
                               0x7FFFFFFFU,
                               0x80000000U,
                               0xFFFFFFFFU,
                               bits_of(1),
                               bits_of(-1),
                               bits_of(1e-20F),
                               bits_of(1e6F),
                               bits_of(1e19F),
                               bits_of(3e38F),
                               bits_of(-3e38F),
                               bits_of(std::numeric_limits<float>::infinity())};

constexpr std::size_t longest_useful_piece = 1000;

bool is_binary(std::string_view content) { return content.find('\0') != std::string_view::npos; }

/// `part` is a view into `text`.
std::string replaced(std::string_view text, std::string_view part, std::string_view with) {
    return std::string(text).replace(part.data() - text.data(), part.size(), with);
}

/// The item, and the comma that follows or precedes it.
std::string_view with_comma(std::string_view text, std::string_view item) {
    const std::size_t begin = item.data() - text.data();
    if (text.substr(begin + item.size()).starts_with(',')) {
        return text.substr(begin, item.size() + 1);
    }
    const std::size_t before = text.substr(0, begin).find_last_not_of(" \n");
    const bool follows_comma = before != std::string_view::npos && text[before] == ',';
    return follows_comma ? text.substr(before, begin + item.size() - before) : item;
}

std::string repeated(const Piece& piece, std::size_t copies) {
    std::string text;
    for (std::size_t copy = 0; copy < copies; ++copy) {
        text.append(piece.item).append(piece.is_nested ? "," : " ");
    }
    return text.append(piece.item);
}

} // namespace

Mutator::Mutator(std::vector<Bundle> seeds, std::function<void(Bytes&)> change_bytes)
    : seeds_(std::move(seeds)), change_bytes_(std::move(change_bytes)) {
    for (const Bundle& seed : seeds_) {
        for (const Entry& entry : seed) {
            if (!is_binary(entry.content)) {
                learn(entry.content);
            }
        }
    }
}

void Mutator::learn(std::string_view text) {
    std::string_view last_name;
    for (const Piece& piece : pieces_of(text)) {
        if (piece.text.size() > longest_useful_piece) {
            continue;
        }
        by_kind_[piece.kind].push_back(piece.text);
        if (!piece.name.empty()) {
            by_name_[piece.name].push_back(piece.text);
            near_name_[std::exchange(last_name, piece.name)].push_back(piece.item);
        }
        if (piece.kind == Piece::Kind::string) {
            learn(piece.content());
        }
    }
}

Bytes Mutator::mutated(std::string_view input, unsigned seed) {
    random_.seed(seed);
    Bundle bundle = unbundled(input);
    if (bundle.empty() || one_in(100)) {
        bundle.push_back(any_of(any_of(seeds_)));
    }
    // A seed's first file is the one that it is about.
    Entry& entry = bundle[one_in(2) ? 0 : below(bundle.size())];
    if (one_in(100)) {
        change_bytes_(entry.path);
    } else if (one_in(100)) {
        bundle.pop_back();
    } else if (is_binary(entry.content)) {
        change_binary(entry.content);
    } else {
        entry.content = changed_text(entry.content);
    }
    return bundled(bundle);
}

void Mutator::change_binary(Bytes& content) {
    if (one_in(3)) {
        change_bytes_(content);
        return;
    }
    std::uint32_t word = any_of(odd_words);
    const std::size_t begin = below(content.size());
    const std::size_t end = std::min(content.size(), begin + (one_in(3) ? 1 : sizeof(word)));
    for (std::size_t place = begin; place < end; ++place, word >>= 8U) {
        content[place] = static_cast<char>(word & 0xFFU);
    }
}

std::string Mutator::changed_text(std::string_view text) {
    const std::vector<Piece> pieces = pieces_of(text);
    if (pieces.empty() || one_in(10)) {
        std::string bytes(text);
        change_bytes_(bytes);
        return bytes;
    }
    const Piece& piece = any_of(pieces);
    if (one_in(8)) {
        return replaced(text, with_comma(text, piece.item), "");
    }
    if (one_in(12)) {
        return replaced(text, piece.item, repeated(piece, one_in(8) ? below(40) : 1));
    }
    if (!piece.name.empty() && one_in(4)) {
        const auto known = near_name_.find(piece.name);
        if (known != near_name_.end()) {
            return replaced(text, piece.item,
                            fmt::format("{},{}", piece.item, any_of(known->second)));
        }
    }
    return replaced(text, piece.text, substitute_for(piece, pieces));
}

std::string Mutator::substitute_for(const Piece& piece, const std::vector<Piece>& others) {
    if (piece.is_nested && one_in(8)) {
        return std::string(one_in(2) ? any_of(odd_values) : any_of(others).text);
    }
    if (piece.kind == Piece::Kind::number) {
        return one_in(4) ? std::to_string(below(12)) : std::string(any_of(odd_numbers));
    }
    if (piece.kind == Piece::Kind::string && one_in(3)) {
        return fmt::format("\"{}\"", changed_text(piece.content()));
    }
    if (const auto named = by_name_.find(piece.name); named != by_name_.end() && !one_in(4)) {
        return std::string(any_of(named->second));
    }
    const std::vector<std::string_view>& like = by_kind_[piece.kind];
    return std::string(like.empty() ? any_of(others).text : any_of(like));
}

} // namespace cubist::fuzz
