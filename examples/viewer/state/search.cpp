#include "state/search.hpp"

#include <algorithm>
#include <locale>
#include <ranges>

namespace viewer {

std::string folded(std::string_view text) {
    std::string lower(text);
    std::use_facet<std::ctype<char>>(std::locale::classic())
        .tolower(lower.data(), lower.data() + lower.size());
    return lower;
}

bool matches(std::string_view name, std::string_view query) {
    const std::string text = folded(name);
    return std::ranges::all_of(std::views::split(folded(query), ' '), [&text](const auto& word) {
        return text.find(std::string_view(word.begin(), word.end())) != std::string::npos;
    });
}

} // namespace viewer
