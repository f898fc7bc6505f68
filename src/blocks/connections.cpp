#include "blocks/connections.hpp"

#include <algorithm>

namespace cubist::blocks {
namespace {

/// Mantle names the piece that the block is, not the side that its neighbour is on.
std::string piece_of_row(bool before, bool after, const char* first, const char* last) {
    if (before) {
        return after ? "middle" : last;
    }
    return after ? first : "";
}

std::string cornerless_full(const Joins& joins) {
    return std::string(joins.up ? "u" : "") + (joins.down ? "d" : "") + (joins.left ? "l" : "") +
           (joins.right ? "r" : "");
}

bool has_arm(const BlockState& pane) {
    return std::ranges::any_of(std::array{"north", "east", "south", "west"}, [&](const char* side) {
        const auto arm = pane.properties.find(side);
        return arm != pane.properties.end() && arm->second == "true";
    });
}

const Extensions& built_in_connections() {
    static const Extensions built_in{
        .connection_types = {{"top", [](const Joins& joins) { return joins.up ? "bottom" : ""; }},
                             {"horizontal",
                              [](const Joins& joins) {
                                  return piece_of_row(joins.left, joins.right, "left", "right");
                              }},
                             {"vertical",
                              [](const Joins& joins) {
                                  return piece_of_row(joins.up, joins.down, "top", "bottom");
                              }},
                             {"cornerless_full", cornerless_full}},
        .connection_predicates = {
            {"block", [](const BlockState& own,
                         const BlockState& other) { return own.block == other.block; }},
            {"pane", [](const BlockState& own, const BlockState& other) {
                 return own.block == other.block && has_arm(own) == has_arm(other);
             }}}};
    return built_in;
}

template <class Function>
const Function* find_registered(const Extensions& host,
                                Extensions::ByName<Function> Extensions::*registry,
                                std::string_view name) {
    for (const Extensions* owner : {&host, &built_in_connections()}) {
        if (const auto found = (owner->*registry).find(name); found != (owner->*registry).end()) {
            return &found->second;
        }
    }
    return nullptr;
}

} // namespace

FormTable::FormTable(const ConnectionType& type) : suffixes(1) {
    for (unsigned index = 0; index < forms.size(); ++index) {
        const auto bit = [index](unsigned place) { return (index >> place & 1U) != 0; };
        const std::string suffix = type({.up = bit(0),
                                         .down = bit(2),
                                         .left = bit(3),
                                         .right = bit(1),
                                         .up_left = bit(7),
                                         .up_right = bit(4),
                                         .down_left = bit(6),
                                         .down_right = bit(5)});
        forms[index] =
            static_cast<std::uint16_t>(std::ranges::find(suffixes, suffix) - suffixes.begin());
        if (forms[index] == suffixes.size()) {
            suffixes.push_back(suffix);
        }
        looks_at_corners = looks_at_corners || forms[index] != forms[index % 16];
    }
}

const ConnectionType* find_connection_type(const Extensions& extensions, std::string_view name) {
    return find_registered(extensions, &Extensions::connection_types, name);
}

const ConnectionPredicate* find_connection_predicate(const Extensions& extensions,
                                                     std::string_view name) {
    return find_registered(extensions, &Extensions::connection_predicates, name);
}

} // namespace cubist::blocks
