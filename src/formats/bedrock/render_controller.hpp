#pragma once

#include "formats/bedrock/choice.hpp"
#include "formats/bedrock/finish.hpp"
#include "formats/bedrock/scripts.hpp"

#include <string>
#include <vector>

namespace cubist::bedrock {

/// A value for the bones whose names fit a pattern, where `*` is any text.
template <class T>
struct BoneRule {
    std::string pattern;
    T value;
};

struct Condition {
    molang::Program program{1};
    /// What each use of it costs, which is the length of its text.
    std::size_t steps = 0;
};

struct NamedFinish {
    std::string_view name = "default";
    Finish finish;
};

/// One of the geometries that a controller picks between.
struct GeometryOption {
    /// The entity's entry for it.
    Json entry;
    molang::Program is_picked;
    /// Equal where two controllers show the same geometry at the same times.
    std::string occasion;
};

/// A render controller as one entity uses it.
struct RenderController {
    /// The entity's condition for using it.
    molang::Program condition;
    std::vector<GeometryOption> geometries;
    std::vector<Choice> textures;
    /// The last rule that fits a bone counts.
    std::vector<BoneRule<NamedFinish>> materials;
    std::vector<BoneRule<Condition>> visibility;
    glm::vec4 color{1};
    bool ignores_lighting = false;
    bool moves_uvs = false;
    glm::vec2 uv_scale{1};
    glm::vec2 uv_offset{0};
};

/// What an entity's render controllers share.
struct Wardrobe {
    ShortNames geometries;
    ShortNames textures;
    ShortNames materials;
};

/// An absent `body` draws the entity's default geometry, texture and material.
[[nodiscard]] RenderController read_render_controller(Json body, Json condition,
                                                      const Wardrobe& wardrobe, IdleEntity& idle,
                                                      LoadContext& context);

} // namespace cubist::bedrock
