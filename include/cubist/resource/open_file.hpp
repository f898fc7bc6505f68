#pragma once

#include "cubist/base/result.hpp"

#include <optional>
#include <span>
#include <string_view>

namespace cubist {

/// One version of a file, read in parts. Several threads read it at once.
class OpenFile {
public:
    virtual ~OpenFile() = default;

    [[nodiscard]] virtual std::size_t size() const = 0;

    /// Fills `target`, which ends within the file. Fails if the file has changed since it was
    /// opened.
    [[nodiscard]] virtual Result<void> read(std::size_t offset, std::span<char> target) const = 0;

    /// All of it, if it is in memory anyway.
    [[nodiscard]] virtual std::optional<std::string_view> in_memory() const { return std::nullopt; }
};

} // namespace cubist
