#include "formats/bedrock/choice.hpp"

#include "formats/bedrock/scripts.hpp"
#include "molang/lexer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>

namespace cubist::bedrock {
namespace {

std::size_t steps_to_keep(std::string_view name) { return entry_steps + steps_to_copy(name); }

/// None if the expression cannot be read, which compiling it will report.
std::vector<std::string> names_in(Json expression) {
    const std::string source = expression.text();
    return value_or([&] { return molang::names_in(source); }, {});
}

} // namespace

Arrays read_arrays(Json arrays, const LoadContext& context) {
    Arrays all;
    const auto read_entries = [&](Json array) {
        std::vector<std::string> entries;
        for (const Json item : array.items()) {
            const std::string name = lowercase(trimmed(item.text()));
            const auto inner = all.find(name);
            for (const std::string& entry : inner == all.end()
                                                ? std::span(&name, 1)
                                                : std::span<const std::string>(inner->second)) {
                spend_at(array, steps_to_keep(entry), context);
                entries.push_back(entry);
            }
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

Choice::Choice(Json expression, const Offer& offer, LoadContext& context)
    : expression_(expression), context_(context) {
    if (!expression) {
        admit(fmt::format("{}default", offer.prefix), offer);
        return;
    }
    spend_at(expression, expression.text().size(), context);
    for (const std::string& name : names_in(expression)) {
        if (const auto array = offer.arrays.find(name); array != offer.arrays.end()) {
            std::ranges::transform(array->second, std::back_inserter(arrays_[name]),
                                   [&](const std::string& entry) { return admit(entry, offer); });
        } else if (name.starts_with("array.")) {
            context.report(expression.warning(fmt::format("there is no {}", name)));
        } else {
            admit(name, offer);
        }
    }
    if (!lacking_.empty()) {
        context.warn({}, fmt::format("a render controller asks for {}, which the entity lacks",
                                     fmt::join(lacking_, ", ")));
    }
}

std::size_t Choice::admit(const std::string& name, const Offer& offer) {
    spend_at(expression_, steps_to_keep(name), context_);
    if (!name.starts_with(offer.prefix)) {
        return 0;
    }
    const auto [known, is_new] = names_.try_emplace(name, 0);
    if (is_new) {
        const auto entry = offer.entries.find(std::string_view(name).substr(offer.prefix.size()));
        if (entry == offer.entries.end()) {
            lacking_.push_back(name);
        } else {
            known->second = options_.size();
            options_.push_back(entry->second);
        }
    }
    return known->second;
}

molang::Program Choice::compile(FunctionRef<float(std::size_t)> value_of) const {
    if (options_.size() < 2) {
        return molang::Program(options_.empty() ? 0 : value_of(0));
    }
    molang::Definitions definitions;
    for (const auto& [name, option] : names_) {
        spend_at(expression_, steps_to_keep(name), context_);
        definitions.constants[name] = value_of(option);
    }
    for (const auto& [name, picks] : arrays_) {
        spend_at(expression_, picks.size(), context_);
        std::ranges::transform(picks, std::back_inserter(definitions.arrays[name]), value_of);
    }
    return compile_from(expression_, expression_.text(), context_, definitions);
}

} // namespace cubist::bedrock
