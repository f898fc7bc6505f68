#include "formats/bbmodel/animations.hpp"
#include "loading/clip_reading.hpp"
#include "model/names.hpp"

#include <algorithm>

namespace cubist::bbmodel {
namespace {

/// Places in a list, by uuid or else by name.
class References {
public:
    explicit References(Json list) {
        for (const std::string_view member : {"uuid", "name"}) {
            for (std::uint32_t place = 0; place < list.size(); ++place) {
                places_.try_emplace(read_text(list.at(place)[member]), place);
            }
        }
        places_.erase("");
    }

    [[nodiscard]] std::optional<std::uint32_t> find(Json reference) const {
        const auto found = places_.find(read_text(reference));
        return found == places_.end() ? std::nullopt : std::optional(found->second);
    }

private:
    std::unordered_map<std::string_view, std::uint32_t> places_;
};

class ControllerReader {
public:
    ControllerReader(const Project& project, const Animations& animations)
        : project_(project), context_(project.context), animations_(animations),
          clips_(project.root["animations"]) {}

    [[nodiscard]] Controller read(Json source, std::string name) const {
        const References states(source["states"].items());
        Controller controller{.name = std::move(name),
                              .initial_state = states.find(source["initial_state"]).value_or(0)};
        for (const Json state : source["states"]) {
            controller.states.push_back(read_state(state, states));
        }
        return controller;
    }

private:
    [[nodiscard]] ControllerState read_state(Json source, const References& states) const {
        ControllerState state{.name = std::string(read_text(source["name"])),
                              .fade_out = std::max(source["blend_transition"].number(0), 0.0F)};
        for (const Json cue : source["animations"].items()) {
            const auto clip = clips_.find(cue["animation"]);
            const std::string_view name =
                clip ? animations_.clips[*clip]->name : read_text(cue["key"]);
            project_.spend(cue, steps_to_copy(name));
            state.cues.push_back(
                {std::string(name), read_program(cue["blend_value"], context_, 1)});
        }
        for (const Json transition : source["transitions"].items()) {
            if (const auto target = states.find(transition["target"])) {
                state.transitions.push_back(
                    {*target, read_program(transition["condition"], context_)});
            } else {
                context_.report(transition["target"].warning("the controller has no such state"));
            }
        }
        for (const Json sound : source["sounds"].items()) {
            state.events.push_back(read_effect(project_, sound, EventKind::sound));
        }
        for (const Json particle : source["particles"].items()) {
            state.events.push_back(read_effect(project_, particle, EventKind::particle));
        }
        state.on_entry = read_script(source["on_entry"]);
        state.on_exit = read_script(source["on_exit"]);
        return state;
    }

    /// Each line stands alone.
    [[nodiscard]] std::vector<molang::Program> read_script(Json script) const {
        std::vector<molang::Program> programs;
        for (const std::string_view line : read_lines(project_, script)) {
            if (!is_command(line)) {
                programs.push_back(compile_from(script, line, context_));
            }
        }
        return programs;
    }

    const Project& project_;
    LoadContext& context_;
    const Animations& animations_;
    References clips_;
};

} // namespace

std::vector<std::shared_ptr<const Controller>> read_controllers(const Project& project,
                                                                const Animations& animations) {
    spend_on_whole(project.root["animation_controllers"], entry_steps, project.context);
    const ControllerReader reader(project, animations);
    UniqueNames names;
    std::vector<std::shared_ptr<const Controller>> controllers;
    for (const Json source : project.root["animation_controllers"].items()) {
        Controller controller =
            reader.read(source, names.take(source["name"].string("controller")));
        if (!controller.states.empty()) {
            controllers.push_back(std::make_shared<const Controller>(std::move(controller)));
        }
    }
    return controllers;
}

} // namespace cubist::bbmodel
