#include "base/failure.hpp"
#include "blocks/item_resolver.hpp"
#include "geyser/rules.hpp"

#include <fmt/format.h>

#include <cmath>
#include <limits>
#include <ranges>
#include <set>

namespace cubist::geyser {
namespace {

using blocks::ItemNode;
using blocks::ItemProperty;

/// Lists of values and composites multiply the branches of a small file.
constexpr std::size_t most_branches = 500'000;
constexpr std::size_t most_rules = 30'000;
/// What pairing the rules of two nodes may add to their number. Each pair is a look of its own.
constexpr std::size_t most_pairs = 1024;

/// What the nodes above have decided.
struct Path {
    Predicates predicates;
    Affine transformation;
    bool for_hand = true;
    bool for_icon = true;
};

/// The least value that reaches the threshold once it has been scaled in float.
float unscaled(float threshold, float scale) {
    constexpr float largest = std::numeric_limits<float>::max();
    const float value = std::clamp(threshold / scale, -largest, largest);
    for (const float nearby : {std::nextafter(value, -largest), value}) {
        if (nearby * scale >= threshold && threshold != 0) {
            return nearby;
        }
    }
    return value * scale >= threshold ? value : std::nextafter(value, largest);
}

/// Nothing if no stack reaches the threshold.
std::optional<Predicates> range_test(const ItemProperty& property, float least) {
    if (property.name == "custom_model_data") {
        return Predicates{Predicate::range(property.name, least, property.index)};
    }
    if (least <= 0) {
        return Predicates();
    }
    if (property.name == "bundle_fullness") {
        return Predicates{Predicate::range(property.name, least)};
    }
    if (!property.normalize) {
        return Predicates{Predicate::range(property.name, std::ceil(least))};
    }
    return least > 1 ? std::nullopt
                     : std::optional(Predicates{Predicate::share(property.name, least)});
}

/// Nothing if Geyser has no such test.
std::optional<Predicates> condition_test(const ItemProperty& property) {
    const std::string& name = property.name;
    if (name == "damaged") {
        return java_damaged();
    }
    if (name == "broken" || name == "fishing_rod/cast") {
        return Predicates{Predicate::condition(name == "broken" ? name : "fishing_rod_cast")};
    }
    if (name == "has_component") {
        return Predicates{Predicate::condition(name, Key(property.argument).str())};
    }
    if (name == "custom_model_data") {
        return Predicates{{.property = name, .index = property.index}};
    }
    return std::nullopt;
}

std::size_t weight_of(const Predicates& predicates) {
    std::size_t weight = 1;
    for (const Predicate& predicate : predicates) {
        weight += 1 + predicate.value.size() / 256;
    }
    return weight;
}

std::size_t weight_of(const Rule& rule) {
    std::size_t weight = weight_of(rule.predicates);
    for (const std::vector<Part>* parts : {&rule.look.held, &rule.look.icon}) {
        for (const Part& part : *parts) {
            weight += 1 + part.tints.size() / 16;
        }
    }
    return weight;
}

/// Every node has a rule for every stack, so a later rule needs no negation of an earlier one.
class Flattener {
public:
    explicit Flattener(Notes& notes) : notes_(notes) {}

    /// A null node is the missing model.
    Rules walk(const ItemNode* node, Path path) {
        count_branches(weight_of(path.predicates));
        if (node == nullptr) {
            return leaf({{java::model_file("builtin/missing")}}, path);
        }
        path.transformation = path.transformation * node->transformation;
        return std::visit([&](const auto& content) { return rules_of(content, *node, path); },
                          node->content);
    }

private:
    void count_branches(std::size_t more) {
        branches_ += more;
        if (branches_ > most_branches) {
            fail(fmt::format("its branches, tests and models pass the limit of {}", most_branches));
        }
    }

    static Rules leaf(Part part, const Path& path) {
        part.transformation = path.transformation;
        Rule rule{path.predicates};
        rule.look.held.resize(path.for_hand ? 1 : 0, part);
        rule.look.icon.resize(path.for_icon ? 1 : 0, part);
        return {std::move(rule)};
    }

    void add_branch(Rules& rules, const ItemNode* node, Path path, const Predicates& test) {
        std::optional<Predicates> joined = both(path.predicates, test);
        if (!joined) {
            count_branches(weight_of(path.predicates) + weight_of(test));
            return;
        }
        path.predicates = std::move(*joined);
        std::ranges::move(walk(node, std::move(path)), std::back_inserter(rules));
        if (rules.size() > most_rules) {
            fail(fmt::format("it has more than {} branches", most_rules));
        }
    }

    /// The first pair that holds is the first of each that holds.
    Rules together(const Rules& left, const Rules& right) {
        Rules rules;
        std::set<Predicates> seen;
        for (const Rule& first : left) {
            for (const Rule& second : right) {
                count_branches(weight_of(first) + weight_of(second));
                const std::optional<Predicates> joined = both(first.predicates, second.predicates);
                if (joined && seen.insert(*joined).second) {
                    Look& look = rules.emplace_back(Rule{*joined, first.look}).look;
                    std::ranges::copy(second.look.held, std::back_inserter(look.held));
                    std::ranges::copy(second.look.icon, std::back_inserter(look.icon));
                }
            }
            if (rules.size() > left.size() + right.size() + most_pairs) {
                fail(fmt::format("its branches combine in more than {} ways", most_pairs));
            }
        }
        return rules;
    }

    Rules at_rest(const ItemNode& node, const ItemProperty& property, const Path& path) {
        notes_.left_out.add(
            node.origin,
            fmt::format("all but the resting branch of \"{}\", which Geyser cannot test",
                        property.name));
        return walk(blocks::chosen_branch(node, {}), path);
    }

    static Rules rules_of(const blocks::EmptyNode&, const ItemNode&, const Path& path) {
        return {{path.predicates}};
    }

    Rules rules_of(const blocks::SelectedItemNode&, const ItemNode& node, const Path& path) {
        notes_.left_out.add(node.origin, "a bundle's selected item, which Geyser cannot show");
        return {{path.predicates}};
    }

    Rules rules_of(const blocks::ModelNode& content, const ItemNode& node, const Path& path) {
        count_branches(content.tints.size());
        Part part{content.model};
        for (const blocks::ItemTint& tint : content.tints) {
            part.tints.push_back(tint.usual);
            if (tint.type != "constant" && tint.type != "grass") {
                notes_.approximated.add(
                    node.origin,
                    fmt::format("its \"{}\" tint keeps its default colour", tint.type));
            }
        }
        return leaf(std::move(part), path);
    }

    static Rules rules_of(const blocks::SpecialNode& content, const ItemNode&, const Path& path) {
        return leaf({.model = content.base, .is_special = true}, path);
    }

    Rules rules_of(const blocks::CompositeNode& content, const ItemNode&, const Path& path) {
        Rules rules{{path.predicates}};
        for (const blocks::ItemNodePtr& child : content.models) {
            const Rules more = walk(child.get(), path);
            rules = together(rules, more);
        }
        return rules;
    }

    Rules rules_of(const blocks::ConditionNode& content, const ItemNode& node, const Path& path) {
        const std::optional<Predicates> test = condition_test(content.property);
        if (!test) {
            return at_rest(node, content.property, path);
        }
        Rules rules;
        add_branch(rules, content.on_true.get(), path, *test);
        add_branch(rules, content.on_false.get(), path, {});
        return rules;
    }

    Rules rules_of(const blocks::RangeNode& content, const ItemNode& node, const Path& path) {
        count_branches(content.entries.size() / 8);
        const std::string& name = content.property.name;
        if (content.scale <= 0 || (name != "custom_model_data" && name != "damage" &&
                                   name != "count" && name != "bundle_fullness")) {
            return at_rest(node, content.property, path);
        }
        Rules rules;
        for (const blocks::RangeNode::Entry& entry : std::views::reverse(content.entries)) {
            if (const auto test =
                    range_test(content.property, unscaled(entry.threshold, content.scale))) {
                add_branch(rules, entry.model.get(), path, *test);
            }
        }
        add_branch(rules, content.fallback.get(), path, {});
        return rules;
    }

    Rules rules_of(const blocks::SelectNode& content, const ItemNode& node, const Path& path) {
        for (const blocks::SelectNode::Case& entry : content.cases) {
            count_branches(1 + entry.when.size() / 8);
        }
        const std::string& name = content.property.name;
        if (name == "display_context") {
            return by_context(node, path);
        }
        Rules rules;
        if (name == "charge_type") {
            for (const std::string charge : {"arrow", "rocket"}) {
                add_branch(rules, blocks::chosen_branch(node, {{name, charge}}), path,
                           {Predicate::match(name, charge)});
            }
            add_branch(rules, blocks::chosen_branch(node, {}), path, {});
            return rules;
        }
        const bool is_text = name == "custom_model_data";
        if (!is_text && name != "trim_material" && name != "context_dimension") {
            return at_rest(node, content.property, path);
        }
        for (const blocks::SelectNode::Case& entry : content.cases) {
            for (const std::string& value : entry.when) {
                add_branch(rules, entry.model.get(), path,
                           {is_text ? Predicate::match(name, value, content.property.index)
                                    : Predicate::match(name, Key(value).str())});
            }
        }
        add_branch(rules, content.fallback.get(), path, {});
        return rules;
    }

    Rules by_context(const ItemNode& node, const Path& path) {
        const auto branch = [&node](DisplaySlot slot) {
            return blocks::chosen_branch(node, {{"display_context", std::string(name_of(slot))}});
        };
        const ItemNode* held = branch(DisplaySlot::thirdperson_righthand);
        const ItemNode* icon = branch(DisplaySlot::gui);
        if (std::ranges::any_of(worn_slots,
                                [&](DisplaySlot slot) { return branch(slot) != held; })) {
            notes_.approximated.add(node.origin, "both hands and the head show the model that the "
                                                 "right hand has in third person");
        }
        if (held == icon || !path.for_hand || !path.for_icon) {
            return walk(path.for_hand ? held : icon, path);
        }
        const Rules in_hand = walk(held, {path.predicates, path.transformation, true, false});
        return together(in_hand, walk(icon, {path.predicates, path.transformation, false, true}));
    }

    Notes& notes_;
    std::size_t branches_ = 0;
};

} // namespace

Rules definition_rules(const blocks::ItemNode& root, Notes& notes) {
    return Flattener(notes).walk(&root, {});
}

} // namespace cubist::geyser
