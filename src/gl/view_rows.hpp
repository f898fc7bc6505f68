#pragma once

#include "cubist/gl/draw_options.hpp"
#include "cubist/scene/camera.hpp"
#include "cubist/scene/look.hpp"

namespace cubist::gl {

/// A camera and its lighting, as the shaders read them.
struct ViewRows {
    glm::mat4 view_projection{1};
    /// The origin with a w of 1, or the direction to an orthographic camera.
    glm::vec4 eye{0};
    /// The camera's axes. The first ends in the height of an outline's pixel, over clip w.
    glm::vec4 right{0};
    glm::vec4 up{0};
    /// One step towards the eye takes `x + y·w` from clip z.
    glm::vec4 lift{0};
    /// Of an instance that has no look of its own.
    glm::vec4 light{0};
    glm::vec4 to_sun{0};
    glm::vec4 sun{0};
    glm::vec4 sky{0};
    glm::vec4 ground{0};
    std::array<glm::vec4, 2> lamps{};
    glm::vec4 wireframe{0};
};

[[nodiscard]] ViewRows view_rows(const Camera& camera, const DrawOptions& options,
                                 int viewport_height);

/// The colour of an instance's block and sky light. It is white in full daylight.
[[nodiscard]] glm::vec3 light_color(const Look& look, float daylight);

} // namespace cubist::gl
