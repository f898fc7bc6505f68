#pragma once

#include "cubist/base/key.hpp"

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace cubist {

enum class JsonType : std::uint8_t { null, boolean, number, string, array, object };

/// Unlike the parser's own form, it knows its parent and has its children side by side.
struct JsonNode {
    std::string_view name;
    union {
        /// 0 or 1 for a boolean.
        double number = 0;
        const char* text;
        std::uint32_t first_child;
    };
    /// Of the text, or the number of children.
    std::uint32_t size = 0;
    std::uint32_t parent : 29 = 0;
    JsonType type : 3 = JsonType::null;
};

struct JsonTree {
    Key key;
    std::string pack;
    /// The root comes first.
    std::vector<JsonNode> nodes;
    /// Owns the names and texts.
    std::shared_ptr<const void> strings;
};

} // namespace cubist
