#include "base/failure.hpp"
#include "bench/bench.hpp"
#include "bench/figure.hpp"
#include "cubist/gl/canvas.hpp"
#include "cubist/gl/headless.hpp"
#include "cubist/scene/scene.hpp"
#include "support/fixtures.hpp"
#include "support/loading.hpp"
#include "support/puppets.hpp"

#include <fmt/core.h>

#include <cstdlib>

// Features that have no peer, each timed at a usual size and at ten times that.

namespace cubist::bench {
namespace {

/// A crowd of figures in a row, a block apart.
struct Parade {
    explicit Parade(int size, const ModelPtr& model = make_figure({})) {
        for (int index = 0; index < size; ++index) {
            instances.push_back(
                or_throw(scene.create_instance(model, {.position = {index, 0, 0}})));
        }
    }

    double frame() {
        return best_milliseconds(15, [this] { or_throw(scene.advance(1.0 / 60)); });
    }

    Library library;
    Scene scene{library};
    std::vector<Instance> instances;
};

double create_and_remove(int size) {
    const ModelPtr model = make_figure({});
    Parade parade(0);
    return best_milliseconds(3, [&] {
        std::vector<Instance> made;
        for (int index = 0; index < size; ++index) {
            made.push_back(or_throw(parade.scene.create_instance(model)));
            or_throw(parade.scene.play(made.back(), "move"));
        }
        for (const Instance instance : made) {
            parade.scene.remove_instance(instance);
        }
    });
}

double controllers(int size) {
    const auto state = [](std::string_view condition, std::uint32_t next) {
        return ControllerState{.cues = {{"move"}},
                               .transitions = {{next, test::program(condition)}},
                               .fade_out = 0.2F};
    };
    const auto controller = std::make_shared<const Controller>(
        Controller{.states = {state("q.state_time > math.random(0.2, 2)", 1),
                              state("q.state_time > 0.5", 0)}});
    Parade parade(size);
    for (const Instance instance : parade.instances) {
        or_throw(parade.scene.play(instance, controller));
    }
    or_throw(parade.scene.advance(0.5));
    return parade.frame();
}

double cross_fades(int size) {
    Parade parade(size, make_figure({.quaternions = true}));
    for (const Instance instance : parade.instances) {
        or_throw(parade.scene.play(instance, "move"));
        or_throw(parade.scene.play(instance, "move", {.fade = 1, .start = 1}));
    }
    return parade.frame();
}

double attachments(int size) {
    Parade parade(2 * size);
    for (int index = 0; index < size; ++index) {
        or_throw(parade.scene.play(parade.instances[index], "move"));
        or_throw(
            parade.scene.attach(parade.instances[size + index], parade.instances[index], "bone5"));
    }
    return parade.frame();
}

double morphs(int size) {
    constexpr std::uint32_t count = 30;
    Model model = *make_figure({});
    Clip clip{.name = "talk", .length = 1, .loop = LoopMode::loop};
    for (std::uint32_t morph = 0; morph < count; ++morph) {
        model.morphs.push_back({.name = std::to_string(morph), .vertices = {{morph, {0, 1, 0}}}});
        clip.tracks.push_back(
            test::track(std::to_string(morph), Channel::morph, {{0, {}}, {1, {1, 0, 0}}}));
    }
    Parade parade(size, test::with_clips(std::move(model), {clip}));
    for (const Instance instance : parade.instances) {
        or_throw(parade.scene.play(instance, "talk"));
    }
    return parade.frame();
}

double picking(int size) {
    Parade parade(size);
    const glm::dvec3 middle = or_throw(parade.scene.bounds(parade.instances[0])).center();
    return best_milliseconds(15, [&] {
        if (!parade.scene.pick({.origin = middle - glm::dvec3(5, 0, 0), .direction = {1, 0, 0}})) {
            fail("the ray met nothing");
        }
    });
}

double first_play(const FigureShape& shape) {
    const ModelPtr model = make_figure(shape);
    return best_milliseconds(3, [&] {
        Parade parade(1, model);
        or_throw(parade.scene.play(parade.instances[0], "move"));
        or_throw(parade.scene.advance(0.1));
    });
}

/// Cubes that each have a texture of their own, all shown by a driver that draws nothing.
class Gallery {
public:
    explicit Gallery(int size) : size_(size) {
        for (int index = 0; index < size; ++index) {
            pack_.write(
                fmt::format("assets/d/models/{}.json", index),
                fmt::format(R"({{"textures": {{"a": "d:{}"}}, "elements": [{{"from": [0, 0, 0], )"
                            R"("to": [8, 8, 8], "faces": {{"south": {{"texture": "#a"}}}}}}]}})",
                            index));
            paint(index);
        }
        library_.add_pack(pack_.path());
    }

    void paint(int index) {
        ++paints_;
        pack_.write(fmt::format("assets/d/textures/{}.png", index),
                    test::png({16, 16}, {paints_ % 256, paints_ / 256, 0, 255}));
    }

    void reload_and_draw() {
        library_.reload();
        for (auto index = static_cast<int>(scene_.instance_count()); index < size_; ++index) {
            or_throw(scene_.add_to_renderer(
                or_throw(scene_.create_instance(fmt::format("d:models/{}.json", index))),
                renderer_));
        }
        or_throw(scene_.advance(0));
        canvas_.clear();
        const gl::FrameStats stats =
            or_throw(renderer_.draw(scene_, Camera::looking_at({0, 0, 5}, {}, 1)));
        canvas_.finish();
        require_agreement(static_cast<double>(stats.instances), size_, 0, "the number drawn");
    }

private:
    int size_;
    int paints_ = 0;
    test::TempFolder pack_;
    gl::HeadlessContext context_ = or_throw(gl::HeadlessContext::create());
    gl::Canvas canvas_ = or_throw(gl::Canvas::create(gl::HeadlessContext::load, {64, 64}));
    gl::Renderer renderer_ = or_throw(gl::Renderer::create(gl::HeadlessContext::load));
    Library library_{{.scan = Scan::everything}};
    Scene scene_{library_};
};

double first_frame(int size) {
    Gallery gallery(size);
    return best_milliseconds(1, [&] { gallery.reload_and_draw(); });
}

double reload_one(int size) {
    Gallery gallery(size);
    gallery.reload_and_draw();
    return best_milliseconds(5, [&] {
        gallery.paint(0);
        gallery.reload_and_draw();
    });
}

void growth_rows(const Run& run) {
    setenv("GALLIUM_NOOP", "1", 1); // NOLINT(concurrency-mt-unsafe): no other thread runs yet.
    run.report_growth("creating, playing and removing {} instances", 100'000, create_and_remove);
    run.report_growth("a frame of {} instances with a controller", 10'000, controllers);
    run.report_growth("a frame of {} instances in a cross-fade", 10'000, cross_fades);
    run.report_growth("a frame of {} instances that each hold another", 10'000, attachments);
    run.report_growth("a frame of {} instances with 30 morphs", 10'000, morphs);
    run.report_growth("a pick among {} instances", 100'000, picking);
    run.report_growth("first pose of a model of {} bones", 5'000,
                      [](int size) { return first_play({.bones = size, .cubes = size}); });
    run.report_growth("first pose of a clip of {} keys a track", 10'000,
                      [](int size) { return first_play({.keys = size}); });
    run.report_growth("load and first frame of {} textured models", 5'000, first_frame);
    run.report_growth("reload and frame after an edit to one of {} models", 5'000, reload_one);
}

const Registration growth_registration("growth", growth_rows);

} // namespace
} // namespace cubist::bench
