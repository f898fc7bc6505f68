// consumer PACK KEY...: draws each model, and uses the host's own libraries beside cubist.
#include <cubist/gl/canvas.hpp>
#include <cubist/gl/headless.hpp>
#include <cubist/scene/scene.hpp>
#include <glad/gl.h>
#include <stb_image.h>
#include <tiny_gltf.h>
#include <tiny_obj_loader.h>
#ifdef HAS_PHYSICS
#include <cubist/physics/world.hpp>
#endif

#include <cstdlib>
#include <iostream>
#include <set>

namespace {

constexpr int side = 128;

void require(bool holds, const std::string& failure) {
    if (!holds) {
        std::cerr << failure << '\n';
        std::exit(1);
    }
}

template <class T>
T checked(cubist::Result<T> result) {
    require(result.has_value(), result ? "" : result.error().str());
    return std::move(*result);
}

/// How many colours the host's stb_image finds in a PNG.
std::size_t count_colors(const cubist::Bytes& png) {
    int width = 0;
    int height = 0;
    stbi_uc* pixels =
        stbi_load_from_memory(reinterpret_cast<const stbi_uc*>(png.data()),
                              static_cast<int>(png.size()), &width, &height, nullptr, 4);
    require(pixels != nullptr && width == side && height == side, "stb_image cannot read the PNG");
    const auto* first = reinterpret_cast<const std::uint32_t*>(pixels);
    const std::set<std::uint32_t> colors(first, first + width * height);
    stbi_image_free(pixels);
    return colors.size();
}

void use_own_loaders(const std::string& models) {
    tinygltf::Model windmill;
    tinygltf::TinyGLTF().LoadBinaryFromFile(&windmill, nullptr, nullptr, models + "windmill.glb");
    require(!windmill.meshes.empty(), "the host's tinygltf read no mesh");

    tinyobj::ObjReader toadstools;
    toadstools.ParseFromFile(models + "toadstools.obj");
    require(toadstools.GetShapes().size() == 2, "the host's tinyobjloader missed an object");
}

cubist::Image draw(cubist::Library& library, const cubist::Key& key) {
    auto canvas =
        checked(cubist::gl::Canvas::create(cubist::gl::HeadlessContext::load, {side, side}));
    auto renderer = checked(cubist::gl::Renderer::create(cubist::gl::HeadlessContext::load));
    cubist::Scene scene(library);
#ifdef HAS_PHYSICS
    scene.set_stage(std::make_shared<cubist::physics::World>());
#endif
    const cubist::Instance instance = checked(scene.create_instance(checked(library.load(key))));
    scene.add_to_renderer(instance, renderer);
    scene.advance(0.1);

    canvas.clear();
    checked(renderer.draw(scene,
                          cubist::Camera::framing(checked(scene.bounds(instance)), {1, 1, 1}, 1)));
    return canvas.read();
}

} // namespace

int main(int count, char** arguments) {
    require(count > 2, "usage: consumer PACK KEY...");
    const std::string pack = arguments[1];
    use_own_loaders(pack + "/assets/cubist/models/");

    const auto context = checked(cubist::gl::HeadlessContext::create());
    GladGLContext gl{};
    require(gladLoadGLContext(&gl, cubist::gl::HeadlessContext::load) != 0, "glad did not load");

    cubist::Library library;
    library.add_pack(pack);
    for (const std::string key : std::span(arguments, count).subspan(2)) {
        const std::size_t colors = count_colors(checked(cubist::encode_png(draw(library, key))));
        require(colors > 10 && gl.GetError() == GL_NO_ERROR, key + " was not drawn");
        std::cout << key << " was drawn in " << colors << " colours\n";
    }
}
