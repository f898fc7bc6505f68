#include "loading/clip_reading.hpp"

#include "base/text.hpp"
#include "loading/steps.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>

namespace cubist {
namespace {

Interpolation span_between(Interpolation start, Interpolation end) {
    if (start == Interpolation::step) {
        return start;
    }
    for (const Interpolation curve : {Interpolation::catmull_rom, Interpolation::bezier}) {
        if (start == curve || end == curve) {
            return curve;
        }
    }
    return Interpolation::linear;
}

} // namespace

Result<molang::Program> try_compile(Json origin, std::string_view source,
                                    const LoadContext& context,
                                    const molang::Definitions& definitions) {
    spend_at(origin, 2 * entry_steps + 3 * source.size(), context);
    return molang::Program::compile(source, context.limits(), definitions);
}

molang::Program compile_from(Json origin, std::string_view source, LoadContext& context,
                             const molang::Definitions& definitions) {
    auto program = try_compile(origin, source, context, definitions);
    if (!program) {
        context.report(origin.warning(program.error().message));
    }
    return std::move(program).value_or(molang::Program());
}

bool is_command(std::string_view line) {
    return trimmed(line).starts_with('/') || trimmed(line).starts_with('@');
}

molang::Program read_program(Json source, LoadContext& context, float fallback) {
    if (source.is_bool()) {
        return molang::Program(source.boolean() ? 1.0F : 0.0F);
    }
    if (!source.is_string()) {
        return molang::Program(source.number(fallback));
    }
    const std::string_view text = trimmed(source.string());
    if (text.empty()) {
        return molang::Program(fallback);
    }
    // Blockbench saves most numbers as strings, and they need no compiler.
    if (const auto number = parse_number(text);
        number && std::abs(*number) <= std::numeric_limits<float>::max()) {
        return molang::Program(static_cast<float>(*number));
    }
    return compile_from(source, source.string(), context);
}

KeyValue read_key_value(const std::array<Json, 3>& components, glm::vec3 unit, float fallback,
                        Clip& clip, LoadContext& context) {
    KeyValue value;
    for (int axis = 0; axis < 3; ++axis) {
        molang::Program program = read_program(components[axis], context, fallback);
        value.constant[axis] = unit[axis] * program.constant().value_or(1);
        if (!program.constant()) {
            value.programs[axis] = static_cast<ProgramIndex>(clip.programs.size());
            clip.programs.push_back(std::move(program));
        }
    }
    return value;
}

Easing read_easing(Json key, LoadContext& context) {
    const Json name = key["easing"];
    if (!name.is_string() || name.string().empty()) {
        return {};
    }
    auto easing = Easing::named(name.string());
    if (!easing) {
        context.report(
            name.warning(fmt::format("unknown easing \"{}\"; using linear", name.string())));
        return {};
    }
    if (const Json arguments = key["easingArgs"]; arguments.is_array() && arguments.size() > 0) {
        easing->argument = arguments.at(0).number(easing->argument);
    }
    return *easing;
}

void resolve_spans(std::span<Keyframe> keys) {
    if (!std::ranges::is_sorted(keys, {}, &Keyframe::time)) {
        std::ranges::stable_sort(keys, {}, &Keyframe::time);
    }
    for (std::size_t index = 1; index < keys.size(); ++index) {
        Keyframe& start = keys[index - 1];
        const Keyframe& end = keys[index];
        start.interpolation = span_between(start.interpolation, end.interpolation);
        start.easing = start.interpolation == Interpolation::linear ? end.easing : Easing{};
        start.end_handle = end.end_handle;
    }
    if (!keys.empty()) {
        keys.back().interpolation = Interpolation::linear;
        keys.back().easing = {};
    }
}

} // namespace cubist
