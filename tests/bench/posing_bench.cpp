#include "base/failure.hpp"
#include "bench/bench.hpp"
#include "bench/figure.hpp"
#include "bench/plain_crowd.hpp"
#include "cubist/scene/scene.hpp"

#include <benchmark/benchmark.h>
#include <fmt/core.h>

namespace cubist::bench {
namespace {

void posing_row(const Run& run, int keys, double target) {
    constexpr int joints = 64;
    constexpr int instances = 200;
    constexpr int frames = 60;
    constexpr int rounds = 30;
    constexpr double step = 1.0 / 60;
    const auto start_of = [](int index) { return index * 0.618034; };
    const ModelPtr model = make_figure({.bones = joints, .keys = keys, .quaternions = true});

    Library library({.executor = make_thread_pool(1)});
    Scene scene(library);
    Instance last;
    for (int index = 0; index < instances; ++index) {
        last = or_throw(scene.create_instance(model));
        or_throw(scene.play(last, "move", {.start = start_of(index)}));
    }
    const auto our_round = [&] {
        for (int frame = 0; frame < frames; ++frame) {
            scene.advance(step);
        }
    };

    PlainPoser poser(*model, *model->find_clip("move"));
    double time = 0;
    glm::mat4 tip(1);
    const auto plain_round = [&] {
        for (int frame = 0; frame < frames; ++frame) {
            time += step;
            for (int index = 0; index < instances; ++index) {
                tip = poser.pose(static_cast<float>(std::fmod(time + start_of(index), 2))).back();
                benchmark::DoNotOptimize(tip);
            }
        }
    };
    // In turns, so that a busy moment of the machine falls on both.
    double ours = 1e9;
    double plain = 1e9;
    for (int round = 0; round < rounds; ++round) {
        ours = std::min(ours, best_milliseconds(1, our_round));
        plain = std::min(plain, best_milliseconds(1, plain_round));
    }
    require_agreement(or_throw(scene.pose(last)).palette.back().translation().y, tip[3].y, 2e-4,
                      "the tip's height");

    constexpr double per_joint = 1e6 / (joints * instances * frames);
    run.report({fmt::format("posing a joint on one thread, {} keys a track", keys),
                ours * per_joint, plain * per_joint, "scalar glm", "ns", target});
}

void posing_rows(const Run& run) {
    posing_row(run, 9, 10);
    posing_row(run, 61, 5.4);
}

const Registration posing_registration("posing", posing_rows);

} // namespace
} // namespace cubist::bench
