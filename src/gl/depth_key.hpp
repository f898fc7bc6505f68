#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>

namespace cubist::gl {

/// Sorts the greatest depth first, and equal ones by their index. Unlike floats, keys have an order
/// even where a depth is not a number.
class DepthKey {
public:
    DepthKey(float depth, std::size_t index) {
        const auto bits = std::bit_cast<std::uint32_t>(depth);
        constexpr std::uint32_t sign = 0x80000000;
        value_ = std::uint64_t{(bits & sign) != 0 ? bits : bits ^ ~sign} << 32U | index;
    }

    [[nodiscard]] std::uint32_t index() const { return static_cast<std::uint32_t>(value_); }

    bool operator<(DepthKey other) const { return value_ < other.value_; }

private:
    std::uint64_t value_;
};

} // namespace cubist::gl
