#pragma once

#include "gl/api.hpp"

#include <array>

namespace cubist::gl {

/// Sets everything that a draw relies on and does not set itself, whatever the host left behind.
void reset_state(const Api& api);

/// Notes all the state that a draw changes, and puts it back when it goes.
class StateGuard {
public:
    explicit StateGuard(const Api& api);
    StateGuard(const StateGuard&) = delete;
    StateGuard& operator=(const StateGuard&) = delete;
    ~StateGuard();

private:
    struct UnitState {
        GLint array = 0;
        GLint buffer = 0;
        GLint sampler = 0;
    };

    struct DrawBufferState {
        GLboolean blends = GL_FALSE;
        std::array<GLboolean, 4> mask{};
    };

    const Api& api_;
    std::array<GLboolean, 24> switches_{};
    std::array<GLint, 6> unpacking_{};
    std::array<UnitState, unit_count> units_{};
    std::array<GLint, 6> blending_{};
    std::array<GLint, 2> polygon_mode_{};
    glm::vec2 polygon_offset_{0};
    /// The eight that every driver has.
    std::array<DrawBufferState, 8> draw_buffers_{};
    GLint active_texture_;
    GLint program_;
    GLint vertex_array_;
    GLint array_buffer_;
    GLint unpack_buffer_;
    GLint depth_test_;
    GLint depth_mask_;
    GLint culled_face_;
    GLint front_face_;
};

} // namespace cubist::gl
