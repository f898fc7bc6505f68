#pragma once

#include <cstdint>
#include <string_view>

namespace cubist {

/// Quick on large inputs, and the same on every machine. It tells contents apart, and does not hold
/// against someone who looks for a collision.
[[nodiscard]] std::uint64_t hash_bytes(std::string_view bytes, std::uint64_t seed = 0);

} // namespace cubist
