#include "geyser/durability.hpp"

#include <algorithm>
#include <array>

namespace cubist::geyser {
namespace {

struct Durability {
    std::string_view name;
    int amount;
};

constexpr auto single_items = std::to_array<Durability>({{"bow", 384},
                                                         {"brush", 64},
                                                         {"carrot_on_a_stick", 25},
                                                         {"crossbow", 465},
                                                         {"elytra", 432},
                                                         {"fishing_rod", 64},
                                                         {"flint_and_steel", 64},
                                                         {"mace", 500},
                                                         {"shears", 238},
                                                         {"shield", 336},
                                                         {"trident", 250},
                                                         {"turtle_helmet", 275},
                                                         {"warped_fungus_on_a_stick", 100},
                                                         {"wolf_armor", 64}});

// Tools and armour last for the product of their material's and their kind's amounts.
constexpr auto tool_materials = std::to_array<Durability>({{"wooden", 59},
                                                           {"stone", 131},
                                                           {"golden", 32},
                                                           {"copper", 190},
                                                           {"iron", 250},
                                                           {"diamond", 1561},
                                                           {"netherite", 2031}});
constexpr auto tools = std::to_array<Durability>(
    {{"sword", 1}, {"shovel", 1}, {"pickaxe", 1}, {"axe", 1}, {"hoe", 1}, {"spear", 1}});
constexpr auto armor_materials = std::to_array<Durability>({{"leather", 5},
                                                            {"golden", 7},
                                                            {"copper", 11},
                                                            {"chainmail", 15},
                                                            {"iron", 15},
                                                            {"diamond", 33},
                                                            {"netherite", 37}});
constexpr auto armor = std::to_array<Durability>(
    {{"helmet", 11}, {"chestplate", 16}, {"leggings", 15}, {"boots", 13}});

int amount_in(const auto& table, std::string_view name) {
    const auto found = std::ranges::find(table, name, &Durability::name);
    return found == table.end() ? 0 : found->amount;
}

} // namespace

std::optional<int> max_damage(const Key& item) {
    const std::string_view name = item.name_space() == "minecraft" ? item.path() : "";
    const std::string_view material = name.substr(0, name.find('_'));
    const std::string_view kind = name.substr(name.find('_') + 1);
    const int most = amount_in(single_items, name) +
                     amount_in(tool_materials, material) * amount_in(tools, kind) +
                     amount_in(armor_materials, material) * amount_in(armor, kind);
    return most > 0 ? std::optional(most) : std::nullopt;
}

int least_damage(float fraction, int most) {
    const auto whole = static_cast<float>(most);
    int damage = std::max(0, static_cast<int>(fraction * whole) - 1);
    while (static_cast<float>(damage) / whole < fraction) {
        ++damage;
    }
    return damage;
}

} // namespace cubist::geyser
