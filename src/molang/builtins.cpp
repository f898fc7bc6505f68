#include "molang/builtins.hpp"

#include "molang/arithmetic.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

namespace cubist::molang {
namespace {

constexpr float half_turn = std::numbers::pi_v<float>;

float degrees(double radians) { return static_cast<float>(radians * (180 / std::numbers::pi)); }

float blend(float from, float to, float share) { return from + (to - from) * share; }

/// The same direction, from -180 up to but not including 180.
float least_angle(float angle) {
    const float nearest = std::remainder(angle, 360.0F);
    return nearest == 180 ? -180 : nearest;
}

/// From 0 up to but not including 1, by SplitMix64.
float draw(std::uint64_t& state) {
    state += 0x9E3779B97F4A7C15U;
    std::uint64_t bits = (state ^ (state >> 30U)) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ (bits >> 27U)) * 0x94D049BB133111EBU;
    return static_cast<float>(bits >> 40U) * 0x1p-24F;
}

float random_real(const float* range, Context& context) {
    return blend(range[0], range[1], draw(context.random));
}

float random_whole(const float* range, Context& context) {
    const float low = std::round(std::min(range[0], range[1]));
    const float high = std::round(std::max(range[0], range[1]));
    return std::min(low + std::floor((high - low + 1) * draw(context.random)), high);
}

template <auto Die>
float roll(const float* arguments, Context& context) {
    const int dice = static_cast<int>(std::clamp(finite_or_zero(arguments[0]), 0.0F, max_turns));
    float sum = 0;
    for (int die = 0; die < dice && context.steps_left > 0; ++die, --context.steps_left) {
        sum += Die(arguments + 1, context);
    }
    return sum;
}

// Penner's easings, each in its "in" form. Two of them widen when they ease both ends.

float quad(float t) { return t * t; }
float cubic(float t) { return t * t * t; }
float quart(float t) { return quad(t * t); }
float quint(float t) { return quart(t) * t; }
float quarter_sine(float t) { return 1 - sine_of_degrees(90 * t, Phase::cosine); }
float expo(float t) { return t == 0 ? 0 : std::exp2(10 * (t - 1)); }
float circ(float t) { return 1 - std::sqrt(1 - t * t); }

float overshoot(float t, float amount) { return t * t * ((amount + 1) * t - amount); }
float back(float t) { return overshoot(t, 1.70158F); }
float back_wide(float t) { return overshoot(t, 1.70158F * 1.525F); }

float spring(float t, float period) { return expo(t) * std::cos((t - 1) * 2 * half_turn / period); }
float elastic(float t) { return spring(t, 0.3F); }
float elastic_wide(float t) { return spring(t, 0.45F); }

float bounce(float t) {
    const float x = (1 - t) * 2.75F;
    return std::max({1 - quad(x), 0.25F - quad(x - 1.5F), 0.0625F - quad(x - 2.25F),
                     0.015625F - quad(x - 2.625F)});
}

template <auto Shape>
float ease_in(const float* a) {
    return blend(a[0], a[1], Shape(a[2]));
}

template <auto Shape>
float ease_out(const float* a) {
    return blend(a[0], a[1], 1 - Shape(1 - a[2]));
}

template <auto Shape>
float ease_in_out(const float* a) {
    return blend(a[0], a[1], a[2] < 0.5F ? Shape(2 * a[2]) / 2 : 1 - Shape(2 - 2 * a[2]) / 2);
}

constexpr auto builtin_table = std::to_array<Builtin>({
    {"abs", 1, [](const float* a) { return std::abs(a[0]); }},
    {"acos", 1, [](const float* a) { return degrees(std::acos(double{a[0]})); }},
    {"asin", 1, [](const float* a) { return degrees(std::asin(double{a[0]})); }},
    {"atan", 1, [](const float* a) { return degrees(std::atan(double{a[0]})); }},
    {"atan2", 2, [](const float* a) { return degrees(std::atan2(double{a[0]}, double{a[1]})); }},
    {"ceil", 1, [](const float* a) { return std::ceil(a[0]); }},
    {"clamp", 3, [](const float* a) { return std::max(std::min(a[0], a[2]), a[1]); }},
    {"copy_sign", 2, [](const float* a) { return a[1] < 0 ? -std::abs(a[0]) : std::abs(a[0]); }},
    {"exp", 1, [](const float* a) { return std::exp(a[0]); }},
    {"floor", 1, [](const float* a) { return std::floor(a[0]); }},
    {"hermite_blend", 1, [](const float* a) { return a[0] * a[0] * (3 - 2 * a[0]); }},
    {"inverse_lerp", 3, [](const float* a) { return (a[2] - a[0]) / (a[1] - a[0]); }},
    {"lerp", 3, [](const float* a) { return blend(a[0], a[1], a[2]); }},
    {"lerprotate", 3, [](const float* a) { return a[0] + least_angle(a[1] - a[0]) * a[2]; }},
    {"ln", 1, [](const float* a) { return std::log(a[0]); }},
    {"max", 2, [](const float* a) { return std::max(a[0], a[1]); }},
    {"min", 2, [](const float* a) { return std::min(a[0], a[1]); }},
    {"min_angle", 1, [](const float* a) { return least_angle(a[0]); }},
    {"mod", 2, [](const float* a) { return std::fmod(a[0], a[1]); }},
    {"pow", 2, [](const float* a) { return std::pow(a[0], a[1]); }},
    {"round", 1, [](const float* a) { return std::round(a[0]); }},
    {"sign", 1, [](const float* a) { return truth_of(a[0] > 0) - truth_of(a[0] < 0); }},
    {"sqrt", 1, [](const float* a) { return std::sqrt(a[0]); }},
    {"to_deg", 1, [](const float* a) { return degrees(a[0]); }},
    {"to_rad", 1, [](const float* a) { return a[0] * (half_turn / 180); }},
    {"trunc", 1, [](const float* a) { return std::trunc(a[0]); }},
    {"random", 2, nullptr, random_real},
    {"random_integer", 2, nullptr, random_whole},
    {"die_roll", 3, nullptr, roll<random_real>},
    {"die_roll_integer", 3, nullptr, roll<random_whole>},
    {"ease_in_quad", 3, ease_in<quad>},
    {"ease_out_quad", 3, ease_out<quad>},
    {"ease_in_out_quad", 3, ease_in_out<quad>},
    {"ease_in_cubic", 3, ease_in<cubic>},
    {"ease_out_cubic", 3, ease_out<cubic>},
    {"ease_in_out_cubic", 3, ease_in_out<cubic>},
    {"ease_in_quart", 3, ease_in<quart>},
    {"ease_out_quart", 3, ease_out<quart>},
    {"ease_in_out_quart", 3, ease_in_out<quart>},
    {"ease_in_quint", 3, ease_in<quint>},
    {"ease_out_quint", 3, ease_out<quint>},
    {"ease_in_out_quint", 3, ease_in_out<quint>},
    {"ease_in_sine", 3, ease_in<quarter_sine>},
    {"ease_out_sine", 3, ease_out<quarter_sine>},
    {"ease_in_out_sine", 3, ease_in_out<quarter_sine>},
    {"ease_in_expo", 3, ease_in<expo>},
    {"ease_out_expo", 3, ease_out<expo>},
    {"ease_in_out_expo", 3, ease_in_out<expo>},
    {"ease_in_circ", 3, ease_in<circ>},
    {"ease_out_circ", 3, ease_out<circ>},
    {"ease_in_out_circ", 3, ease_in_out<circ>},
    {"ease_in_back", 3, ease_in<back>},
    {"ease_out_back", 3, ease_out<back>},
    {"ease_in_out_back", 3, ease_in_out<back_wide>},
    {"ease_in_elastic", 3, ease_in<elastic>},
    {"ease_out_elastic", 3, ease_out<elastic>},
    {"ease_in_out_elastic", 3, ease_in_out<elastic_wide>},
    {"ease_in_bounce", 3, ease_in<bounce>},
    {"ease_out_bounce", 3, ease_out<bounce>},
    {"ease_in_out_bounce", 3, ease_in_out<bounce>},
});

} // namespace

std::span<const Builtin> builtins() { return builtin_table; }

} // namespace cubist::molang
