#pragma once

#include "formats/java/unbaked_model.hpp"

#include <memory>
#include <string>
#include <variant>
#include <vector>

namespace cubist::blocks {

struct ItemNode;
using ItemNodePtr = std::shared_ptr<const ItemNode>;

/// What a node asks about a stack. Names here have no `minecraft:`.
struct ItemProperty {
    /// Such as `custom_model_data` or `has_component`.
    std::string name;
    /// Its `component`, `block_state_property`, `keybind` or `predicate`, if it has one.
    std::string argument;
    /// For `custom_model_data`.
    int index = 0;
    /// For `damage` and `count`.
    bool normalize = true;
};

/// An entry of `tints`.
struct ItemTint {
    /// Such as `dye`, without `minecraft:`.
    std::string type;
    /// For `custom_model_data`.
    int index = 0;
    /// The constant, the default, or the colour of grass in the given climate.
    Rgba usual{255};
};

struct EmptyNode {};

struct ModelNode {
    java::ModelReference model;
    /// By tint index.
    std::vector<ItemTint> tints;
};

/// A shape that only the game's code knows.
struct SpecialNode {
    /// Gives the display transforms.
    java::ModelReference base;
    /// Such as `chest`, without `minecraft:`.
    std::string type;
};

/// `bundle/selected_item`.
struct SelectedItemNode {};

struct CompositeNode {
    std::vector<ItemNodePtr> models;
};

struct ConditionNode {
    ItemProperty property;
    ItemNodePtr on_true;
    ItemNodePtr on_false;
};

struct SelectNode {
    struct Case {
        /// As written. What is not a string, number or boolean is compact JSON.
        std::vector<std::string> when;
        ItemNodePtr model;
    };

    ItemProperty property;
    std::vector<Case> cases;
    /// May be null.
    ItemNodePtr fallback;
};

struct RangeNode {
    struct Entry {
        float threshold = 0;
        ItemNodePtr model;
    };

    ItemProperty property;
    float scale = 1;
    /// By rising threshold.
    std::vector<Entry> entries;
    /// May be null.
    ItemNodePtr fallback;
};

/// A node of a file under `items/`. The tree is no deeper than `Limits::nesting`.
struct ItemNode {
    std::variant<EmptyNode, ModelNode, SpecialNode, SelectedItemNode, CompositeNode, ConditionNode,
                 SelectNode, RangeNode>
        content;
    java::Origin origin;
    /// In blocks. It applies to all that lies below.
    Affine transformation;

    /// Every node directly below, whatever its condition.
    [[nodiscard]] std::vector<const ItemNode*> children() const;
};

/// Reads the context's own file. A node of an unknown type is empty, with a warning. Throws a
/// `Failure`.
[[nodiscard]] ItemNode read_item_definition(LoadContext& context);

/// The same for any file, once a session.
[[nodiscard]] ItemNodePtr load_item_definition(LoadContext& context, const Key& file);

} // namespace cubist::blocks
