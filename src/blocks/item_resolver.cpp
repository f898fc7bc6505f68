#include "blocks/item_resolver.hpp"

#include "base/failure.hpp"
#include "base/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>

namespace cubist::blocks {
namespace {

/// Reads a stack's properties as each kind of node wants them.
class Stack {
public:
    explicit Stack(const Properties& properties) {
        for (const auto& [name, value] : properties) {
            std::string plain(java::without_minecraft(name));
            if (const std::size_t bracket = plain.find('['); bracket != std::string::npos) {
                plain = plain.substr(0, bracket + 1)
                            .append(java::without_minecraft(
                                std::string_view(plain).substr(bracket + 1)));
            }
            properties_[plain] = value;
        }
    }

    /// `list` is the part of `custom_model_data` that is meant.
    [[nodiscard]] std::optional<std::string_view> text(const ItemProperty& property,
                                                       std::string_view list) const {
        if (property.name == "custom_model_data") {
            const auto entry = find(fmt::format("custom_model_data.{}[{}]", list, property.index));
            return entry || property.index != 0 || list == "colors" ? entry : find(property.name);
        }
        return find(property.argument.empty()
                        ? property.name
                        : fmt::format("{}[{}]", property.name, property.argument));
    }

    [[nodiscard]] bool flag(const ItemProperty& property) const {
        if (const auto given = text(property, "flags")) {
            return *given == "true" || (*given == "1" && property.name != "custom_model_data");
        }
        const float damage = plain_number("damage", 0);
        const bool is_damaged = damage > 0 && !is_unbreakable();
        if (property.name == "broken") {
            return is_damaged && find("max_damage") && damage >= plain_number("max_damage", 0) - 1;
        }
        if (property.name == "has_component" && property.argument == "unbreakable") {
            return is_unbreakable();
        }
        return property.name == "damaged" && is_damaged;
    }

    [[nodiscard]] float number(const ItemProperty& property) const {
        if (property.name == "damage") {
            return portion("damage", 0, property.normalize, plain_number("max_damage", 1));
        }
        if (property.name == "count") {
            return portion("count", 1, property.normalize, plain_number("max_stack_size", 64));
        }
        if (const auto value = parse_number(text(property, "floats").value_or(""))) {
            return narrowed(*value);
        }
        return property.name != "custom_model_data" && flag(property) ? 1.0F : 0.0F;
    }

    [[nodiscard]] std::optional<std::string_view> choice(const ItemProperty& property) const {
        if (const auto given = text(property, "strings")) {
            return given;
        }
        constexpr std::array<std::array<std::string_view, 2>, 4> resting{
            {{"charge_type", "none"},
             {"context_dimension", "overworld"},
             {"display_context", "none"},
             {"main_hand", "right"}}};
        for (const auto& [name, value] : resting) {
            if (property.name == name) {
                return value;
            }
        }
        return std::nullopt;
    }

private:
    static float narrowed(double value) {
        return static_cast<float>(std::clamp(value, -1e38, 1e38));
    }

    [[nodiscard]] std::optional<std::string_view> find(std::string_view name) const {
        const auto found = properties_.find(name);
        return found == properties_.end() ? std::nullopt
                                          : std::optional<std::string_view>(found->second);
    }

    [[nodiscard]] bool is_unbreakable() const {
        return find("unbreakable") == "true" || find("has_component[unbreakable]") == "true";
    }

    [[nodiscard]] float plain_number(std::string_view name, float fallback) const {
        const auto given = find(name);
        const auto value = given ? parse_number(*given) : fallback;
        if (!value) {
            fail(fmt::format("the item's {} must be a number, not \"{}\"", name, *given));
        }
        return narrowed(*value);
    }

    [[nodiscard]] float portion(std::string_view name, float fallback, bool normalize,
                                float most) const {
        const float amount = plain_number(name, fallback);
        return normalize && most > 0 ? std::clamp(amount / most, 0.0F, 1.0F) : amount;
    }

    Properties properties_;
};

const ItemNode* branch_of(const SelectNode& select, const Stack& stack) {
    if (const auto value = stack.choice(select.property)) {
        const auto is_value = [&value](std::string_view when) {
            return java::without_minecraft(when) == java::without_minecraft(*value);
        };
        for (const SelectNode::Case& entry : select.cases) {
            if (std::ranges::any_of(entry.when, is_value)) {
                return entry.model.get();
            }
        }
    }
    return select.fallback.get();
}

const ItemNode* branch_of(const RangeNode& range, const Stack& stack) {
    const auto above =
        std::ranges::upper_bound(range.entries, stack.number(range.property) * range.scale, {},
                                 &RangeNode::Entry::threshold);
    return above == range.entries.begin() ? range.fallback.get() : std::prev(above)->model.get();
}

const ItemNode* branch_for(const ItemNode& node, const Stack& stack) {
    if (const auto* condition = std::get_if<ConditionNode>(&node.content)) {
        return (stack.flag(condition->property) ? condition->on_true : condition->on_false).get();
    }
    if (const auto* select = std::get_if<SelectNode>(&node.content)) {
        return branch_of(*select, stack);
    }
    const auto* range = std::get_if<RangeNode>(&node.content);
    return range != nullptr ? branch_of(*range, stack) : nullptr;
}

} // namespace

const ItemNode* chosen_branch(const ItemNode& node, const Properties& stack) {
    return branch_for(node, Stack(stack));
}

std::vector<ShownNode> resolve_item(const ItemNode& root, const Properties& stack) {
    const Stack reader(stack);
    std::vector<ShownNode> shown;
    std::vector<ShownNode> pending{{&root, root.transformation}};
    while (!pending.empty()) {
        const ShownNode next = pending.back();
        pending.pop_back();
        const auto descend = [&](const ItemNode& child) {
            pending.push_back({&child, next.transformation * child.transformation});
        };
        if (const ItemNode* branch = branch_for(*next.node, reader)) {
            descend(*branch);
        } else if (const auto* composite = std::get_if<CompositeNode>(&next.node->content)) {
            std::for_each(composite->models.rbegin(), composite->models.rend(),
                          [&](const ItemNodePtr& child) { descend(*child); });
        } else if (!std::holds_alternative<EmptyNode>(next.node->content)) {
            shown.push_back(next);
        }
    }
    return shown;
}

const java::Override* find_override(const java::UnbakedModel& model, const Properties& stack) {
    const Stack reader(stack);
    const auto is_met = [&reader](const java::Override::Threshold& threshold) {
        return reader.number({.name = threshold.property}) >= threshold.least;
    };
    const auto last = std::find_if(
        model.overrides.rbegin(), model.overrides.rend(),
        [&](const java::Override& entry) { return std::ranges::all_of(entry.predicate, is_met); });
    return last == model.overrides.rend() ? nullptr : &*last;
}

Rgba item_tint(const ItemTint& tint, const Properties& stack) {
    const Stack reader(stack);
    const auto given = reader.text({.name = tint.type, .index = tint.index}, "colors");
    if (!given) {
        return tint.usual;
    }
    const auto color = java::parse_color(*given);
    if (!color) {
        fail(
            fmt::format("the item's {} must be a colour as RRGGBB, not \"{}\"", tint.type, *given));
    }
    return {glm::u8vec3(*color), 255};
}

} // namespace cubist::blocks
