#pragma once

#include "cubist/molang/function.hpp"

#include <cstddef>
#include <span>
#include <string_view>

namespace cubist::molang {

/// A `math.` function. Exactly one of `pure` and `random` is set. The result may not be finite.
struct Builtin {
    std::string_view name;
    std::size_t arity = 1;
    float (*pure)(const float* arguments) = nullptr;
    float (*random)(const float* arguments, Context& context) = nullptr;
};

/// All but `sin` and `cos`, which are instructions.
[[nodiscard]] std::span<const Builtin> builtins();

} // namespace cubist::molang
