#include "cli/simulation.hpp"

#include "base/failure.hpp"

#ifdef CUBIST_WITH_PHYSICS
#include "cubist/animation/skinning.hpp"
#include "cubist/physics/world.hpp"

#include <fmt/core.h>

#include <cmath>
#endif

namespace cubist::cli {

#ifdef CUBIST_WITH_PHYSICS

std::vector<Diagnostic> simulate_up_to(Scene& scene, double time, const Key& model, Crowd& crowd) {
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

    std::vector<Diagnostic> problems = world->diagnostics();
    if (world->counts().bodies == 0) {
        problems.push_back({.message = "it has no rigid bodies for --physics to move"});
    }
    for (Diagnostic& problem : problems) {
        problem.file = model;
    }
    const Instance first = crowd.instances.front();
    crowd.bounds.include(posed_bounds(*scene.model_of(first), or_throw(scene.pose(first)))
                             .transformed(or_throw(scene.placement(first)).relative_to({})));
    return problems;
}

#else

std::vector<Diagnostic> simulate_up_to(Scene&, double, const Key&, Crowd&) {
    fail("--physics needs a build with CUBIST_WITH_PHYSICS");
}

#endif

} // namespace cubist::cli
