#include "cli/simulation.hpp"

#include "base/failure.hpp"

#ifdef CUBIST_WITH_PHYSICS
#include "cli/open_model.hpp"
#include "cubist/animation/skinning.hpp"
#include "cubist/physics/world.hpp"

#include <fmt/core.h>

#include <cmath>
#endif

namespace cubist::cli {

#ifdef CUBIST_WITH_PHYSICS

void simulate_up_to(Scene& scene, double time, const Key& model, Crowd& crowd) {
    constexpr double frame_rate = 60;
    constexpr double longest_time = 3600;
    if (time > longest_time) {
        fail(fmt::format("--physics simulates at most {} seconds", longest_time));
    }
    const auto world = std::make_shared<physics::World>(physics::Settings{.ground = 0});
    scene.set_stage(world);
    or_throw(scene.advance(0));
    for (int frame = 0; frame < time * frame_rate; ++frame) {
        or_throw(scene.advance(std::min(1 / frame_rate, time - frame / frame_rate)));
    }

    for (Diagnostic& problem : world->diagnostics()) {
        problem.file = model;
        print_warning(problem);
    }
    if (world->counts().bodies == 0) {
        print_warning({.file = model, .message = "it has no rigid bodies for --physics to move"});
    }
    const Instance first = crowd.instances.front();
    crowd.bounds.include(posed_bounds(*scene.model_of(first), or_throw(scene.pose(first)))
                             .transformed(or_throw(scene.placement(first)).relative_to({})));
}

#else

void simulate_up_to(Scene&, double, const Key&, Crowd&) {
    fail("--physics needs a build with CUBIST_WITH_PHYSICS");
}

#endif

} // namespace cubist::cli
