#include "geyser/item_mappings.hpp"

#include "geyser/durability.hpp"
#include "geyser/json_file.hpp"
#include "geyser/names.hpp"

#include <cmath>
#include <limits>

namespace cubist::geyser {
namespace {

/// Nothing if format 1 has no such test.
std::optional<Predicate> in_format_1(const Predicate& predicate, const Key& item) {
    if (predicate.type != Predicate::Type::range_dispatch) {
        const bool is_about_wear =
            predicate.property == "damaged" ||
            (predicate.property == "has_component" && predicate.value == "minecraft:unbreakable");
        return is_about_wear ? std::optional(predicate) : std::nullopt;
    }
    if (predicate.index != 0 || std::abs(predicate.threshold) >= std::numeric_limits<int>::max() ||
        (predicate.property != "custom_model_data" && predicate.property != "damage")) {
        return std::nullopt;
    }
    const std::optional<int> whole = predicate.normalize ? max_damage(item) : 1;
    if (!whole) {
        return std::nullopt;
    }
    return Predicate::range(predicate.property, std::ceil(predicate.threshold * *whole));
}

std::optional<Predicates> in_format_1(const Predicates& predicates, const Key& item) {
    std::optional<Predicates> whole = Predicates();
    for (const Predicate& predicate : predicates) {
        const std::optional<Predicate> one = in_format_1(predicate, item);
        if (!one) {
            return std::nullopt;
        }
        whole = both(std::move(*whole), {*one});
    }
    return whole;
}

/// Geyser would otherwise show the identifier: `Diamond Sword` for `minecraft:diamond_sword`.
std::string display_name(const Key& item) {
    std::string name(item.path());
    std::ranges::replace(name, '_', ' ');
    for (std::size_t place = 0; place < name.size(); ++place) {
        if ((place == 0 || name[place - 1] == ' ') && name[place] >= 'a' && name[place] <= 'z') {
            name[place] += 'A' - 'a';
        }
    }
    return name;
}

OutJson threshold_of(const Predicate& predicate) {
    const double number = predicate.threshold;
    const bool is_whole = std::abs(number) < 1e15 && number == std::trunc(number);
    return is_whole ? OutJson(static_cast<std::int64_t>(number)) : OutJson(number);
}

OutJson predicate_json(const Predicate& predicate) {
    OutJson json{{"property", predicate.property}};
    if (predicate.property == "custom_model_data") {
        json["index"] = predicate.index;
    }
    if (predicate.type == Predicate::Type::range_dispatch) {
        json["type"] = "range_dispatch";
        json["threshold"] = threshold_of(predicate);
        json["normalize"] = predicate.normalize;
    } else if (predicate.type == Predicate::Type::match) {
        json["type"] = "match";
        json["value"] = predicate.value;
    } else {
        json["type"] = "condition";
        if (predicate.property == "has_component") {
            json["component"] = predicate.value;
        }
    }
    return json;
}

OutJson options_of(const BedrockLook& look) {
    return {{"icon", texture_key(look.icon)},
            {"allow_offhand", true},
            {"display_handheld", look.is_handheld}};
}

OutJson format_2_entry(const Definition& definition, const BedrockLook& look) {
    OutJson entry{{"type", "definition"},
                  {"model", definition.item_model.str()},
                  {"bedrock_identifier", bedrock_identifier(definition, MappingsFormat::v2)},
                  {"priority", definition.priority}};
    entry["bedrock_options"] = options_of(look);
    for (const Predicate& predicate : definition.predicates) {
        entry["predicate"].push_back(predicate_json(predicate));
    }
    return entry;
}

OutJson format_1_entry(const Definition& definition, const BedrockLook& look) {
    OutJson entry = options_of(look);
    entry["name"] = definition.name();
    for (const Predicate& predicate : definition.predicates) {
        if (predicate.type == Predicate::Type::condition) {
            entry["unbreakable"] = predicate.property != "damaged";
        } else {
            entry[predicate.property == "damage" ? "damage_predicate" : "custom_model_data"] =
                threshold_of(predicate);
        }
    }
    return entry;
}

} // namespace

Rules format_1_rules(Rules rules, const Key& item, const java::Origin& origin, Notes& notes) {
    Rules kept;
    for (Rule& rule : rules) {
        std::optional<Predicates> predicates =
            item.empty() ? std::nullopt : in_format_1(rule.predicates, item);
        if (!predicates) {
            notes.left_out.add(origin, item.empty()
                                           ? "format 1 cannot match an item model"
                                           : "the looks that need a test which format 1 lacks");
            continue;
        }
        if (std::ranges::count(*predicates, "damage", &Predicate::property) > 0) {
            notes.approximated.add(origin,
                                   "since API 2.9.3, Geyser matches damage only in format 2");
        }
        if (predicates->size() > 1) {
            notes.approximated.add(origin,
                                   "format 1 has no priorities, so of two entries that hold, "
                                   "Geyser takes the one with more tests");
        }
        rule.predicates = std::move(*predicates);
        kept.push_back(std::move(rule));
    }
    return simplified(std::move(kept));
}

std::string bedrock_identifier(const Definition& definition, MappingsFormat format) {
    return (format == MappingsFormat::v1 ? "geyser_custom:" : "cubist:") + definition.name();
}

std::string item_mappings(const Catalog& catalog, std::span<const BedrockLook> looks,
                          MappingsFormat format) {
    OutJson file{{"format_version", static_cast<int>(format)}};
    OutJson& items = file["items"] = OutJson::object();
    for (const Definition& definition : catalog.definitions) {
        const auto entry_of = format == MappingsFormat::v1 ? format_1_entry : format_2_entry;
        OutJson entry = entry_of(definition, looks[definition.look]);
        entry["display_name"] = display_name(definition.item);
        items[definition.item.str()].push_back(std::move(entry));
    }
    return indented(file);
}

} // namespace cubist::geyser
