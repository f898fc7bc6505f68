#include "base/text.hpp"
#include "formats/bedrock/animations.hpp"
#include "formats/bedrock/scripts.hpp"
#include "loading/clip_reading.hpp"
#include "loading/steps.hpp"
#include "molang/lexer.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

namespace cubist::bedrock {
namespace {

/// Sets a variable to its `input`, passed through the straight pieces of `remap_curve`.
molang::Program read_variable(Json variable, LoadContext& context) {
    const std::string name = fmt::format("v.{}", variable.name());
    if (!molang::is_name(name)) {
        context.report(
            variable.warning("a variable's name may have only letters, digits, _ and ."));
        return {};
    }
    std::map<float, float> points;
    for (const Json point : variable["remap_curve"].members()) {
        points[time_of(point)] = point.number();
    }
    std::string curve = points.empty() ? "t.input" : fmt::format("{}", points.begin()->second);
    for (auto to = points.begin(); to != points.end() && std::next(to) != points.end();) {
        const auto from = to++;
        curve += fmt::format(" + ({}) * math.clamp(math.inverse_lerp({}, {}, t.input), 0, 1)",
                             to->second - from->second, from->first, to->first);
    }
    return compile_from(variable,
                        fmt::format("t.input = {}; {} = {};",
                                    operand_text(variable["input"], context, 0), name, curve),
                        context);
}

/// Of a curve, only its length is kept.
float read_fade(Json fade) {
    if (!fade.is_object()) {
        return std::max(fade.number(0), 0.0F);
    }
    float seconds = 0;
    for (const Json point : fade) {
        seconds = std::max(seconds, time_of(point));
    }
    return seconds;
}

/// Places by name in lower case.
using StateNames = StringMap<std::uint32_t>;

std::optional<std::uint32_t> find_state(const StateNames& states, std::string_view name,
                                        Json source, LoadContext& context) {
    const auto state = states.find(lowercase(name));
    if (state == states.end()) {
        context.report(source.warning(fmt::format("there is no state \"{}\"", name)));
        return std::nullopt;
    }
    return state->second;
}

ControllerState read_state(Json body, const StateNames& states, LoadContext& context) {
    ControllerState state{.name = std::string(body.members().name()),
                          .cues = read_cues(body["animations"], context),
                          .on_entry = read_script(body["on_entry"], context),
                          .on_exit = read_script(body["on_exit"], context),
                          .fade_out = read_fade(body["blend_transition"])};
    for (const Weighted& transition : read_weighted(body["transitions"])) {
        if (const auto next = find_state(states, transition.name, transition.source, context)) {
            state.transitions.push_back({*next, read_program(transition.weight, context, 1)});
        }
    }
    for (const Json variable : body["variables"].members()) {
        state.on_update.push_back(read_variable(variable, context));
    }
    read_effects(body["sound_effects"], EventKind::sound, 0, context, state.events);
    read_effects(body["particle_effects"], EventKind::particle, 0, context, state.events);
    return state;
}

} // namespace

std::vector<Weighted> read_weighted(Json list) {
    std::vector<Weighted> entries;
    for (const Json item : one_or_many(list)) {
        if (!item.is_object()) {
            entries.push_back({item.string(), {}, item});
            continue;
        }
        for (const Json member : item) {
            entries.push_back({member.name(), member, member});
        }
    }
    return entries;
}

std::vector<Cue> read_cues(Json list, LoadContext& context) {
    std::vector<Cue> cues;
    for (const Weighted& cue : read_weighted(list)) {
        cues.push_back({std::string(cue.name), read_program(cue.weight, context, 1)});
    }
    return cues;
}

Controller read_controller(Json body, LoadContext& context) {
    spend_on_whole(body, entry_steps, context);
    const Json states = body.members()["states"].members();
    if (states.size() == 0) {
        states.fail("expected at least one state");
    }
    StateNames names;
    for (std::uint32_t index = 0; index < states.size(); ++index) {
        names[lowercase(states.at(index).name())] = index;
    }
    Controller controller{.name = std::string(body.name())};
    const Json initial = body["initial_state"];
    if (initial || names.contains("default")) {
        controller.initial_state =
            find_state(names, initial.string("default"), initial, context).value_or(0);
    }
    for (const Json state : states) {
        controller.states.push_back(read_state(state, names, context));
    }
    return controller;
}

} // namespace cubist::bedrock
