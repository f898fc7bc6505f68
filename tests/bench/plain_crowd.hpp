#pragma once

#include "cubist/model/model.hpp"
#include "gl/api.hpp"

#include <span>
#include <vector>

// The baseline: what a careful programmer writes first, with scalar glm and one draw an instance.

namespace cubist::bench {

/// A binary search for each track, then a 4x4 product for each bone. It plays constant keys that
/// step or are linear or Catmull-Rom.
class PlainPoser {
public:
    PlainPoser(const Model& model, const Clip& clip);

    /// One model-space matrix for each bone, good until the next call.
    std::span<const glm::mat4> pose(float time);

private:
    struct PlainTrack {
        std::vector<float> times;
        std::vector<glm::vec4> values;
        const Track* source = nullptr;

        [[nodiscard]] glm::vec4 at(float time) const;
    };

    const Skeleton& skeleton_;
    std::vector<std::vector<PlainTrack>> tracks_by_bone_;
    std::vector<glm::mat4> matrices_;
};

/// Draws a model of one bone a vertex and one texture, with its palette in uniforms.
class PlainRenderer {
public:
    PlainRenderer(gl::ProcedureLoader load, const Model& model);
    PlainRenderer(const PlainRenderer&) = delete;
    PlainRenderer& operator=(const PlainRenderer&) = delete;
    ~PlainRenderer();

    void begin() const;
    void draw(const glm::mat4& model_view_projection, std::span<const glm::mat4> palette) const;

private:
    gl::Api api_;
    gl::VertexArrayObject array_;
    std::vector<gl::BufferObject> buffers_;
    gl::TextureObject texture_;
    GLuint program_;
    GLint to_clip_ = -1;
    GLint palette_ = -1;
    GLsizei index_count_;
};

} // namespace cubist::bench
