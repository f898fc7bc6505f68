#include "base/failure.hpp"
#include "bench/bench.hpp"
#include "bench/figure.hpp"
#include "bench/plain_crowd.hpp"
#include "bench/scene_graph_crowd.hpp"
#include "cubist/gl/canvas.hpp"
#include "cubist/gl/headless.hpp"
#include "cubist/scene/draw_list.hpp"
#include "cubist/scene/scene.hpp"

#include <malloc.h>

#include <algorithm>
#include <cstdlib>
#include <ctime>

namespace cubist::bench {
namespace {

constexpr std::size_t crowd_size = 10'000;
constexpr double crowd_step = 1.0 / 60;
constexpr glm::ivec2 picture_size{1280, 720};

struct FrameCost {
    double wall = 1e9;
    /// Summed over all threads.
    double cpu = 1e9;
};

/// Milliseconds a frame, in the quickest of several runs of frames.
FrameCost frame_cost(int runs, int frames, FunctionRef<void()> frame) {
    FrameCost best;
    best.wall = best_milliseconds(runs, [&] {
        const std::clock_t start = std::clock();
        for (int i = 0; i < frames; ++i) {
            frame();
        }
        best.cpu =
            std::min(best.cpu, 1000.0 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC);
    });
    return {best.wall / frames, best.cpu / frames};
}

double covered_pixels(const Image& image) {
    return static_cast<double>(
        std::ranges::count_if(image.pixels, [](Rgba pixel) { return pixel.a > 0; }));
}

double heap_bytes() {
    const struct mallinfo2 heap = mallinfo2();
    return static_cast<double>(heap.uordblks + heap.hblkhd);
}

/// A grid of instances, all in view and each at its own time.
class CrowdStage {
public:
    /// What the last run left, for the sides to agree on.
    struct Ending {
        double time = 0;
        double last_bone_height = 0;
        double covered_pixels = 0;
    };

    CrowdStage() {
        Bounds bounds;
        for (std::size_t index = 0; index < crowd_size; ++index) {
            places_.push_back({.position = 1.5 * glm::dvec3(index % 100, 0, index / 100)});
            bounds.include(glm::vec3(places_.back().position));
        }
        camera_ = Camera::framing({bounds.min - 2.0F, bounds.max + 2.0F}, {0, 1, 1}, 16.0F / 9);
    }

    [[nodiscard]] const Ending& ending() const { return ending_; }
    [[nodiscard]] Library& library() { return library_; }

    FrameCost run_cubist(std::span<const ModelPtr> models, std::string_view clip, int runs,
                         int frames) {
        gl::Renderer renderer = or_throw(gl::Renderer::create(gl::HeadlessContext::load));
        Scene scene(library_);
        Instance last;
        for (std::size_t index = 0; index < crowd_size; ++index) {
            last = or_throw(scene.create_instance(models[index % models.size()], places_[index]));
            or_throw(scene.play(last, clip, {.start = start_of(index), .loop = LoopMode::loop}));
            or_throw(scene.add_to_renderer(last, renderer));
        }
        const FrameCost cost = frame_cost(runs, frames, [&] {
            or_throw(scene.advance(crowd_step));
            canvas_.clear();
            const gl::FrameStats stats = or_throw(renderer.draw(scene, camera_));
            canvas_.finish();
            require_agreement(static_cast<double>(stats.instances), crowd_size, 0,
                              "the number drawn");
        });
        ending_ = {scene.time(), or_throw(scene.pose(last)).palette.back().translation().y,
                   covered_pixels(canvas_.read())};
        return cost;
    }

    /// The peers end at the time at which cubist did.
    FrameCost run_plain(const Model& model, const Clip& clip, int runs, int frames) {
        const PlainRenderer renderer(gl::HeadlessContext::load, model);
        const glm::mat4 view_projection = camera_.view_projection();
        PeerPoses poses(model, clip, ending_.time - runs * frames * crowd_step);
        const FrameCost cost = frame_cost(runs, frames, [&] {
            canvas_.clear();
            renderer.begin();
            poses.advance([&](std::size_t index, std::span<const glm::mat4> palette) {
                renderer.draw(glm::translate(view_projection,
                                             glm::vec3(places_[index].position - camera_.position)),
                              palette);
            });
            canvas_.finish();
        });
        require_agreement(ending_.last_bone_height, poses.last_height, 1e-3, "a bone's height");
        return cost;
    }

    FrameCost run_scene_graph(const Model& model, const Clip& clip, int runs, bool is_drawn) {
        FrameCost cost;
        {
            SceneGraphCrowd graph(model, places_, camera_, picture_size);
            PeerPoses poses(model, clip, ending_.time - runs * crowd_step);
            cost = frame_cost(runs, 1, [&] {
                poses.advance([&](std::size_t index, std::span<const glm::mat4> palette) {
                    graph.set_pose(index, palette);
                });
                graph.draw();
            });
            require_agreement(ending_.last_bone_height, poses.last_height, 1e-3, "a bone's height");
            if (is_drawn) {
                require_agreement(ending_.covered_pixels, covered_pixels(graph.read()),
                                  ending_.covered_pixels / 100, "the number of pixels covered");
            }
        }
        or_throw(context_.make_current());
        return cost;
    }

private:
    static double start_of(std::size_t index) { return static_cast<double>(index) * 0.618034; }

    struct PeerPoses {
        PeerPoses(const Model& model, const Clip& clip, double start)
            : poser(model, clip), length(clip.length), time(start) {}

        template <class Use>
        void advance(Use use) {
            time += crowd_step;
            for (std::size_t index = 0; index < crowd_size; ++index) {
                const std::span<const glm::mat4> palette =
                    poser.pose(static_cast<float>(std::fmod(time + start_of(index), length)));
                use(index, palette);
                last_height = palette.back()[3].y;
            }
        }

        PlainPoser poser;
        double length;
        double time;
        double last_height = 0;
    };

    gl::HeadlessContext context_ = or_throw(gl::HeadlessContext::create());
    gl::Canvas canvas_ = or_throw(gl::Canvas::create(gl::HeadlessContext::load, picture_size));
    Library library_;
    std::vector<Transform> places_;
    Camera camera_;
    Ending ending_;
};

constexpr const char* scene_graph_name = "OpenSceneGraph, a node a bone";

FrameCost compare_crowd(const Run& run, CrowdStage& stage, const std::string& name,
                        const ModelPtr& model, std::string_view clip) {
    const FrameCost ours = stage.run_cubist({&model, 1}, clip, 40, 10);
    const FrameCost plain = stage.run_plain(*model, *model->find_clip(clip), 20, 5);
    const std::string peer = "scalar glm, one draw an instance";
    run.report(
        {"crowd of 10,000 " + name + ", CPU time a frame", ours.cpu, plain.cpu, peer, "ms", 5});
    run.report(
        {"crowd of 10,000 " + name + ", wall time a frame", ours.wall, plain.wall, peer, "ms", 5});
    return ours;
}

void undrawn_crowd_rows(const Run& run) {
    // Mesa then draws nothing, which leaves the cost that the CPU has beside a real GPU.
    setenv("GALLIUM_NOOP", "1", 1); // NOLINT(concurrency-mt-unsafe): no other thread runs yet.
    CrowdStage stage;
    const ModelPtr figure = make_figure({});
    const FrameCost one_model = compare_crowd(run, stage, "figures", figure, "move");
    run.report({"crowd of 10,000 figures, CPU time a frame", one_model.cpu,
                stage.run_scene_graph(*figure, *figure->find_clip("move"), 8, false).cpu,
                scene_graph_name, "ms", 50});

    std::vector<ModelPtr> models;
    for (unsigned seed = 0; seed < 200; ++seed) {
        models.push_back(make_figure({.seed = seed}));
    }
    // In turns, so that a busy moment of the machine falls on both.
    double one = 1e9;
    double many = 1e9;
    for (int round = 0; round < 8; ++round) {
        one = std::min(one, stage.run_cubist({&figure, 1}, "move", 8, 10).wall);
        many = std::min(many, stage.run_cubist(models, "move", 8, 10).wall);
    }
    run.report({"crowd of 10,000 of 200 models, wall time a frame", many, one,
                "cubist with one model", "ms", 0.667});

    if (run.data()) {
        const Key steve = or_throw(stage.library().add_file(
            *run.data() / "cases/bbmodel/bettermodel-steve/input/steve.bbmodel"));
        compare_crowd(run, stage, "steves", or_throw(stage.library().load(steve)), "roll");
    }
}

void drawn_crowd_rows(const Run& run) {
    CrowdStage stage;
    const ModelPtr figure = make_figure({});
    const FrameCost ours = stage.run_cubist({&figure, 1}, "move", 8, 1);
    run.report({"crowd of 10,000 figures, drawn, wall time a frame", ours.wall,
                stage.run_scene_graph(*figure, *figure->find_clip("move"), 8, true).wall,
                scene_graph_name, "ms", 1.5});
}

/// All that a scene and a draw list take from the heap, their room to grow included.
void memory_row(const Run& run) {
    const ModelPtr figure = make_figure({});
    Library library({.executor = make_thread_pool(1)});
    const Backend backend;
    const double before = heap_bytes();
    Scene scene(library);
    for (std::size_t index = 0; index < crowd_size; ++index) {
        const Instance instance = or_throw(scene.create_instance(figure));
        or_throw(scene.play(instance, "move"));
        or_throw(scene.add_to_renderer(instance, backend));
    }
    or_throw(scene.advance(crowd_step));
    DrawList list;
    list.gather(scene, backend, Camera::looking_at({0, 0, 9}, {}, 1));
    run.report({"memory of an animated instance with 12 bones",
                (heap_bytes() - before) / crowd_size, 2048, "the budget", "B", 1});
}

const Registration memory_registration("crowd_memory", memory_row);
const Registration undrawn_registration("crowd_undrawn", undrawn_crowd_rows);
const Registration drawn_registration("crowd_drawn", drawn_crowd_rows);

} // namespace
} // namespace cubist::bench
