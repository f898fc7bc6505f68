#include "resource/zip_bombs.hpp"

#include "base/failure.hpp"
#include "resource/image_names.hpp"

#include <fmt/core.h>

namespace cubist {
namespace {

/// Models and motions pack to a twentieth at best.
constexpr std::size_t greatest_ratio = 64;

} // namespace

std::size_t BombDetector::most_for(const Entry& entry) const {
    // A BMP of one colour packs to nearly nothing, and the limits on pixels bound what it becomes.
    if (has_image_suffix(entry.path)) {
        return limit_;
    }
    constexpr std::size_t share_at_any_ratio = 32;
    return std::min(limit_, limit_ / share_at_any_ratio +
                                greatest_ratio * std::min(entry.packed_size, archive_size_));
}

void BombDetector::check(const Entry& entry) const {
    check_limit(entry.size, limit_, "bytes", "inflated_bytes");
    if (entry.size > most_for(entry)) {
        fail(fmt::format("{} packed bytes inflate to {}, and may to {} (Limits::inflated_bytes)",
                         entry.packed_size, entry.size, most_for(entry)));
    }
}

void BombDetector::count(const Entry& entry) {
    if (entry.size > most_for(entry)) {
        return;
    }
    // A zip in a zip inflates again.
    const std::size_t weight = ends_with_ignoring_case(entry.path, ".zip") ? 16 : 1;
    total_ += std::max(weight * entry.size, std::min(entry.packed_size, archive_size_));
    if (total_ - std::min(total_, greatest_ratio * archive_size_) > limit_) {
        fail(fmt::format("its entries inflate past {} times its size by more than {} bytes "
                         "(Limits::inflated_bytes)",
                         greatest_ratio, limit_));
    }
}

} // namespace cubist
