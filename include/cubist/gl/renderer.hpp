#pragma once

#include "cubist/base/result.hpp"
#include "cubist/scene/backend.hpp"
#include "cubist/scene/camera.hpp"

#include <cstddef>
#include <memory>

namespace cubist {
class Scene;
}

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
};

struct FrameStats {
    /// Those that were in view.
    std::size_t instances = 0;
    std::size_t draw_calls = 0;
    std::size_t triangles = 0;
    /// The models whose meshes are on the GPU.
    std::size_t resident_models = 0;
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
    Result<FrameStats> draw(const Scene& scene, const Camera& camera);

private:
    struct State;
    explicit Renderer(std::unique_ptr<State> state);

    std::unique_ptr<State> state_;
};

} // namespace cubist::gl
