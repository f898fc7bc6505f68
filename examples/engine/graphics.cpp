#include "graphics.hpp"

#define GL_GLEXT_PROTOTYPES
#include <GL/glcorearb.h>
#include <glm/gtc/matrix_transform.hpp>

#include <array>
#include <stdexcept>

namespace engine {
namespace {

constexpr int shadow_size = 2048;
constexpr glm::vec4 sky{0.74F, 0.85F, 0.93F, 1};

constexpr const char* ground_vertex_shader = R"(#version 330 core
uniform mat4 to_clip;
out vec3 point;

void main() {
    point = vec3(gl_VertexID / 2 * 2 - 1, 0, gl_VertexID % 2 * 2 - 1) * 100.0;
    gl_Position = to_clip * vec4(point, 1);
})";

constexpr const char* ground_fragment_shader = R"(#version 330 core
uniform mat4 to_sun;
uniform sampler2DShadow shadow_map;
uniform vec4 sky;
uniform vec3 dust[64]; // x, z and age
uniform int dust_count;
in vec3 point;
out vec4 color;

float noise(vec2 cell) { return fract(sin(dot(cell, vec2(12.9898, 78.233))) * 43758.5453); }

void main() {
    vec2 texel = floor(point.xz * 8.0) / 8.0;
    float radius = length(texel) + 0.25 * noise(texel);
    bool is_path = radius > 2.0 && radius < 10.0 && abs(mod(radius + 1.4, 3.0) - 1.5) < 0.75;
    vec3 ground = is_path ? vec3(0.80, 0.69, 0.50) : vec3(0.44, 0.66, 0.31);
    ground *= 0.92 + 0.08 * noise(texel + 7.0) + 0.04 * noise(floor(point.xz));

    for (int i = 0; i < dust_count; ++i) {
        float ring = abs(distance(point.xz, dust[i].xy) - 0.25 - dust[i].z);
        ground += (1.0 - smoothstep(0.0, 0.05, ring)) * max(0.25 - 0.5 * dust[i].z, 0.0);
    }

    float lit = texture(shadow_map, (to_sun * vec4(point, 1)).xyz * 0.5 + 0.5);
    ground *= mix(vec3(0.55, 0.60, 0.72), vec3(1), radius > 14.0 ? 1.0 : lit);
    color = mix(vec4(ground, 1), sky, smoothstep(12.0, 45.0, radius));
})";

void attach_shader(GLuint program, GLenum kind, const char* source) {
    const GLuint shader = glCreateShader(kind);
    glShaderSource(shader, 1, &source, nullptr);
    glCompileShader(shader);
    GLint compiled = GL_FALSE;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (compiled == GL_FALSE) {
        std::array<char, 1024> message{};
        glGetShaderInfoLog(shader, message.size(), nullptr, message.data());
        throw std::runtime_error(message.data());
    }
    glAttachShader(program, shader);
}

/// cubist's matrices start from the camera's position. This small world starts from the origin.
glm::mat4 world_to_clip(const cubist::Camera& camera) {
    return glm::translate(camera.view_projection(), -glm::vec3(camera.position));
}

} // namespace

Graphics::Graphics(cubist::gl::Renderer& renderer)
    : renderer_(renderer), sun_(cubist::Camera::looking_at({12, 22, 10}, {0, 0, 0}, 1)),
      ground_program_(glCreateProgram()) {
    sun_.projection = glm::ortho(-15.0F, 15.0F, -15.0F, 15.0F, 1.0F, 50.0F);

    glGenTextures(1, &shadow_map_);
    glBindTexture(GL_TEXTURE_2D, shadow_map_);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT24, shadow_size, shadow_size, 0,
                 GL_DEPTH_COMPONENT, GL_FLOAT, nullptr);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glGenFramebuffers(1, &shadow_framebuffer_);
    glBindFramebuffer(GL_FRAMEBUFFER, shadow_framebuffer_);
    glFramebufferTexture(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, shadow_map_, 0);
    glDrawBuffer(GL_NONE);
    glReadBuffer(GL_NONE);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);

    attach_shader(ground_program_, GL_VERTEX_SHADER, ground_vertex_shader);
    attach_shader(ground_program_, GL_FRAGMENT_SHADER, ground_fragment_shader);
    glLinkProgram(ground_program_);
    glGenVertexArrays(1, &no_vertices_);

    // Set once: the renderer leaves all state as it finds it.
    glUseProgram(ground_program_);
    glBindVertexArray(no_vertices_);
    glEnable(GL_DEPTH_TEST);
    glClearColor(sky.r, sky.g, sky.b, sky.a);
}

void Graphics::draw(const Game& game, const cubist::Camera& camera, glm::ivec2 size) {
    GLint target = 0;
    glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &target);
    draw_shadow_map(game.scene());

    glBindFramebuffer(GL_FRAMEBUFFER, target);
    glViewport(0, 0, size.x, size.y);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    renderer_.draw(game.scene(), camera).value();
    draw_ground(game, camera);
}

void Graphics::draw_shadow_map(const cubist::Scene& scene) {
    glBindFramebuffer(GL_FRAMEBUFFER, shadow_framebuffer_);
    glViewport(0, 0, shadow_size, shadow_size);
    glClear(GL_DEPTH_BUFFER_BIT);
    renderer_.draw(scene, sun_, {.pass = cubist::gl::Pass::depth}).value();
}

void Graphics::draw_ground(const Game& game, const cubist::Camera& camera) const {
    std::array<glm::vec3, 64> dust{};
    const std::size_t dust_count = std::min(dust.size(), game.dust().size());
    for (std::size_t i = 0; i < dust_count; ++i) {
        dust[i] = {game.dust()[i].position, game.scene().time() - game.dust()[i].born};
    }

    const glm::mat4 to_clip = world_to_clip(camera);
    const glm::mat4 to_sun = world_to_clip(sun_);
    const auto uniform = [this](const char* name) {
        return glGetUniformLocation(ground_program_, name);
    };
    glUniformMatrix4fv(uniform("to_clip"), 1, GL_FALSE, &to_clip[0].x);
    glUniformMatrix4fv(uniform("to_sun"), 1, GL_FALSE, &to_sun[0].x);
    glUniform4fv(uniform("sky"), 1, &sky.x);
    glUniform3fv(uniform("dust"), dust.size(), &dust[0].x);
    glUniform1i(uniform("dust_count"), static_cast<GLint>(dust_count));
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
}

} // namespace engine
