#include "blocks/item_definition.hpp"

#include "base/failure.hpp"
#include "blocks/json_text.hpp"
#include "blocks/tints.hpp"
#include "blocks/transformation.hpp"
#include "loading/counted_json.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace cubist::blocks {
namespace {

std::string plain_name(Json id) {
    return std::string(java::without_minecraft(java::read_name(id)));
}

ItemProperty read_item_property(Json node) {
    ItemProperty property{.name = plain_name(node["property"]),
                          .index = node["index"].integer(0),
                          .normalize = node["normalize"].boolean(true)};
    for (const std::string_view key :
         {"component", "block_state_property", "keybind", "predicate"}) {
        if (node[key]) {
            property.argument = plain_name(node[key]);
        }
    }
    return property;
}

/// A packed number, or three from 0 to 1. Its alpha does not count.
Rgba read_opaque_color(Json color) {
    if (color.is_array()) {
        return {glm::u8vec3(glm::clamp(color.vec3(), 0.0F, 1.0F) * 255.0F), 255};
    }
    return color ? Rgba(glm::u8vec3(java::read_packed_color(color)), 255) : Rgba(255);
}

std::vector<std::string> read_case_values(const LoadContext& context, Json when) {
    const auto text_of = [](Json value) {
        return value.is_object() || value.is_array() ? json_text(value) : value.text();
    };
    if (!when.is_array()) {
        return {text_of(when)};
    }
    std::vector<std::string> values;
    for (const Json value : counted_list(context, when, 4)) {
        values.push_back(text_of(value));
    }
    return values;
}

class ItemReader {
public:
    explicit ItemReader(LoadContext& context) : context_(context) {}

    ItemNode read(Json json) {
        or_throw(context_.spend(64));
        ItemNode node{.origin = {context_.key(), json.place()}};
        if (const Json transformation = json.members()["transformation"]) {
            node.transformation = read_transformation(transformation, glm::vec3(0));
        }
        const std::string_view type = java::without_minecraft(json["type"].string());
        if (type == "model") {
            node.content = read_model(json);
        } else if (type == "special") {
            node.content = SpecialNode{java::ModelReference::read(json["base"], context_.key()),
                                       plain_name(json["model"]["type"])};
        } else if (type == "bundle/selected_item") {
            node.content = SelectedItemNode{};
        } else if (type == "composite") {
            node.content = read_composite(json);
        } else if (type == "condition") {
            node.content = ConditionNode{read_item_property(json), child(json["on_true"]),
                                         child(json["on_false"])};
        } else if (type == "select") {
            node.content = read_select(json);
        } else if (type == "range_dispatch") {
            node.content = read_range(json);
        } else if (type != "empty") {
            context_.report(json["type"].warning(fmt::format("unknown item model \"{}\"", type)));
        }
        return node;
    }

private:
    ItemNodePtr child(Json json) { return std::make_shared<ItemNode>(read(json)); }

    ItemNodePtr fallback_of(Json node) {
        return node["fallback"] ? child(node["fallback"]) : nullptr;
    }

    ItemTint read_tint(Json json) {
        ItemTint tint{.type = plain_name(json["type"]), .index = json["index"].integer(0)};
        if (tint.type == "grass") {
            tint.usual =
                grass_color(context_, json["temperature"].number(), json["downfall"].number());
        } else {
            tint.usual = read_opaque_color(json[tint.type == "constant" ? "value" : "default"]);
        }
        return tint;
    }

    ModelNode read_model(Json json) {
        ModelNode node{java::ModelReference::read(json["model"], context_.key())};
        for (const Json tint : counted_list(context_, json["tints"].items(), 4)) {
            node.tints.push_back(read_tint(tint));
        }
        return node;
    }

    CompositeNode read_composite(Json json) {
        CompositeNode node;
        for (const Json model : counted_list(context_, json["models"].items(), 4)) {
            node.models.push_back(child(model));
        }
        return node;
    }

    SelectNode read_select(Json json) {
        SelectNode node{.property = read_item_property(json), .fallback = fallback_of(json)};
        for (const Json entry : counted_list(context_, json["cases"].items(), 4)) {
            node.cases.push_back(
                {read_case_values(context_, entry["when"]), child(entry["model"])});
        }
        return node;
    }

    RangeNode read_range(Json json) {
        RangeNode node{.property = read_item_property(json),
                       .scale = json["scale"].number(1),
                       .fallback = fallback_of(json)};
        for (const Json entry : counted_list(context_, json["entries"].items(), 4)) {
            node.entries.push_back({entry["threshold"].number(), child(entry["model"])});
        }
        std::ranges::stable_sort(node.entries, {}, &RangeNode::Entry::threshold);
        return node;
    }

    LoadContext& context_;
};

} // namespace

std::vector<const ItemNode*> ItemNode::children() const {
    std::vector<const ItemNode*> nodes;
    const auto add_branches = [&nodes](const auto& branches, const ItemNodePtr& fallback) {
        for (const auto& branch : branches) {
            nodes.push_back(branch.model.get());
        }
        if (fallback) {
            nodes.push_back(fallback.get());
        }
    };
    if (const auto* composite = std::get_if<CompositeNode>(&content)) {
        for (const ItemNodePtr& model : composite->models) {
            nodes.push_back(model.get());
        }
    } else if (const auto* condition = std::get_if<ConditionNode>(&content)) {
        nodes.push_back(condition->on_true.get());
        nodes.push_back(condition->on_false.get());
    } else if (const auto* select = std::get_if<SelectNode>(&content)) {
        add_branches(select->cases, select->fallback);
    } else if (const auto* range = std::get_if<RangeNode>(&content)) {
        add_branches(range->entries, range->fallback);
    }
    return nodes;
}

ItemNode read_item_definition(LoadContext& context) {
    const JsonDocument document = parse_counted(context, or_throw(context.read()));
    if (const Json bedrock = document.root()["minecraft:item"]) {
        context.report(bedrock.warning("a Bedrock item has no model here; see its attachable"));
        return {};
    }
    const Json model = document.root()["model"];
    if (!model.is_object()) {
        model.fail("expected an object");
    }
    return ItemReader(context).read(model);
}

ItemNodePtr load_item_definition(LoadContext& context, const Key& file) {
    return or_throw(context.shared<ItemNode>(
        file, [](LoadContext& own) { return Result<ItemNode>(read_item_definition(own)); }));
}

} // namespace cubist::blocks
