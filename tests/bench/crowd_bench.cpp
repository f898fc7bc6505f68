#include "base/failure.hpp"
#include "bench/bench.hpp"
#include "bench/figure.hpp"
#include "bench/plain_crowd.hpp"
#include "cubist/gl/canvas.hpp"
#include "cubist/gl/headless.hpp"
#include "cubist/scene/scene.hpp"

#include <cstdlib>
#include <ctime>

namespace cubist::bench {
namespace {

constexpr std::size_t crowd_size = 10'000;
constexpr double crowd_step = 1.0 / 60;

struct FrameCost {
    double wall = 0;
    /// Summed over all threads.
    double cpu = 0;
};

/// Milliseconds a frame, in the quickest of several runs of frames.
FrameCost frame_cost(FunctionRef<void()> frame) {
    constexpr int frames = 10;
    FrameCost best{.cpu = 1e9};
    best.wall = best_milliseconds(12, [&] {
        const std::clock_t start = std::clock();
        for (int i = 0; i < frames; ++i) {
            frame();
        }
        best.cpu =
            std::min(best.cpu, 1000.0 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC);
    });
    return {best.wall / frames, best.cpu / frames};
}

/// A grid of instances, all in view and each at its own time.
class CrowdStage {
public:
    CrowdStage() {
        Bounds bounds;
        for (std::size_t index = 0; index < crowd_size; ++index) {
            places_.push_back({.position = 1.5 * glm::dvec3(index % 100, 0, index / 100)});
            bounds.include(glm::vec3(places_.back().position));
        }
        camera_ = Camera::framing({bounds.min - 2.0F, bounds.max + 2.0F}, {0, 1, 1}, 16.0F / 9);
    }

    FrameCost run_cubist(std::span<const ModelPtr> models, std::string_view clip) {
        gl::Renderer renderer = or_throw(gl::Renderer::create(gl::HeadlessContext::load));
        Scene scene(library_);
        Instance last;
        for (std::size_t index = 0; index < crowd_size; ++index) {
            last = or_throw(scene.create_instance(models[index % models.size()], places_[index]));
            or_throw(scene.play(last, clip, {.start = start_of(index), .loop = LoopMode::loop}));
            or_throw(scene.add_to_renderer(last, renderer));
        }
        const FrameCost cost = frame_cost([&] {
            scene.advance(crowd_step);
            canvas_.clear();
            const gl::FrameStats stats = or_throw(renderer.draw(scene, camera_));
            canvas_.finish();
            require_agreement(static_cast<double>(stats.instances), crowd_size, 0,
                              "the number drawn");
        });
        last_height_ = or_throw(scene.pose(last)).palette.back().translation().y;
        return cost;
    }

    FrameCost run_plain(const Model& model, const Clip& clip) {
        PlainPoser poser(model, clip);
        const PlainRenderer renderer(gl::HeadlessContext::load, model);
        const glm::mat4 view_projection = camera_.view_projection();
        double time = 0;
        std::span<const glm::mat4> palette;
        const FrameCost cost = frame_cost([&] {
            time += crowd_step;
            canvas_.clear();
            renderer.begin();
            for (std::size_t index = 0; index < crowd_size; ++index) {
                palette =
                    poser.pose(static_cast<float>(std::fmod(time + start_of(index), clip.length)));
                renderer.draw(glm::translate(view_projection,
                                             glm::vec3(places_[index].position - camera_.position)),
                              palette);
            }
            canvas_.finish();
        });
        require_agreement(last_height_, palette.back()[3].y, 1e-3, "the last bone's height");
        return cost;
    }

    Library& library() { return library_; }

private:
    static double start_of(std::size_t index) { return static_cast<double>(index) * 0.618034; }

    gl::HeadlessContext context_ = or_throw(gl::HeadlessContext::create());
    gl::Canvas canvas_ = or_throw(gl::Canvas::create(gl::HeadlessContext::load, {1280, 720}));
    Library library_;
    std::vector<Transform> places_;
    Camera camera_;
    double last_height_ = 0;
};

FrameCost compare_crowd(const Run& run, CrowdStage& stage, const std::string& name,
                        const ModelPtr& model, std::string_view clip) {
    const FrameCost ours = stage.run_cubist({&model, 1}, clip);
    const FrameCost plain = stage.run_plain(*model, *model->find_clip(clip));
    const std::string peer = "scalar glm, one draw an instance";
    run.report(
        {"crowd of 10,000 " + name + ", CPU time a frame", ours.cpu, plain.cpu, peer, "ms", 5});
    run.report(
        {"crowd of 10,000 " + name + ", wall time a frame", ours.wall, plain.wall, peer, "ms", 5});
    return ours;
}

void crowd_rows(const Run& run) {
    // Mesa then draws nothing, which leaves the cost that the CPU has beside a real GPU.
    setenv("GALLIUM_NOOP", "1", 0); // NOLINT(concurrency-mt-unsafe): no other thread runs yet.
    CrowdStage stage;
    const FrameCost one_model = compare_crowd(run, stage, "figures", make_figure({}), "move");

    std::vector<ModelPtr> models;
    for (unsigned seed = 0; seed < 200; ++seed) {
        models.push_back(make_figure({.seed = seed}));
    }
    run.report({"crowd of 10,000 of 200 models, wall time a frame",
                stage.run_cubist(models, "move").wall, one_model.wall, "cubist with one model",
                "ms", 0.667});

    if (run.data()) {
        const Key steve = or_throw(stage.library().add_file(
            *run.data() / "cases/bbmodel/bettermodel-steve/input/steve.bbmodel"));
        compare_crowd(run, stage, "steves", or_throw(stage.library().load(steve)), "roll");
    }
}

const Registration crowd_registration("crowd", crowd_rows);

} // namespace
} // namespace cubist::bench
