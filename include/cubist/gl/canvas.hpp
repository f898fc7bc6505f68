#pragma once

#include "cubist/gl/renderer.hpp"
#include "cubist/texture/image.hpp"

#include <memory>

namespace cubist::gl {

/// A framebuffer, with depth, whose picture can be read back. It needs its context as a `Renderer`
/// does.
class Canvas {
public:
    /// More than one sample a pixel smooths edges, as far as the driver can.
    [[nodiscard]] static Result<Canvas> create(ProcedureLoader load, glm::ivec2 size,
                                               int samples = 1);

    Canvas(Canvas&&) noexcept;
    Canvas& operator=(Canvas&&) noexcept;
    ~Canvas();

    /// Binds it, sets the viewport, and clears it. Reversed Z needs a depth of 0.
    void clear(glm::vec4 color = glm::vec4(0), float depth = 1);

    /// Returns once all that was drawn is done.
    void finish();

    /// The whole picture, whatever the scissor and pixel-pack state. It leaves the canvas bound.
    [[nodiscard]] Image read();

private:
    struct State;
    explicit Canvas(std::unique_ptr<State> state);

    std::unique_ptr<State> state_;
};

} // namespace cubist::gl
