#include "blocks/block_fixtures.hpp"
#include "cubist/blocks/mesher.hpp"
#include "support/outcomes.hpp"
#include "support/repeated.hpp"

// Small files that ask for much. The limits are low, so that the tests are quick.

namespace cubist::test {
namespace {

using testing::HasSubstr;

constexpr Limits low_limits{.model_pixels = 100'000, .list_entries = 2000, .load_steps = 200'000};
const Key hostile_item = "demo:items/i.json";

std::string refusal(Files files, const ModelRequest& request = model_key) {
    return problems(try_load(with_cubes(std::move(files)), request, {low_limits}));
}

std::string boxes(int count, std::string_view face = R"("up": {"texture": "#all"})") {
    return fmt::format(R"({{"textures": {{"all": "demo:red"}}, "elements": [{}]}})",
                       repeated(count, fmt::format(R"({{"from": [0, 0, 0], "to": [9, 9, 9],
                                                       "faces": {{{}}}}})",
                                                   face)));
}

std::string parts(int count, std::string_view model) {
    return fmt::format(R"({{"multipart": [{}]}})",
                       repeated(count, fmt::format(R"({{"apply": {{"model": "{}"}}}})", model)));
}

/// Shows the sprites `demo:s0` and up, one a face.
std::string sprite_gallery(int count) {
    return fmt::format(
        R"({{"textures": {{{}}}, "elements": [{}]}})", repeated(count, R"("v@": "demo:s@")"),
        repeated(count,
                 R"({"from": [0, 0, 0], "to": [9, 9, 9], "faces": {"up": {"texture": "#v@"}}})"));
}

TEST(HostileModels, ALongListIsRefusedAtItsPlace) {
    EXPECT_THAT(refusal({{model_key, boxes(2001)}}),
                HasSubstr("/elements: 2001 entries pass the limit of 2000 (Limits::list_entries)"));
    EXPECT_THAT(refusal({{model_key, R"({"textures": {)" + repeated(2001, R"("v@": "a")") + "}}"}}),
                HasSubstr("/textures: 2001 entries"));
    EXPECT_THAT(refusal({{state_key, parts(2001, "demo:red")}}, state_key),
                HasSubstr("/multipart: 2001 entries"));
    EXPECT_THAT(refusal({{model_key, R"({"overrides": [{"model": "a", "predicate": {)" +
                                         repeated(65, R"("p@": 1)") + "}}]}"}}),
                HasSubstr("/overrides/0/predicate: expected at most 64 properties"));
    EXPECT_THAT(refusal({{model_key, R"({"transform": {"rotation": [)" +
                                         repeated(33, R"({"y": 1})") + "]}}"}}),
                HasSubstr("/transform/rotation: expected at most 32 turns"));
}

TEST(HostileModels, ALongNameIsRefused) {
    EXPECT_THAT(refusal({{model_key, cube_of(std::string(600, 'a'))}}),
                HasSubstr("/textures/all: a name has at most 512 bytes"));
}

TEST(HostileModels, AChainOfParentsIsBoundedInLengthAndInSize) {
    const auto chain = [](int length, int junk) {
        Files files{{"demo:models/0.json", "{}"}};
        for (int link = 1; link <= length; ++link) {
            files[fmt::format("demo:models/{}.json", link)] = fmt::format(
                R"({{"parent": "demo:{}", "junk": [{}]}})", link - 1, repeated(junk, "0"));
        }
        return refusal(files, fmt::format("demo:models/{}.json", length));
    };
    EXPECT_EQ(chain(64, 1), "");
    EXPECT_THAT(chain(65, 1), HasSubstr("(Limits::references)"));
    EXPECT_THAT(chain(20, 10'000), HasSubstr("(Limits::load_steps)"));
}

TEST(HostileModels, VariablesThatLeadInACircleResolveToNothing) {
    const std::string circle = R"({"parent": "block/cube_all", "textures": {
                                      "all": "#a", "a": "#b", "b": "#a"}})";
    EXPECT_THAT(refusal({{model_key, circle}}), HasSubstr("no texture for #down, #east"));
    EXPECT_THAT(
        refusal({{"demo:models/c.json", circle}, {state_key, parts(500, "demo:c")}}, state_key),
        HasSubstr("(Limits::load_steps)"));
}

TEST(HostileModels, CompositesThatDoubleAtEachLevelStop) {
    Files files{{"demo:models/0.json", "{}"}};
    for (int level = 1; level <= 30; ++level) {
        files[fmt::format("demo:models/{}.json", level)] =
            fmt::format(R"({{"loader": "forge:composite", "children": {{{}}}}})",
                        repeated(2, fmt::format(R"("c@": {{"parent": "demo:{}"}})", level - 1)));
    }
    EXPECT_THAT(problems(try_load(files, "demo:models/30.json")),
                HasSubstr("a model has at most 4096 children"));
    files["demo:models/0.json"] = boxes(1000, "");
    EXPECT_THAT(refusal(files, "demo:models/10.json"), HasSubstr("(Limits::load_steps)"));
}

TEST(HostileModels, EachColourOfAFaceIsAMaterial) {
    const std::string face = R"("texture": "#all", "forge_data": {"color": )";
    EXPECT_THAT(refusal({{model_key, boxes(1001, fmt::format(R"("up": {{{0}1@0}}}},
                                                                "down": {{{0}1@1}}}})",
                                                             face))}}),
                HasSubstr("2001 materials pass the limit of 2000"));
}

TEST(HostileModels, ExtrudingCountsEachTimeButCheckingDoesNot) {
    const Files files{{"demo:models/flat.json",
                       R"({"parent": "item/generated", "textures": {"layer0": "demo:big"}})"},
                      {"demo:textures/big.png", png({200, 200}, red)},
                      {state_key, parts(30, "demo:flat")}};
    EXPECT_EQ(refusal(files, "demo:models/flat.json"), "");
    EXPECT_THAT(refusal(files, state_key), HasSubstr("(Limits::load_steps)"));

    Files children = files;
    for (int child = 0; child < 30; ++child) {
        children[fmt::format("demo:models/c{}.json", child)] = R"({"parent": "demo:flat"})";
    }
    children[model_key] = R"({"overrides": [)" + repeated(30, R"({"model": "demo:c@"})") + "]}";
    EXPECT_EQ(refusal(children), "");
}

TEST(HostileModels, AbsentTexturesCountToo) {
    EXPECT_THAT(refusal({{model_key, sprite_gallery(1000)}}), HasSubstr("(Limits::load_steps)"));
}

TEST(HostileSprites, CopiesThatAnAtlasMakesCountAsPixels) {
    const auto with_source = [](const std::string& source) {
        return refusal({{model_key, sprite_gallery(3)},
                        {"demo:textures/s.png", png({200, 200}, red)},
                        {"atlases/blocks.json", R"({"sources": [)" + source + "]}"}});
    };
    EXPECT_THAT(with_source(R"({"type": "unstitch", "resource": "demo:s", "regions": [)" +
                            repeated(3, R"({"sprite": "demo:s@", "x": 0, "y": 0,
                                            "width": 1, "height": 1})") +
                            "]}"),
                HasSubstr("(Limits::model_pixels)"));
    EXPECT_THAT(with_source(R"({"type": "paletted_permutations", "textures": ["demo:s"],
                                "separator": "", "palette_key": "demo:red", "permutations": {)" +
                            repeated(3, R"("@": "demo:blue")") + "}}"),
                HasSubstr("(Limits::model_pixels)"));
}

std::string with_sources(const std::string& sources, const std::string& sprite = "red") {
    return refusal({{model_key, cube_of(sprite)},
                    {"atlases/blocks.json", R"({"sources": [)" + sources + "]}"}});
}

TEST(HostileSprites, PermutationsCountEvenIfTheyReplaceEachOther) {
    const std::string source = fmt::format(
        R"({{"type": "paletted_permutations", "textures": [{}], "palette_key": "k",
             "permutations": {{{}}}}})",
        repeated(40, R"("same")"), repeated(40, R"("p@": "p")"));
    EXPECT_EQ(with_sources(source), "");
    EXPECT_THAT(with_sources(source + "," + source),
                HasSubstr("/sources/1: 3200 entries of the atlas pass the limit of 2000"));
    EXPECT_THAT(with_sources(repeated(20'001, "0")), HasSubstr("expected at most 20000 sources"));
}

TEST(HostileSprites, AFiltersCostIsKnownBeforeItRuns) {
    const auto with_filter = [](const std::string& pattern, const std::string& sprite = "red") {
        return with_sources(R"({"type": "filter", "pattern": {"path": ")" + pattern + R"("}})",
                            sprite);
    };
    EXPECT_THAT(with_filter("^(?!blue)[a-z]{1,3}$"), HasSubstr("filter removes it"));
    EXPECT_EQ(with_filter("^(?!blue)[a-z]{1,3}$", "blue"), "");
    EXPECT_THAT(with_filter("(a{99}){1,99}"), HasSubstr("repeat counts make the filter too large"));
    EXPECT_THAT(with_filter("(?=.*(?=.*(?=.*b)))", std::string(200, 'a')),
                HasSubstr("(Limits::load_steps)"));
    EXPECT_THAT(with_filter("a)(b"), HasSubstr("/pattern/path: not a regular expression"));
    EXPECT_THAT(with_filter(std::string(300, 'a')), HasSubstr("at most 256 characters"));
}

TEST(HostileSprites, AFlipbookOfSingleTexelsIsAStill) {
    EXPECT_THAT(
        refusal({{model_key, cube_of("big")},
                 {"demo:textures/big.png", png({200, 200}, red)},
                 {"demo:textures/big.png.mcmeta", R"({"animation": {"width": 1, "height": 1}})"}}),
        HasSubstr("40000 frames pass the limit of 2000 (Limits::list_entries)"));
}

TEST(HostileBlockStates, PartsDoNotMultiplyAModelWithoutEnd) {
    const Files files{{"demo:models/heavy.json", boxes(1000)},
                      {state_key, parts(200, "demo:heavy")}};
    EXPECT_THAT(refusal(files, state_key), HasSubstr("13000 faces pass the limit of 12000"));

    blocks::Mesher mesher(session_of(with_cubes(files), {low_limits}));
    const blocks::BlockId block = mesher.add({"demo:b"});
    EXPECT_THAT(lines_of(mesher.diagnostics()), testing::ElementsAre(HasSubstr("load_steps")));
    const auto alone = [block](glm::ivec3 at) { return at == glm::ivec3(0) ? block : blocks::air; };
    EXPECT_EQ(Surface(mesher.mesh({}, alone).value()).triangle_count(), 12);
}

TEST(HostileBlockStates, OneStringOfAlternativesCounts) {
    EXPECT_THAT(refusal({{state_key, R"({"multipart": [{"apply": {"model": "demo:red"},
                                         "when": {"a": ")" +
                                         std::string(10'000, '|') + R"("}}]})"}},
                        state_key),
                HasSubstr("(Limits::load_steps)"));
}

TEST(HostileBlockStates, CheckingWhatIsNotShownStopsWithAWarning) {
    Files files{
        {"demo:models/heavy.json", boxes(1000)},
        {state_key, R"({"variants": {)" + repeated(100, R"("n=@": {"model": "demo:c@"})") + "}}"}};
    for (int child = 0; child < 100; ++child) {
        files[fmt::format("demo:models/c{}.json", child)] = R"({"parent": "demo:heavy"})";
    }
    const LoadOutcome outcome = try_load(with_cubes(files), state_key, {low_limits});
    EXPECT_EQ(Surface(outcome.model.value()).triangle_count(), 2000);
    EXPECT_THAT(lines_of(outcome.diagnostics),
                testing::ElementsAre(R"(warning: demo:blockstates/b.json (pack "test"): )"
                                     "it names more models than one load checks"));
}

TEST(HostileItems, ATreeThatDoublesAtEachLevelStops) {
    std::string node = R"({"type": "model", "model": "demo:red"})";
    for (int level = 0; level < 11; ++level) {
        node = R"({"type": "composite", "models": [)" + repeated(2, node) + "]}";
    }
    EXPECT_THAT(refusal({{hostile_item, R"({"model": )" + node + "}"}}, hostile_item),
                HasSubstr("(Limits::load_steps)"));
}

} // namespace
} // namespace cubist::test
