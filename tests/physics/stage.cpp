#include "physics/stage.hpp"

#include "base/failure.hpp"
#include "support/loading.hpp"

#include <cmath>

namespace cubist::test {

Stage::Stage(const physics::Settings& settings, std::size_t threads)
    : library({.executor = make_thread_pool(threads)}),
      world(std::make_shared<physics::World>(settings)) {
    scene.set_stage(world);
}

Instance Stage::add(Model model, const Transform& transform) {
    return or_throw(scene.create_instance(frozen(std::move(model)), transform));
}

void Stage::run(double seconds, const std::function<void(double)>& before_frame) {
    for (int frame = 1; frame <= std::lround(seconds * 60); ++frame) {
        if (before_frame) {
            before_frame(frame / 60.0);
        }
        scene.advance(1.0 / 60);
    }
}

glm::dvec3 Stage::point(Instance instance, std::string_view bone, glm::vec3 local) const {
    return or_throw(scene.placement(instance, bone)).point(local);
}

double Stage::period(const std::function<double()>& offset) {
    std::vector<double> crossings;
    double before = 0;
    run(8, [&](double time) {
        const double now = offset();
        if (before > 0 && now <= 0) {
            crossings.push_back(time - now / (now - before) / 60);
        }
        before = now;
    });
    return (crossings.at(2) - crossings.at(0)) / 2;
}

Model string_of_bones(int count, glm::vec3 step) {
    Model model;
    model.skeleton.bones = {{"root"}};
    for (int link = 0; link <= count; ++link) {
        model.skeleton.bones.push_back({"link" + std::to_string(link),
                                        static_cast<BoneIndex>(link),
                                        {.position = link == 0 ? glm::vec3(0) : step}});
    }
    return model;
}

Model string_of_bodies(int count, glm::vec3 step) {
    Model model = string_of_bones(count, step);
    model.bodies = {{.name = "root", .bone = 0, .size = glm::vec3(0.02F), .collides_with = 0}};
    for (int link = 0; link < count; ++link) {
        model.bodies.push_back({.name = "ball",
                                .bone = static_cast<BoneIndex>(link + 1),
                                .mode = BodyMode::drives_bone,
                                .size = glm::vec3(0.05F),
                                .position = step * static_cast<float>(link + 1)});
        model.constraints.push_back({.name = "pin",
                                     .body_a = static_cast<std::uint32_t>(link),
                                     .body_b = static_cast<std::uint32_t>(link + 1),
                                     .position = step * static_cast<float>(link),
                                     .turn_min = glm::vec3(1),
                                     .turn_max = glm::vec3(-1)});
    }
    return model;
}

Model box_figure() {
    Model model;
    model.skeleton.bones = {{"root"}};
    const auto add_box = [&model](std::string name, glm::vec3 pivot, glm::vec3 size, float rise) {
        for (int corner = 0; corner < 8; ++corner) {
            const glm::vec3 side(corner & 1, (corner >> 1) & 1, corner >> 2);
            model.mesh.vertices.push_back({size * (side - 0.5F) + glm::vec3(0, rise, 0)});
            model.mesh.bones.push_back(static_cast<PaletteIndex>(model.skeleton.bones.size()));
        }
        model.skeleton.bones.push_back({std::move(name), 0, {.position = pivot}});
    };
    const glm::vec3 limb(0.25F, 0.75F, 0.25F);
    add_box("head", {0, 1.5F, 0}, glm::vec3(0.5F), 0.25F);
    add_box("body", {0, 1.5F, 0}, {0.5F, 0.75F, 0.25F}, -0.375F);
    add_box("arm.l", {0.375F, 1.375F, 0}, limb, -0.25F);
    add_box("arm.r", {-0.375F, 1.375F, 0}, limb, -0.25F);
    add_box("leg.l", {0.125F, 0.75F, 0}, limb, -0.375F);
    add_box("leg.r", {-0.125F, 0.75F, 0}, limb, -0.375F);
    return model;
}

} // namespace cubist::test
