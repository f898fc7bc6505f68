#pragma once

#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <numbers>

namespace cubist::molang {

/// The sine around a whole degree, as a parabola in degrees.
struct SineArc {
    float value = 0;
    float slope = 0;
    float bend = 0;
};

[[nodiscard]] constexpr std::array<SineArc, 360> make_sine_arcs() {
    constexpr double degree = std::numbers::pi / 180;
    const auto sine = [](int degrees) {
        const int past_zero = degrees % 180;
        const double x = (past_zero > 90 ? 180 - past_zero : past_zero) * degree;
        double sum = 0;
        double term = x;
        for (int power = 3; power < 24; power += 2) {
            sum += term;
            term *= -x * x / (power * (power - 1));
        }
        return degrees % 360 > 180 ? -sum : sum;
    };
    std::array<SineArc, 360> arcs;
    for (int at = 0; at < 360; ++at) {
        arcs[at] = {static_cast<float>(sine(at)), static_cast<float>(sine(at + 90) * degree),
                    static_cast<float>(sine(at) * degree * degree / -2)};
    }
    return arcs;
}

inline constexpr std::array<SineArc, 360> sine_arcs = make_sine_arcs();

/// Degrees that are added to the angle without rounding.
enum class Phase : std::uint32_t { sine = 0, cosine = 90 };

/// Adding this to a small angle leaves the nearest whole degree in the low bits.
inline constexpr float degree_rounder = 0x1.8p23F;

/// Within about four million degrees of 0, and so not `unset`.
[[nodiscard]] inline bool is_small_angle(float degrees) {
    return std::bit_cast<std::uint32_t>(degrees + degree_rounder) >> 23U ==
           std::bit_cast<std::uint32_t>(degree_rounder) >> 23U;
}

[[nodiscard]] inline float sine_of_small_angle(float degrees, Phase phase) {
    constexpr std::uint32_t to_whole_turns =
        360 - std::bit_cast<std::uint32_t>(degree_rounder) % 360;
    const float shifted = degrees + degree_rounder;
    const SineArc& arc = sine_arcs[(std::bit_cast<std::uint32_t>(shifted) + to_whole_turns +
                                    static_cast<std::uint32_t>(phase)) %
                                   360];
    const float rest = degrees - (shifted - degree_rounder);
    return arc.value + rest * (arc.slope + rest * arc.bend);
}

/// The nearest float at whole degrees, and within 2e-7 between them. 0 for what is not finite.
[[nodiscard]] inline float sine_of_degrees(float degrees, Phase phase) {
    if (!is_small_angle(degrees)) [[unlikely]] {
        return std::isfinite(degrees) ? sine_of_small_angle(std::fmod(degrees, 360.0F), phase) : 0;
    }
    return sine_of_small_angle(degrees, phase);
}

} // namespace cubist::molang
