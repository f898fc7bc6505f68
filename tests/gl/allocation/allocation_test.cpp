#include "gl/studio.hpp"

#include <dlfcn.h>
#include <link.h>

#include <atomic>
#include <cstdlib>
#include <new>

namespace {

std::atomic<bool> is_counting = false;
std::atomic<int> allocations = 0;

/// The driver and its compiler allocate too, from libraries of their own.
bool is_drivers(void* caller) {
    dl_find_object found{};
    const std::string_view file =
        _dl_find_object(caller, &found) == 0 ? found.dlfo_link_map->l_name : "";
    return file.find("_dri.so") != std::string_view::npos ||
           file.find("LLVM") != std::string_view::npos;
}

void* allocate(std::size_t bytes, void* caller) {
    if (is_counting && !is_drivers(caller)) {
        ++allocations;
    }
    return std::malloc(std::max<std::size_t>(bytes, 1));
}

} // namespace

void* operator new(std::size_t bytes) {
    void* memory = allocate(bytes, __builtin_return_address(0));
    return memory != nullptr ? memory : throw std::bad_alloc();
}

void* operator new(std::size_t bytes, const std::nothrow_t&) noexcept {
    return allocate(bytes, __builtin_return_address(0));
}

void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t) noexcept { std::free(memory); }

namespace cubist::test {
namespace {

/// Runs tasks on the calling thread, and starts each job at another task than the last round did,
/// as threads that wake in another order would.
struct ShiftingExecutor final : Executor {
    [[nodiscard]] std::size_t concurrency() const override { return 4; }
    void run(std::size_t count, FunctionRef<void(std::size_t)> task) override {
        for (std::size_t index = 0; index < count; ++index) {
            task((index + round) % count);
        }
    }

    std::size_t round = 0;
};

class Allocation : public Studio {
protected:
    explicit Allocation(
        const std::shared_ptr<ShiftingExecutor>& shifting = std::make_shared<ShiftingExecutor>())
        : Studio(shifting), executor(*shifting) {}

    ShiftingExecutor& executor;
};

int allocations_in(FunctionRef<void()> work) {
    allocations = 0;
    is_counting = true;
    work();
    is_counting = false;
    return allocations;
}

TEST_F(Allocation, ASteadyFrameOfTheBundledModelsHasNone) {
    library.add_pack(CUBIST_ASSETS "/pack");
    library.reload();
    for (const Key& key : or_throw(library.available_models())) {
        const ModelPtr model = or_throw(library.load(key));
        for (int copy = 0; copy < 10; ++copy) {
            const Instance instance = show(model, {.position = {copy, 0, -copy}});
            if (!model->animations.clips.empty()) {
                or_throw(scene.play(instance, model->animations.clips.back(),
                                    {.start = 0.1 * copy, .loop = LoopMode::loop}));
            }
            or_throw(scene.set_look(instance, {.tint = {255, 200, 200, copy == 0 ? 128 : 255}}));
            if (copy == 1 && !model->textures.empty()) {
                or_throw(scene.set_texture(instance, 0, plain_texture(red)));
            }
        }
    }
    camera = Camera::looking_at({5, 5, 20}, {5, 0, -5}, 1);
    const auto frames = [&] {
        for (int frame = 0; frame < 12; ++frame) {
            camera.position.x += frame < 6 ? 0.3 : -0.3;
            scene.advance(0.25);
            canvas.clear();
            or_throw(renderer.draw(scene, camera, {.pass = gl::Pass::depth}));
            stats = or_throw(renderer.draw(scene, camera));
        }
    };
    EXPECT_GT(allocations_in(frames), 0);
    ++executor.round;
    EXPECT_EQ(allocations_in(frames), 0);
    EXPECT_GT(stats.instances, 300);
}

TEST(ThreadPool, RunsAJobWithoutAllocating) {
    const std::shared_ptr<Executor> pool = make_thread_pool(4);
    std::atomic<std::size_t> sum = 0;
    EXPECT_EQ(allocations_in([&] { pool->run(100, [&](std::size_t index) { sum += index; }); }), 0);
    EXPECT_EQ(sum, 4950);
}

} // namespace
} // namespace cubist::test
