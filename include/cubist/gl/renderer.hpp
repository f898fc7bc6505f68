#pragma once

#include "cubist/base/result.hpp"
#include "cubist/gl/draw_options.hpp"
#include "cubist/scene/backend.hpp"
#include "cubist/scene/camera.hpp"

#include <cstddef>
#include <limits>
#include <memory>
#include <string>

namespace cubist {
class ModelPtr;
class Scene;
} // namespace cubist

namespace cubist::gl {

using Procedure = void (*)();

/// Finds an OpenGL function by name, as `glfwGetProcAddress` does.
using ProcedureLoader = Procedure (*)(const char* name);

struct RendererOptions {
    /// Puts back all the GL state that a draw changes. A host that sets its own can save the time.
    bool restores_state = true;
    /// Poses go up in buffers of at most this many 16-byte texels, or the driver's limit if that is
    /// less. A crowd that does not fit is drawn in several parts.
    std::size_t max_buffer_texels = std::size_t{1} << 26U;
    /// Blended instances are drawn one by one, in exact order, while that takes at most this many
    /// draws. Beyond it, those of a model that lie at about the same depth share a draw.
    std::size_t max_sorted_draws = 64;
    /// Once a draw has uploaded more than this in meshes and textures, the models that are not on
    /// the GPU yet are left for a later draw.
    std::size_t upload_bytes_per_frame = std::numeric_limits<std::size_t>::max();
    /// GLSL 3.30 that defines `vec4 shade(Fragment fragment)`, which has the last word on each
    /// colour. See docs/rendering.md.
    std::string fragment_code;
};

struct FrameStats {
    /// Those that were in view.
    std::size_t instances = 0;
    std::size_t draw_calls = 0;
    std::size_t triangles = 0;
    /// The models whose meshes are on the GPU.
    std::size_t resident_models = 0;
    /// Of meshes and textures, in this draw.
    std::size_t uploaded_bytes = 0;
    /// Those in view that `upload_bytes_per_frame` left out.
    std::size_t waiting_models = 0;
};

/// Draws a scene's instances with OpenGL 3.3 core: one instanced draw for each model and pass.
///
/// It borrows the host's context, which must be current on the calling thread whenever the renderer
/// is made, used or destroyed.
class Renderer final : public Backend {
public:
    [[nodiscard]] static Result<Renderer> create(ProcedureLoader load,
                                                 const RendererOptions& options = {});

    Renderer(Renderer&&) noexcept;
    Renderer& operator=(Renderer&&) noexcept;
    ~Renderer() override;

    /// Draws into the bound framebuffer and viewport, testing and writing its depth. It clears
    /// nothing and never moves time. A model that the driver cannot hold is left out and becomes
    /// the error; the rest are still drawn.
    Result<FrameStats> draw(const Scene& scene, const Camera& camera,
                            const DrawOptions& options = {});

    /// Uploads a model's mesh and textures now, so that its first draw in that scene need not. They
    /// stay for as long as anyone holds the model.
    Result<void> preload(const Scene& scene, const ModelPtr& model);

    /// For a context that was lost or destroyed: lets go of all its objects without a call to GL.
    /// The renderer keeps its instances, and the next draw builds everything again in the context
    /// that is then current.
    void forget_context();

private:
    struct State;
    explicit Renderer(std::unique_ptr<State> state);

    std::unique_ptr<State> state_;
};

} // namespace cubist::gl
