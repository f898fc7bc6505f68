#pragma once

#include "cubist/physics/world.hpp"

#include <functional>
#include <string>

namespace cubist::test {

/// A scene with physics.
struct Stage {
    explicit Stage(const physics::Settings& settings = {}, std::size_t threads = 1);

    Instance add(Model model, const Transform& transform = {});

    /// Advances at 60 frames a second. `before_frame` is given the time at which the frame ends.
    void run(double seconds, const std::function<void(double)>& before_frame = {});

    /// A point in a bone's frame, in the world.
    [[nodiscard]] glm::dvec3 point(Instance instance, std::string_view bone,
                                   glm::vec3 local = glm::vec3(0)) const;

    /// The time of a full swing, from the moments at which `offset` falls through 0.
    [[nodiscard]] double period(const std::function<double()>& offset);

    Library library;
    Scene scene{library};
    std::shared_ptr<physics::World> world;
};

/// Bones `link0` to `link<count>`, each `step` from the one before, under a `root` at the origin.
[[nodiscard]] Model string_of_bones(int count, glm::vec3 step);

/// Those bones, with a ball at the end of each link. Body 0 follows `root`, and free joints of the
/// spring kind connect them.
[[nodiscard]] Model string_of_bodies(int count, glm::vec3 step);

/// Six boxes, 2 high, on sibling bones: `head`, `body`, `arm.l`, `arm.r`, `leg.l` and `leg.r`.
[[nodiscard]] Model box_figure();

} // namespace cubist::test
