#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace cubist {

/// Reshapes the progress from one key to the next, by GeckoLib's formulas.
struct Easing {
    enum class Shape : std::uint8_t {
        linear,
        step,
        sine,
        quad,
        cubic,
        quart,
        quint,
        expo,
        circ,
        back,
        elastic,
        bounce
    };
    enum class Ends : std::uint8_t { in, out, in_out };

    Shape shape = Shape::linear;
    Ends ends = Ends::in;
    /// Steps, overshoot or bounciness.
    float argument = 1;

    /// Reads a name such as `easeInOutBack`, in any case, with that shape's default argument.
    [[nodiscard]] static std::optional<Easing> named(std::string_view name);

    /// `progress` runs from 0 to 1.
    [[nodiscard]] float operator()(float progress) const;
};

} // namespace cubist
