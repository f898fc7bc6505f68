#include "formats/bbmodel/lz.hpp"
#include "project_text.hpp"

#include <rapidcheck/gtest.h>

namespace cubist::test {
namespace {

using testing::HasSubstr;

const std::string two_cubes =
    R"({"elements":[{"to":[8,8,8],"name":"é"},{"from":[8,8,8],"to":[9,9,9],"name":"é"}]})";

/// `two_cubes`, as the lzutf8 library compresses it.
const std::string two_cubes_compressed =
    "<lz>\u3d91\u195b\u0cad\u5656\u73a3\u4c88\u74b6\u7b22\u3a37\u488e\u4b67\u02c3\u4161\u6174\u5844"
    "\u6e61\u36b2\u488e\u4458\u3a92\u13e9\u31ec\u44cc\u726f\u36e5\u4771\u2547\u12c3\u4961\u6738"
    "\u54ba\u7d00\u8002\u8001";

LoadOutcome try_text(const std::string& text) {
    return try_load({{project_key, text}}, project_key);
}

TEST(BbmodelFile, ABackupIsDecompressed) {
    EXPECT_EQ(bbmodel::decompress(two_cubes_compressed, {}), two_cubes);
    EXPECT_THAT(Surface(load({{project_key, two_cubes_compressed}}, project_key)).bounds(),
                is_box({0, 0, 0}, {9, 9, 9}));
}

TEST(BbmodelFile, ABackupThatIsCutShortSaysSo) {
    for (std::size_t size = 4; size < two_cubes_compressed.size(); ++size) {
        EXPECT_THAT(problems(try_text(two_cubes_compressed.substr(0, size))),
                    HasSubstr("cut short"));
    }
}

TEST(BbmodelFile, ABackupCannotGrowPastTheLimit) {
    EXPECT_THAT([] { return bbmodel::decompress(two_cubes_compressed, {.inflated_bytes = 50}); },
                testing::ThrowsMessage<std::exception>(HasSubstr("Limits::inflated_bytes")));
}

TEST(BbmodelFile, TheOldestLayoutLoads) {
    const std::string text = R"({"meta": {"format": "1.0", "bone_rig": true},
        "cubes": [{"uuid": "c", "from": [0, 0, 0], "to": [16, 1, 1]}],
        "outliner": [{"rotation": [0, 0, -90], "children": ["c"]}]})";
    EXPECT_THAT(Surface(load({{project_key, text}}, project_key)).bounds(),
                is_box({-1, 0, 0}, {0, 16, 1}));
}

TEST(BbmodelFile, ANumberThatWasSavedAsNullIsZero) {
    const auto model =
        load_project({.elements = unit_cube(
                          R"("from": [null, 1, 2], "faces": {"up": {"uv": [null, null, 4, 4]}})")});
    EXPECT_THAT(Surface(model).bounds(), is_box({0, 1, 2}, {16, 16, 16}));
}

TEST(BbmodelFile, FaultsAreLocated) {
    EXPECT_EQ(problems(try_project({.elements = unit_cube(R"("to": [1, 2])")})),
              R"(demo:models/thing.bbmodel (pack "test") /elements/0/to: expected 3 numbers)");
    EXPECT_THAT(problems(try_text("{}")), HasSubstr("not a Blockbench project"));
    EXPECT_THAT(problems(try_project({.version = "new"})), HasSubstr("/meta/format_version"));
}

TEST(BbmodelFile, WhatCannotBeShownIsAWarning) {
    for (const ProjectText& project :
         {ProjectText{.version = "6.0"}, ProjectText{.elements = R"({"type": "spline"})"}}) {
        const auto outcome = try_project(project);
        EXPECT_TRUE(outcome.model);
        ASSERT_EQ(outcome.diagnostics.size(), 1);
        EXPECT_EQ(outcome.diagnostics[0].severity, Severity::warning);
    }
}

TEST(BbmodelFile, LimitsAreNamed) {
    EXPECT_THAT(problems(try_project({}, {.limits = {.vertices = 20}})),
                HasSubstr("Limits::vertices"));
    EXPECT_THAT(problems(try_project({.outliner = "{}, {}"}, {.limits = {.bones = 1}})),
                HasSubstr("Limits::bones"));
    EXPECT_THAT(problems(try_project({.animations = R"({"animators": {"a": [{}, {}]}})"},
                                     {.limits = {.keyframes = 1}})),
                HasSubstr("Limits::keyframes"));
}

RC_GTEST_PROP(BbmodelFile, AChangedByteGivesAModelOrALocatedError, (bool compressed, char byte)) {
    std::string text = compressed ? two_cubes_compressed : ProjectText{}.str();
    text[*rc::gen::resize(100, rc::gen::inRange<std::size_t>(0, text.size()))] = byte;
    const auto outcome = try_text(text);
    if (!outcome.model) {
        RC_ASSERT(outcome.model.error().file == project_key);
    }
}

} // namespace
} // namespace cubist::test
