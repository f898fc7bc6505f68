#include "formats/bedrock/rendering.hpp"

#include "formats/bedrock/animations.hpp"
#include "formats/bedrock/assembly.hpp"
#include "formats/bedrock/painter.hpp"
#include "formats/bedrock/render_controller.hpp"

#include <algorithm>
#include <array>

namespace cubist::bedrock {
namespace {

/// `*` is any text.
bool fits(std::string_view name, std::string_view pattern) {
    const std::size_t star = pattern.find('*');
    if (star == std::string_view::npos || !name.starts_with(pattern.substr(0, star))) {
        return name == pattern;
    }
    name.remove_prefix(star);
    pattern.remove_prefix(star + 1);
    for (std::size_t next = 0; (next = pattern.find('*')) != std::string_view::npos;) {
        const std::size_t found = name.find(pattern.substr(0, next));
        if (found == std::string_view::npos) {
            return false;
        }
        name.remove_prefix(found + next);
        pattern.remove_prefix(next + 1);
    }
    return name.ends_with(pattern);
}

/// The last that fits counts.
template <class T>
T rule_for(std::string_view bone, const std::vector<BoneRule<T>>& rules,
           const LoadContext& context) {
    std::size_t steps = 0;
    const auto last = std::find_if(rules.rbegin(), rules.rend(), [&](const BoneRule<T>& rule) {
        steps += (1 + steps_to_copy(rule.pattern)) * (1 + steps_to_copy(bone));
        return steps > context.limits().load_steps || fits(bone, rule.pattern);
    });
    or_throw(context.spend(steps));
    return last == rules.rend() ? T() : last->value;
}

/// The game's controllers that draw just the defaults, which most packs borrow.
bool draws_defaults(std::string_view controller) {
    constexpr std::array<std::string_view, 3> names{
        "controller.render.default", "controller.render.item_default", "controller.render.armor"};
    return std::ranges::find(names, lowercase(controller)) != names.end();
}

/// One geometry, drawn by one controller.
struct Pass {
    const RenderController* controller;
    const GeometryOption* option;
    const Geometry* geometry;
};

class PassBuilder {
public:
    PassBuilder(const EntityFile& entity, IdleEntity& idle, ModelBuilder& builder)
        : entity_(entity), context_(entity.context()), idle_(idle), builder_(builder),
          wardrobe_{short_names(entity.description()["geometry"]),
                    short_names(entity.description()["textures"]),
                    short_names(entity.description()["materials"])},
          painter_(entity, idle, builder) {}

    void run() {
        check_wardrobe();
        const std::vector<RenderController> controllers = read_controllers();
        std::vector<Pass> passes;
        for (const RenderController& controller : controllers) {
            for (const GeometryOption& option : controller.geometries) {
                const Geometry* geometry = geometry_of(option.entry);
                if (geometry != nullptr && controller.condition.constant() != 0 &&
                    option.is_picked.constant() != 0) {
                    passes.push_back({&controller, &option, geometry});
                }
            }
        }
        require_a_geometry();
        // A search by name finds the first bone or locator, which should be one that shows.
        for (const Pass& pass : passes) {
            if (idle_.evaluate(pass.controller->condition) != 0 &&
                idle_.evaluate(pass.option->is_picked) != 0) {
                armature_of(pass);
            }
        }
        for (const Pass& pass : passes) {
            draw(pass);
        }
    }

private:
    /// Reports what is missing, whether or not a controller picks it.
    void check_wardrobe() const {
        for (const auto& [name, entry] : wardrobe_.geometries) {
            if (!find_definition(context_, Kind::geometry, entry.string())) {
                entity_.report_missing(entry, "geometry", entry.string());
            }
        }
        for (const auto& [name, entry] : wardrobe_.textures) {
            std::ignore = entity_.find_texture(entry);
        }
    }

    void require_a_geometry() const {
        const auto is_lost = [this](const auto& geometry) {
            return !geometry.second && !entity_.is_the_games(geometry.first);
        };
        if (!geometries_.empty() && std::ranges::all_of(geometries_, is_lost)) {
            entity_.description()["geometry"].fail("no geometry could be loaded");
        }
    }

    std::vector<RenderController> read_controllers() {
        std::vector<RenderController> controllers;
        for (const Weighted& use : read_weighted(entity_.description()["render_controllers"])) {
            const auto definition = find_definition(context_, Kind::render_controller, use.name);
            if (!definition && !draws_defaults(use.name)) {
                entity_.report_missing(use.source, "render controller", use.name);
            }
            // The first usually draws the body, so the defaults stand in for it.
            if (definition || draws_defaults(use.name) || controllers.empty()) {
                controllers.push_back(read_render_controller(definition ? definition->body : Json(),
                                                             use.weight, wardrobe_, idle_,
                                                             context_));
            }
        }
        if (controllers.empty() && !wardrobe_.geometries.empty()) {
            controllers.push_back(read_render_controller({}, {}, wardrobe_, idle_, context_));
        }
        return controllers;
    }

    /// Null if it is missing or broken.
    const Geometry* geometry_of(Json entry) {
        const auto [known, is_new] = geometries_.try_emplace(lowercase(entry.string()));
        std::optional<Geometry>& geometry = known->second;
        if (is_new) {
            if (const auto definition = find_definition(context_, Kind::geometry, entry.string())) {
                geometry = reported(context_, [&] { return read_geometry(*definition, context_); });
            }
        }
        return geometry ? &*geometry : nullptr;
    }

    Armature armature_of(const Pass& pass) {
        const auto [known, is_new] = armatures_.try_emplace(pass.option->occasion);
        if (is_new) {
            const BoneIndex parent = gated(no_bone, pass.controller->condition);
            known->second = add_armature(builder_, *pass.geometry, parent, context_);
            show_while(known->second.root, pass.option->is_picked);
            // One spelling for all geometries, so that a track finds the bone in each.
            for (Bone& bone :
                 std::span(builder_.model().skeleton.bones).subspan(known->second.root)) {
                bone.name = spellings_.try_emplace(lowercase(bone.name), bone.name).first->second;
            }
        }
        return known->second;
    }

    /// A bone that moves as `bone` does, and shows while the condition holds.
    BoneIndex gated(BoneIndex bone, const molang::Program& condition) {
        if (condition.constant()) {
            return bone;
        }
        const BoneIndex gate = builder_.add_bone({.parent = bone});
        show_while(gate, condition);
        return gate;
    }

    void show_while(BoneIndex bone, const molang::Program& condition) {
        if (!condition.constant()) {
            builder_.model().skeleton.bones[bone].visible = idle_.evaluate(condition) != 0;
            builder_.model().behavior.visibility.push_back({bone, condition});
        }
    }

    void draw(const Pass& pass) {
        const RenderController& controller = *pass.controller;
        const Armature armature = armature_of(pass);
        const auto outline_of = [this](std::string_view name) {
            const auto entry = wardrobe_.textures.find(lowercase(name));
            return entry == wardrobe_.textures.end() ? Texture()
                                                     : painter_.texture_of(entry->second);
        };
        for (std::size_t index = 0; index < pass.geometry->bones.size(); ++index) {
            const GeometryBone& source = pass.geometry->bones[index];
            or_throw(context_.spend(1 + steps_to_copy(source.name)));
            if (source.shapes.empty()) {
                continue;
            }
            const std::string name = lowercase(source.name);
            const Condition shows = rule_for(name, controller.visibility, context_);
            if (shows.program.constant() == 0) {
                continue;
            }
            or_throw(context_.spend(shows.steps));
            // A hidden part leaves its children showing, so its faces hang from a bone of their
            // own.
            const BoneIndex bone = gated(armature.bone(index), shows.program);
            for (const std::uint32_t layer :
                 painter_.layers(controller, rule_for(name, controller.materials, context_))) {
                add_shapes(builder_, source.shapes,
                           {bone, [layer](std::string_view) { return layer; }, outline_of,
                            controller.uv_scale, controller.uv_offset},
                           pass.geometry->canvas, context_);
            }
        }
    }

    const EntityFile& entity_;
    LoadContext& context_;
    IdleEntity& idle_;
    ModelBuilder& builder_;
    Wardrobe wardrobe_;
    Painter painter_;
    StringMap<std::optional<Geometry>> geometries_;
    StringMap<Armature> armatures_;
    StringMap<std::string> spellings_;
};

} // namespace

void add_rendering(const EntityFile& entity, IdleEntity& idle, ModelBuilder& builder) {
    PassBuilder(entity, idle, builder).run();
}

} // namespace cubist::bedrock
