#include "fuzz/exercise.hpp"

#include "base/failure.hpp"
#include "cubist/animation/clip_sampler.hpp"
#include "cubist/physics/world.hpp"
#include "cubist/writers/glb.hpp"
#include "cubist/writers/obj.hpp"

#include <algorithm>
#include <tuple>

namespace cubist::fuzz {
namespace {

template <class Playable>
void play_first_few(Scene& scene, Instance instance, const std::vector<Playable>& playables) {
    for (std::size_t index = 0; index < std::min<std::size_t>(playables.size(), 3); ++index) {
        or_throw(scene.play(instance, playables[index], {.fade = 0.1F}));
        or_throw(scene.advance(0.04));
        or_throw(scene.advance(0.7));
    }
}

void play(Library& library, const ModelPtr& model) {
    Scene scene(library);
    if (!model->bodies.empty()) {
        scene.set_stage(std::make_shared<physics::World>());
    }
    const Result<Instance> instance = scene.create_instance(model);
    if (!instance) {
        return;
    }
    or_throw(scene.advance(0.02));
    or_throw(scene.set_variable(*instance, "query.is_moving", 1));
    play_first_few(scene, *instance, model->animations.clips);
    play_first_few(scene, *instance, model->animations.controllers);
    or_throw(scene.advance(0.02));
    std::ignore = scene.bounds(*instance);
    std::ignore = scene.pick({.origin = {0.1, 0.2, 9}});
}

void write_out(const ModelPtr& model, Executor& executor, bool is_patient) {
    const auto& clips = model->animations.clips;
    if (const auto pose = ClipSampler(model, clips.empty() ? nullptr : clips.back()).at(0.3)) {
        std::ignore = write_obj(model, pose->view(), "model", executor);
    }
    if (is_patient ||
        std::ranges::all_of(clips, [](const auto& clip) { return clip->length < 5; })) {
        std::ignore = write_glb(model, executor, 0.1F);
    }
}

} // namespace

void exercise(Library& library, const ModelPtr& model, bool is_patient) {
    play(library, model);
    write_out(model, library.executor(), is_patient);
}

} // namespace cubist::fuzz
