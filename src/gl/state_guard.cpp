#include "gl/state_guard.hpp"

namespace cubist::gl {
namespace {

/// The scissor and stencil tests are not among them: with those the host says where cubist draws.
constexpr std::array<GLenum, 24> switches{GL_DEPTH_TEST,
                                          GL_MULTISAMPLE,
                                          GL_CULL_FACE,
                                          GL_COLOR_LOGIC_OP,
                                          GL_DEPTH_CLAMP,
                                          GL_DITHER,
                                          GL_FRAMEBUFFER_SRGB,
                                          GL_POLYGON_OFFSET_FILL,
                                          GL_POLYGON_OFFSET_LINE,
                                          GL_POLYGON_SMOOTH,
                                          GL_PRIMITIVE_RESTART,
                                          GL_RASTERIZER_DISCARD,
                                          GL_SAMPLE_ALPHA_TO_COVERAGE,
                                          GL_SAMPLE_ALPHA_TO_ONE,
                                          GL_SAMPLE_COVERAGE,
                                          GL_SAMPLE_MASK,
                                          GL_CLIP_DISTANCE0,
                                          GL_CLIP_DISTANCE1,
                                          GL_CLIP_DISTANCE2,
                                          GL_CLIP_DISTANCE3,
                                          GL_CLIP_DISTANCE4,
                                          GL_CLIP_DISTANCE5,
                                          GL_CLIP_DISTANCE6,
                                          GL_CLIP_DISTANCE7};

constexpr std::array<GLenum, 6> unpacking{GL_UNPACK_ALIGNMENT,    GL_UNPACK_ROW_LENGTH,
                                          GL_UNPACK_IMAGE_HEIGHT, GL_UNPACK_SKIP_PIXELS,
                                          GL_UNPACK_SKIP_ROWS,    GL_UNPACK_SKIP_IMAGES};

constexpr std::array<GLenum, 6> blending{GL_BLEND_SRC_RGB,      GL_BLEND_DST_RGB,
                                         GL_BLEND_SRC_ALPHA,    GL_BLEND_DST_ALPHA,
                                         GL_BLEND_EQUATION_RGB, GL_BLEND_EQUATION_ALPHA};

} // namespace

void reset_state(const Api& api) {
    for (const GLenum name : switches) {
        (name == GL_DEPTH_TEST || name == GL_MULTISAMPLE ? api.Enable : api.Disable)(name);
    }
    for (const GLenum name : unpacking) {
        api.PixelStorei(name, name == GL_UNPACK_ALIGNMENT ? 4 : 0);
    }
    for (GLuint unit = 0; unit < unit_count; ++unit) {
        api.BindSampler(unit, 0);
    }
    api.BindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
    api.BlendEquation(GL_FUNC_ADD);
}

StateGuard::StateGuard(const Api& api)
    : api_(api), active_texture_(get_integer(api, GL_ACTIVE_TEXTURE)),
      program_(get_integer(api, GL_CURRENT_PROGRAM)),
      vertex_array_(get_integer(api, GL_VERTEX_ARRAY_BINDING)),
      array_buffer_(get_integer(api, GL_ARRAY_BUFFER_BINDING)),
      unpack_buffer_(get_integer(api, GL_PIXEL_UNPACK_BUFFER_BINDING)),
      depth_test_(get_integer(api, GL_DEPTH_FUNC)),
      depth_mask_(get_integer(api, GL_DEPTH_WRITEMASK)),
      culled_face_(get_integer(api, GL_CULL_FACE_MODE)),
      front_face_(get_integer(api, GL_FRONT_FACE)) {
    for (std::size_t i = 0; i < switches.size(); ++i) {
        switches_[i] = api.IsEnabled(switches[i]);
    }
    for (std::size_t i = 0; i < unpacking.size(); ++i) {
        unpacking_[i] = get_integer(api, unpacking[i]);
    }
    for (std::size_t i = 0; i < blending.size(); ++i) {
        blending_[i] = get_integer(api, blending[i]);
    }
    for (GLenum unit = 0; unit < unit_count; ++unit) {
        api.ActiveTexture(GL_TEXTURE0 + unit);
        units_[unit] = {get_integer(api, GL_TEXTURE_BINDING_2D_ARRAY),
                        get_integer(api, GL_TEXTURE_BINDING_BUFFER),
                        get_integer(api, GL_SAMPLER_BINDING)};
    }
    api.GetIntegerv(GL_POLYGON_MODE, polygon_mode_.data());
    api.GetFloatv(GL_POLYGON_OFFSET_FACTOR, &polygon_offset_.x);
    api.GetFloatv(GL_POLYGON_OFFSET_UNITS, &polygon_offset_.y);
    for (GLuint i = 0; i < draw_buffers_.size(); ++i) {
        draw_buffers_[i].blends = api.IsEnabledi(GL_BLEND, i);
        api.GetBooleani_v(GL_COLOR_WRITEMASK, i, draw_buffers_[i].mask.data());
    }
}

StateGuard::~StateGuard() {
    for (std::size_t i = 0; i < switches.size(); ++i) {
        (switches_[i] == GL_TRUE ? api_.Enable : api_.Disable)(switches[i]);
    }
    for (std::size_t i = 0; i < unpacking.size(); ++i) {
        api_.PixelStorei(unpacking[i], unpacking_[i]);
    }
    for (GLenum unit = 0; unit < unit_count; ++unit) {
        api_.ActiveTexture(GL_TEXTURE0 + unit);
        api_.BindTexture(GL_TEXTURE_2D_ARRAY, units_[unit].array);
        api_.BindTexture(GL_TEXTURE_BUFFER, units_[unit].buffer);
        api_.BindSampler(unit, units_[unit].sampler);
    }
    api_.BlendFuncSeparate(blending_[0], blending_[1], blending_[2], blending_[3]);
    api_.BlendEquationSeparate(blending_[4], blending_[5]);
    api_.PolygonMode(GL_FRONT_AND_BACK, polygon_mode_[0]);
    api_.PolygonOffset(polygon_offset_.x, polygon_offset_.y);
    for (GLuint i = 0; i < draw_buffers_.size(); ++i) {
        const auto& [blends, mask] = draw_buffers_[i];
        (blends == GL_TRUE ? api_.Enablei : api_.Disablei)(GL_BLEND, i);
        api_.ColorMaski(i, mask[0], mask[1], mask[2], mask[3]);
    }
    api_.ActiveTexture(active_texture_);
    api_.UseProgram(program_);
    api_.BindVertexArray(vertex_array_);
    api_.BindBuffer(GL_ARRAY_BUFFER, array_buffer_);
    api_.BindBuffer(GL_PIXEL_UNPACK_BUFFER, unpack_buffer_);
    api_.DepthFunc(depth_test_);
    api_.DepthMask(static_cast<GLboolean>(depth_mask_));
    api_.CullFace(culled_face_);
    api_.FrontFace(front_face_);
}

} // namespace cubist::gl
