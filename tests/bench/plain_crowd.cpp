#include "bench/plain_crowd.hpp"

#include "animation/channels.hpp"

#define GLM_ENABLE_EXPERIMENTAL
#include <fmt/core.h>
#include <glm/gtx/spline.hpp>

#include <algorithm>

namespace cubist::bench {
namespace {

constexpr const char* plain_vertex_shader = R"(
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 uv;
layout(location = 3) in uint bone;
uniform mat4 to_clip;
uniform mat4 palette[BONES];
out vec2 surface_uv;
out float light;
void main() {
    gl_Position = to_clip * (palette[bone] * vec4(position, 1));
    light = 0.75 + 0.25 * normalize(mat3(palette[bone]) * normal).y;
    surface_uv = uv;
})";

constexpr const char* plain_fragment_shader = R"(
uniform sampler2D image;
in vec2 surface_uv;
in float light;
out vec4 color;
void main() {
    color = texture(image, surface_uv) * vec4(vec3(light), 1);
    if (color.a < 0.01) discard;
})";

} // namespace

PlainPoser::PlainPoser(const Model& model, const Clip& clip)
    : skeleton_(model.skeleton), tracks_by_bone_(skeleton_.bones.size()),
      matrices_(skeleton_.bones.size()) {
    for (const Track& track : clip.tracks) {
        if (const std::optional<BoneIndex> bone = skeleton_.find_bone(track.target)) {
            PlainTrack& plain = tracks_by_bone_[*bone].emplace_back(PlainTrack{.source = &track});
            for (const Keyframe& key : track.keys) {
                plain.times.push_back(key.time);
                plain.values.push_back(key.value.constant);
            }
        }
    }
}

glm::vec4 PlainPoser::PlainTrack::at(float time) const {
    const std::size_t next = std::ranges::upper_bound(times, time) - times.begin();
    if (next == 0 || next == times.size()) {
        return next == 0 ? values.front() : values.back();
    }
    const float progress = (time - times[next - 1]) / (times[next] - times[next - 1]);
    if (source->channel == Channel::orientation) {
        return as_vector(
            glm::slerp(as_quaternion(values[next - 1]), as_quaternion(values[next]), progress));
    }
    const Interpolation interpolation = source->keys[next - 1].interpolation;
    if (interpolation == Interpolation::catmull_rom) {
        return glm::catmullRom(values[std::max<std::size_t>(next, 2) - 2], values[next - 1],
                               values[next], values[std::min(next + 1, values.size() - 1)],
                               progress);
    }
    return glm::mix(values[next - 1], values[next],
                    interpolation == Interpolation::step ? 0 : progress);
}

std::span<const glm::mat4> PlainPoser::pose(float time) {
    for (std::size_t index = 0; index < matrices_.size(); ++index) {
        const Bone& bone = skeleton_.bones[index];
        BonePose pose = bone.rest;
        for (const PlainTrack& track : tracks_by_bone_[index]) {
            const glm::vec4 value = track.at(time);
            if (track.source->channel == Channel::position) {
                pose.position += glm::vec3(value);
            } else if (track.source->channel == Channel::angles) {
                pose.angles += glm::vec3(value);
            } else if (track.source->channel == Channel::orientation) {
                pose.orientation = as_quaternion(value);
            } else if (track.source->channel == Channel::scale) {
                pose.scale *= glm::vec3(value);
            }
        }
        glm::mat4 local =
            glm::mat4_cast(pose.angles == glm::vec3(0) ? pose.orientation : pose.rotation());
        local = glm::scale(local, pose.scale);
        local[3] = glm::vec4(pose.position, 1);
        matrices_[index] = bone.parent == no_bone ? local : matrices_[bone.parent] * local;
    }
    return matrices_;
}

PlainRenderer::PlainRenderer(gl::ProcedureLoader load, const Model& model)
    : api_(gl::load_api(load)), array_(api_), texture_(api_), program_(api_.CreateProgram()),
      index_count_(static_cast<GLsizei>(model.mesh.indices.size())) {
    const std::string preamble =
        fmt::format("#version 330 core\n#define BONES {}\n", model.skeleton.bones.size());
    for (const GLenum stage : {GL_VERTEX_SHADER, GL_FRAGMENT_SHADER}) {
        const GLuint shader = api_.CreateShader(stage);
        const std::array parts{preamble.c_str(), stage == GL_VERTEX_SHADER ? plain_vertex_shader
                                                                           : plain_fragment_shader};
        api_.ShaderSource(shader, parts.size(), parts.data(), nullptr);
        api_.CompileShader(shader);
        api_.AttachShader(program_, shader);
        api_.DeleteShader(shader);
    }
    api_.LinkProgram(program_);
    to_clip_ = api_.GetUniformLocation(program_, "to_clip");
    palette_ = api_.GetUniformLocation(program_, "palette");

    api_.BindVertexArray(array_.name());
    buffers_.push_back(gl::upload(api_, GL_ELEMENT_ARRAY_BUFFER, std::span(model.mesh.indices)));
    buffers_.push_back(gl::upload(api_, GL_ARRAY_BUFFER, std::span(model.mesh.vertices)));
    for (GLuint attribute = 0; attribute < 3; ++attribute) {
        api_.EnableVertexAttribArray(attribute);
        api_.VertexAttribPointer(attribute, attribute < 2 ? 3 : 2, GL_FLOAT, GL_FALSE,
                                 sizeof(Vertex), gl::buffer_offset(attribute * sizeof(glm::vec3)));
    }
    buffers_.push_back(gl::upload(api_, GL_ARRAY_BUFFER, std::span(model.mesh.bones)));
    api_.EnableVertexAttribArray(3);
    api_.VertexAttribIPointer(3, 1, GL_UNSIGNED_SHORT, 0, nullptr);

    const Image& image = *model.textures.at(0).image;
    gl::bind_texture(api_, gl::Unit{}, GL_TEXTURE_2D, texture_.name());
    api_.TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, image.size.x, image.size.y, 0, GL_RGBA,
                    GL_UNSIGNED_BYTE, image.pixels.data());
    api_.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    api_.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
}

PlainRenderer::~PlainRenderer() { api_.DeleteProgram(program_); }

void PlainRenderer::begin() const {
    api_.UseProgram(program_);
    api_.BindVertexArray(array_.name());
    gl::bind_texture(api_, gl::Unit{}, GL_TEXTURE_2D, texture_.name());
    api_.Enable(GL_DEPTH_TEST);
    api_.Enable(GL_CULL_FACE);
}

void PlainRenderer::draw(const glm::mat4& model_view_projection,
                         std::span<const glm::mat4> palette) const {
    api_.UniformMatrix4fv(to_clip_, 1, GL_FALSE, &model_view_projection[0].x);
    api_.UniformMatrix4fv(palette_, static_cast<GLsizei>(palette.size()), GL_FALSE,
                          &palette[0][0].x);
    api_.DrawElements(GL_TRIANGLES, index_count_, GL_UNSIGNED_INT, nullptr);
}

} // namespace cubist::bench
