#include "base/failure.hpp"
#include "cubist/gl/canvas.hpp"
#include "cubist/gl/headless.hpp"
#include "cubist/scene/scene.hpp"
#include "support/fixtures.hpp"

#include <fmt/core.h>
#include <gtest/gtest.h>
#include <malloc.h>

#include <future>

namespace cubist::test {
namespace {

const Key spinner = "demo:models/spinner.bbmodel";

Rgba color_of(int version) { return {version % 256, 255 - version % 256, version / 256, 255}; }

/// A glowing cube that turns once a second. Each version has another height and colour.
void save_version(const TempFolder& pack, int version) {
    pack.write("assets/demo/textures/skin.png", png({16, 16}, color_of(version)));
    pack.write("assets/demo/models/spinner.bbmodel", fmt::format(R"({{
        "meta": {{"format_version": "4.10", "model_format": "free", "box_uv": true}},
        "resolution": {{"width": 64, "height": 64}},
        "textures": [{{"source": "demo:skin", "render_mode": "emissive"}}],
        "elements": [{{"uuid": "c", "from": [-8, -8, -8], "to": [8, {}, 8], "faces": {{
            "north": {{"texture": 0}}, "south": {{"texture": 0}},
            "east": {{"texture": 0}}, "west": {{"texture": 0}}}}}}],
        "outliner": [{{"name": "root", "uuid": "r", "children": ["c"]}}],
        "animations": [{{"name": "spin", "loop": "loop", "length": 1, "animators": {{"r": {{
            "keyframes": [{{"channel": "rotation", "time": 0,
                           "data_points": [{{"x": 0, "y": "query.anim_time * 360", "z": 0}}]}}]}}}}}}]
    }})",
                                                                 8 + version % 7));
}

std::size_t heap_in_use() {
    const struct mallinfo2 heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
}

TEST(Soak, AThousandBackgroundReloadsUnderADrawnCrowdHoldMemoryLevel) {
    const TempFolder pack;
    save_version(pack, 0);
    Library library({.scan = Scan::everything, .executor = make_thread_pool(3)});
    library.add_pack(pack.path());
    library.reload();

    const gl::HeadlessContext context = or_throw(gl::HeadlessContext::create());
    gl::Canvas canvas = or_throw(gl::Canvas::create(gl::HeadlessContext::load, {16, 16}));
    gl::Renderer renderer = or_throw(gl::Renderer::create(gl::HeadlessContext::load));
    Scene scene(library);
    const std::vector<Instance> crowd =
        or_throw(scene.create_crowd(spinner, std::vector<Transform>(64)));
    scene.add_to_renderer(crowd, renderer);
    for (const Instance instance : crowd) {
        or_throw(scene.play(instance, "spin"));
    }
    const auto frame = [&] {
        scene.advance(1.0 / 64);
        canvas.clear();
        return or_throw(renderer.draw(scene, Camera::looking_at({0, 0, 12}, {0, 0, 0}, 1, 0.3F)));
    };

    constexpr int reloads = 1000;
    std::size_t warmed_up = 0;
    for (int version = 1; version <= reloads; ++version) {
        save_version(pack, version);
        auto prepared = std::async(std::launch::async, [&library] { return library.prepare(); });
        frame();
        ASSERT_EQ(library.publish(prepared.get()).loaded, 1);
        ASSERT_EQ(frame().resident_models, 1);
        ASSERT_EQ(canvas.read().at(8, 8), color_of(version));
        warmed_up = version == reloads / 10 ? heap_in_use() : warmed_up;
    }
    EXPECT_DOUBLE_EQ(scene.playback(crowd.back())->time, std::fmod(2.0 * reloads / 64, 1));
    // One leaked model, of some 8 KB, for each reload would be 7 MB.
    EXPECT_LT(heap_in_use(), warmed_up + (1U << 20U));
}

} // namespace
} // namespace cubist::test
