#include "geyser/conversion.hpp"

#include <fmt/format.h>
#include <sys/resource.h>

#include <csignal>

namespace cubist::test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

Files sample_pack() {
    Files files = flat_models({"a"});
    files["demo:models/cube.json"] = cube_model("demo:red");
    files["blockstates/stone.json"] = R"({"variants":{"":{"model":"demo:cube"}}})";
    return on_paper(files, {"demo:item/a", "demo:cube"});
}

/// Every file in and below a folder.
FileMap contents_of(const fs::path& folder) {
    FileMap files;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
        if (entry.is_regular_file()) {
            files[entry.path().lexically_relative(folder).generic_string()] =
                *read_file(entry.path(), Limits().file_bytes);
        }
    }
    return files;
}

TEST(Output, IsLaidOutAsGeysersFolder) {
    using testing::Key;
    Conversion result(sample_pack());
    EXPECT_THAT(contents_of(result.options.output),
                testing::ElementsAre(Key("custom_mappings/demo_blocks.json"),
                                     Key("custom_mappings/demo_items.json"),
                                     Key("packs/demo.mcpack"), Key("report.json")));

    fs::remove(result.folder / "demo/assets/minecraft/blockstates/stone.json");
    ASSERT_TRUE(result.repeat());
    EXPECT_FALSE(fs::exists(result.folder / "out/custom_mappings/demo_blocks.json"));
}

TEST(Output, DoesNotDependOnThreads) {
    const Conversion alone(sample_pack(), small_game(), {.executor = make_thread_pool(1)});
    const Conversion crowd(sample_pack(), small_game(), {.executor = make_thread_pool(8)});
    EXPECT_EQ(contents_of(alone.options.output), contents_of(crowd.options.output));
}

TEST(Output, TheManifestChangesWithTheContent) {
    Conversion result(sample_pack());
    json before = result.json_file("manifest.json");
    EXPECT_THAT(
        before["header"]["uuid"].get<std::string>(),
        testing::MatchesRegex("[0-9a-f]{8}-[0-9a-f]{4}-4[0-9a-f]{3}-8[0-9a-f]{3}-[0-9a-f]{12}"));
    EXPECT_NE(before["header"]["uuid"], before["modules"][0]["uuid"]);
    EXPECT_EQ(before["header"]["min_engine_version"].dump(), "[1,21,0]");

    result.folder.write("demo/assets/demo/textures/red.png", png({16, 16}, {254, 0, 0, 255}));
    ASSERT_TRUE(result.repeat());
    EXPECT_NE(result.json_file("manifest.json")["header"]["uuid"], before["header"]["uuid"]);
}

TEST(Output, TheDescriptionIsFlattened) {
    Conversion result(sample_pack());
    result.folder.write(
        "demo/pack.mcmeta",
        R"({"pack":{"description":["A ",{"text":"\"fine\"","extra":[" pack ",2]}]}})");
    result.folder.write("demo/pack.png", png({4, 4}, green));
    ASSERT_TRUE(result.repeat());
    EXPECT_EQ(result.json_file("manifest.json")["header"]["description"], R"(A "fine" pack 2)");
    EXPECT_EQ(result.image("pack_icon"), Image::filled({4, 4}, green));
}

TEST(Output, NoNameOfThePackReachesAPath) {
    const std::string deep = "generated_content/seasonal_collection/two_handed_weapons/";
    const std::vector<std::string> names{deep + "summer/greatsword", deep + "winter/greatsword",
                                         "it's \"x\""};
    const std::array colors{Rgba(200, 0, 0, 255), Rgba(0, 0, 200, 255), Rgba(0, 200, 0, 255)};
    Files files;
    for (std::size_t index = 0; index < names.size(); ++index) {
        const std::string sprite = fmt::format("demo:{}{}/greatsword", deep, index);
        files["demo:models/" + names[index] + ".json"] =
            index < 2 ? cube_model(sprite) : flat_model(sprite);
        files[Key::located(sprite, "textures/", ".png")] = png({16, 16}, colors[index]);
    }
    const Conversion result(on_paper(
        files, {"demo:" + names[0], "demo:" + names[1], "demo:" + names[2], "demo:../../../x"}));
    EXPECT_EQ(result.image(result.attachable("demo:" + names[0])["textures"]["default"]).at(0, 0),
              colors[0]);
    EXPECT_EQ(result.image(result.attachable("demo:" + names[1])["textures"]["default"]).at(0, 0),
              colors[1]);
    EXPECT_EQ(result.icon("demo:" + names[2]).at(0, 0), colors[2]);
    EXPECT_THAT(result.bedrock->list(""),
                testing::Each(testing::MatchesRegex("([a-z_]+/)*[a-z0-9_.]{1,40}")));
    EXPECT_THAT(result.bedrock->list(""), testing::Each(testing::SizeIs(testing::Lt(80))));
    EXPECT_EQ(json::parse(result.folder.read("out/report.json"))["items"].size(), 4);
}

TEST(Output, NeverChangesAnInput) {
    Conversion result(sample_pack());
    result.folder.write("out/packs/java.mcpack", zip(contents_of(result.options.pack)));
    fs::create_directory_symlink(result.options.pack, result.folder / "link");
    const FileMap before = contents_of(result.folder.path());

    for (const char* output : {"demo", "demo/assets/new", "game/out", "link/out", "out/../demo/"}) {
        result.options.output = result.folder / output;
        EXPECT_THAT(result.repeat().error().message, HasSubstr("would change the input"));
    }
    result.options.pack = result.folder / "out/packs/java.mcpack";
    result.options.output = result.folder / "out";
    EXPECT_THAT(result.repeat().error().message, HasSubstr("would change the input"));
    EXPECT_EQ(contents_of(result.folder.path()), before);
}

TEST(Output, StoppingAtAnyStepLeavesEarlierOutputWhole) {
    Conversion result(sample_pack());
    const FileMap before = contents_of(result.options.output);
    result.folder.write("demo/assets/demo/textures/red.png", png({16, 16}, blue));
    int steps = 0;
    int left = 0;
    result.options.on_progress = [&left](const Progress& progress) {
        EXPECT_LE(progress.done, progress.total);
        return left-- != 0;
    };
    for (; left = steps, !result.repeat(); ++steps) {
        ASSERT_EQ(contents_of(result.options.output), before);
    }
    EXPECT_GT(steps, 10);
    EXPECT_NE(contents_of(result.options.output), before);
}

TEST(Output, ACallbackThatThrowsAtAnyStepLeavesEarlierOutputWhole) {
    Conversion result(sample_pack());
    const FileMap before = contents_of(result.options.output);
    result.folder.write("demo/assets/demo/textures/red.png", png({16, 16}, blue));
    int left = 0;
    result.options.on_progress = [&left](const Progress& /*progress*/) {
        return left-- != 0 ? true : throw std::runtime_error("the window is gone");
    };
    for (int steps = 0; steps < 20; ++steps) {
        left = steps;
        ASSERT_EQ(result.repeat().error().message, "the window is gone");
        ASSERT_EQ(contents_of(result.options.output), before);
    }
}

/// While it lives, no file can grow past a size, as on a full disk.
class FileSizeCap {
public:
    explicit FileSizeCap(rlim_t bytes) : handler_(std::signal(SIGXFSZ, SIG_IGN)) {
        getrlimit(RLIMIT_FSIZE, &before_);
        const rlimit capped{bytes, before_.rlim_max};
        setrlimit(RLIMIT_FSIZE, &capped);
    }
    ~FileSizeCap() {
        setrlimit(RLIMIT_FSIZE, &before_);
        std::signal(SIGXFSZ, handler_);
    }

private:
    void (*handler_)(int);
    rlimit before_{};
};

TEST(Output, ADiskThatFillsAtAnyPointLeavesEarlierOutputWhole) {
    Conversion result(sample_pack());
    const FileMap before = contents_of(result.options.output);
    result.folder.write("demo/assets/demo/textures/red.png", png({16, 16}, blue));
    const auto repeat_within = [&result](rlim_t bytes) {
        const FileSizeCap cap(bytes);
        return result.repeat();
    };
    rlim_t room = 0;
    for (Result<void> done; !(done = repeat_within(room)); room += 250) {
        ASSERT_THAT(done.error().message, HasSubstr("cannot write"));
        ASSERT_EQ(contents_of(result.options.output), before);
    }
    EXPECT_GT(room, 2000);
    EXPECT_EQ(result.icon("demo:item/a").at(0, 0), blue);
}

TEST(Output, BadArgumentsAreNamed) {
    Conversion result(sample_pack());
    result.options.base_items = {"papyrus"};
    EXPECT_THAT(result.repeat().error().message, HasSubstr("minecraft:papyrus is not an item"));
    result.options.pack = result.report.files.front();
    EXPECT_THAT(result.repeat().error().message, HasSubstr("is not a Java resource pack"));
}

} // namespace
} // namespace cubist::test
