#pragma once

#include "cubist/base/key.hpp"

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace cubist {

enum class JsonType : std::uint8_t { null, boolean, number, string, array, object };

/// Unlike the parser's own form, it knows its parent and has its children side by side.
struct JsonNode {
    struct Content {
        /// A place in the tree's `strings` or `nodes`.
        std::uint32_t first;
        /// For a large object, a place in the tree's `slots`. Otherwise 0.
        std::uint32_t table;
    };

    std::uint32_t name_start = 0;
    std::uint32_t name_size = 0;
    union {
        /// 0 or 1 for a boolean.
        double number = 0;
        Content content;
    };
    /// Of the text, or the number of children.
    std::uint32_t size = 0;
    std::uint32_t parent : 29 = 0;
    JsonType type : 3 = JsonType::null;
};

struct JsonTree {
    Key key;
    std::string pack;
    /// All names and texts.
    std::string strings;
    /// The root comes first.
    std::vector<JsonNode> nodes;
    /// Hash tables of members, as places in `nodes`, or 0. Before each stands its size less one.
    std::vector<std::uint32_t> slots;

    [[nodiscard]] std::string_view name_of(const JsonNode& node) const {
        return {strings.data() + node.name_start, node.name_size};
    }
    [[nodiscard]] std::string_view text_of(const JsonNode& node) const {
        return {strings.data() + node.content.first, node.size};
    }

    /// The slot of a table that has the member, or else the empty one where it would go.
    [[nodiscard]] std::size_t slot_of(std::uint32_t table, std::string_view name) const;

    /// The member's place in `nodes`, or 0.
    [[nodiscard]] std::uint32_t find_member(const JsonNode& object, std::string_view name) const {
        if (object.content.table != 0) {
            return slots[slot_of(object.content.table, name)];
        }
        const std::uint32_t end = object.content.first + object.size;
        for (std::uint32_t member = object.content.first; member < end; ++member) {
            if (name_of(nodes[member]) == name) {
                return member;
            }
        }
        return 0;
    }
};

} // namespace cubist
