#include "base/failure.hpp"
#include "cubist/pipeline/pipeline_registry.hpp"
#include "loading/sprites.hpp"
#include "support/fixtures.hpp"
#include "support/loading.hpp"
#include "support/matchers.hpp"
#include "support/outcomes.hpp"
#include "support/toy_format.hpp"

#include <fmt/core.h>

#include <random>

namespace cubist::test {
namespace {

using testing::ElementsAre;

LoadSession toy_session(const Files& files, const LoadSettings& settings = {}) {
    PackStack packs(settings.limits);
    packs.push(pack_of(files));
    auto router = std::make_shared<PipelineRegistry>();
    router->add({".toy"}, {"toy", load_toy});
    return {packs, router, make_thread_pool(1), settings.keep_pixels};
}

TEST(LoadContext, LocatesWhatALoaderThrowsAndWhatTheValidatorFinds) {
    const LoadSession session = toy_session({{"d:a.toy", "throw oops"}, {"d:b.toy", "index 7"}});
    EXPECT_EQ(problems(session.load("d:a.toy")), R"(d:a.toy (pack "test"): oops)");
    EXPECT_EQ(problems(session.load("d:b.toy")),
              R"(d:b.toy (pack "test") mesh: refers to vertex 7, but there are 0)");
}

TEST(LoadContext, AWrappedModelsProblemsAreReportedOnceAsItsOwn) {
    const LoadOutcome outcome =
        toy_session({{"d:a.toy", "include b.toy include b.toy"}, {"d:b.toy", "bone b warn odd"}})
            .load("d:a.toy");
    EXPECT_EQ(outcome.model.value()->skeleton.bones.at(0).name, "b");
    EXPECT_THAT(lines_of(outcome.diagnostics),
                ElementsAre(R"(warning: d:b.toy (pack "test") warn: odd)"));
}

TEST(LoadContext, RefusesACycleAndTooLongAChain) {
    const Files files{
        {"d:a.toy", "include b.toy"}, {"d:b.toy", "include c.toy"}, {"d:c.toy", "include a.toy"}};
    EXPECT_EQ(problems(toy_session(files).load("d:a.toy")),
              R"(d:a.toy (pack "test"): it refers back to itself through d:c.toy)");
    EXPECT_THAT(problems(toy_session(files, {{.references = 1}}).load("d:a.toy")),
                testing::EndsWith("pass the limit of 1 (Limits::references)"));
}

/// The length of the chain from `d:N` down to `d:0`.
Result<int> chain_length(LoadContext& context) {
    const int place = std::stoi(std::string(context.key().path()));
    return place == 0
               ? 0
               : 1 + *or_throw(context.shared<int>(fmt::format("d:{}", place - 1), &chain_length));
}

TEST(LoadContext, TooLongAChainDoesNotSpoilTheFilesAlongIt) {
    const LoadSession session = toy_session({}, {{.references = 5}});
    EXPECT_FALSE(LoadContext(session, "d:a").shared<int>("d:7", &chain_length));
    EXPECT_EQ(*LoadContext(session, "d:b").shared<int>("d:3", &chain_length).value(), 3);
}

TEST(LoadContext, AChainThatGrowsInTheCacheDoesNotOverflowTheStack) {
    const LoadSession session = toy_session({});
    constexpr int length = 50'000;
    for (int place = 0; place <= length; ++place) {
        ASSERT_EQ(
            *or_throw(
                LoadContext(session, {}).shared<int>(fmt::format("d:{}", place), &chain_length)),
            place);
    }
}

TEST(LoadContext, MakesASharedValueOnceAndTellsEveryCallerItsProblems) {
    const LoadSession session = toy_session({});
    int made = 0;
    const auto make = [&made](LoadContext& own) -> Result<int> {
        own.warn("here", "odd");
        return ++made;
    };
    for (const char* asker : {"d:a", "d:b"}) {
        LoadContext context(session, asker);
        EXPECT_EQ(*context.shared<int>("d:parent", make).value(), 1);
        EXPECT_THAT(lines_of(context.diagnostics()), ElementsAre("warning: d:parent here: odd"));
    }
}

TEST(LoadContext, DecodesAnImageOnceAndFindsItInAnyLetterCase) {
    const LoadSession session =
        toy_session({{"d:a.toy", "texture skin.png"}, {"d:Skin.PNG", png({2, 3}, red)}});
    const Texture texture = session.load("d:a.toy").model.value()->textures.at(0);
    EXPECT_EQ(texture.name, "d:Skin.PNG");
    EXPECT_EQ(texture.image->at(1, 2), red);
    EXPECT_EQ(session.load("d:a.toy").model.value()->textures.at(0).image, texture.image);
}

TEST(LoadContext, AMissingOrBadImageIsAPlaceholderAndAnError) {
    const LoadOutcome outcome =
        toy_session({{"d:a.toy", "texture none.png texture bad.png"}, {"d:bad.png", "junk"}})
            .load("d:a.toy");
    EXPECT_TRUE(outcome.model.value()->textures.at(0).is_placeholder);
    EXPECT_TRUE(outcome.model.value()->textures.at(1).is_placeholder);
    EXPECT_EQ(problems(outcome),
              "d:a.toy (pack \"test\") texture: texture d:bad.png: not a PNG, JPEG, BMP, TGA, GIF "
              "or WebP image\n"
              "d:a.toy (pack \"test\") texture: texture d:none.png: no such file");
}

TEST(LoadContext, WithoutPixelsAnImageIsOnlyMeasured) {
    const Files files{{"d:a.toy", "texture a.png"}, {"d:a.png", png({2, 3}, red)}};
    const ModelPtr model = toy_session(files, {.keep_pixels = false}).load("d:a.toy").model.value();
    EXPECT_EQ(model->textures.at(0).size, glm::ivec2(2, 3));
    EXPECT_EQ(model->textures.at(0).image, nullptr);
    EXPECT_THAT(problems(toy_session(files, {{.image_pixels = 5}, false}).load("d:a.toy")),
                testing::EndsWith("(Limits::image_pixels)"));
}

TEST(LoadContext, OneModelsImagesHaveALimitTogetherThatSparesOtherModels) {
    const LoadSession session = toy_session({{"d:both.toy", "texture a.png texture b.png"},
                                             {"d:one.toy", "texture b.png"},
                                             {"d:a.png", png({400, 400}, red)},
                                             {"d:b.png", png({400, 400}, blue)}},
                                            {{.model_pixels = 160'000}});
    EXPECT_THAT(problems(session.load("d:both.toy")),
                testing::EndsWith("d:b.png: the model's images pass the limit of 160000 pixels "
                                  "(Limits::model_pixels)"));
    EXPECT_EQ(problems(session.load("d:one.toy")), "");
}

TEST(LoadContext, AnImagesDetailPaysForItsPixelsOnceButPaddingDoesNot) {
    Image detailed = Image::filled({400, 400}, red);
    std::mt19937 random(1);
    std::ranges::generate(detailed.pixels, [&random] { return Rgba(random() % 4); });
    const LoadSession session = toy_session({}, {{.model_pixels = 1000}});
    const LoadContext context(session, {});
    EXPECT_EQ(*context.decode_texture("a", png(detailed)).value().image, detailed);
    EXPECT_FALSE(context.decode_texture("again", png(detailed) + "x"));
    const Bytes padded = png({400, 400}, red) + Bytes(100'000, '\0');
    EXPECT_THAT(error_of(LoadContext(session, {}).decode_texture("b", padded)),
                testing::EndsWith("(Limits::model_pixels)"));
}

TEST(LoadContext, StepsAreSharedWithInnerLoadsAndRunningOutSpoilsNoCache) {
    const LoadSession session = toy_session({}, {{.load_steps = 100}});
    const auto make = [](LoadContext& own) -> Result<int> { return own.spend(40) ? 1 : 0; };
    LoadContext greedy(session, "d:a");
    EXPECT_TRUE(greedy.spend(50));
    EXPECT_FALSE(greedy.is_running_short());
    EXPECT_TRUE(greedy.spend(20));
    EXPECT_TRUE(greedy.is_running_short());
    EXPECT_EQ(*greedy.shared<int>("d:parent", make).value(), 0);
    EXPECT_EQ(error_of(greedy.spend(1)),
              "loading it passes the limit of 100 steps (Limits::load_steps)");
    EXPECT_EQ(*LoadContext(session, "d:b").shared<int>("d:parent", make).value(), 1);
}

TEST(LoadContext, AFloodOfWarningsIsCutShortAndHidesNoError) {
    const LoadSession session = toy_session({});
    LoadContext context(session, "d:a");
    for (int place = 0; place < 5000; ++place) {
        context.warn(std::to_string(place), "odd");
    }
    context.report({.message = std::string(9000, 'x')});
    const std::vector<std::string> lines = lines_of(context.diagnostics());
    EXPECT_EQ(lines.size(), 1002);
    EXPECT_EQ(lines.front(), "warning: d:a: only the first 1000 warnings are listed");
    EXPECT_EQ(lines.back(), "d:a: " + std::string(2000, 'x') + "...");
}

struct SpriteOutcome {
    Flipbook flipbook;
    std::vector<std::string> problems;
};

SpriteOutcome sprite_with(const std::string& animation, const Limits& limits = {}) {
    const LoadSession session = toy_session(
        {{"d:a.png", png({4, 12}, red)}, {"d:a.png.mcmeta", R"({"animation": )" + animation + "}"}},
        {limits});
    LoadContext context(session, "d:a.toy");
    return {read_sprite(context, "d:a.png").value().flipbook, lines_of(context.diagnostics())};
}

TEST(Sprite, HasTheFlipbookOfItsMetadata) {
    EXPECT_EQ(sprite_with("{}").flipbook, (Flipbook{{1, 3}, {{0, 0.05F}, {1, 0.05F}, {2, 0.05F}}}));
    EXPECT_EQ(sprite_with(R"({"width": 2, "interpolate": true, "frametime": 2,
                              "frames": [1, {"index": 0, "time": 20}]})")
                  .flipbook,
              (Flipbook{{2, 1}, {{1, 0.1F}, {0, 1}}, true}));
}

TEST(Sprite, FaultyMetadataLeavesAStill) {
    const SpriteOutcome uneven = sprite_with(R"({"height": 5})");
    EXPECT_EQ(uneven.flipbook, Flipbook());
    EXPECT_THAT(uneven.problems, ElementsAre(R"(d:a.png.mcmeta (pack "test") /animation: )"
                                             "frames of 4x5 do not divide the image of 4x12"));
    EXPECT_THAT(
        sprite_with(R"({"width": 1, "height": 1, "frames": [0]})", {.keyframes = 47}).problems,
        ElementsAre(
            R"(d:a.png.mcmeta (pack "test"): 48 frames pass the limit of 47 (Limits::keyframes))"));
}

TEST(Sprite, MetadataIsFoundInAnotherLetterCaseWithItsImage) {
    const LoadSession session =
        toy_session({{"d:A.PNG", png({4, 12}, red)}, {"d:A.PNG.MCMETA", R"({"animation": {}})"}});
    LoadContext context(session, "d:a.toy");
    EXPECT_EQ(read_sprite(context, "d:a.png").value().flipbook.grid, glm::ivec2(1, 3));
}

} // namespace
} // namespace cubist::test
