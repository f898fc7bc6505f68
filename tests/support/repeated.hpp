#pragma once

#include <fmt/format.h>

#include <string>
#include <string_view>

namespace cubist::test {

/// So many copies with commas between them. In each, `@` stands for its number, from 0.
[[nodiscard]] inline std::string repeated(int count, std::string_view text) {
    std::string list;
    for (int copy = 0; copy < count; ++copy) {
        list += copy == 0 ? "" : ",";
        for (const char letter : text) {
            list += letter == '@' ? fmt::to_string(copy) : std::string(1, letter);
        }
    }
    return list;
}

} // namespace cubist::test
