#pragma once

// What a snippet in the manual may use without declaring it.

#include <cubist/animation/clip_sampler.hpp>
#include <cubist/animation/skinning.hpp>
#include <cubist/blocks/mesher.hpp>
#include <cubist/gl/canvas.hpp>
#include <cubist/gl/headless.hpp>
#include <cubist/loading/load_context.hpp>
#include <cubist/model/model_builder.hpp>
#include <cubist/physics/world.hpp>
#include <cubist/scene/draw_list.hpp>
#include <cubist/scene/scene.hpp>
#include <cubist/writers/glb.hpp>
#include <cubist/writers/obj.hpp>

#define GLFW_INCLUDE_GLCOREARB
#define GL_GLEXT_PROTOTYPES
#include <GLFW/glfw3.h>

#include <atomic>
#include <future>
#include <iostream>

namespace docs {

extern cubist::Library library;
extern cubist::Scene scene;
extern cubist::Instance instance, fox, knight, zombie;
extern cubist::Hit hit;
extern cubist::ModelPtr model;
extern cubist::Camera camera;
extern cubist::gl::Renderer renderer;
extern std::shared_ptr<cubist::physics::World> physics;
extern double seconds, dt;

// The host's own.

void log(const cubist::Diagnostic& problem);
cubist::Model make_pipe(std::string_view json, const cubist::Texture& side);
cubist::Rgba biome_color(glm::ivec3 position);

extern struct World {
    cubist::blocks::BlockId block_at(glm::ivec3 position) const;
} world;

extern struct Jobs {
    std::size_t thread_count() const;
    void parallel_for(std::size_t count, std::function<void(std::size_t)> task);
} jobs;

extern struct Files {
    std::vector<std::string> below(std::string_view folder) const;
    bool has(std::string_view path) const;
    std::size_t size(std::string_view path) const;
    std::string read(std::string_view path) const;
} files;

extern struct Gpu {
    void upload(const cubist::Sprite& sprite);
    void upload_once(const cubist::ModelPtr& model);
    void draw(const cubist::Model& model, std::span<const cubist::DrawItem> items,
              const glm::mat4& view_projection);
} gpu;

} // namespace docs
