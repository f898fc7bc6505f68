#pragma once

#include "geyser/items.hpp"
#include "geyser/looks.hpp"

namespace cubist::geyser {

/// The rules that format 1 can express, with whole numbers for thresholds. The rest are noted at
/// `origin`. `item` is empty for an item model that is not its item's own.
[[nodiscard]] Rules format_1_rules(Rules rules, const Key& item, const java::Origin& origin,
                                   Notes& notes);

[[nodiscard]] std::string bedrock_identifier(const Definition& definition, MappingsFormat format);

/// `looks` goes by the catalogue's.
[[nodiscard]] std::string item_mappings(const Catalog& catalog, std::span<const BedrockLook> looks,
                                        MappingsFormat format);

} // namespace cubist::geyser
