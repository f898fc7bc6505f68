#pragma once

#include <hwy/cache_control.h>

#include <cstddef>

namespace cubist {

/// Asks the processor for values that will soon be used. A crowd does not fit in its near caches.
template <class Value>
[[gnu::always_inline]] inline void prefetch(const Value* first, std::size_t count = 1) {
    constexpr std::size_t cache_line = 64;
    const auto* bytes = reinterpret_cast<const char*>(first);
    for (std::size_t offset = 0; offset < count * sizeof(Value); offset += cache_line) {
        hwy::Prefetch(bytes + offset);
    }
}

} // namespace cubist
