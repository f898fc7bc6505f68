#include "formats/bedrock/choice.hpp"

#include "formats/bedrock/scripts.hpp"
#include "molang/lexer.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>

namespace cubist::bedrock {
namespace {

/// Of all of a controller's arrays together, which may include each other.
constexpr std::size_t max_array_entries = 8192;

/// None if the expression cannot be read, which compiling it will report.
std::vector<std::string> names_in(Json expression) {
    const std::string source = expression.text();
    return guarded([&] { return molang::names_in(source); }).value_or(std::vector<std::string>());
}

} // namespace

Arrays read_arrays(Json arrays) {
    Arrays all;
    std::size_t total = 0;
    const auto read_entries = [&](Json array) {
        std::vector<std::string> entries;
        for (const Json item : array.items()) {
            const std::string name = lowercase(trimmed(item.text()));
            const auto inner = all.find(name);
            const auto added = inner == all.end() ? std::span(&name, 1)
                                                  : std::span<const std::string>(inner->second);
            total += added.size();
            if (total > max_array_entries) {
                array.fail(fmt::format("the arrays have more than {} entries", max_array_entries));
            }
            entries.insert(entries.end(), added.begin(), added.end());
        }
        return entries;
    };
    for (const Json group : arrays.members()) {
        for (const Json array : group.members()) {
            auto entries = read_entries(array);
            all[lowercase(array.name())] = std::move(entries);
        }
    }
    return all;
}

Choice::Choice(Json expression, std::string_view scope, const ShortNames& offered,
               const Arrays& arrays, LoadContext& context)
    : expression_(expression), context_(context) {
    const std::string prefix = fmt::format("{}.", scope);
    std::string lacking;
    const auto consider = [&](const std::string& name) {
        if (!name.starts_with(prefix) || names_.contains(name)) {
            return;
        }
        const auto entry = offered.find(std::string_view(name).substr(prefix.size()));
        names_[name] = entry == offered.end() ? 0 : options_.size();
        if (entry != offered.end()) {
            options_.push_back(entry->second);
        } else {
            lacking += fmt::format("{}{}", lacking.empty() ? "" : ", ", name);
        }
    };
    for (const std::string& name :
         expression ? names_in(expression) : std::vector{prefix + "default"}) {
        consider(name);
        if (const auto array = arrays.find(name); array != arrays.end()) {
            std::vector<std::size_t>& picks = arrays_[name];
            for (const std::string& entry : array->second) {
                consider(entry);
                picks.push_back(names_.contains(entry) ? names_[entry] : 0);
            }
        } else if (name.starts_with("array.")) {
            context.report(expression.warning(fmt::format("there is no {}", name)));
        }
    }
    if (expression && !lacking.empty()) {
        context.warn(
            {}, fmt::format("a render controller asks for {}, which the entity lacks", lacking));
    }
}

molang::Program Choice::compile(FunctionRef<float(std::size_t)> value_of) const {
    if (options_.size() < 2) {
        return molang::Program(options_.empty() ? 0 : value_of(0));
    }
    molang::Definitions definitions;
    for (const auto& [name, option] : names_) {
        definitions.constants[name] = value_of(option);
    }
    for (const auto& [name, picks] : arrays_) {
        std::ranges::transform(picks, std::back_inserter(definitions.arrays[name]), value_of);
    }
    return compile_from(expression_, expression_.text(), context_, definitions);
}

} // namespace cubist::bedrock
