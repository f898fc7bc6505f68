#include "geyser/durability.hpp"
#include "geyser/names.hpp"
#include "geyser/rules.hpp"

#include <fmt/format.h>

#include <ranges>

namespace cubist::geyser {
namespace {

/// Any one of them will do. With none, no stack holds.
using Alternatives = std::vector<Predicates>;

Predicate damage_from(const Key& item, float fraction) {
    // A stack of any other item may have been given a `max_damage`.
    const std::optional<int> most = max_damage(item);
    return most ? Predicate::range("damage", least_damage(fraction, *most))
                : Predicate::share("damage", fraction);
}

/// The game's materials from the one with that number on. Nothing for any other number, which
/// belongs to a data pack's material, whose name no resource pack tells.
std::optional<Alternatives> trims_from(float least) {
    constexpr std::array materials{"quartz", "iron",    "netherite", "redstone", "copper",
                                   "gold",   "emerald", "diamond",   "lapis",    "amethyst"};
    Alternatives trims;
    for (std::size_t index = 0; index < materials.size(); ++index) {
        if (!trims.empty() || static_cast<float>(index + 1) / 10 == least) {
            trims.push_back({Predicate::match("trim_material", Key(materials[index]).str())});
        }
    }
    return trims.empty() ? std::nullopt : std::optional(trims);
}

/// Nothing if Geyser has no such test.
std::optional<Alternatives> tests_for(const Key& item, const java::Override::Threshold& threshold) {
    const auto& [property, least] = threshold;
    if (property == "custom_model_data") {
        return Alternatives{{Predicate::range(property, least)}};
    }
    // The other properties run from 0 to 1.
    if (least <= 0) {
        return Alternatives(1);
    }
    if (least > 1) {
        return Alternatives();
    }
    if (property == "trim_type") {
        return trims_from(least);
    }
    const Predicates rocket{Predicate::match("charge_type", "rocket")};
    const std::array<std::pair<std::string_view, Alternatives>, 7> known{{
        {"damage", {Predicates{damage_from(item, least)}}},
        {"damaged", {java_damaged()}},
        {"broken", {Predicates{Predicate::condition("broken")}}},
        {"cast", {Predicates{Predicate::condition("fishing_rod_cast")}}},
        {"charged", {Predicates{Predicate::match("charge_type", "arrow")}, rocket}},
        {"firework", {rocket}},
        {"filled", {Predicates{Predicate::range("bundle_fullness", least)}}},
    }};
    for (const auto& [name, alternatives] : known) {
        if (name == property) {
            return alternatives;
        }
    }
    return std::nullopt;
}

Alternatives tests_for(const Key& item, const java::Override& entry, Notes& notes) {
    Alternatives whole(1);
    for (const java::Override::Threshold& threshold : entry.predicate) {
        const std::optional<Alternatives> tests = tests_for(item, threshold);
        if (!tests) {
            notes.left_out.add({entry.model.origin.file, "/overrides"},
                               fmt::format("the entries that need \"{}\", which Geyser cannot test",
                                           threshold.property));
            return {};
        }
        Alternatives narrowed;
        for (const Predicates& earlier : whole) {
            for (const Predicates& test : *tests) {
                if (std::optional<Predicates> joined = both(earlier, test)) {
                    narrowed.push_back(std::move(*joined));
                }
            }
        }
        whole = std::move(narrowed);
    }
    return whole;
}

} // namespace

Rules override_rules(const Key& item, const std::vector<java::Override>& overrides,
                     const std::vector<Rgba>& tints, Notes& notes) {
    const auto look_of = [&tints](const java::ModelReference& model) {
        const Part part{model, tints};
        return Look{{part}, {part}};
    };
    Rules rules;
    for (const java::Override& entry : std::views::reverse(overrides)) {
        for (Predicates& predicates : tests_for(item, entry, notes)) {
            rules.push_back({std::move(predicates), look_of(entry.model)});
        }
    }
    const Key own = own_model(item);
    rules.push_back({{}, look_of({own, {own}})});
    return rules;
}

} // namespace cubist::geyser
