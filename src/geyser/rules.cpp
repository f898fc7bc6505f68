#include "geyser/rules.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <ranges>
#include <set>
#include <tuple>

namespace cubist::geyser {
namespace {

/// The predicate without its threshold, or without the value that it matches.
Predicate subject_of(Predicate predicate) {
    predicate.threshold = 0;
    if (predicate.type == Predicate::Type::match) {
        predicate.value.clear();
    }
    return predicate;
}

Predicate without_threshold(Predicate predicate) {
    predicate.threshold = 0;
    return predicate;
}

Predicate unbreakable() { return Predicate::condition("has_component", "minecraft:unbreakable"); }

bool has(const Rule& rule, const Predicate& predicate) {
    return std::ranges::count(rule.predicates, predicate) > 0;
}

bool needs_damage(const Rule& rule) {
    return std::ranges::any_of(rule.predicates, [](const Predicate& predicate) {
        return predicate.property == "damage" && predicate.threshold > 0;
    });
}

/// Finds rules that repeat an earlier one, or that an earlier one with a single test covers.
Rules reachable(Rules rules) {
    Rules kept;
    std::set<Predicates> seen;
    std::map<Predicate, double> lowest;
    for (Rule& rule : rules) {
        const auto is_taken = [&lowest](const Predicate& predicate) {
            const auto found = lowest.find(without_threshold(predicate));
            return found != lowest.end() && found->second <= predicate.threshold;
        };
        if (std::ranges::any_of(rule.predicates, is_taken) ||
            !seen.insert(rule.predicates).second) {
            continue;
        }
        if (rule.predicates.size() == 1) {
            lowest[without_threshold(rule.predicates[0])] = rule.predicates[0].threshold;
        }
        if (kept.emplace_back(std::move(rule)).predicates.empty()) {
            break;
        }
    }
    return kept;
}

void confine_to_unbreakable(Rules& rules) {
    const Predicate damaged = Predicate::condition("damaged");
    const auto closing = std::ranges::find(rules, java_damaged(), &Rule::predicates);
    if (closing == rules.end()) {
        return;
    }
    const auto is_covered = [&](const Rule& rule) {
        return needs_damage(rule) && has(rule, damaged);
    };
    rules.erase(std::remove_if(closing + 1, rules.end(), is_covered), rules.end());
    for (Rule& rule : std::ranges::subrange(closing + 1, rules.end())) {
        if (needs_damage(rule)) {
            rule.predicates = *both(rule.predicates, {unbreakable()});
        }
    }
}

Rules without_idle(Rules rules) {
    Rules below;
    bool all_need_unbreakable = true;
    for (Rule& rule : std::views::reverse(rules)) {
        const bool hides_nothing =
            below.empty() || (all_need_unbreakable && has(rule, Predicate::condition("damaged"))) ||
            (below.back().is_ordinary &&
             both(rule.predicates, below.back().predicates) == rule.predicates &&
             identity_of(rule.look) == identity_of(below.back().look));
        if (!rule.is_ordinary || !hides_nothing) {
            all_need_unbreakable = all_need_unbreakable && has(rule, unbreakable());
            below.push_back(std::move(rule));
        }
    }
    std::ranges::reverse(below);
    return below;
}

} // namespace

Predicate Predicate::condition(std::string property, std::string component) {
    return {.property = std::move(property), .value = std::move(component)};
}

Predicate Predicate::match(std::string property, std::string value, int index) {
    return {.type = Type::match,
            .property = std::move(property),
            .index = index,
            .value = std::move(value)};
}

Predicate Predicate::range(std::string property, double threshold, int index) {
    return {.type = Type::range_dispatch,
            .property = std::move(property),
            .index = index,
            .threshold = threshold};
}

Predicate Predicate::share(std::string property, float threshold) {
    // Geyser divides in double. From halfway to the float below, the quotient rounds up to this
    // one.
    const double below = std::nextafter(threshold, 0.0F);
    Predicate predicate = range(std::move(property), (below + threshold) / 2);
    predicate.normalize = true;
    return predicate;
}

bool Predicate::operator<(const Predicate& other) const {
    const auto fields = [](const Predicate& one) {
        return std::tie(one.type, one.property, one.index, one.normalize, one.value, one.threshold);
    };
    return fields(*this) < fields(other);
}

std::optional<Predicates> both(Predicates left, const Predicates& right) {
    for (const Predicate& predicate : right) {
        const auto same = std::ranges::find(left, subject_of(predicate), subject_of);
        if (same == left.end()) {
            left.push_back(predicate);
        } else if (same->value != predicate.value) {
            return std::nullopt;
        } else {
            same->threshold = std::max(same->threshold, predicate.threshold);
        }
    }
    std::ranges::sort(left, std::less());
    return left;
}

Predicates java_damaged() {
    return {Predicate::condition("damaged"), Predicate::range("damage", 1)};
}

std::string identity_of(const Predicates& predicates) {
    std::string text;
    for (const Predicate& predicate : predicates) {
        text += fmt::format("{} {} {} {} {:a} {}:{}\n", static_cast<int>(predicate.type),
                            predicate.property, predicate.index, predicate.normalize,
                            predicate.threshold, predicate.value.size(), predicate.value);
    }
    return text;
}

std::string identity_of(const std::vector<Part>& parts) {
    std::string text;
    for (const Part& part : parts) {
        const auto append = [&text](const auto& numbers) {
            text += fmt::format("{} {} {} {},", numbers.x, numbers.y, numbers.z, numbers.w);
        };
        const std::string& file = part.model.file.str();
        text += fmt::format("\n{}:{} {} ", file.size(), file, part.is_special);
        std::ranges::for_each(part.tints, append);
        if (part.transformation != Affine()) {
            text += '*';
            std::ranges::for_each(part.transformation.rows, append);
        }
    }
    return text;
}

bool Look::has_own_icon() const {
    return !std::ranges::equal(held, icon, [](const Part& left, const Part& right) {
        return std::tie(left.model.file, left.tints, left.transformation, left.is_special) ==
               std::tie(right.model.file, right.tints, right.transformation, right.is_special);
    });
}

Rules simplified(Rules rules) {
    rules = reachable(std::move(rules));
    confine_to_unbreakable(rules);
    return without_idle(reachable(std::move(rules)));
}

} // namespace cubist::geyser
