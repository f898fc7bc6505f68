#pragma once

#include "cubist/molang/program.hpp"

#include <cstdint>
#include <limits>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace cubist::molang {

/// Where a name's value is kept in `Context::slots`.
using Slot = std::uint32_t;

/// What a slot holds until it is written. It reads as 0, and is what `??` tests for.
inline constexpr float unset = std::numeric_limits<float>::quiet_NaN();

/// A name in lower case, with `q.`, `v.`, `t.` and `c.` written out.
[[nodiscard]] std::string canonical_name(std::string_view name);

/// Gives each variable, query and context name a slot, counting from 0. Programs that are linked
/// against one table share their variables.
class Symbols {
public:
    /// Adds the name if it is new. Any spelling will do.
    Slot slot(std::string_view name);
    [[nodiscard]] std::optional<Slot> find(std::string_view name) const;

    /// Canonical names, by slot.
    [[nodiscard]] std::span<const std::string> names() const { return names_; }

private:
    std::vector<std::string> names_;
    std::map<std::string, Slot, std::less<>> slots_;
};

/// Answers the queries that have arguments, and those whose slot is `unset`.
class Host {
public:
    virtual ~Host() = default;

    /// `unset` for a query that it does not know, which then has its slot's value.
    [[nodiscard]] virtual float query(Slot slot, std::span<const float> arguments) = 0;
};

/// All that an evaluation reads and changes.
struct Context {
    /// One value for each name in the `Symbols`.
    std::span<float> slots;
    Host* host = nullptr;
    /// The value of `this`.
    float self = 0;
    /// The state of `math.random`. Any value is a seed.
    std::uint64_t random = 0;
    /// How many more instructions loops may repeat. One that runs out gives 0. Refill it each
    /// frame.
    std::int64_t steps_left = static_cast<std::int64_t>(Limits{}.molang_steps);
};

/// A program whose names are resolved to slots.
class Function {
public:
    /// The constant 0.
    Function() = default;
    Function(Program program, Symbols& symbols);

    /// Always finite: an error gives 0. Never allocates. Threads may share a function.
    float operator()(Context& context) const;

private:
    Program program_;
    std::vector<Slot> slots_;
};

} // namespace cubist::molang
