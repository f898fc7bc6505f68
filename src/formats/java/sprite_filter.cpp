#include "formats/java/sprite_filter.hpp"

#include "base/failure.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>

namespace cubist::java {
namespace {

/// The standard library's matchers recurse on both pattern and text.
constexpr std::size_t longest_filter_text = 256;
constexpr std::size_t heaviest_filter = 2048;

/// A count such as `{2,9}` copies what stands before it, which at worst is the whole pattern.
std::size_t unrolled_length(std::string_view pattern) {
    std::size_t length = pattern.size();
    for (std::size_t open = pattern.find('{'); open != std::string_view::npos;
         open = pattern.find('{', open + 1)) {
        const std::string_view counts = pattern.substr(open, pattern.find('}', open) - open);
        std::size_t most = 1;
        for (std::size_t mark = 0; mark < counts.size(); mark = counts.find(',', mark + 1)) {
            std::size_t count = 0;
            const auto read = std::from_chars(&counts[mark] + 1, &counts.back() + 1, count);
            most = std::max(most, read.ec == std::errc::result_out_of_range ? SIZE_MAX : count);
        }
        length = std::min(length, heaviest_filter + 1) * (std::min(most, heaviest_filter) + 1);
    }
    return length;
}

std::size_t count_lookaheads(std::string_view pattern) {
    std::size_t count = 0;
    for (; !pattern.empty(); pattern.remove_prefix(1)) {
        count += pattern.starts_with("(?=") || pattern.starts_with("(?!") ? 1 : 0;
    }
    return count;
}

std::regex compile_filter(const std::string& pattern) {
    auto syntax = std::regex::ECMAScript | std::regex::nosubs;
#ifdef __GLIBCXX__
    // The other libraries give up on a pattern that backtracks without end. This one would hang.
    syntax |= std::regex_constants::__polynomial;
#endif
    return std::regex(pattern, syntax);
}

} // namespace

FilterPattern::FilterPattern(Json json) {
    const std::string_view pattern = json.string("");
    if (pattern.size() > longest_filter_text) {
        json.fail(fmt::format("a filter has at most {} characters", longest_filter_text));
    }
    weight_ = 1 + unrolled_length(pattern);
    lookaheads_ = count_lookaheads(pattern);
    if (weight_ > heaviest_filter) {
        json.fail("its repeat counts make the filter too large");
    }
    try {
        // By itself first, as the group could close a bracket of its own.
        compile_filter(std::string(pattern));
        // One pass over the text, where a search would start again at each character.
        expression_ = compile_filter(fmt::format(R"([\s\S]*(?:{}))", pattern));
    } catch (const std::regex_error&) {
        json.fail("not a regular expression that cubist can read");
    }
}

bool FilterPattern::finds(const LoadContext& context, std::string_view text) const {
    if (text.size() > longest_filter_text) {
        return false;
    }
    const double passes = std::pow(text.size() + 1, lookaheads_ + 1);
    or_throw(context.spend(weight_ * static_cast<std::size_t>(std::min(passes, 1e12))));
    return std::regex_search(text.begin(), text.end(), expression_,
                             std::regex_constants::match_continuous);
}

} // namespace cubist::java
