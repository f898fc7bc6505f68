#pragma once

#include "cubist/base/limits.hpp"

#include <string_view>

namespace cubist {

/// Tells from the sizes that a zip's headers claim whether it inflates further than real ones do.
/// Its checks throw a `Failure`.
class BombDetector {
public:
    struct Entry {
        std::string_view path;
        std::size_t size = 0;
        std::size_t packed_size = 0;
    };

    BombDetector(std::size_t archive_size, const Limits& limits)
        : archive_size_(archive_size), limit_(limits.inflated_bytes) {}

    /// Before an entry is read.
    void check(const Entry& entry) const;

    /// For every entry, as the zip is opened. Many that each pass `check`, or that share their
    /// data, make a bomb too.
    void count(const Entry& entry);

private:
    [[nodiscard]] std::size_t most_for(const Entry& entry) const;

    std::size_t archive_size_;
    std::size_t limit_;
    std::size_t total_ = 0;
};

} // namespace cubist
