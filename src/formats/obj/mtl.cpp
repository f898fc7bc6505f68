#include "formats/obj/mtl.hpp"

#include "base/failure.hpp"
#include "base/text.hpp"
#include "formats/obj/lines.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <sstream>

// tinyobjloader knows one spelling of each statement, and takes a file name for an option's absent
// number. So the statements that cubist uses are written out in full before it reads them.

namespace cubist::obj {
namespace {

/// Empty for a statement that cubist has no use for.
std::string_view usual_spelling(std::string_view keyword) {
    constexpr std::array<std::string_view, 14> used{"newmtl", "Kd",    "Ke",     "Ns",      "Pr",
                                                    "Pm",     "d",     "Tr",     "norm",    "bump",
                                                    "map_Kd", "map_d", "map_Ke", "map_bump"};
    const auto* found = std::ranges::find_if(
        used, [keyword](std::string_view name) { return equal_ignoring_case(name, keyword); });
    return found == used.end() ? std::string_view() : *found;
}

/// Takes up to three numbers from `words`, and gives three. Without a `filler`, the last repeats.
std::string take_three_numbers(std::string_view& words, std::string_view filler) {
    std::string numbers;
    std::string_view last = "1";
    for (int i = 0; i < 3; ++i) {
        std::string_view rest = words;
        if (const std::string_view word = take_word(rest); parse_number(word)) {
            last = word;
            words = rest;
        } else if (!filler.empty()) {
            last = filler;
        }
        numbers += fmt::format(" {}", last);
    }
    return numbers;
}

std::string with_full_options(std::string_view words) {
    std::string options;
    for (;;) {
        std::string_view rest = words;
        const std::string_view word = take_word(rest);
        if (word == "-s" || word == "-o" || word == "-t") {
            options +=
                fmt::format(" {}{}", word, take_three_numbers(rest, word == "-s" ? "1" : "0"));
        } else if (word == "-mm") {
            take_three_numbers(rest, {});
        } else if (word.starts_with('-') && !trimmed(rest).empty()) {
            const std::string_view value = take_word(rest);
            options += word == "-clamp" || word == "-bm" ? fmt::format(" {} {}", word, value) : "";
        } else {
            return fmt::format("{} {}", options, trimmed(words));
        }
        words = rest;
    }
}

} // namespace

std::vector<tinyobj::material_t> parse_mtl(Bytes file, const Limits& limits) {
    Bytes text = plain_text(std::move(file));
    std::stringstream tidy;
    std::size_t count = 0;
    for (Lines lines(text); lines.next();) {
        const std::string_view keyword = usual_spelling(lines.keyword());
        std::string_view words = trimmed(lines.arguments());
        if (keyword == "newmtl") {
            check_limit(++count, limits.bones, "materials", "bones");
            tidy << "newmtl " << words << "\nKd 1 1 1\nPr -1\n";
        } else if (keyword == "Kd" || keyword == "Ke") {
            tidy << keyword << take_three_numbers(words, {}) << '\n';
        } else if (keyword.size() > 2) {
            tidy << keyword << with_full_options(words) << '\n';
        } else if (!keyword.empty() && parse_number(words.substr(0, words.find_first_of(" \t")))) {
            tidy << keyword << ' ' << words << '\n';
        }
    }
    std::map<std::string, int> indices;
    std::vector<tinyobj::material_t> materials;
    tinyobj::LoadMtl(&indices, &materials, &tidy, nullptr, nullptr);
    return materials;
}

} // namespace cubist::obj
