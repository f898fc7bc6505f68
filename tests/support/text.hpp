#pragma once

#include <string>
#include <string_view>

namespace cubist::test {

[[nodiscard]] inline std::string repeated(std::string_view text, int times) {
    std::string result;
    for (int turn = 0; turn < times; ++turn) {
        result += text;
    }
    return result;
}

/// That many items with commas between them. In each, `$` is its place and `%` the next one's.
[[nodiscard]] inline std::string listed(std::string_view item, int count) {
    std::string result;
    for (int place = 0; place < count; ++place) {
        result += place == 0 ? "" : ",";
        for (const char letter : item) {
            result += letter == '$' || letter == '%'
                          ? std::to_string(place + (letter == '%' ? 1 : 0))
                          : std::string(1, letter);
        }
    }
    return result;
}

} // namespace cubist::test
