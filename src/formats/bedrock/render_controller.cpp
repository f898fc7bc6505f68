#include "formats/bedrock/render_controller.hpp"

#include "loading/clip_reading.hpp"

#include <fmt/core.h>

namespace cubist::bedrock {
namespace {

/// The members of a list of objects, such as `[{"*": false}, {"head": true}]`.
std::vector<Json> rules_in(Json list) {
    std::vector<Json> rules;
    for (const Json group : one_or_many(list)) {
        for (const Json rule : group.members()) {
            rules.push_back(rule);
        }
    }
    return rules;
}

std::vector<GeometryOption> geometry_options(const Choice& choice, Json expression, Json condition,
                                             const LoadContext& context) {
    const auto options = choice.options();

    std::string occasion = condition ? condition.text() : "";
    if (options.size() > 1) {
        occasion += fmt::format("\n{}", expression.text());
        for (const Json option : options) {
            occasion += fmt::format("\n{}", option.name());
        }
    }
    // Each option keeps that text, and evaluates it in every frame.
    spend_at(expression, options.size() * (entry_steps + occasion.size()), context);
    std::vector<GeometryOption> result;
    for (std::size_t index = 0; index < options.size(); ++index) {
        result.push_back({options[index], choice.compile([index](std::size_t option) {
                              return option == index ? 1.0F : 0.0F;
                          }),
                          fmt::format("{}\n{}", options[index].name(), occasion)});
    }
    return result;
}

NamedFinish idle_finish(const Choice& choice, IdleEntity& idle, LoadContext& context) {
    if (choice.options().empty()) {
        return {};
    }
    const float pick = idle.evaluate(
        choice.compile([](std::size_t option) { return static_cast<float>(option); }));
    const bool is_option = pick >= 0 && pick < static_cast<float>(choice.options().size());
    const Json entry = choice.options()[is_option ? static_cast<std::size_t>(pick) : 0];
    return {entry.name(), finish_of(entry.string(), context)};
}

} // namespace

RenderController read_render_controller(Json body, Json condition, const Wardrobe& wardrobe,
                                        IdleEntity& idle, LoadContext& context) {
    spend_on_whole(body, entry_steps, context);
    const auto idle_value = [&](Json source, float fallback) {
        return idle.evaluate(read_program(source, context, fallback), fallback);
    };
    const auto idle_pair = [&](Json pair, float fallback) {
        return glm::vec2(idle_value(pair.at(0), fallback), idle_value(pair.at(1), fallback));
    };
    const Arrays arrays = read_arrays(body.members()["arrays"], context);
    const auto choice_of = [&](Json expression, std::string_view prefix,
                               const ShortNames& entries) {
        return Choice(expression, {prefix, entries, arrays}, context);
    };
    const Json color = body["color"];
    RenderController controller{
        .condition = read_program(condition, context, 1),
        .geometries =
            geometry_options(choice_of(body["geometry"], "geometry.", wardrobe.geometries),
                             body["geometry"], condition, context),
        .color = glm::clamp(glm::vec4(idle_value(color["r"], 1), idle_value(color["g"], 1),
                                      idle_value(color["b"], 1), idle_value(color["a"], 1)),
                            0.0F, 1.0F),
        .ignores_lighting = body["ignore_lighting"].boolean(false),
        .moves_uvs = bool(body["uv_anim"]),
        .uv_scale = idle_pair(body["uv_anim"]["scale"], 1),
        .uv_offset = idle_pair(body["uv_anim"]["offset"], 0)};

    const std::vector<Json> textures = body ? one_or_many(body["textures"]) : std::vector{Json()};
    for (const Json texture : textures) {
        controller.textures.push_back(choice_of(texture, "texture.", wardrobe.textures));
    }
    for (const Json rule : body ? rules_in(body["materials"]) : std::vector{Json()}) {
        const Choice choice = choice_of(rule, "material.", wardrobe.materials);
        controller.materials.push_back(
            {rule ? lowercase(rule.name()) : "*", idle_finish(choice, idle, context)});
    }
    for (const Json rule : rules_in(body["part_visibility"])) {
        controller.visibility.push_back(
            {lowercase(rule.name()),
             {read_program(rule, context, 1), rule.is_string() ? rule.string().size() : 0}});
    }
    return controller;
}

} // namespace cubist::bedrock
