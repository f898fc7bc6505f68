#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

namespace cubist::molang {

/// What one evaluation uses up.
struct Resources {
    /// The state of the random numbers.
    std::uint64_t& random;
    /// How many more instructions loops may repeat, and dice may be rolled.
    std::int64_t& fuel;
};

/// A `math.` function. Exactly one of `pure` and `random` is set. The result may not be finite.
struct Builtin {
    std::string_view name;
    std::size_t arity = 1;
    float (*pure)(const float* arguments) = nullptr;
    float (*random)(const float* arguments, Resources& resources) = nullptr;
};

/// All but `sin` and `cos`, which are instructions.
[[nodiscard]] std::span<const Builtin> builtins();

} // namespace cubist::molang
