#include "formats/gltf/budget.hpp"

#include "base/failure.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace cubist::gltf {

void Budget::spend(std::size_t bytes) {
    // Data that is used once grows at most about tenfold, as keys and flat triangles do.
    constexpr std::size_t growth = 16;
    const std::size_t spent = spent_ += bytes;
    if (spent - std::min(spent, growth * earned_) > limit_) {
        fail(fmt::format(
            "it expands to over {} bytes, which passes {} times its size by more than {} "
            "(Limits::inflated_bytes)",
            spent - 1, growth, limit_));
    }
}

void Budget::inflate(std::size_t bytes) {
    check_limit(inflated_ += bytes, limit_, "decompressed bytes", "inflated_bytes");
}

} // namespace cubist::gltf
