#pragma once

#include <cubist/physics/world.hpp>
#include <cubist/scene/scene.hpp>

#include <deque>
#include <memory>
#include <vector>

namespace engine {

/// A ring of dust that a footstep raised.
struct Dust {
    glm::vec2 position{0};
    double born = 0;
};

/// Robots with trowels walk in circles until the player knocks them over. It uses no GL.
class Game {
public:
    /// Throws the `Diagnostic` of a model that is missing, as `tl::bad_expected_access`.
    Game(cubist::Library& library, const cubist::Backend& renderer);

    void update(double seconds);

    /// Knocks over the robot that the ray meets, if any.
    void shoot(const cubist::Ray& ray);

    [[nodiscard]] const cubist::Scene& scene() const { return scene_; }
    [[nodiscard]] const std::deque<Dust>& dust() const { return dust_; }
    [[nodiscard]] std::size_t footsteps() const { return footsteps_; }

    /// Those whose heads are near the ground.
    [[nodiscard]] std::size_t robots_down() const;

private:
    struct Robot {
        cubist::Instance instance;
        double radius = 0;
        double angle = 0;
        /// 1 or -1.
        double direction = 1;
        double gets_up_at = 0;
    };

    void spawn(Robot robot, const cubist::Backend& renderer);
    void walk(Robot& robot, double seconds);
    void raise_dust();

    cubist::Scene scene_;
    std::shared_ptr<cubist::physics::World> physics_;
    std::vector<Robot> robots_;
    std::deque<Dust> dust_;
    std::size_t footsteps_ = 0;
};

} // namespace engine
