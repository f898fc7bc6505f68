#include "pipeline/toy_library.hpp"
#include "support/fixtures.hpp"

namespace cubist::test {
namespace {

using testing::ElementsAre;

TEST(Routes, AFolderWinsThenTheLongestSuffixThenTheLast) {
    PipelineRegistry registry;
    registry.add({".b.json"}, {"long"});
    registry.add({".json"}, {"first"});
    registry.add({".json", "things"}, {"folder"});
    registry.add({".json"}, {"last"});
    EXPECT_EQ(registry.resolve("d:things/a.b.json")->name, "folder");
    EXPECT_EQ(registry.resolve("d:things2/A.B.JSON")->name, "long");
    EXPECT_EQ(registry.resolve("d:models/things/a.json")->name, "last");
    EXPECT_EQ(registry.resolve("d:models/a.fbx"), nullptr);
}

TEST(Library, OneBadFileHarmsOnlyItself) {
    ToyLibrary toys({{"a.toy", "bone a"}, {"b.toy", "throw oops"}, {"c.toy", "bone c warn odd"}});
    const ReloadReport report = toys.library.reload();
    EXPECT_EQ(report.loaded, 2U);
    EXPECT_EQ(report.failed, 1U);
    EXPECT_THAT(lines_of(report.diagnostics),
                ElementsAre(R"(d:models/b.toy (pack "host"): oops)",
                            R"(warning: d:models/c.toy (pack "host") warn: odd)"));
    EXPECT_THAT(toys.library.models(), ElementsAre("d:models/a.toy", "d:models/c.toy"));
    EXPECT_EQ(toys.library.diagnostics("d:models/c.toy").size(), 1U);
}

TEST(Library, OneBadPackHarmsOnlyItself) {
    ToyLibrary toys(FileMap{{"a.toy", "bone a"}});
    const TempFolder folder(FileMap{{"broken.jar", "junk"}});
    const auto unlistable = std::make_shared<HostSource>(FileMap{{"pack.mcmeta", "{}"}});
    unlistable->break_at(HostSource::Fault::list);
    toys.library.add_pack(folder / "broken.jar");
    toys.library.add_pack(unlistable);
    EXPECT_THAT(lines_of(toys.library.reload().diagnostics),
                ElementsAre(R"((pack "broken.jar"): cannot open the zip: Not a zip archive)",
                            R"((pack "host"): the drive is gone)"));
    EXPECT_EQ(toys.bone_of("a.toy"), "a");
}

TEST(Library, APackGoesByTheNameThatItWasGivenAndLateLoadsOutlastIt) {
    ToyLibrary toys(FileMap{{"late/a.toy", "bone a warn odd"}});
    ASSERT_TRUE(toys.library.load("d:models/late/a.toy"));
    toys.library.clear_packs();
    toys.library.add_pack(toys.source, {.name = "Trains"});
    toys.library.add_pack("no such mod.jar", {.name = "Boats"});
    EXPECT_THAT(
        lines_of(toys.library.reload().diagnostics),
        testing::IsSupersetOf({R"((pack "Boats"): no such folder or zip)",
                               R"(warning: d:models/late/a.toy (pack "Trains") warn: odd)"}));
    EXPECT_EQ(toys.bone_of("late/a.toy"), "a");
}

TEST(Library, SaysWhyAModelIsAbsent) {
    ToyLibrary toys({{"model_proxy.json", R"({"d": ["models/*", "!models/old*"]})"},
                     {"a.toy", "bone a"},
                     {"bad.toy", "throw oops"},
                     {"old.toy", ""},
                     {"deep/b.toy", ""},
                     {"c.fbx", ""}});
    EXPECT_EQ(toys.bone_of("a.toy"), "not reloaded yet; call Library::reload");
    toys.library.reload();
    toys.write("new.toy", "");

    EXPECT_EQ(toys.bone_of("a.toy"), "a");
    EXPECT_EQ(toys.bone_of("none.toy"), "no such file in any pack");
    EXPECT_EQ(toys.bone_of("A.toy"), "no such file; did you mean d:models/a.toy?");
    EXPECT_EQ(toys.bone_of("deep/b.toy"),
              "not matched by any model_proxy.json; add a pattern, or call Library::load");
    EXPECT_EQ(toys.bone_of("old.toy"),
              R"(excluded by "!models/old*" in d:models/model_proxy.json (pack "host"))");
    EXPECT_EQ(toys.bone_of("c.fbx"), "no route: no pipeline takes this kind of file");
    EXPECT_EQ(toys.bone_of("new.toy"), "not reloaded yet; call Library::reload");
    EXPECT_EQ(toys.bone_of("bad.toy"), "oops");
    EXPECT_EQ(
        error_of(toys.library.model("d:deep/b")),
        "d:deep/b: a key has the folder and the extension; did you mean d:models/deep/b.toy?");
    EXPECT_EQ(error_of(toys.library.model({"d:models/a.toy", {.geometry = "x"}})),
              R"(d:models/a.toy (pack "host"): not loaded; call Library::load with this request)");
}

TEST(Library, APackWithoutAProxyScansNothingAndSaysSo) {
    ToyLibrary toys({{"a.toy", ""}, {"b.toy", ""}});
    toys.source->remove("assets/d/models/model_proxy.json");
    EXPECT_THAT(lines_of(toys.library.reload().diagnostics),
                ElementsAre(R"(warning: (pack "host"): it has no assets/<namespace>/models/)"
                            "model_proxy.json, so the scan left out 2 of its models"));
    EXPECT_THAT(toys.library.models(), ElementsAre());
    EXPECT_THAT(toys.library.available_models().value(),
                ElementsAre("d:models/a.toy", "d:models/b.toy"));
}

TEST(Library, TheProxyLimitsTheScanOnly) {
    const FileMap files{{"model_proxy.json", R"({"d": ["models/*", "!models/hidden/**"]})"},
                        {"a.toy", "include hidden/parent.toy"},
                        {"hidden/parent.toy", "bone parent"}};
    ToyLibrary toys(files);
    toys.library.reload();
    EXPECT_EQ(toys.bone_of("a.toy"), "parent");
    EXPECT_FALSE(toys.library.has_model("d:models/hidden/parent.toy"));
    EXPECT_TRUE(toys.library.load("d:models/hidden/parent.toy"));

    EXPECT_EQ(ToyLibrary(files, {.scan = Scan::everything}).library.reload().loaded, 2U);
    EXPECT_EQ(ToyLibrary(files, {.scan = Scan::nothing}).library.reload().loaded, 0U);
}

TEST(Library, ALateLoadGrowsTheAtlasAndLastsUntilItIsUnloaded) {
    ToyLibrary toys({{"a.toy", "texture a.png"},
                     {"a.png", png({4, 4}, red)},
                     {"late/b.toy", "bone b texture b.png"},
                     {"late/b.png", png({4, 4}, blue)}});
    toys.library.reload();
    const std::shared_ptr<Atlas> atlas = toys.library.atlas();
    EXPECT_EQ(atlas->sprite_count(), 1U);

    const ModelPtr late = toys.library.load("d:models/late/b.toy").value();
    EXPECT_EQ(atlas->sprite(1).texture.name, "d:models/late/b.png");
    EXPECT_EQ(toys.library.load("d:models/late/b.toy").value(), late);
    toys.library.reload();
    EXPECT_EQ(toys.library.model("d:models/late/b.toy").value(), late);

    toys.library.unload("d:models/late/b.toy");
    EXPECT_FALSE(toys.library.has_model("d:models/late/b.toy"));
    EXPECT_EQ(toys.library.reload().loaded, 1U);
}

TEST(Library, LoadTellsAnAbsentFileFromALoadersOwnError) {
    ToyLibrary toys(FileMap{{"a.toy", "include none.toy"}});
    toys.library.pipelines().add({".made"}, {"generated", [](LoadContext&) -> Result<Model> {
                                                 return error("no such file");
                                             }});
    EXPECT_EQ(error_of(toys.library.load("d:models/b.toy")),
              "d:models/b.toy: no such file in any pack");
    EXPECT_EQ(error_of(toys.library.load("d:models/a.toy")), "d:models/none.toy: no such file");
    EXPECT_EQ(error_of(toys.library.load("d:x.made")), "d:x.made: no such file");
}

TEST(Library, TheLogHearsEachProblemMayCallBackAndMayThrow) {
    std::vector<std::string> heard;
    const Library* library = nullptr;
    const auto log = [&](const Diagnostic& problem) {
        heard.push_back(problem.message + (library->has_model(problem.file) ? " +" : " -"));
        throw std::runtime_error("the log is full");
    };
    ToyLibrary toys({{"a.toy", "throw one"}, {"b.toy", "warn two"}, {"late/c.toy", "warn three"}},
                    {.log = log});
    library = &toys.library;
    toys.library.reload();
    EXPECT_TRUE(toys.library.load("d:models/late/c.toy"));
    EXPECT_THAT(heard, ElementsAre("one -", "two +", "three +"));
}

TEST(Library, LoadsOnTheHostsExecutor) {
    struct Backwards final : Executor {
        std::size_t tasks = 0;

        [[nodiscard]] std::size_t concurrency() const override { return 1; }
        void run(std::size_t count, FunctionRef<void(std::size_t)> task) override {
            for (tasks += count; count > 0; --count) {
                task(count - 1);
            }
        }
    };
    const auto executor = std::make_shared<Backwards>();
    ToyLibrary toys({{"a.toy", "warn a"}, {"b.toy", "warn b"}}, {.executor = executor});
    EXPECT_EQ(toys.library.reload().diagnostics.at(0).message, "a");
    EXPECT_EQ(executor->tasks, 2U);
}

} // namespace
} // namespace cubist::test
