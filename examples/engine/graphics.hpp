#pragma once

#include "game.hpp"

#include <cubist/gl/renderer.hpp>

namespace engine {

/// The engine's own OpenGL: a shadow map and a ground, with cubist drawing into both passes.
/// Its objects last as long as the context.
class Graphics {
public:
    /// Throws if a shader does not compile.
    explicit Graphics(cubist::gl::Renderer& renderer);

    /// Fills the bound framebuffer.
    void draw(const Game& game, const cubist::Camera& camera, glm::ivec2 size);

private:
    void draw_shadow_map(const cubist::Scene& scene);
    void draw_ground(const Game& game, const cubist::Camera& camera) const;

    cubist::gl::Renderer& renderer_;
    cubist::Camera sun_;
    unsigned shadow_map_ = 0;
    unsigned shadow_framebuffer_ = 0;
    unsigned ground_program_ = 0;
    unsigned no_vertices_ = 0;
};

} // namespace engine
