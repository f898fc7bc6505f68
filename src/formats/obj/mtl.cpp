#include "formats/obj/mtl.hpp"

#include "base/text.hpp"
#include "formats/obj/lines.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <sstream>

// tinyobjloader knows one spelling of each statement, and takes a file name for an option's absent
// number. So the statements that cubist uses are written out in full before it reads them.

namespace cubist::obj {
namespace {

/// Empty for a statement that cubist has no use for.
std::string_view usual_spelling(std::string_view keyword) {
    constexpr std::array<std::string_view, 15> used{
        "newmtl", "illum", "Kd",   "Ke",     "Ns",    "Pr",     "Pm",      "d",
        "Tr",     "norm",  "bump", "map_Kd", "map_d", "map_Ke", "map_bump"};
    const auto* found = std::ranges::find_if(
        used, [keyword](std::string_view name) { return equal_ignoring_case(name, keyword); });
    return found == used.end() ? std::string_view() : *found;
}

bool is_float(std::string_view word) {
    const std::optional<double> number = parse_number(word);
    return number && !has_huge_exponent(word) &&
           std::abs(*number) <= std::numeric_limits<float>::max();
}

/// Takes up to three numbers from `words`, and gives three. Without a `filler`, the last repeats.
std::string take_three_numbers(std::string_view& words, std::string_view filler) {
    std::string numbers;
    std::string_view last = "1";
    for (int i = 0; i < 3; ++i) {
        std::string_view rest = words;
        if (const std::string_view word = take_word(rest); is_float(word)) {
            last = word;
            words = rest;
        } else if (!filler.empty()) {
            last = filler;
        }
        numbers += fmt::format(" {}", last);
    }
    return numbers;
}

/// Where options begin that some tools write after the file's name.
std::size_t late_options_in(std::string_view words) {
    std::size_t first = std::string_view::npos;
    for (const std::string_view option : {" -bm ", " -s ", " -o ", " -mm ", " -clamp "}) {
        first = std::min(first, words.find(option, 1));
    }
    return first;
}

std::string with_full_options(std::string_view words) {
    std::string options;
    std::string_view name;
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
            options += word == "-clamp" || (word == "-bm" && is_float(value))
                           ? fmt::format(" {} {}", word, value)
                           : "";
        } else if (const std::size_t late = name.empty() ? late_options_in(words) : words.size();
                   late < words.size()) {
            name = words.substr(0, late);
            rest = words.substr(late);
        } else {
            return fmt::format("{} {}", options, trimmed(name.empty() ? words : name));
        }
        words = rest;
    }
}

} // namespace

void split_mtl(Bytes file, FunctionRef<void(std::string_view, std::string_view)> add) {
    Bytes text = plain_text(std::move(file));
    std::string_view name;
    std::string statements;
    const auto end_material = [&] {
        if (!name.empty()) {
            add(name, statements);
        }
        statements.clear();
    };
    for (Lines lines(text); lines.next();) {
        const std::string_view keyword = usual_spelling(lines.keyword());
        if (keyword == "newmtl") {
            end_material();
            name = trimmed(lines.arguments());
        } else if (!keyword.empty()) {
            statements.append(keyword).append(" ").append(without_remark(lines.arguments())) +=
                '\n';
        }
    }
    end_material();
}

tinyobj::material_t parse_material(std::string_view name, std::string_view statements) {
    // Of each statement only the last counts.
    std::map<std::string_view, std::string_view> latest{{"Kd", "1"}, {"Pr", "-1"}};
    for (std::string_view words : split(statements, '\n')) {
        const std::string_view keyword = take_word(words);
        latest[keyword] = trimmed(words.substr(0, words.find('\r')));
    }
    // MeshLab and several scanners' tools write `Tr 1` for what is opaque.
    if (std::string_view words = latest["Tr"]; parse_number(take_word(words)) == 1.0) {
        latest.erase("Tr");
    }
    std::stringstream tidy;
    tidy.exceptions(std::ios::badbit);
    tidy << "newmtl m\n";
    for (auto [keyword, words] : latest) {
        if (keyword == "Kd" || keyword == "Ke") {
            tidy << keyword << take_three_numbers(words, {}) << '\n';
        } else if (keyword.size() > 2 && keyword != "illum") {
            tidy << keyword << with_full_options(words) << '\n';
        } else if (const std::string_view number = take_word(words); is_float(number)) {
            tidy << keyword << ' ' << number << '\n';
        }
    }
    std::map<std::string, int> indices;
    std::vector<tinyobj::material_t> materials;
    tinyobj::LoadMtl(&indices, &materials, &tidy, nullptr, nullptr);
    materials.at(0).name = name;
    return std::move(materials[0]);
}

} // namespace cubist::obj
