#pragma once

#include "cubist/base/key.hpp"

#include <cstdint>
#include <iosfwd>
#include <string>

namespace cubist {

enum class Severity : std::uint8_t { warning, error };

/// Something wrong, and where. Any field but the message may be empty.
struct Diagnostic {
    Severity severity = Severity::error;
    Key file;
    std::string pack;
    /// A JSON pointer, `line 12` or `byte 4096`.
    std::string place;
    std::string message;

    /// One line that is safe for a terminal:
    /// `demo:models/fan.bbmodel (pack "base") /elements/3/to: expected 3 numbers`.
    [[nodiscard]] std::string str() const;

    bool operator==(const Diagnostic&) const = default;
    auto operator<=>(const Diagnostic&) const = default;
};

std::ostream& operator<<(std::ostream& stream, const Diagnostic& diagnostic);

} // namespace cubist
