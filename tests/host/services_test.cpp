#include "bundled.hpp"

#include <cubist/scene/scene.hpp>
#include <gmock/gmock.h>

#include <set>
#include <thread>

namespace host {
namespace {

using namespace cubist;

/// What a ray from the north meets at head height, where the hand is, and how many events fire,
/// after 0.4 seconds of walking.
struct Walk {
    explicit Walk(Library& library) : scene(library) {
        const Instance walker = scene.create_instance(robot, {}, {.position = {10, 0, 0}}).value();
        EXPECT_TRUE(scene.play(walker, "walk"));
        scene.advance(0.4);
        hit = scene.pick({.origin = {10, 1.25, -5}, .direction = {0, 0, 1}}).value();
        hand = scene.placement(walker, "hand").value().position;
    }

    Scene scene;
    Hit hit;
    glm::dvec3 hand{0};
};

TEST(Server, PosesAndPicksAsAClientDoesWithoutPixels) {
    BundledLibrary server_library({.keep_pixels = false});
    BundledLibrary client_library;
    const Walk server(server_library);
    const Walk client(client_library);

    EXPECT_EQ(server.hit.bone, "head");
    EXPECT_NEAR(server.hit.distance, 4.75, 0.1);
    EXPECT_EQ(server.hit.point, client.hit.point);
    EXPECT_EQ(server.hand, client.hand);
    ASSERT_EQ(server.scene.events().size(), 1);
    EXPECT_EQ(server.scene.events().front().what->name, "step");
}

TEST(Server, KeepsNoImageOfAnyFormat) {
    const BundledLibrary library({.keep_pixels = false});
    ASSERT_EQ(library.models().size(), BundledLibrary().models().size());
    for (const Key& key : library.models()) {
        EXPECT_THAT(library.model(key).value()->textures,
                    testing::Each(testing::Field(&Texture::image, nullptr)))
            << key.str();
    }
    EXPECT_EQ(library.atlas()->page_count(), 0);
}

/// Runs tasks backwards on the calling thread.
struct CountingExecutor final : Executor {
    [[nodiscard]] std::size_t concurrency() const override { return 4; }
    void run(std::size_t count, FunctionRef<void(std::size_t)> task) override {
        for (tasks += count; count > 0; --count) {
            task(count - 1);
        }
    }

    std::size_t tasks = 0;
};

/// A good and a broken model that exist nowhere on disk.
struct MadeUpFiles final : Source {
    [[nodiscard]] std::string name() const override { return "made up"; }
    [[nodiscard]] std::vector<std::string> list(std::string_view folder) const override {
        std::vector<std::string> paths;
        for (const auto& [path, content] : files) {
            if (path.starts_with(folder)) {
                paths.push_back(path);
            }
        }
        return paths;
    }
    [[nodiscard]] bool contains(std::string_view path) const override {
        return files.contains(path);
    }
    [[nodiscard]] Result<Bytes> read(std::string_view path, std::size_t) const override {
        readers.insert(std::this_thread::get_id());
        if (path.ends_with("lost.obj")) {
            return error("the archive is damaged");
        }
        return files.find(path)->second;
    }

    FileMap files{{"assets/demo/models/good.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"},
                  {"assets/demo/models/lost.obj", ""}};
    mutable std::set<std::thread::id> readers;
};

TEST(Services, TheHostsFilesExecutorAndLogAreUsed) {
    const auto files = std::make_shared<MadeUpFiles>();
    const auto executor = std::make_shared<CountingExecutor>();
    std::vector<std::string> log;
    Library library({.scan = Scan::everything,
                     .executor = executor,
                     .log = [&](const Diagnostic& problem) { log.push_back(problem.str()); }});
    library.add_pack(files);
    library.reload();

    EXPECT_THAT(library.models(), testing::ElementsAre(Key("demo:models/good.obj")));
    EXPECT_THAT(log, testing::ElementsAre(
                         R"(demo:models/lost.obj (pack "made up"): the archive is damaged)"));
    EXPECT_GE(executor->tasks, 2);
    EXPECT_THAT(files->readers, testing::ElementsAre(std::this_thread::get_id()));
}

} // namespace
} // namespace host
