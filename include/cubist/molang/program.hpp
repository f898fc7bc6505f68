#pragma once

#include "cubist/base/limits.hpp"
#include "cubist/base/result.hpp"

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace cubist::molang {

struct Code;

/// Names whose values are known when compiling, such as a render controller's `texture.default` and
/// `array.skins`. Keys are in lower case.
struct Definitions {
    std::map<std::string, float, std::less<>> constants;
    std::map<std::string, std::vector<float>, std::less<>> arrays;
};

/// A compiled Molang expression or list of statements. Immutable, and cheap to copy.
class Program {
public:
    /// The constant 0.
    Program() = default;
    explicit Program(float constant) : constant_(constant) {}

    /// The error's message says what is wrong and at which column; the caller adds file and place.
    [[nodiscard]] static Result<Program> compile(std::string_view source, const Limits& limits = {},
                                                 const Definitions& definitions = {});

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
/// The empty string is 0, and any other is so small that arithmetic treats it as 0.
[[nodiscard]] float string_value(std::string_view text);

} // namespace cubist::molang
