#include "state/molang_inputs.hpp"

#include "cubist/molang/function.hpp"

#include <algorithm>
#include <array>

namespace viewer {
namespace {

/// The scene writes these itself.
constexpr std::array<std::string_view, 7> clock_queries{"query.anim_time",
                                                        "query.life_time",
                                                        "query.delta_time",
                                                        "query.state_time",
                                                        "query.key_frame_lerp_time",
                                                        "query.all_animations_finished",
                                                        "query.any_animation_finished"};

/// Linking a program enters its names in the table.
struct NameCollector {
    cubist::molang::Symbols symbols;

    void add(const cubist::molang::Program& program) {
        std::ignore = cubist::molang::Function(program, symbols);
    }
    void add(const cubist::ClipEvent& event) { add(event.script); }
    void add(const cubist::Cue& cue) { add(cue.weight); }
    void add(const cubist::Transition& transition) { add(transition.condition); }
    void add(const cubist::Behavior::Visibility& rule) { add(rule.condition); }
    void add(const cubist::Behavior::TextureChoice& choice) { add(choice.texture); }
    void add(const std::shared_ptr<const cubist::Controller>& controller) {
        add(controller->states);
    }
    void add(const cubist::ControllerState& state) {
        add_each(state.cues, state.transitions, state.on_entry, state.on_update, state.on_exit,
                 state.events);
    }
    void add(const std::shared_ptr<const cubist::Clip>& clip) {
        add_each(clip->programs, clip->events, clip->time_update, clip->blend_weight,
                 clip->start_delay, clip->loop_delay);
    }

    template <class Item>
    void add(const std::optional<Item>& item) {
        if (item) {
            add(*item);
        }
    }

    template <std::ranges::range Items>
    void add(const Items& items) {
        for (const auto& item : items) {
            add(item);
        }
    }

    template <class... Parts>
    void add_each(const Parts&... parts) {
        (add(parts), ...);
    }
};

bool is_input(std::string_view name) {
    return (name.starts_with("variable.") || name.starts_with("query.")) &&
           std::ranges::count(clock_queries, name) == 0;
}

} // namespace

std::vector<std::string> molang_inputs(const cubist::Model& model) {
    const cubist::Behavior& behavior = model.behavior;
    NameCollector collector;
    collector.add_each(model.animations.clips, model.animations.controllers, behavior.initialize,
                       behavior.on_update, behavior.cues, behavior.scale, behavior.visibility,
                       behavior.textures);
    std::vector<std::string> names;
    std::ranges::copy_if(collector.symbols.names(), std::back_inserter(names), is_input);
    std::ranges::sort(names);
    return names;
}

} // namespace viewer
