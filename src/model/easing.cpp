#include "cubist/model/easing.hpp"

#include "base/text.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <utility>

namespace cubist {
namespace {

using Shape = Easing::Shape;
using Ends = Easing::Ends;

float squared(float value) { return value * value; }

/// The lowest of a rising parabola and three ever smaller rebounds.
float bounce_in(float t, float bounciness) {
    const float first = bounciness;
    const float second = first * bounciness;
    const float third = second * bounciness;
    return std::min({121.0F / 16 * t * t, 121.0F / 4 * first * squared(t - 6.0F / 11) + 1 - first,
                     121 * second * squared(t - 9.0F / 11) + 1 - second,
                     484 * third * squared(t - 10.5F / 11) + 1 - third});
}

float ease_in(Shape shape, float t, float argument) {
    constexpr float pi = std::numbers::pi_v<float>;
    switch (shape) {
    case Shape::linear:
        break;
    case Shape::step: {
        const float steps = std::max(argument, 1.0F);
        return std::floor(steps * t) / steps;
    }
    case Shape::sine:
        return 1 - std::cos(t * pi / 2);
    case Shape::quad:
        return t * t;
    case Shape::cubic:
        return t * t * t;
    case Shape::quart:
        return squared(t * t);
    case Shape::quint:
        return squared(t * t) * t;
    case Shape::expo:
        return std::exp2(10 * (t - 1));
    case Shape::circ:
        return 1 - std::sqrt(std::max(1 - t * t, 0.0F));
    case Shape::back: {
        const float overshoot = 1.70158F * argument;
        return t * t * ((overshoot + 1) * t - overshoot);
    }
    case Shape::elastic: {
        const float decay = std::cos(t * pi / 2);
        return 1 - decay * decay * decay * std::cos(argument * pi * t);
    }
    case Shape::bounce:
        return bounce_in(t, argument);
    }
    return t;
}

} // namespace

std::optional<Easing> Easing::named(std::string_view name) {
    constexpr std::array<std::pair<std::string_view, Ends>, 3> prefixes{
        {{"easein", Ends::in}, {"easeout", Ends::out}, {"easeinout", Ends::in_out}}};
    constexpr std::array<std::pair<std::string_view, Shape>, 10> suffixes{
        {{"sine", Shape::sine},
         {"quad", Shape::quad},
         {"cubic", Shape::cubic},
         {"quart", Shape::quart},
         {"quint", Shape::quint},
         {"expo", Shape::expo},
         {"circ", Shape::circ},
         {"back", Shape::back},
         {"elastic", Shape::elastic},
         {"bounce", Shape::bounce}}};

    const std::string lower = lowercase(name);
    if (lower == "linear" || lower == "none") {
        return Easing{};
    }
    if (lower == "step") {
        return Easing{.shape = Shape::step, .argument = 5};
    }
    for (const auto& [prefix, named_ends] : prefixes) {
        for (const auto& [suffix, named_shape] : suffixes) {
            if (lower.size() == prefix.size() + suffix.size() && lower.starts_with(prefix) &&
                lower.ends_with(suffix)) {
                return Easing{named_shape, named_ends, named_shape == Shape::bounce ? 0.5F : 1.0F};
            }
        }
    }
    return std::nullopt;
}

float Easing::operator()(float progress) const {
    if (ends == Ends::in) {
        return ease_in(shape, progress, argument);
    }
    if (ends == Ends::out) {
        return 1 - ease_in(shape, 1 - progress, argument);
    }
    return progress < 0.5F ? ease_in(shape, 2 * progress, argument) / 2
                           : 1 - ease_in(shape, 2 - 2 * progress, argument) / 2;
}

} // namespace cubist
