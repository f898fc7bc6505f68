#include "gl/api.hpp"
#include "gl/studio.hpp"

#include <map>
#include <thread>

namespace cubist::test {
namespace {

constexpr std::array<GLenum, 19> host_switches{GL_BLEND,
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
                                               GL_CLIP_DISTANCE7,
                                               GL_DEPTH_TEST,
                                               GL_MULTISAMPLE};

constexpr std::array<GLenum, 6> host_unpacking{GL_UNPACK_ALIGNMENT,    GL_UNPACK_ROW_LENGTH,
                                               GL_UNPACK_IMAGE_HEIGHT, GL_UNPACK_SKIP_PIXELS,
                                               GL_UNPACK_SKIP_ROWS,    GL_UNPACK_SKIP_IMAGES};

constexpr GLuint host_units = 10;

/// By name and index.
using GlState = std::map<std::pair<GLenum, GLuint>, std::array<GLfloat, 4>>;

GlState read_state(const gl::Api& api) {
    GlState state;
    const auto note = [&](GLenum name, GLuint index = 0) {
        api.GetFloatv(name, state[{name, index}].data());
    };
    std::ranges::for_each(host_switches, note);
    std::ranges::for_each(host_unpacking, note);
    for (const GLenum name : {GL_ACTIVE_TEXTURE,
                              GL_CURRENT_PROGRAM,
                              GL_VERTEX_ARRAY_BINDING,
                              GL_ARRAY_BUFFER_BINDING,
                              GL_ELEMENT_ARRAY_BUFFER_BINDING,
                              GL_PIXEL_UNPACK_BUFFER_BINDING,
                              GL_DRAW_FRAMEBUFFER_BINDING,
                              GL_READ_FRAMEBUFFER_BINDING,
                              GL_VIEWPORT,
                              GL_DEPTH_RANGE,
                              GL_DEPTH_FUNC,
                              GL_DEPTH_WRITEMASK,
                              GL_CULL_FACE_MODE,
                              GL_FRONT_FACE,
                              GL_POLYGON_MODE,
                              GL_POLYGON_OFFSET_FACTOR,
                              GL_POLYGON_OFFSET_UNITS,
                              GL_BLEND_SRC_RGB,
                              GL_BLEND_DST_RGB,
                              GL_BLEND_SRC_ALPHA,
                              GL_BLEND_DST_ALPHA,
                              GL_BLEND_EQUATION_RGB,
                              GL_BLEND_EQUATION_ALPHA}) {
        note(name);
    }
    for (GLuint buffer = 0; buffer < 3; ++buffer) {
        std::array<GLint, 4> mask{};
        api.GetIntegeri_v(GL_COLOR_WRITEMASK, buffer, mask.data());
        std::ranges::copy(mask, state[{GL_COLOR_WRITEMASK, buffer}].begin());
        state[{GL_BLEND, buffer}][0] = api.IsEnabledi(GL_BLEND, buffer);
    }
    const GLint active = gl::get_integer(api, GL_ACTIVE_TEXTURE);
    for (GLuint unit = 0; unit < host_units; ++unit) {
        api.ActiveTexture(GL_TEXTURE0 + unit);
        for (const GLenum name : {GL_TEXTURE_BINDING_2D, GL_TEXTURE_BINDING_2D_ARRAY,
                                  GL_TEXTURE_BINDING_BUFFER, GL_SAMPLER_BINDING}) {
            note(name, unit);
        }
    }
    api.ActiveTexture(active);
    return state;
}

/// The objects go with the context.
void bind_strange_objects(const gl::Api& api) {
    GLuint name = 0;
    api.GenVertexArrays(1, &name);
    api.BindVertexArray(name);
    for (const GLenum target : {GL_ARRAY_BUFFER, GL_ELEMENT_ARRAY_BUFFER, GL_PIXEL_UNPACK_BUFFER}) {
        api.GenBuffers(1, &name);
        api.BindBuffer(target, name);
    }
    for (GLuint unit = 0; unit < host_units; ++unit) {
        api.ActiveTexture(GL_TEXTURE0 + unit);
        for (const GLenum target : {GL_TEXTURE_2D, GL_TEXTURE_2D_ARRAY, GL_TEXTURE_BUFFER}) {
            api.GenTextures(1, &name);
            api.BindTexture(target, name);
        }
        api.GenSamplers(1, &name);
        api.SamplerParameterf(name, GL_TEXTURE_MIN_LOD, 3);
        api.BindSampler(unit, name);
    }
    const GLuint program = api.CreateProgram();
    const GLuint shader = api.CreateShader(GL_VERTEX_SHADER);
    const char* const source = "#version 330 core\nvoid main() { gl_Position = vec4(0); }";
    api.ShaderSource(shader, 1, &source, nullptr);
    api.CompileShader(shader);
    api.AttachShader(program, shader);
    api.LinkProgram(program);
    api.UseProgram(program);
}

void make_dirty(const gl::Api& api) {
    bind_strange_objects(api);
    for (const GLenum name : host_switches) {
        (name == GL_DEPTH_TEST || name == GL_MULTISAMPLE ? api.Disable : api.Enable)(name);
    }
    for (const GLenum name : host_unpacking) {
        api.PixelStorei(name, 8);
    }
    api.Disablei(GL_BLEND, 1);
    api.BlendFuncSeparate(GL_DST_COLOR, GL_ZERO, GL_ZERO, GL_SRC_ALPHA);
    api.BlendEquationSeparate(GL_MIN, GL_FUNC_SUBTRACT);
    api.ColorMaski(0, GL_FALSE, GL_TRUE, GL_FALSE, GL_FALSE);
    api.ColorMaski(2, GL_TRUE, GL_FALSE, GL_FALSE, GL_TRUE);
    api.DepthFunc(GL_NEVER);
    api.DepthMask(GL_FALSE);
    api.CullFace(GL_FRONT_AND_BACK);
    api.FrontFace(GL_CW);
    api.PolygonMode(GL_FRONT_AND_BACK, GL_POINT);
    api.PolygonOffset(40, 1e6);
    api.LogicOp(GL_INVERT);
    api.PrimitiveRestartIndex(1);
    api.ProvokingVertex(GL_FIRST_VERTEX_CONVENTION);
    api.SampleCoverage(0.3F, GL_FALSE);
    api.SampleMaski(0, 1);
}

/// Its scene has something of every pass and way to shade, each partly hiding the next.
class Contract : public Studio {
protected:
    Contract() {
        Material mapped{.shading = Shading::metallic_roughness,
                        .surface = {.emissive = glm::vec3(1), .emissive_map = {1}}};
        const Texture places = Texture::from("places", coordinate_image({21, 21}));
        for (Model model :
             {sheet({}, {places}), sheet(mapped, {places, plain_texture(blue, 600)}),
              sheet({.shading = Shading::toon}), sheet(unlit({0, 1, 0, 0.5F}, AlphaMode::blend)),
              sheet(unlit({1, 0, 0, 1}, AlphaMode::additive))}) {
            const auto step = static_cast<double>(instances.size());
            instances.push_back(show(std::move(model), {{0.2 * step - 0.4, 0.1 * step, -0.3 * step},
                                                        rotation_zyx({0, 0, 0.3F}),
                                                        glm::vec3(0.4F)}));
        }
        camera = Camera::looking_at({0, 0, 2}, {}, 1);
    }

    void use_renderer(const gl::RendererOptions& options) {
        renderer = make_renderer(options);
        or_throw(scene.add_to_renderer(instances, renderer));
    }

    gl::Api api = gl::load_api(gl::HeadlessContext::load);
    std::vector<Instance> instances;
};

TEST_F(Contract, DirtyStateGivesTheSamePictureAndIsLeftAsItWas) {
    canvas = make_canvas(4);
    const gl::DrawOptions edges{.wireframe = glm::vec4(1)};
    picture();
    or_throw(renderer.draw(scene, camera, edges));
    const Image clean = canvas.read();
    ASSERT_GT(covered(clean), 900);

    canvas.clear();
    make_dirty(api);
    const GlState before = read_state(api);
    use_renderer({.fragment_code = "vec4 shade(Fragment fragment) { return fragment.color; }"});
    use_renderer({});
    or_throw(renderer.draw(scene, camera));
    or_throw(renderer.draw(scene, camera, edges));
    or_throw(renderer.draw(scene, camera, {.pass = gl::Pass::depth, .depth_bias = {1, 1}}));
    use_renderer({});
    EXPECT_EQ(read_state(api), before);
    EXPECT_EQ(api.GetError(), GL_NO_ERROR);
    api.Disable(GL_RASTERIZER_DISCARD);
    EXPECT_EQ(differences(canvas.read(), clean), 0);
}

TEST_F(Contract, ACanvasIsReadWholeWhateverThePackState) {
    show(sheet(unlit({1, 0, 0, 1})));
    const Image clean = picture();
    api.PixelStorei(GL_PACK_ROW_LENGTH, 1920);
    api.PixelStorei(GL_PACK_SKIP_ROWS, 7);
    api.Enable(GL_SCISSOR_TEST);
    api.Scissor(0, 0, 1, 1);
    EXPECT_EQ(differences(canvas.read(), clean), 0);
    canvas.clear();
    EXPECT_EQ(covered(canvas.read()), 0);
    EXPECT_EQ(gl::get_integer(api, GL_PACK_ROW_LENGTH), 1920);
    EXPECT_TRUE(api.IsEnabled(GL_SCISSOR_TEST));
}

TEST_F(Contract, AHostsCodeThatOnlySomeMaterialsWouldRefuseIsRefusedAtOnce) {
    const auto made = gl::Renderer::create(
        gl::HeadlessContext::load, {.fragment_code = "vec3 to_linear(vec3 c) { return c * c; } "
                                                     "vec4 shade(Fragment f) { return f.color; }"});
    ASSERT_FALSE(made);
    EXPECT_THAT(made.error().message, testing::HasSubstr("to_linear"));
}

TEST_F(Contract, AHostCanOptOutOfRestoring) {
    const Image clean = picture();
    use_renderer({.restores_state = false});
    canvas.clear();
    make_dirty(api);
    or_throw(renderer.draw(scene, camera));
    EXPECT_EQ(api.IsEnabled(GL_DEPTH_TEST), GL_TRUE);
    EXPECT_EQ(differences(canvas.read(), clean), 0);
}

TEST_F(Contract, TheHostsViewportScissorAndDepthHold) {
    const int whole = covered(picture());
    canvas.clear();
    api.Viewport(0, 0, side / 2, side / 2);
    or_throw(renderer.draw(scene, camera));
    const Image quarter = canvas.read();
    EXPECT_NEAR(covered(quarter.cropped({0, side / 2}, glm::ivec2(side / 2))), whole / 4.0, 15);
    EXPECT_EQ(covered(quarter.cropped({0, 0}, {side, side / 2})), 0);

    canvas.clear();
    api.Enable(GL_SCISSOR_TEST);
    api.Scissor(0, 0, 1, 1);
    or_throw(renderer.draw(scene, camera));
    api.Disable(GL_SCISSOR_TEST);
    EXPECT_EQ(covered(canvas.read()), 0);

    canvas.clear({}, 0.1F);
    or_throw(renderer.draw(scene, camera));
    EXPECT_EQ(covered(canvas.read()), 0);
}

TEST_F(Contract, ViewsAndRenderersShareAScene) {
    const Image front = picture();
    gl::Renderer second = make_renderer();
    or_throw(scene.add_to_renderer(instances[0], second));
    canvas.clear();
    EXPECT_EQ(or_throw(second.draw(scene, camera)).instances, 1);
    EXPECT_LT(covered(canvas.read()), covered(front));

    const Camera first_view = std::exchange(camera, Camera::looking_at({1, 1, 2}, {}, 1));
    EXPECT_GT(differences(picture(), front), 300);
    camera = first_view;
    EXPECT_EQ(differences(picture(), front), 0);
}

TEST_F(Contract, ContextsOnTwoThreadsDrawOneSceneAtOnce) {
    const gl::HeadlessContext other = or_throw(gl::HeadlessContext::create());
    gl::Renderer other_renderer = make_renderer();
    or_throw(scene.add_to_renderer(instances, other_renderer));
    or_throw(context.make_current());

    Image there;
    std::jthread thread([&] {
        or_throw(other.make_current());
        gl::Canvas other_canvas = make_canvas();
        other_canvas.clear();
        or_throw(other_renderer.draw(scene, camera));
        there = other_canvas.read();
        other_renderer.forget_context();
    });
    const Image here = picture();
    thread.join();
    EXPECT_GT(covered(here), 900);
    EXPECT_EQ(differences(there, here), 0);
}

TEST_F(Contract, ALostContextIsRebuiltWithoutHarmToTheNewOne) {
    const Image before = picture();
    { const gl::Canvas gone = std::move(canvas); }
    context = or_throw(gl::HeadlessContext::create());
    canvas = make_canvas();
    // These get the names that the renderer had in the old context.
    bind_strange_objects(api);
    const GlState hosts = read_state(api);
    renderer.forget_context();
    EXPECT_EQ(read_state(api), hosts);
    EXPECT_EQ(differences(picture(), before), 0);
    EXPECT_EQ(api.GetError(), GL_NO_ERROR);
}

TEST_F(Contract, ReversedDepthGivesTheSamePicture) {
    const Image usual = picture();
    const Ray usual_ray = camera.ray_through({0.3F, 0.2F});
    // From 1 at the near plane to 0 at no distance at all.
    camera.projection[2].z = 0;
    camera.projection[3].z = 0.05F;
    camera.reversed_z = true;
    EXPECT_EQ(differences(picture(), usual), 0);
    EXPECT_THAT(camera.ray_through({0.3F, 0.2F}).direction, is_near(usual_ray.direction));
    EXPECT_THAT(camera.ray_through({0.3F, 0.2F}).origin, is_near(usual_ray.origin));

    using ClipControl = void (*)(GLenum origin, GLenum depth);
    constexpr GLenum zero_to_one = 0x935F;
    reinterpret_cast<ClipControl>(gl::HeadlessContext::load("glClipControl"))(GL_LOWER_LEFT,
                                                                              zero_to_one);
    EXPECT_EQ(differences(picture(), usual), 0);
}

TEST_F(Contract, AProjectionThatFlipsThePictureKeepsTheFronts) {
    const int usual = covered(picture());
    camera.projection[1].y *= -1;
    EXPECT_NEAR(covered(picture()), usual, 8);
}

TEST_F(Contract, AHostsCodeSeesTheFragmentAndItsOwnUniforms) {
    renderer = make_renderer({.fragment_code = R"(
        uniform float reach;
        vec4 shade(Fragment fragment) {
            return vec4(length(fragment.position) / reach, fragment.color.g * fragment.normal.z, fragment.base_color.b * fragment.uv.x, 1);
        })"});
    const gl::DrawOptions options{.set_uniforms = [this](unsigned program) {
        api.Uniform1f(api.GetUniformLocation(program, "reach"), 8);
    }};
    EXPECT_THAT(middle_of(sheet({}), {}, options), is_color(255 * 0.25, 255 * 0.8, 255 * 0.505));

    or_throw(scene.add_to_renderer(instances, renderer));
    EXPECT_GT(covered(picture(options)), 900);
}

TEST_F(Contract, AnErrorInAHostsCodeIsReportedByItsLine) {
    const auto result = gl::Renderer::create(
        gl::HeadlessContext::load, {.fragment_code = "vec4 shade(Fragment f) {\n return mist; }"});
    ASSERT_FALSE(result);
    EXPECT_THAT(result.error().message, testing::ContainsRegex("fragment code.*:2.*mist"));
}

} // namespace
} // namespace cubist::test
