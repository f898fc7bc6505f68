#include "game.hpp"

#include <algorithm>
#include <cmath>

namespace engine {
namespace {

constexpr double walking_speed = 0.9;
constexpr double seconds_down = 4;
constexpr double dust_lifetime = 0.5;

/// From an item's model to a hand that hangs down and points it forwards, as Minecraft holds it.
cubist::Transform grip_of(const cubist::Model& item) {
    const cubist::Transform hand{.rotation = cubist::rotation_zyx({glm::radians(-90.0F), 0, 0})};
    const cubist::Affine slot = item.display.matrix(cubist::DisplaySlot::thirdperson_righthand);
    return (cubist::Placement::of(hand) * slot).transform();
}

} // namespace

Game::Game(cubist::Library& library, const cubist::Backend& renderer)
    : scene_(library),
      physics_(std::make_shared<cubist::physics::World>(cubist::physics::Settings{.ground = 0})) {
    scene_.set_stage(physics_);
    for (int ring = 1; ring <= 3; ++ring) {
        const int count = 6 * ring;
        for (int i = 0; i < count; ++i) {
            spawn({.radius = 3.0 * ring,
                   .angle = glm::two_pi<double>() * i / count,
                   .direction = ring == 2 ? -1.0 : 1.0},
                  renderer);
        }
    }
}

void Game::spawn(Robot robot, const cubist::Backend& renderer) {
    robot.instance = scene_.create_instance("cubist:models/robot.bbmodel").value();
    scene_.add_to_renderer(robot.instance, renderer);
    scene_.play(robot.instance, "walk", {.start = robot.angle});
    physics_->add_ragdoll(scene_, robot.instance);

    // The pack's model_proxy.json selects no items, so this one is asked for.
    const cubist::Key trowel = "cubist:items/trowel.json";
    const cubist::Transform grip = grip_of(*scene_.library().load(trowel).value());
    const cubist::Instance tool = scene_.create_instance(trowel).value();
    scene_.add_to_renderer(tool, renderer);
    scene_.attach(tool, robot.instance, "hand", grip);

    robots_.push_back(robot);
}

void Game::update(double seconds) {
    for (Robot& robot : robots_) {
        if (scene_.time() >= robot.gets_up_at) {
            walk(robot, seconds);
        }
    }
    scene_.advance(seconds);
    raise_dust();
}

void Game::walk(Robot& robot, double seconds) {
    if (physics_->is_limp(robot.instance)) {
        physics_->recover(robot.instance);
        scene_.set_paused(robot.instance, false);
    }
    robot.angle += robot.direction * walking_speed * seconds / robot.radius;
    const glm::dvec3 outward(std::cos(robot.angle), 0, -std::sin(robot.angle));
    const double heading = robot.angle + (robot.direction > 0 ? 0 : glm::pi<double>());
    scene_.set_transform(robot.instance, {.position = outward * robot.radius,
                                          .rotation = cubist::rotation_zyx({0, heading, 0})});
}

void Game::raise_dust() {
    for (const cubist::Event& event : scene_.events()) {
        if (event.what->name == "step") {
            const glm::dvec3 foot =
                scene_.placement(event.instance, event.what->locator).value().position;
            dust_.push_back({{foot.x, foot.z}, scene_.time() - event.seconds_ago});
            ++footsteps_;
        }
    }
    while (!dust_.empty() && scene_.time() - dust_.front().born > dust_lifetime) {
        dust_.pop_front();
    }
}

void Game::shoot(const cubist::Ray& ray) {
    const std::optional<cubist::Hit> hit = scene_.pick(ray);
    const auto robot =
        std::ranges::find(robots_, hit ? hit->instance : cubist::Instance{}, &Robot::instance);
    if (robot != robots_.end()) {
        physics_->go_limp(scene_, robot->instance);
        physics_->push(robot->instance, 120.0F * ray.direction, hit->point);
        scene_.set_paused(robot->instance, true);
        robot->gets_up_at = scene_.time() + seconds_down;
    }
}

std::size_t Game::robots_down() const {
    return std::ranges::count_if(robots_, [this](const Robot& robot) {
        return scene_.placement(robot.instance, "head").value().position.y < 0.6;
    });
}

} // namespace engine
