#pragma once

#include "geometries.hpp"

namespace cubist::test {

/// A pack with one entity, whose description and render controller a test completes.
struct EntityPack {
    std::string description;
    std::string controller = R"("geometry": "Geometry.default", "textures": ["Texture.default"])";
    std::string material = "entity_alphatest";
    std::string controllers = R"("controller.render.pet")";

    [[nodiscard]] Files files() const {
        return {{"entity/pet.json",
                 R"({"minecraft:client_entity": {"description": {"identifier": "demo:pet",
                    "geometry": {"default": "geometry.adult", "baby": "geometry.baby"},
                    "textures": {"default": "textures/red", "blue": "textures/blue", "green": "textures/green.png"},
                    "materials": {"glass": "entity_alphablend", "default": ")" +
                     material + R"("}, "render_controllers": [)" + controllers + "]," +
                     description + "}}}"},
                {"render_controllers/any.json",
                 R"({"render_controllers": {"controller.render.pet": {)" + controller + "}}}"},
                {"models/entity/adult.json",
                 geometry_file(R"({"name": "body", "cubes": [{"size": [4, 4, 4]}]},
                    {"name": "leftEar", "parent": "body", "cubes": [{"origin": [0, 8, 0], "size": [1, 1, 1]}]})",
                               "adult")},
                {"models/baby.geo.json",
                 geometry_file(R"({"name": "Body", "cubes": [{"size": [2, 2, 2]}]})", "baby")},
                {"animations/any.json", R"({"animations": {"animation.pet.lift": {"loop": true,
                    "bones": {"body": {"position": [0, "v.height", 0]}}, "sound_effects": {"0": {"effect": "Hop"}}}}})"},
                {"animation_controllers/any.json",
                 R"({"animation_controllers": {"controller.animation.pet": {"states": {
                    "default": {"animations": ["Lift"]}}}}})"},
                {"materials/entity.material", R"({"materials": {"version": "1.0.0",
                    "ghost:entity_alphatest": {"+states": ["Blending"], "-states": ["DisableCulling"]},
                    "spark:ghost": {"blendDst": "One"}, "sieve:entity": {"+defines": ["ALPHA_TEST"]},
                    "wall:sieve": {"-defines": ["ALPHA_TEST"]}}})"},
                {"textures/red.png", png({4, 4}, red)},
                {"textures/blue.png", png({4, 4}, blue)},
                {"textures/green.png", png({4, 4}, {0, 255, 0, 55})}};
    }

    [[nodiscard]] ModelPtr model() const { return load(files(), "entity/pet.json"); }

    [[nodiscard]] Surface with(const std::string& script) const {
        EntityPack scripted = *this;
        scripted.description = R"("scripts": {"pre_animation": [")" + script + R"("]})";
        return Surface(scripted.model());
    }
};

} // namespace cubist::test
