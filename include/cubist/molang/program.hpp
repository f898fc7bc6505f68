#pragma once

#include "cubist/base/limits.hpp"
#include "cubist/base/result.hpp"

#include <memory>
#include <optional>
#include <string_view>

namespace cubist::molang {

struct Code;

/// A compiled Molang expression or list of statements. Immutable, and cheap to copy.
class Program {
public:
    /// The constant 0.
    Program() = default;
    explicit Program(float constant) : constant_(constant) {}

    /// The error's message says what is wrong and at which column; the caller adds file and place.
    [[nodiscard]] static Result<Program> compile(std::string_view source,
                                                 const Limits& limits = {});

    /// Its value, if it reads and changes nothing.
    [[nodiscard]] std::optional<float> constant() const {
        return code_ ? std::nullopt : std::optional(constant_);
    }

private:
    friend class Function;

    std::shared_ptr<const Code> code_;
    float constant_ = 0;
};

/// The number that stands for a string, so that a host can answer `query.name == 'Toast'`.
[[nodiscard]] float string_value(std::string_view text);

} // namespace cubist::molang
