#include "cli/render_shot.hpp"

#include "base/failure.hpp"
#include "cubist/animation/skinning.hpp"
#include "gl/mipmaps.hpp"

#include <glm/gtc/matrix_transform.hpp>

#include <algorithm>
#include <cmath>

namespace cubist::cli {
namespace {

constexpr int longest_doubled_side = 2048;

float aspect_of(glm::ivec2 size) { return static_cast<float>(size.x) / static_cast<float>(size.y); }

/// Where the camera is, as a direction that is then turned about Y. Straight above the model, a
/// direction alone would not say which way is up.
struct Viewpoint {
    glm::vec3 direction;
    glm::quat turn = no_rotation;
};

Viewpoint viewpoint(const RenderCommand& command, const Model& model, glm::vec3 usual) {
    constexpr glm::vec3 south(0, 0, 1);
    // A flat item faces south, though blocks face north.
    if (model.display.front_light && usual.z < 0) {
        usual *= glm::vec3(-1, 1, -1);
    }
    if (!command.view) {
        return {command.display ? south : usual};
    }
    const bool is_turned = command.view->is_from_front && !command.display && usual.z < 0;
    const glm::vec2 angles = glm::radians(command.view->angles + glm::vec2(is_turned ? 180 : 0, 0));
    return {rotation_zyx({-angles.y, 0, 0}) * south, rotation_zyx({0, angles.x, 0})};
}

Camera frame_from(const Viewpoint& view, std::span<const glm::vec3> points, float aspect,
                  float field_of_view) {
    std::vector<glm::vec3> turned(points.size());
    std::ranges::transform(points, turned.begin(),
                           [&view](glm::vec3 point) { return glm::conjugate(view.turn) * point; });
    const Camera camera = Camera::framing(turned, view.direction, aspect, field_of_view);
    return {glm::dquat(view.turn) * camera.position, view.turn * camera.rotation,
            camera.projection};
}

/// The picture is the slot, one block across, unless the model would be cut off.
Camera frame_slot(std::span<const glm::vec3> points, float aspect) {
    glm::vec3 reach(0.5F);
    for (const glm::vec3& point : points) {
        reach = glm::max(reach, glm::abs(point));
    }
    if (std::max(reach.x, reach.y) > 0.51F) {
        return Camera::framing(points, {0, 0, 1}, aspect, 0);
    }
    const float top = 0.5F / std::min(aspect, 1.0F);
    return {.position = {0, 0, 2 * reach.z},
            .projection =
                glm::orthoRH_NO(-top * aspect, top * aspect, -top, top, reach.z / 2, 4 * reach.z)};
}

} // namespace

Transform display_transform(const Model& model, std::optional<DisplaySlot> slot) {
    return slot ? (Placement{} * model.display.matrix(*slot)).transform() : Transform{};
}

void add_points(const Model& model, const PoseView& pose, const Transform& transform,
                std::vector<glm::vec3>& points) {
    const FlatMesh mesh = posed_mesh(model, pose);
    const Affine to_world = transform.matrix();
    std::vector<bool> is_added(mesh.vertices.size());
    for (const std::uint32_t vertex : mesh.indices) {
        if (!is_added[vertex]) {
            is_added[vertex] = true;
            points.push_back(to_world.point(mesh.vertices[vertex].position));
        }
    }
}

Shot frame_model(const RenderCommand& command, glm::ivec2 size, const Model& model, glm::vec3 usual,
                 std::span<const glm::vec3> points) {
    const bool is_gui = command.display == DisplaySlot::gui;
    const bool is_orthographic = command.is_orthographic.value_or(is_gui);
    const bool fills_slot = is_gui && is_orthographic && !command.view;
    Shot shot{
        fills_slot ? frame_slot(points, aspect_of(size))
                   : frame_from(viewpoint(command, model, usual), points, aspect_of(size),
                                is_orthographic ? 0 : 0.5F),
        {.lighting = is_gui ? gl::Lighting::inventory(model.display.front_light) : gl::Lighting{}}};
    // MMD's sun, which is the default, lights a box's front and side alike.
    if (std::ranges::count(model.materials, Shading::toon, &Material::shading) == 0) {
        shot.options.lighting.to_sun = {0.15F, 0.8F, 0.65F};
    }
    return shot;
}

Camera frame_crowd(const Bounds& bounds, std::size_t count, glm::ivec2 size, glm::vec3 usual) {
    const float figure =
        std::max(bounds.size().y, bounds.size().x / std::sqrt(static_cast<float>(count)));
    const glm::vec3 outward(glm::sign(usual.x), 0, glm::sign(usual.z));
    const glm::vec3 eye = bounds.center() + outward * (bounds.size() / 2.0F + 1.1F * figure) +
                          glm::vec3(0, 2.6F * figure, 0);
    Camera camera = Camera::looking_at(eye, eye - outward - glm::vec3(0, 0.5F, 0), 1);

    Bounds slopes;
    for (const glm::vec3& corner : corners_of(bounds)) {
        const glm::vec3 seen = glm::conjugate(camera.rotation) * (corner - eye);
        slopes.include(seen / -seen.z);
    }
    const float aspect = aspect_of(size);
    const glm::vec2 half =
        0.51F * std::max(slopes.size().x / aspect, slopes.size().y) * glm::vec2(aspect, 1);
    const glm::vec2 low = figure * (glm::vec2(slopes.center()) - half);
    const glm::vec2 high = figure * (glm::vec2(slopes.center()) + half);
    camera.projection = glm::frustumRH_NO(low.x, high.x, low.y, high.y, figure,
                                          2 * glm::distance(eye, bounds.center()) + 4 * figure);
    return camera;
}

Darkroom::Darkroom(glm::ivec2 size, bool is_smooth)
    : is_doubled_(is_smooth && std::max(size.x, size.y) <= longest_doubled_side),
      context_(or_throw(gl::HeadlessContext::create())),
      canvas_(or_throw(gl::Canvas::create(gl::HeadlessContext::load, size * (is_doubled_ ? 2 : 1),
                                          is_smooth ? 4 : 1))),
      renderer_(or_throw(gl::Renderer::create(gl::HeadlessContext::load))) {}

gl::FrameStats Darkroom::draw(const Scene& scene, const Shot& shot) {
    canvas_.clear();
    const gl::FrameStats stats = or_throw(renderer_.draw(scene, shot.camera, shot.options));
    canvas_.finish();
    return stats;
}

Image Darkroom::read() {
    // Stored values are averaged as they are, as multisampling has done.
    return is_doubled_ ? gl::halved(canvas_.read(), ColorSpace::linear) : canvas_.read();
}

void write_png(const std::filesystem::path& path, const Image& image) {
    or_throw(write_file(path, or_throw(encode_png(image))));
}

} // namespace cubist::cli
