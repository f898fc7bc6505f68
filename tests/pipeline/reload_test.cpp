#include "base/failure.hpp"
#include "pipeline/pack_budget.hpp"
#include "pipeline/toy_library.hpp"
#include "support/fixtures.hpp"

#include <fmt/core.h>
#include <rapidcheck/gtest.h>

#include <thread>

namespace cubist::test {
namespace {

using testing::ElementsAre;

TEST(Reload, LoadsOnlyWhatReadOrMissedAChangedFile) {
    ToyLibrary toys({{"a.toy", "bone a texture skin.png"},
                     {"b.toy", "bone b texture skin.png"},
                     {"c.toy", "bone c"}});
    toys.library.reload();
    const ModelPtr untouched = toys.library.model("d:models/c.toy").value();
    EXPECT_FALSE(toys.library.has_changes());
    EXPECT_EQ(toys.library.reload().unchanged, 3U);

    for (const Rgba color : {red, blue}) {
        toys.write("Skin.png", png({1, 1}, color));
        EXPECT_TRUE(toys.library.has_changes());
        EXPECT_EQ(toys.library.reload().unchanged, 1U);
        EXPECT_TRUE(toys.library.atlas()->sprite(0).texture.image->at(0, 0) == color);
    }
    EXPECT_EQ(toys.library.model("d:models/c.toy").value(), untouched);
}

RC_GTEST_PROP(Reload, GivesWhatAFirstLoadWould, ()) {
    const auto any_name = [] {
        return fmt::format("{}.toy", *rc::gen::resize(100, rc::gen::inRange(0, 4)));
    };
    ToyLibrary toys({}, {.executor = make_thread_pool(1)});
    for (int step = 0; step < 6; ++step) {
        const std::string path = "assets/d/models/" + any_name();
        const int action = *rc::gen::resize(100, rc::gen::inRange(0, 4));
        if (action == 0) {
            toys.source->remove(path);
        } else {
            toys.source->write(path, action == 1 ? "include " + any_name()
                                                 : fmt::format("bone b{}", step));
        }
        ToyLibrary fresh({}, {.executor = make_thread_pool(1)});
        fresh.library.add_pack(toys.source);
        RC_ASSERT(lines_of(toys.library.reload().diagnostics) ==
                  lines_of(fresh.library.reload().diagnostics));
        for (const Key& key : fresh.library.models()) {
            const std::string name(key.file_name());
            RC_ASSERT(toys.bone_of(name) == fresh.bone_of(name));
        }
    }
}

TEST(Reload, AModelThatNowFailsKeepsItsLastGoodVersionUntilItsFileGoes) {
    ToyLibrary toys(FileMap{{"a.toy", "bone good"}});
    toys.library.reload();
    toys.write("a.toy", "throw oops");
    for (int again = 0; again < 2; ++again) {
        EXPECT_EQ(toys.library.reload().failed, 1U);
        EXPECT_EQ(toys.bone_of("a.toy"), "good");
        EXPECT_EQ(toys.library.diagnostics("d:models/a.toy").at(0).message, "oops");
    }
    toys.write("a.toy", "bone mended");
    EXPECT_TRUE(toys.library.has_changes());
    toys.library.reload();
    EXPECT_EQ(toys.library.load("d:models/a.toy").value()->skeleton.bones.at(0).name, "mended");

    toys.source->remove("assets/d/models/a.toy");
    toys.library.reload();
    EXPECT_FALSE(toys.library.has_model("d:models/a.toy"));
}

TEST(Reload, ASourceThatThrowsKeepsTheLastGoodVersion) {
    ToyLibrary toys(FileMap{{"a.toy", "bone good"}}, {.scan = Scan::everything});
    toys.library.reload();
    toys.source->break_at(HostSource::Fault::read);
    EXPECT_THAT(lines_of(toys.library.reload().diagnostics),
                testing::Contains(R"(d:models/a.toy (pack "host"): the drive is gone)"));
    EXPECT_EQ(toys.bone_of("a.toy"), "good");
    toys.source->break_at(HostSource::Fault::none);
    EXPECT_THAT(toys.library.reload().diagnostics, ElementsAre());
}

TEST(Reload, ChangingThePipelinesLoadsAllAgainAndLookingAtThemDoesNot) {
    ToyLibrary toys(FileMap{{"a.toy", "bone a"}});
    PipelineRegistry& pipelines = toys.library.pipelines();
    toys.library.reload();
    EXPECT_EQ(toys.library.pipelines().resolve("d:a.toy")->name, "toy");
    EXPECT_EQ(toys.library.reload().unchanged, 1U);

    pipelines.add({".toy"}, {"other", [](LoadContext&) { return Model{.skeleton = {{{"new"}}}}; }});
    toys.library.reload();
    EXPECT_EQ(toys.bone_of("a.toy"), "new");
}

TEST(Reload, NothingChangesUntilItIsPublished) {
    ToyLibrary toys({{"a.toy", "bone old"},
                     {"late/in.toy", "bone in texture in.png"},
                     {"late/in.png", png({1, 1}, red)},
                     {"late/out.toy", ""}});
    toys.library.reload();
    ASSERT_TRUE(toys.library.load("d:models/late/out.toy"));
    toys.write("a.toy", "bone new");
    const auto prepared = toys.library.prepare();
    EXPECT_EQ(toys.bone_of("a.toy"), "old");

    ASSERT_TRUE(toys.library.load("d:models/late/in.toy"));
    toys.library.unload("d:models/late/out.toy");
    toys.library.publish(prepared);
    EXPECT_EQ(toys.bone_of("a.toy"), "new");
    EXPECT_THAT(toys.library.models(), ElementsAre("d:models/a.toy", "d:models/late/in.toy"));
    EXPECT_EQ(toys.library.atlas()->sprite_count(), 1U);
}

TEST(Reload, ReportsProgressAndCanBeCancelled) {
    ToyLibrary toys({{"a.toy", ""}, {"b.toy", ""}, {"c.toy", ""}});
    std::vector<std::string> steps;
    const auto until = [&steps](std::size_t last) {
        return [&steps, last](const Progress& now) {
            steps.push_back(fmt::format("{}/{}", now.done, now.total));
            return now.done < last;
        };
    };
    const auto cancelled = toys.library.prepare(until(2));
    EXPECT_EQ(cancelled, nullptr);
    toys.library.publish(cancelled);
    EXPECT_THAT(toys.library.models(), ElementsAre());

    EXPECT_EQ(toys.library.publish(toys.library.prepare(until(9))).loaded, 3U);
    EXPECT_THAT(steps, ElementsAre("0/3", "1/3", "2/3", "0/3", "1/3", "2/3", "3/3"));
}

TEST(Reload, AProgressCallbackThatThrowsLeavesWhatIsPublished) {
    ToyLibrary toys(
        {{"a.toy", "bone old texture a.png"}, {"a.png", png({1, 1}, red)}, {"b.toy", ""}});
    toys.library.reload();
    toys.write("a.toy", "bone new");
    int calls = 0;
    const auto prepared = toys.library.prepare([&calls](const Progress&) -> bool {
        ++calls;
        throw std::runtime_error("no window");
    });
    EXPECT_THAT(lines_of(toys.library.publish(prepared).diagnostics), ElementsAre("no window"));
    EXPECT_EQ(calls, 1);
    EXPECT_EQ(toys.bone_of("a.toy"), "old");
    EXPECT_EQ(toys.library.atlas()->sprite_count(), 1U);
    toys.library.reload();
    EXPECT_EQ(toys.bone_of("a.toy"), "new");
}

TEST(Reload, OpensAReplacedZipAnew) {
    const TempFolder folder;
    ToyLibrary toys;
    toys.library.add_pack(folder / "mod.jar");
    for (const std::string bone : {"one", "two"}) {
        folder.write("mod.jar", zip({{"assets/d/models/a.toy", "bone " + bone}}));
        toys.library.reload();
        EXPECT_EQ(toys.bone_of("a.toy"), bone);
    }
}

TEST(Reload, OtherThreadsAlwaysFindTheirModels) {
    ToyLibrary toys({{"a.toy", "bone v0"}, {"late/b.toy", "include ../a.toy"}});
    toys.library.reload();
    const std::jthread reloader([&toys] {
        for (int version = 1; version <= 100; ++version) {
            toys.write("a.toy", fmt::format("bone v{} texture none.png", version));
            toys.library.reload();
        }
    });
    while (toys.bone_of("a.toy") != "v100") {
        ASSERT_TRUE(toys.library.has_model("d:models/a.toy"));
        ASSERT_TRUE(toys.library.load("d:models/late/b.toy"));
        ASSERT_TRUE(toys.library.has_model("d:models/late/b.toy"));
        std::ignore = toys.library.has_changes();
        toys.library.unload("d:models/late/b.toy");
    }
}

TEST(Reload, AZipThatNoLongerOpensKeepsItsModelsUntilItIsGone) {
    const auto pack_with = [](const std::string& bone) {
        return zip({{"assets/d/models/a.toy", "bone " + bone},
                    {"assets/d/models/model_proxy.json", R"({"d": ["models/*"]})"}});
    };
    const TempFolder folder({{"mod.zip", pack_with("old")}});
    ToyLibrary toys;
    toys.library.add_pack(folder / "mod.zip");
    toys.library.reload();

    folder.write("mod.zip", pack_with("new").substr(0, 40));
    for (int reload = 0; reload < 2; ++reload) {
        EXPECT_EQ(toys.library.reload().failed, 1U);
        EXPECT_EQ(toys.bone_of("a.toy"), "old");
        EXPECT_EQ(toys.library.diagnostics("d:models/a.toy").at(0).pack, "mod.zip");
    }
    folder.write("mod.zip", pack_with("new"));
    EXPECT_TRUE(toys.library.has_changes());
    toys.library.reload();
    EXPECT_EQ(toys.bone_of("a.toy"), "new");

    std::filesystem::remove(folder / "mod.zip");
    toys.library.reload();
    EXPECT_FALSE(toys.library.has_model("d:models/a.toy"));
}

TEST(Reload, AProxyFileThatNoLongerParsesKeepsItsModelsAndIsNamedForNewOnes) {
    ToyLibrary toys(FileMap{{"a.toy", "bone old"}});
    toys.library.reload();
    toys.write("model_proxy.json", "{");
    toys.write("a.toy", "bone new");
    toys.write("b.toy", "bone b");
    EXPECT_EQ(toys.library.reload().diagnostics.size(), 1U);
    EXPECT_EQ(toys.bone_of("a.toy"), "new");
    EXPECT_THAT(toys.bone_of("b.toy"), testing::HasSubstr("proxy file cannot be read"));

    EXPECT_FALSE(toys.library.has_changes());
    toys.write("model_proxy.json", R"({"d": ["models/b.toy"]})");
    EXPECT_TRUE(toys.library.has_changes());
    toys.library.reload();
    EXPECT_THAT(toys.library.models(), ElementsAre("d:models/b.toy"));
}

TEST(Reload, ANewModelThatAScanWouldChooseIsAChange) {
    ToyLibrary toys(FileMap{{"a.toy", "bone a"}});
    toys.library.reload();
    toys.write("notes.txt", "");
    EXPECT_FALSE(toys.library.has_changes());
    toys.write("b.toy", "bone b");
    EXPECT_TRUE(toys.library.has_changes());
}

TEST(Reload, KeepsItsAtlasUntilMostOfItIsOutOfUse) {
    ToyLibrary toys({{"a.toy", "bone a texture a.png"},
                     {"a.png", png({3, 1}, red)},
                     {"b.toy", "bone b texture b.png"},
                     {"b.png", png({2, 2}, red)}});
    toys.library.reload();
    const std::shared_ptr<Atlas> first = toys.library.atlas();

    toys.write("a.png", png({3, 1}, green));
    toys.library.reload();
    EXPECT_EQ(toys.library.atlas(), first);
    EXPECT_EQ(first->sprite_count(), 3U);

    toys.write("a.png", png({3, 1}, blue));
    toys.library.reload();
    EXPECT_NE(toys.library.atlas(), first);
    EXPECT_EQ(toys.library.atlas()->sprite_count(), 2U);
    EXPECT_EQ(toys.library.revision(), 3U);
}

TEST(Reload, APackThatTakesTooMuchMemoryCostsOnlyItsOwnLaterModels) {
    FileMap greedy;
    for (int index = 0; index < 9; ++index) {
        greedy[fmt::format("{}.toy", index)] = fmt::format("bone b texture {}.png", index / 2);
        greedy[fmt::format("{}.png", index / 2)] = png({500, 500}, red);
    }
    ToyLibrary toys(greedy, {.limits = {.pack_bytes = 2'500'000},
                             .scan = Scan::everything,
                             .executor = make_thread_pool(1)});
    toys.library.add_pack(make_memory_source("modest", {{"assets/z/models/a.toy", "bone a"}}));
    for (int reload = 0; reload < 2; ++reload) {
        const ReloadReport report = toys.library.reload();
        EXPECT_EQ(report.failed, 4U);
        EXPECT_THAT(lines_of(report.diagnostics),
                    ElementsAre(testing::HasSubstr("Limits::pack_bytes")));
        EXPECT_EQ(toys.bone_of("4.toy"), "b");
        EXPECT_TRUE(toys.library.has_model("z:models/a.toy"));
    }

    PackBudget budget(toys.library.options().limits);
    EXPECT_EQ(std::ranges::count_if(
                  or_throw(toys.library.available_models()),
                  [&](const Key& key) { return !budget.load(*toys.library.session(), key).model; }),
              4);
}

} // namespace
} // namespace cubist::test
