#include "gl/api.hpp"

#include "base/failure.hpp"

namespace cubist::gl {

Api load_api(ProcedureLoader load) {
    Api api{};
    if (load == nullptr || gladLoadGLContext(&api, load) == 0 || api.VERSION_3_3 == 0) {
        fail("no OpenGL context of version 3.3 or later is current");
    }
    return api;
}

GLint get_integer(const Api& api, GLenum name) {
    GLint value = 0;
    api.GetIntegerv(name, &value);
    return value;
}

TextureObject view_as_texels(const Api& api, Unit unit, const BufferObject& buffer) {
    TextureObject texture(api);
    bind_texture(api, unit, GL_TEXTURE_BUFFER, texture.name());
    api.TexBuffer(GL_TEXTURE_BUFFER, GL_RGBA32F, buffer.name());
    return texture;
}

} // namespace cubist::gl
