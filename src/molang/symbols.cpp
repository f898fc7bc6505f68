#include "base/text.hpp"
#include "cubist/molang/function.hpp"

#include <algorithm>
#include <array>
#include <bit>

namespace cubist::molang {

std::string canonical_name(std::string_view name) {
    constexpr std::array<std::string_view, 4> scopes{"query", "variable", "temp", "context"};
    std::string result = lowercase(name);
    // Each side of an arrow has a scope of its own.
    for (std::size_t side = 0; side + 1 < result.size();
         side = std::min(result.find('>', side), result.size()) + 1) {
        for (const std::string_view scope : scopes) {
            if (result[side] == scope[0] && result[side + 1] == '.') {
                result.replace(side, 1, scope);
            }
        }
    }
    return result;
}

float string_value(std::string_view text) {
    if (text.empty()) {
        return 0;
    }
    std::uint64_t hash = 0xCBF29CE484222325U;
    for (const char letter : text) {
        hash = (hash ^ static_cast<unsigned char>(letter)) * 0x100000001B3U;
    }
    // 29 bits of FNV-1a, spread over the floats from 2^-100 to 2^-36.
    const auto bits = static_cast<std::uint32_t>(hash ^ (hash >> 32U)) & 0x1FFFFFFFU;
    return std::bit_cast<float>(std::bit_cast<std::uint32_t>(0x1p-100F) + bits);
}

Slot Symbols::slot(std::string_view name) {
    const auto [entry, added] =
        slots_.try_emplace(canonical_name(name), static_cast<Slot>(names_.size()));
    if (added) {
        names_.push_back(entry->first);
    }
    return entry->second;
}

std::optional<Slot> Symbols::find(std::string_view name) const {
    const auto entry = slots_.find(canonical_name(name));
    return entry == slots_.end() ? std::nullopt : std::optional(entry->second);
}

} // namespace cubist::molang
