#include "gl/studio.hpp"

#include <glm/gtc/matrix_transform.hpp>

namespace cubist::test {

Quad square(glm::vec3 center, float half, float repeats) {
    return {{center + glm::vec3(-half, half, 0), center + glm::vec3(-half, -half, 0),
             center + glm::vec3(half, -half, 0), center + glm::vec3(half, half, 0)},
            {{{0, 0}, {0, repeats}, {repeats, repeats}, {repeats, 0}}}};
}

Material unlit(glm::vec4 color, AlphaMode mode) {
    return {.shading = Shading::unlit, .color = color, .alpha_mode = mode};
}

Texture plain_texture(Rgba color, int side) {
    return Texture::from("plain", Image::filled(glm::ivec2(side), color));
}

Model sheet(Material material, std::vector<Texture> textures, const Quad& quad) {
    if (!textures.empty()) {
        material.texture = 0;
    }
    Model model = sheets({{material, quad}});
    model.textures = std::move(textures);
    return model;
}

Model sheets(const std::vector<std::pair<Material, Quad>>& layers) {
    ModelBuilder builder;
    for (const auto& [material, quad] : layers) {
        builder.add_quad(quad, {builder.add_material(material)});
    }
    return std::move(builder).finish();
}

int differences(const Image& left, const Image& right, int tolerance) {
    int count = 0;
    for (std::size_t index = 0; index < left.pixels.size(); ++index) {
        const glm::ivec4 gap =
            glm::abs(glm::ivec4(left.pixels[index]) - glm::ivec4(right.pixels[index]));
        count += glm::any(glm::greaterThan(gap, glm::ivec4(tolerance))) ? 1 : 0;
    }
    return count;
}

int covered(const Image& image) { return differences(image, Image::filled(image.size, clear)); }

gl::Renderer Studio::make_renderer(const gl::RendererOptions& options) {
    return or_throw(gl::Renderer::create(gl::HeadlessContext::load, options));
}

gl::Canvas Studio::make_canvas(int samples) {
    return or_throw(gl::Canvas::create(gl::HeadlessContext::load, glm::ivec2(side), samples));
}

Camera Studio::front_camera() {
    return {.position = {0, 0, 10},
            .projection = glm::ortho(-1.0F, 1.0F, -1.0F, 1.0F, 1.0F, 20.0F)};
}

Instance Studio::show(const ModelPtr& model, const Transform& transform) {
    const Instance instance = or_throw(scene.create_instance(model, transform));
    or_throw(scene.add_to_renderer(instance, renderer));
    return instance;
}

Instance Studio::show(Model model, const Transform& transform) {
    return show(frozen(std::move(model)), transform);
}

Image Studio::picture(const gl::DrawOptions& options) {
    canvas.clear(background, camera.reversed_z ? 0 : 1);
    stats = or_throw(renderer.draw(scene, camera, options));
    return canvas.read();
}

Rgba Studio::middle(const gl::DrawOptions& options) {
    return picture(options).at(side / 2, side / 2);
}

Image Studio::picture_of(Model model, const Transform& transform, const gl::DrawOptions& options) {
    const Instance instance = show(std::move(model), transform);
    Image image = picture(options);
    scene.remove_instance(instance);
    return image;
}

Rgba Studio::middle_of(Model model, const Transform& transform, const gl::DrawOptions& options) {
    return picture_of(std::move(model), transform, options).at(side / 2, side / 2);
}

} // namespace cubist::test
