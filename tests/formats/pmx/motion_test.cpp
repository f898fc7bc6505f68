#include "formats/pmx/writer.hpp"
#include "support/loading.hpp"
#include "support/matchers.hpp"
#include "support/surface.hpp"

#include <rapidcheck/gtest.h>

namespace cubist::test {
namespace {

LoadOutcome try_motion(const Bytes& motion, const mmd::Pmx& pmx = {}) {
    return try_load({{"demo:a.pmx", pmx.bytes()}, {"demo:walk.v2.vmd", motion}},
                    {"demo:a.pmx", {.animations = {"demo:walk.v2.vmd"}}});
}

ModelPtr moving(const mmd::Vmd& motion, const mmd::Pmx& pmx = {}) {
    const LoadOutcome outcome = try_motion(motion.bytes(), pmx);
    EXPECT_EQ(problems(outcome), "");
    return outcome.model.value();
}

glm::vec3 place_at(const ModelPtr& model, std::string_view bone, double seconds) {
    return bone_matrix(model, bone, "walk.v2", seconds).translation();
}

TEST(Vmd, SortsKeysLetsTheLastOfAFrameWinAndHolds) {
    const ModelPtr model =
        moving({{{"root", 60, {9, 9, 9}}, {"root", 30, {0, 10, 0}}, {"root", 60, {0, 10, 10}}}});
    EXPECT_EQ(model->animations.clips.at(0)->length, 2);
    EXPECT_THAT(place_at(model, "root", 0), is_near(0, 0.8, 0));
    EXPECT_THAT(place_at(model, "root", 1.5), is_near(0, 0.8, -0.4));
    EXPECT_THAT(place_at(model, "root", 7), is_near(0, 0.8, -0.8));
}

TEST(Vmd, TakesEachChannelsCurveFromTheLaterKey) {
    // With x1 and x2 at the ends, half the time is the middle of the curve: 3/8·(y1 + y2) + 1/8.
    const glm::ivec4 slow{0, 0, 127, 0};
    const glm::ivec4 fast{0, 127, 127, 127};
    const glm::ivec4 even{20, 20, 107, 107};
    const ModelPtr model = moving({{{"root", 0, {}, {0, 0, 0, 1}, {fast, slow, fast, fast}},
                                    {"root",
                                     30,
                                     {100, 100, 100},
                                     {0, std::sin(0.8F), 0, std::cos(0.8F)},
                                     {slow, fast, even, slow}}}});
    const Affine root = bone_matrix(model, "root", "walk.v2", 0.5);
    EXPECT_THAT(root.translation(), is_near(glm::vec3(1, 7, -4), 1e-3));
    EXPECT_THAT(root.vector({1, 0, 0}), is_near(std::cos(0.2), 0, std::sin(0.2)));
}

TEST(Vmd, DropsKeysAndTracksThatChangeNothing) {
    const ModelPtr model = moving(
        {.bones = {{"root", 0}, {"root", 90}},
         .morphs =
             {{"a", 0, 0}, {"a", 1, 0}, {"a", 2, 0}, {"a", 3, 1}, {"a", 4, 1}, {"still", 5, 0}},
         .switches = {{"leg", 0, 1}}});
    const Clip& clip = *model->animations.clips.at(0);
    EXPECT_EQ(clip.length, 3);
    ASSERT_EQ(clip.tracks.size(), 1);
    ASSERT_EQ(clip.tracks[0].keys.size(), 3);
    EXPECT_FLOAT_EQ(clip.tracks[0].keys[1].time, 2.0F / 30);
}

TEST(Vmd, MatchesANameThatWasCutInsideACharacter) {
    std::string name;
    for (int i = 0; i < 9; ++i) {
        name += "\x94\xAF";
    }
    const ModelPtr model =
        moving({{{name, 0, {10, 0, 0}}}}, {.bones = {{std::u16string(9, u'髪')}, {u"髪"}}});
    EXPECT_THAT(place_at(model, "髪髪髪髪髪髪髪髪髪", 0), is_near(0.8, 0, 0));
    EXPECT_THAT(place_at(model, "髪", 0), is_near(0, 0, 0));
}

TEST(Vmd, DrivesMorphs) {
    const ModelPtr model = moving({.morphs = {{"up", 0, 0}, {"up", 30, 1}}},
                                  {.morphs = {{u"up", 1, {{1, {0, 10, 0}}}}}});
    EXPECT_NEAR(Surface(model, "walk.v2", 0.5).bounds().max.y, 1.2, 1e-5);
}

TEST(Vmd, BendsAKneeForwardsUntilItsIkIsSwitchedOff) {
    mmd::Pmx pmx{.bones = {{u"hip", {0, 20, 0}}, {u"knee", {0, 10, 0}, 0}, {u"ankle", {}, 1}}};
    pmx.bones.push_back({.name = u"goal",
                         .flags = 0x20,
                         .ik_effector = 2,
                         .ik_links = {{1, {{-3, 0, 0}, {-0.01F, 0, 0}}}, {0}}});
    const ModelPtr model = moving(
        {.bones = {{"goal", 0, {0, 8, 0}}}, .switches = {{"goal", 0, 1}, {"goal", 30, 0}}}, pmx);
    EXPECT_THAT(place_at(model, "knee", 0.9), is_near(0, 1.12, 0.64));
    EXPECT_THAT(place_at(model, "ankle", 1), is_near(0, 0, 0));
}

TEST(Vmd, MayEndAfterAnyList) {
    const Bytes whole = mmd::Vmd{{{"root", 0, {10, 0, 0}}}}.bytes();
    for (std::size_t lists = 1; lists <= 5; ++lists) {
        const LoadOutcome outcome = try_motion(whole.substr(0, whole.size() - 4 * lists));
        EXPECT_EQ(problems(outcome), "");
        EXPECT_THAT(place_at(outcome.model.value(), "root", 0), is_near(0.8, 0, 0));
    }
}

TEST(Vmd, SaysWhatIsWrong) {
    using testing::HasSubstr;
    const Bytes whole = mmd::Vmd{{{"root"}}}.bytes();
    EXPECT_THAT(problems(try_motion("")), HasSubstr("not a VMD motion"));
    EXPECT_THAT(problems(try_motion(whole.substr(0, 100))),
                HasSubstr("byte 50: the file ends inside its bone keys"));
    EXPECT_THAT(problems(try_motion(mmd::Vmd{.camera_keys = 2}.bytes())),
                HasSubstr("only a camera"));

    const LoadOutcome junk = try_motion(whole.substr(0, whole.size() - 8) + "junk");
    EXPECT_THAT(problems(junk), HasSubstr("shadow keys"));
    EXPECT_EQ(junk.model.value()->animations.clips.size(), 1);
}

RC_GTEST_PROP(Vmd, PassesThroughEveryKey, ()) {
    const auto heights = *rc::gen::nonEmpty(
        rc::gen::container<std::vector<int>>(rc::gen::resize(100, rc::gen::inRange(0, 3))));
    mmd::Vmd motion;
    for (const int height : heights) {
        const auto frame = static_cast<int>(motion.bones.size());
        motion.bones.insert(motion.bones.begin(), {"root", frame, {0, height, 0}});
    }
    const ModelPtr model = moving(motion);
    for (const mmd::BoneKey& key : motion.bones) {
        RC_ASSERT(std::abs(place_at(model, "root", key.frame / 30.0).y - key.offset.y * 0.08) <
                  1e-4);
    }
}

} // namespace
} // namespace cubist::test
