#include "base/failure.hpp"
#include "cubist/scene/scene.hpp"
#include "cubist/writers/glb.hpp"
#include "support/fixtures.hpp"
#include "support/puppets.hpp"

#include <gmock/gmock.h>

#include <cstdlib>
#include <new>

namespace {

/// The allocation at which this reaches 0 fails. Every executor here has one thread.
std::int64_t allocations_until_failure = -1;
std::size_t smallest_failure = 0;

} // namespace

void* operator new(std::size_t bytes) {
    void* memory = bytes >= smallest_failure && allocations_until_failure-- == 0
                       ? nullptr
                       : std::malloc(std::max<std::size_t>(bytes, 1));
    return memory != nullptr ? memory : throw std::bad_alloc();
}

void* operator new(std::size_t bytes, const std::nothrow_t&) noexcept {
    return std::malloc(std::max<std::size_t>(bytes, 1));
}

void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t) noexcept { std::free(memory); }

namespace cubist::test {
namespace {

/// Runs a piece of work with one of its allocations failing.
class Shortage {
public:
    explicit Shortage(std::int64_t failing) : failing_(failing) {}

    template <class Work>
    auto during(Work work) {
        allocations_until_failure = failing_;
        auto result = work();
        struck_ = std::exchange(allocations_until_failure, -1) < 0;
        return result;
    }

    [[nodiscard]] bool struck() const { return struck_; }

private:
    std::int64_t failing_;
    bool struck_ = false;
};

/// nlohmann/json takes a little memory in its destructors, where a failure ends the program.
constexpr std::size_t more_than_a_destructor_takes = 1024;

/// Fails each allocation of at least `smallest` bytes in turn, until the work has none left.
void under_each_shortage(std::size_t smallest, FunctionRef<void(Shortage&)> attempt) {
    smallest_failure = smallest;
    for (std::int64_t failing = 0;; ++failing) {
        SCOPED_TRACE(failing);
        Shortage shortage(failing);
        attempt(shortage);
        if (!shortage.struck() || testing::Test::HasFailure()) {
            EXPECT_GT(failing, 0);
            return;
        }
    }
}

/// The standard library ends the program if an allocation fails while it lists a folder.
SourcePtr in_memory(const char* folder) {
    const SourcePtr source = or_throw(open_source(folder));
    FileMap files;
    for (const std::string& path : source->list("")) {
        files[path] = or_throw(source->read(path, SIZE_MAX));
    }
    return make_memory_source(source->name(), std::move(files));
}

struct SmallLibrary : Library {
    SmallLibrary() : Library({.scan = Scan::nothing, .executor = make_thread_pool(1)}) {
        static const SourcePtr java = in_memory(CUBIST_ASSETS "/pack");
        static const SourcePtr bedrock = in_memory(CUBIST_ASSETS "/bedrock");
        add_pack(java);
        add_pack(bedrock);
    }
};

/// Enough of a model to tell that no part of it was lost.
std::vector<std::size_t> census(const Model& model) {
    std::vector<std::size_t> counts{model.mesh.indices.size(), model.materials.size(),
                                    model.skeleton.bones.size(), model.animations.clips.size()};
    for (const Texture& texture : model.textures) {
        counts.push_back(texture.hash);
    }
    return counts;
}

class FailedAllocationInALoad : public testing::TestWithParam<const char*> {};

TEST_P(FailedAllocationInALoad, IsReportedAndTheNextReloadIsWhole) {
    const ModelRequest request(GetParam());
    const auto whole = census(*or_throw(SmallLibrary().load(request)));
    const bool is_gltf = request.key.path().ends_with(".glb");
    under_each_shortage(is_gltf ? more_than_a_destructor_takes : 0, [&](Shortage& shortage) {
        SmallLibrary library;
        const Result<ModelPtr> model = shortage.during([&] { return library.load(request); });
        if (model && census(**model) != whole) {
            EXPECT_THAT(library.diagnostics(request), testing::Not(testing::IsEmpty()));
        }
        library.reload();
        const Result<ModelPtr> again = library.load(request);
        ASSERT_TRUE(again) << again.error();
        EXPECT_EQ(census(**again), whole);
    });
}

INSTANTIATE_TEST_SUITE_P(, FailedAllocationInALoad,
                         testing::Values("cubist:models/robot.bbmodel",
                                         "entity/mossback.entity.json",
                                         "cubist:blockstates/pane.json", "cubist:items/trowel.json",
                                         "cubist:models/toadstools.obj",
                                         "cubist:models/windmill.glb",
                                         "cubist:models/gardener.pmx"));

TEST(FailedAllocation, InAnExportIsAnError) {
    const ModelPtr model = with_clips(puppet(), {offset_clip("up", "head", {0, 1, 0})});
    const auto executor = make_thread_pool(1);
    const Bytes whole = or_throw(write_glb(model, *executor));
    under_each_shortage(more_than_a_destructor_takes, [&](Shortage& shortage) {
        EXPECT_EQ(shortage.during([&] { return write_glb(model, *executor); }).value_or(whole),
                  whole);
    });
}

TEST(FailedAllocation, LeavesAScenesInstancesWhole) {
    SmallLibrary library;
    const ModelRequest robot("cubist:models/robot.bbmodel");
    const ModelRequest tortoise("entity/mossback.entity.json");
    or_throw(library.load(robot));
    or_throw(library.load(tortoise));
    const std::vector<Transform> places(3);
    under_each_shortage(0, [&](Shortage& shortage) {
        Scene scene(library);
        const Instance rider = or_throw(scene.create_instance(robot));
        const auto crowd = shortage.during([&] {
            Result<std::vector<Instance>> made = scene.create_crowd(tortoise, places);
            scene.play(rider, "walk", {.fade = 0.1F});
            scene.set_bone_visible(rider, "head", false);
            if (made) {
                scene.attach(made->front(), rider, "hand");
            }
            scene.advance(0.5);
            return made;
        });
        EXPECT_EQ(scene.instance_count(), crowd ? 4U : 1U);
        EXPECT_TRUE(scene.advance(0.5));
        EXPECT_TRUE(scene.remove_instance(rider));
        EXPECT_TRUE(scene.advance(0.5));
    });
}

TEST(FailedAllocation, WhileASceneTakesUpAReloadLeavesPosesThatFitTheModel) {
    const auto geometry = [](std::string_view bones) {
        return R"({"minecraft:geometry": [{"description": {"identifier": "geometry.a"}, "bones": [)" +
               std::string(bones) + "]}]}";
    };
    const Key key = "d:models/a.geo.json";
    const auto clip = std::make_shared<const Clip>(offset_clip("up", "c", {0, 1, 0}));
    under_each_shortage(0, [&](Shortage& shortage) {
        const TempFolder pack({{"assets/d/models/a.geo.json",
                                geometry(R"({"name": "a"}, {"name": "b"}, {"name": "c"})")}});
        Library library({.scan = Scan::everything, .executor = make_thread_pool(1)});
        library.add_pack(pack.path());
        library.reload();
        Scene scene(library);
        const Instance it = or_throw(scene.create_instance(key));
        or_throw(scene.play(it, clip));
        pack.write("assets/d/models/a.geo.json", geometry(R"({"name": "c"})"));
        library.reload();
        shortage.during([&] { return scene.advance(0.1); });

        EXPECT_TRUE(scene.play(it, clip));
        EXPECT_TRUE(scene.advance(0.1));
        EXPECT_EQ(scene.pose(it)->palette.size(), scene.model_of(it)->skeleton.palette_size());
        EXPECT_EQ(scene.placement(it, "c")->position, glm::dvec3(0, 1, 0));
    });
}

} // namespace
} // namespace cubist::test
