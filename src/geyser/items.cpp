#include "geyser/items.hpp"

#include "base/failure.hpp"
#include "base/text.hpp"
#include "blocks/tints.hpp"
#include "geyser/item_mappings.hpp"
#include "geyser/names.hpp"
#include "geyser/repeats.hpp"

#include <map>
#include <ranges>

namespace cubist::geyser {
namespace {

/// The files that can say what an item model shows. The first that does so decides.
struct Subject {
    Key item_model;
    bool has_definition = false;
    bool has_model = false;
};

struct Finding {
    Key file;
    std::vector<Key> items;
    Rules rules;
};

bool names_any(const blocks::ItemNode& node, const std::set<Key>& models) {
    const auto* leaf = std::get_if<blocks::ModelNode>(&node.content);
    return (leaf != nullptr && models.contains(leaf->model.file)) ||
           std::ranges::any_of(node.children(), [&models](const blocks::ItemNode* child) {
               return names_any(*child, models);
           });
}

/// Whether the game's own item tells such stacks apart too, as it does a loaded crossbow.
bool is_state_of_game(const Predicates& predicates) {
    return !predicates.empty() && std::ranges::all_of(predicates, [](const Predicate& predicate) {
        return predicate.property == "charge_type" || predicate.property == "trim_material" ||
               predicate.property == "broken" || predicate.property == "fishing_rod_cast" ||
               predicate.property == "context_dimension" ||
               predicate.value == "minecraft:dyed_color";
    });
}

class ItemFinder {
public:
    ItemFinder(Inputs& inputs, const Changes& changes)
        : inputs_(inputs), notes_(inputs.notes), changes_(changes),
          game_items_(json_files(inputs.game, "items/")) {}

    [[nodiscard]] std::vector<Subject> subjects() const {
        std::map<Key, Subject> found;
        for (const Key& file : json_files(inputs_.pack, "items/", "")) {
            found[java::id_of(file)].has_definition = true;
        }
        for (const Key& file : json_files(inputs_.pack, "models/item/")) {
            if (const Key item = item_of_model(file); is_plain_name(item)) {
                found[item].has_model = true;
            }
        }
        for (const Key& file : changes_.restyled().empty() ? std::vector<Key>() : game_items_) {
            found.try_emplace(java::id_of(file));
        }
        std::vector<Subject> list;
        for (auto& [id, subject] : found) {
            subject.item_model = id;
            list.push_back(std::move(subject));
        }
        return list;
    }

    /// Throws a `Failure` for a file that cannot be read.
    [[nodiscard]] Finding find(const Subject& subject) const {
        const Key& id = subject.item_model;
        if (subject.has_definition) {
            return from_definition(id);
        }
        std::optional<Finding> finding = subject.has_model ? from_model(id) : std::nullopt;
        return finding ? std::move(*finding) : from_game(id);
    }

private:
    static bool is_plain_name(const Key& id) {
        return id.name_space() == "minecraft" && id.path().find('/') == std::string_view::npos;
    }

    /// Without a jar any plain name may be one. Before 1.21.4 an item is known by its model.
    [[nodiscard]] bool is_item(const Key& id) const {
        if (!is_plain_name(id) || !is_identifier(id)) {
            return false;
        }
        return inputs_.beneath.empty() ||
               inputs_.game.contains(game_items_.empty() ? own_model(id)
                                                         : java::definition_file(id));
    }

    [[nodiscard]] bool keeps_look(const Look& look) const {
        const auto is_kept = [this](const Part& part) {
            return changes_.keeps_look(part.model.file);
        };
        return !look.held.empty() && std::ranges::all_of(look.held, is_kept) &&
               std::ranges::all_of(look.icon, is_kept);
    }

    void mark_ordinary(Rules& rules, const Key& item, FunctionRef<bool(const Look&)> is_own) const {
        for (Rule& rule : rules) {
            rule.is_ordinary =
                keeps_look(rule.look) &&
                (is_own(rule.look) ||
                 (is_state_of_game(rule.predicates) &&
                  rule.look.held[0].model.file.stem().find(item.path()) != std::string_view::npos));
        }
    }

    [[nodiscard]] Finding from_definition(const Key& id) const {
        Finding finding{java::definition_file(id),
                        is_item(id) ? std::vector{id} : inputs_.options.base_items};
        if (!is_identifier(id) || finding.items.empty()) {
            notes_.left_out.add({finding.file}, is_identifier(id)
                                                    ? "no base item carries it"
                                                    : "the game ignores a file with such a name");
            if (is_identifier(id)) {
                notes_.problems.add(java::Origin(),
                                    "item models of the pack's own were left out, "
                                    "because they name no item; give a base item (--base-item)");
            }
            return {};
        }
        Reader reader(inputs_.decoded, finding.file);
        finding.rules = definition_rules(blocks::read_item_definition(reader.context()), notes_);
        reader.sign_off(notes_);
        if (is_item(id)) {
            const std::optional<Look> ordinary = ordinary_look(inputs_, id);
            mark_ordinary(finding.rules, id, [&](const Look& look) {
                return ordinary ? identity_of(look) == identity_of(*ordinary)
                                : look.held[0].model.file.stem() == id.path();
            });
        }
        return finding;
    }

    /// A faulty entry, or a fault elsewhere in the model, costs no other entry.
    [[nodiscard]] std::vector<java::Override> read_overrides(const Key& file) const {
        const JsonDocument document(or_throw(inputs_.pack.read(file)), inputs_.options.limits);
        std::vector<java::Override> overrides;
        const Json entries = document.root()["overrides"].items();
        entries.check_limit(entries.size(), inputs_.options.limits.list_entries, "entries",
                            "list_entries");
        for (const Json entry : entries) {
            if (auto read = guarded([&] { return java::read_override(entry, file); })) {
                overrides.push_back(std::move(*read));
            } else {
                notes_.left_out.add({file, entry.place()}, "the entry cannot be read");
                notes_.problems.add(std::move(read.error()));
            }
        }
        return overrides;
    }

    [[nodiscard]] std::vector<Rgba> tints_of(const Key& item,
                                             const std::optional<Look>& ordinary) const {
        std::vector<Rgba> tints = ordinary && !ordinary->held.empty()
                                      ? ordinary->held[0].tints
                                      : std::vector{blocks::usual_layer_tint(
                                            Reader(inputs_.decoded, item).context(), item)};
        if (std::ranges::count(tints, Rgba(255)) == std::ssize(tints)) {
            return {};
        }
        notes_.approximated.add({own_model(item)}, "its tints keep their default colours");
        return tints;
    }

    /// Whether a model without overrides is an item's own, and no definition leads to it. Before
    /// 1.21.4 it may also be a template, or a state of another item, such as `bow_pulling_0`.
    [[nodiscard]] bool stands_for_item(const Key& item) const {
        if (inputs_.beneath.empty() || !is_item(item)) {
            return false;
        }
        if (!game_items_.empty()) {
            return !inputs_.game.contains(own_model(item));
        }
        constexpr std::array templates{"generated", "handheld", "template_", "broken_", "tooting_"};
        const std::string_view name = item.path();
        for (std::size_t end = name.find('_'); end != std::string_view::npos;
             end = name.find('_', end + 1)) {
            const Key other = own_model(name.substr(0, end));
            if (inputs_.game.contains(other) &&
                std::ranges::count(
                    Reader(inputs_.original, other).model({other})->overrides, own_model(item),
                    [](const java::Override& entry) { return entry.model.file; }) > 0) {
                return false;
            }
        }
        return std::ranges::none_of(templates,
                                    [name](const char* start) { return name.starts_with(start); });
    }

    /// Nothing if the game's own definition is what leads to the model.
    [[nodiscard]] std::optional<Finding> from_model(const Key& item) const {
        const Key file = own_model(item);
        const std::vector<java::Override> overrides = read_overrides(file);
        if (overrides.empty() && (changes_.keeps_look(file) || !stands_for_item(item))) {
            return std::nullopt;
        }
        notes_.used_models.add(file);
        if (!is_identifier(item)) {
            notes_.left_out.add({file}, "the game ignores a file with such a name");
            return Finding();
        }
        if (!is_item(item)) {
            notes_.problems.add({file}, "the game's jar has no such item; if the server has none "
                                        "either, Geyser refuses its mappings");
        }
        if (inputs_.beneath.empty()) {
            notes_.problems.add(
                {file},
                fmt::format(
                    "not compared with the game's model for want of its jar, and taken to be {}",
                    changes_.keeps_look(file) ? "the same" : "different"));
        }
        const std::optional<Look> ordinary = ordinary_look(inputs_, item);
        Finding finding{
            file, {item}, override_rules(item, overrides, tints_of(item, ordinary), notes_)};
        mark_ordinary(finding.rules, item,
                      [&file](const Look& look) { return look.held[0].model.file == file; });
        for (Rule& rule : finding.rules) {
            if (ordinary && rule.is_ordinary && rule.look.held[0].model.file == file) {
                rule.look = *ordinary;
            }
        }
        return finding;
    }

    [[nodiscard]] Finding from_game(const Key& item) const {
        Finding finding{java::definition_file(item), {item}};
        if (changes_.restyled().empty() || !inputs_.game.contains(finding.file)) {
            return {};
        }
        const blocks::ItemNode root =
            blocks::read_item_definition(Reader(inputs_.decoded, finding.file).context());
        if (names_any(root, changes_.restyled())) {
            finding.rules = definition_rules(root, notes_);
            mark_ordinary(finding.rules, item, [](const Look&) { return true; });
        }
        return finding;
    }

    Inputs& inputs_;
    Notes& notes_;
    const Changes& changes_;
    std::vector<Key> game_items_;
};

Repeats repeats_in(const Rules& rules) {
    Repeats repeats;
    std::set<std::string> seen;
    for (const Rule& rule : rules) {
        if (!seen.insert(identity_of(rule.look)).second) {
            continue;
        }
        for (const Part& part : rule.look.held) {
            repeats.add(part.model);
        }
        for (const Part& part : rule.look.has_own_icon() ? rule.look.icon : std::vector<Part>()) {
            repeats.add(part.model);
        }
    }
    return repeats;
}

/// Empty for an item that is not worn.
std::string_view loss_when_worn(std::string_view item) {
    if (item == "elytra") {
        return "Geyser's custom elytras do not glide";
    }
    const bool is_armor = item.ends_with("_helmet") || item.ends_with("_chestplate") ||
                          item.ends_with("_leggings") || item.ends_with("_boots");
    return is_armor ? "as a custom item it shows no armour on the body" : "";
}

/// The rules that can show and that the mappings can express. Throws a `Failure`.
Finding mappable(Inputs& inputs, const Key& item_model, Finding finding) {
    finding.rules = simplified(std::move(finding.rules));
    if (inputs.options.mappings == MappingsFormat::v1) {
        const bool is_own = finding.items == std::vector{item_model};
        finding.rules = format_1_rules(std::move(finding.rules), is_own ? item_model : Key(),
                                       {finding.file}, inputs.notes);
    }
    repeats_in(finding.rules).check(inputs);
    for (const Key& item : finding.rules.empty() ? std::vector<Key>() : finding.items) {
        if (const std::string_view loss = loss_when_worn(item.path()); !loss.empty()) {
            inputs.notes.approximated.add({finding.file}, std::string(loss));
        }
    }
    return finding;
}

class CatalogBuilder {
public:
    void add(const Key& item_model, const Finding& finding) {
        for (const Key& item : finding.items) {
            std::size_t priority = 0;
            for (const Rule& rule : std::views::reverse(finding.rules)) {
                catalog.definitions.push_back({item, item_model, rule.predicates, ++priority,
                                               place_of(rule.look), rule.is_ordinary});
            }
        }
    }

    Catalog catalog;

private:
    std::size_t place_of(const Look& look) {
        const auto [entry, is_new] = places_.try_emplace(identity_of(look), places_.size());
        if (is_new) {
            catalog.looks.push_back(look);
        }
        return entry->second;
    }

    StringMap<std::size_t> places_;
};

} // namespace

std::string Definition::name() const {
    return "item_" +
           hashed(fmt::format("{} {}\n{}", item.str(), item_model.str(), identity_of(predicates)));
}

Catalog gather_items(Inputs& inputs, const Changes& changes) {
    const ItemFinder finder(inputs, changes);
    const std::vector<Subject> subjects = finder.subjects();
    std::vector<Finding> findings(subjects.size());
    inputs.run("Gathering items", subjects.size(), [&](std::size_t index) {
        const Subject& subject = subjects[index];
        const Key& id = subject.item_model;
        Result<Finding> found = guarded([&] { return mappable(inputs, id, finder.find(subject)); });
        if (!found) {
            const bool is_model = subject.has_model && !subject.has_definition;
            inputs.notes.drop(is_model ? own_model(id) : java::definition_file(id),
                              std::move(found.error()));
            return;
        }
        findings[index] = std::move(*found);
    });
    CatalogBuilder builder;
    for (std::size_t index = 0; index < subjects.size(); ++index) {
        builder.add(subjects[index].item_model, std::exchange(findings[index], {}));
    }
    return std::move(builder.catalog);
}

} // namespace cubist::geyser
