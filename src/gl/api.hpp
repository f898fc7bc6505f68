#pragma once

#include "cubist/gl/renderer.hpp"

#include <glad/gl.h>

#include <bit>
#include <span>
#include <utility>

namespace cubist::gl {

/// One context's functions.
using Api = GladGLContext;

/// Throws a `Failure` unless a context of OpenGL 3.3 or later is current.
[[nodiscard]] Api load_api(ProcedureLoader load);

[[nodiscard]] GLint get_integer(const Api& api, GLenum name);

/// Owns the name of a GL object. The functions must outlive it.
template <auto Generate, auto Delete>
class Object {
public:
    Object() = default;
    explicit Object(const Api& api) : api_(&api) { (api.*Generate)(1, &name_); }
    Object(Object&& other) noexcept : api_(other.api_), name_(std::exchange(other.name_, 0)) {}
    Object& operator=(Object&& other) noexcept {
        std::swap(api_, other.api_);
        std::swap(name_, other.name_);
        return *this;
    }
    ~Object() {
        if (name_ != 0) {
            (api_->*Delete)(1, &name_);
        }
    }

    [[nodiscard]] GLuint name() const { return name_; }

private:
    const Api* api_ = nullptr;
    GLuint name_ = 0;
};

using BufferObject = Object<&Api::GenBuffers, &Api::DeleteBuffers>;
using TextureObject = Object<&Api::GenTextures, &Api::DeleteTextures>;
using VertexArrayObject = Object<&Api::GenVertexArrays, &Api::DeleteVertexArrays>;
using FramebufferObject = Object<&Api::GenFramebuffers, &Api::DeleteFramebuffers>;
using RenderbufferObject = Object<&Api::GenRenderbuffers, &Api::DeleteRenderbuffers>;

/// The texture units that a draw uses.
enum class Unit : GLenum { frame_data, morphs, images };
/// A material's texture and its four maps, from `Unit::images` on.
inline constexpr GLenum image_unit_count = 5;
inline constexpr GLenum unit_count = static_cast<GLenum>(Unit::images) + image_unit_count;

inline void bind_texture(const Api& api, Unit unit, GLenum target, GLuint texture) {
    api.ActiveTexture(GL_TEXTURE0 + static_cast<GLenum>(unit));
    api.BindTexture(target, texture);
}

/// A new buffer with those values, left bound.
template <class Value>
[[nodiscard]] BufferObject upload(const Api& api, GLenum target, std::span<const Value> values) {
    BufferObject buffer(api);
    api.BindBuffer(target, buffer.name());
    api.BufferData(target, static_cast<GLsizeiptr>(values.size_bytes()), values.data(),
                   GL_STATIC_DRAW);
    return buffer;
}

/// A texture that shows a buffer to shaders as vec4s.
[[nodiscard]] TextureObject view_as_texels(const Api& api, Unit unit, const BufferObject& buffer);

/// GL takes a place in a buffer as a pointer.
[[nodiscard]] inline const void* buffer_offset(std::size_t bytes) {
    return std::bit_cast<const void*>(bytes);
}

} // namespace cubist::gl
