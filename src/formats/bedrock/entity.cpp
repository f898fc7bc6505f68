#include "base/failure.hpp"
#include "base/text.hpp"
#include "formats/bedrock/animations.hpp"
#include "formats/bedrock/loader.hpp"
#include "formats/bedrock/rendering.hpp"

#include <fmt/core.h>

namespace cubist::bedrock {
namespace {

/// The game reads the names under `scripts` in any letter case.
Json script_named(const ShortNames& scripts, std::string_view name) {
    const auto script = scripts.find(name);
    return script == scripts.end() ? Json() : script->second;
}

std::optional<std::array<molang::Program, 3>> read_scale(const ShortNames& scripts,
                                                         LoadContext& context) {
    const Json overall = script_named(scripts, "scale");
    std::array<molang::Program, 3> scale;
    bool is_scaled = false;
    for (std::size_t axis = 0; axis < scale.size(); ++axis) {
        const Json along = script_named(scripts, fmt::format("scale{}", "xyz"[axis]));
        scale[axis] = compile_from(along ? along : overall,
                                   fmt::format("{} * {}", operand_text(overall, context, 1),
                                               operand_text(along, context, 1)),
                                   context);
        is_scaled = is_scaled || scale[axis].constant() != 1;
    }
    return is_scaled ? std::optional(scale) : std::nullopt;
}

/// Brings clips and controllers into a model under an entity's short names.
class Animator {
public:
    Animator(const EntityFile& entity, Model& model)
        : entity_(entity), context_(entity.context()), model_(model),
          names_(short_names(entity.description()["animations"])),
          sounds_(short_names(entity.description()["sound_effects"])),
          particles_(short_names(entity.description()["particle_effects"])) {}

    void run(Json animate) {
        for (const auto& [folded, entry] : names_) {
            const std::string name(entry.name());
            if (!add_clip(entry, name) && !add_controller(entry, name)) {
                entity_.report_missing(entry, "animation", entry.string());
            }
        }
        // These play unasked, unless `animate` has taken over from them. Their short names may be
        // those of clips too, so they keep their own.
        for (const Weighted& legacy :
             read_weighted(animate ? Json() : entity_.description()["animation_controllers"])) {
            const Json entry = legacy.weight ? legacy.weight : legacy.source;
            const std::string name(entry.string());
            if (add_controller(entry, name)) {
                model_.behavior.cues.push_back({name});
            } else {
                entity_.report_missing(entry, "controller", name);
            }
        }
        for (Cue& cue : read_cues(animate, context_)) {
            resolve(cue, animate);
            model_.behavior.cues.push_back(std::move(cue));
        }
    }

private:
    /// These tell whether a pack has the definition, even a broken one.
    bool add_clip(Json entry, const std::string& name) {
        if (entry.string().starts_with("controller.")) {
            return false;
        }
        const auto definition = find_definition(context_, Kind::clip, entry.string());
        if (!definition) {
            return false;
        }
        if (auto clip = reported(context_, [&] { return read_clip(definition->body, context_); })) {
            clip->name = name;
            resolve(clip->events);
            model_.animations.clips.push_back(std::make_shared<const Clip>(std::move(*clip)));
        }
        return true;
    }

    bool add_controller(Json entry, const std::string& name) {
        const auto definition = find_definition(context_, Kind::controller, entry.string());
        if (!definition) {
            return false;
        }
        if (auto controller =
                reported(context_, [&] { return read_controller(definition->body, context_); })) {
            controller->name = name;
            for (ControllerState& state : controller->states) {
                resolve(state.events);
                for (Cue& cue : state.cues) {
                    resolve(cue, entry);
                }
            }
            model_.animations.controllers.push_back(
                std::make_shared<const Controller>(std::move(*controller)));
        }
        return true;
    }

    /// Spells the cue's name as the entity does.
    void resolve(Cue& cue, Json source) const {
        if (const auto entry = names_.find(lowercase(cue.name)); entry != names_.end()) {
            cue.name = entry->second.name();
        } else {
            context_.report(source.warning(fmt::format(
                "it plays \"{}\", which is not among the entity's animations", cue.name)));
        }
    }

    /// Gives effects the identifiers that their short names stand for.
    void resolve(std::vector<ClipEvent>& events) const {
        for (ClipEvent& event : events) {
            const ShortNames& effects = event.kind == EventKind::sound ? sounds_ : particles_;
            const auto effect = effects.find(lowercase(event.name));
            if (event.kind != EventKind::timeline && effect != effects.end()) {
                const Json entry = effect->second;
                event.name = (entry.is_object() ? entry["effect"] : entry).string(event.name);
                spend_at(entry, steps_to_copy(event.name), context_);
            }
        }
    }

    const EntityFile& entity_;
    LoadContext& context_;
    Model& model_;
    ShortNames names_;
    ShortNames sounds_;
    ShortNames particles_;
};

} // namespace

Model load_entity(LoadContext& context) {
    const EntityFile entity(context);
    const ShortNames scripts = short_names(entity.description()["scripts"]);
    ModelBuilder builder;
    Behavior& behavior = builder.model().behavior;
    behavior.initialize = read_script(script_named(scripts, "initialize"), context);
    behavior.on_update = read_script(script_named(scripts, "pre_animation"), context);
    behavior.scale = read_scale(scripts, context);
    Animator(entity, builder.model()).run(script_named(scripts, "animate"));
    if (!behavior.cues.empty()) {
        // The game supplies it, and the walk of every humanoid is divided by it.
        behavior.initialize.insert(behavior.initialize.begin(),
                                   or_throw(molang::Program::compile(
                                       "v.gliding_speed_value = v.gliding_speed_value ?? 1;")));
    }

    IdleEntity idle(context.limits());
    for (const auto* script : {&behavior.initialize, &behavior.on_update}) {
        for (const molang::Program& program : *script) {
            idle.evaluate(program);
        }
    }
    add_rendering(entity, idle, builder);
    return std::move(builder).finish();
}

} // namespace cubist::bedrock
