#pragma once

#include "blocks/item_definition.hpp"
#include "geyser/figure.hpp"

#include <optional>
#include <string>
#include <vector>

namespace cubist::geyser {

/// One of Geyser's tests of a stack, in the words of its format 2.
struct Predicate {
    enum class Type : std::uint8_t { condition, match, range_dispatch };

    Type type = Type::condition;
    std::string property;
    /// For `custom_model_data`.
    int index = 0;
    /// The threshold is a share of the most that the stack can have.
    bool normalize = false;
    /// What a match wants, or the component that a stack must have.
    std::string value;
    double threshold = 0;

    [[nodiscard]] static Predicate condition(std::string property, std::string component = {});
    [[nodiscard]] static Predicate match(std::string property, std::string value, int index = 0);
    [[nodiscard]] static Predicate range(std::string property, double threshold, int index = 0);

    /// Holds from the same stacks on as a comparison of the share in float would.
    [[nodiscard]] static Predicate share(std::string property, float threshold);

    bool operator==(const Predicate&) const = default;
    bool operator<(const Predicate& other) const;
};

/// All must hold. Sorted, and with at most one for each thing that is tested.
using Predicates = std::vector<Predicate>;

/// Nothing if no stack meets both.
[[nodiscard]] std::optional<Predicates> both(Predicates left, const Predicates& right);

/// Geyser's `damaged` holds for anything that can wear, so Java's needs a threshold too.
[[nodiscard]] Predicates java_damaged();

/// Equal for equal predicates, in every version.
[[nodiscard]] std::string identity_of(const Predicates& predicates);

/// What a stack shows.
struct Look {
    std::vector<Part> held;
    std::vector<Part> icon;

    [[nodiscard]] bool has_own_icon() const;
};

[[nodiscard]] std::string identity_of(const std::vector<Part>& parts);
[[nodiscard]] inline std::string identity_of(const Look& look) {
    return identity_of(look.held) + "/" + identity_of(look.icon);
}

struct Rule {
    Predicates predicates;
    Look look;
    /// The game shows the same without the pack.
    bool is_ordinary = false;
};

/// The first that holds decides.
using Rules = std::vector<Rule>;

/// The rules of a file under `items/`. What Geyser cannot test is at rest, and the other branches
/// are noted. Throws a `Failure` if there are too many.
[[nodiscard]] Rules definition_rules(const blocks::ItemNode& root, Notes& notes);

/// The rules of an item's `overrides`, and last that of its own model, all in those tints.
[[nodiscard]] Rules override_rules(const Key& item, const std::vector<java::Override>& overrides,
                                   const std::vector<Rgba>& tints, Notes& notes);

/// Drops the rules that are never reached, and the ordinary ones that hide no other. What lies
/// under a rule for all damaged stacks comes to ask for an unbreakable one, so that it need not be
/// hidden.
[[nodiscard]] Rules simplified(Rules rules);

} // namespace cubist::geyser
