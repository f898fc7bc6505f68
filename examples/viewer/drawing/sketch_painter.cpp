#include "drawing/sketch_painter.hpp"

#include "drawing/gl.hpp"

namespace viewer {
namespace {

constexpr const char* vertex_source = R"(#version 330 core
uniform mat4 to_clip;
layout(location = 0) in vec3 position;
layout(location = 1) in vec4 color;
out vec4 shade;
void main() {
    shade = color;
    gl_Position = to_clip * vec4(position, 1.0);
})";

constexpr const char* fragment_source = R"(#version 330 core
in vec4 shade;
out vec4 result;
void main() { result = vec4(shade.rgb * shade.a, shade.a); })";

void attach_shader(GLuint program, GLenum stage, const char* source) {
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, &source, nullptr);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

void draw_points(GLenum mode, const std::vector<Sketch::Point>& points) {
    glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(points.size() * sizeof(Sketch::Point)),
                 points.data(), GL_STREAM_DRAW);
    glDrawArrays(mode, 0, static_cast<GLsizei>(points.size()));
}

} // namespace

SketchPainter::SketchPainter() : program_(glCreateProgram()) {
    attach_shader(program_, GL_VERTEX_SHADER, vertex_source);
    attach_shader(program_, GL_FRAGMENT_SHADER, fragment_source);
    glLinkProgram(program_);

    glGenVertexArrays(1, &vertex_array_);
    glGenBuffers(1, &buffer_);
    glBindVertexArray(vertex_array_);
    glBindBuffer(GL_ARRAY_BUFFER, buffer_);
    glEnableVertexAttribArray(0);
    glEnableVertexAttribArray(1);
    glVertexAttribPointer(0, 3, GL_FLOAT, GL_FALSE, sizeof(Sketch::Point), nullptr);
    // NOLINTNEXTLINE(performance-no-int-to-ptr): GL takes an offset as a pointer.
    const auto* color_offset = reinterpret_cast<const void*>(offsetof(Sketch::Point, color));
    glVertexAttribPointer(1, 4, GL_FLOAT, GL_FALSE, sizeof(Sketch::Point), color_offset);
}

SketchPainter::~SketchPainter() {
    glDeleteBuffers(1, &buffer_);
    glDeleteVertexArrays(1, &vertex_array_);
    glDeleteProgram(program_);
}

void SketchPainter::draw(const Sketch& sketch, const glm::mat4& to_clip, bool tests_depth) const {
    glUseProgram(program_);
    glUniformMatrix4fv(glGetUniformLocation(program_, "to_clip"), 1, GL_FALSE, &to_clip[0].x);
    glBindVertexArray(vertex_array_);
    glBindBuffer(GL_ARRAY_BUFFER, buffer_);
    (tests_depth ? glEnable : glDisable)(GL_DEPTH_TEST);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    glDepthMask(GL_FALSE);
    draw_points(GL_TRIANGLES, sketch.triangles);
    draw_points(GL_LINES, sketch.lines);
    glDepthMask(GL_TRUE);
}

} // namespace viewer
