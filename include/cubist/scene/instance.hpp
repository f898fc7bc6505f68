#pragma once

#include <compare>
#include <cstdint>
#include <functional>

namespace cubist {

/// Names an instance in one scene. Once the instance is removed its handle names nothing, even when
/// its slot is used again. A default handle never names anything.
struct Instance {
    std::uint32_t slot = 0;
    std::uint32_t generation = 0;

    auto operator<=>(const Instance&) const = default;
};

} // namespace cubist

template <>
struct std::hash<cubist::Instance> {
    std::size_t operator()(cubist::Instance instance) const noexcept { return instance.slot; }
};
