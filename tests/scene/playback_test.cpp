#include "scene/scene_test.hpp"

#include <rapidcheck/gtest.h>

#include <algorithm>

namespace cubist::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

using Playing = SceneTest;

TEST_F(Playing, CanBeAskedForEveryFrameWithoutRestarting) {
    const Instance it = spawn(with_clips(puppet(), {ramp_clip("ramp", 3.5F, LoopMode::once)}));
    std::vector<float> places;
    for (int frame = 0; frame < 5; ++frame) {
        scene.play(it, "ramp", {.restart = false});
        scene.advance(1);
        places.push_back(where(it).x);
    }
    EXPECT_THAT(places, testing::Pointwise(testing::FloatEq(), {1.0F, 2.0F, 3.0F, 0.0F, 1.0F}));
}

TEST_F(Playing, AskingAgainLeavesTheUpdateIntervalAlone) {
    const Instance it = spawn(with_clips(puppet(), {ramp_clip("ramp", 100)}));
    scene.set_update_interval(it, 10);
    for (int frame = 0; frame < 5; ++frame) {
        scene.play(it, "ramp", {.restart = false});
        scene.advance(1);
    }
    EXPECT_THAT(where(it), is_near(1, 0, 0));
}

TEST_F(Playing, AClipThatTheModelPlaysByItselfIsNotAddedTwice) {
    Model model = puppet();
    model.behavior.cues = {{"lift"}};
    const Instance it = spawn(with_clips(model, {offset_clip("lift", "body", {0, 2, 0})}));
    scene.play(it, "lift", {.additive = true});
    scene.advance(0.1);
    EXPECT_THAT(where(it), is_near(0, 2, 0));
}

TEST_F(Playing, AClipThatPlaysOnceCanFadeOutByItself) {
    const Instance it = spawn(with_clips(puppet(), {offset_clip("base", "body", {0, 8, 0}),
                                                    offset_clip("hit", "body", {4, 0, 0}, 2)}));
    scene.play(it, "base");
    scene.play(it, "hit", {.layer = 1, .fade_out = 1, .loop = LoopMode::once});
    scene.advance(1);
    EXPECT_THAT(where(it), is_near(4, 0, 0));
    scene.advance(0.75);
    EXPECT_THAT(where(it), is_near(1, 6, 0));
    scene.advance(1);
    EXPECT_THAT(where(it), is_near(0, 8, 0));
}

TEST_F(Playing, PausesSeeksAndChangesSpeed) {
    const Instance it = spawn(with_clips(puppet(), {ramp_clip("ramp", 10)}));
    ASSERT_TRUE(scene.play(it, "ramp", {.speed = 2, .start = 1}));
    scene.advance(1);
    EXPECT_THAT(where(it), is_near(3, 0, 0));

    scene.set_paused(it, true);
    scene.advance(1);
    EXPECT_THAT(where(it), is_near(3, 0, 0));
    scene.seek(it, 7);
    scene.advance(1);
    EXPECT_THAT(where(it), is_near(7, 0, 0));

    scene.set_paused(it, false);
    scene.set_speed(it, -4);
    scene.advance(2);
    EXPECT_THAT(where(it), is_near(9, 0, 0));
    EXPECT_EQ(scene.playback(it)->name, "ramp");
    EXPECT_DOUBLE_EQ(scene.playback(it)->time, 9);
}

TEST_F(Playing, AClipThatPlaysOnceReturnsToRestUnlessTheHostHoldsIt) {
    const ModelPtr model = with_clips(puppet(), {ramp_clip("ramp", 1, LoopMode::once)});
    const Instance once = spawn(model);
    const Instance held = spawn(model);
    scene.play(once, "ramp");
    scene.play(held, "ramp", {.loop = LoopMode::hold});
    scene.advance(0.5);
    EXPECT_FALSE(scene.playback(once)->finished);
    scene.advance(1);
    EXPECT_THAT(where(once), is_near(0, 0, 0));
    EXPECT_THAT(where(held), is_near(1, 0, 0));
    EXPECT_TRUE(scene.playback(once)->finished);
}

TEST_F(Playing, ACrossFadeMixesEveryChannelOfBothClips) {
    const Instance it = spawn(with_clips(
        puppet(), {offset_clip("a", "body", {4, 0, 0}), offset_clip("b", "head", {0, 0, 8})}));
    scene.play(it, "a");
    scene.play(it, "b", {.fade = 1});
    scene.advance(0.25);
    EXPECT_THAT(where(it, "head"), is_near(3, 1, 2));
    scene.advance(5);
    EXPECT_THAT(where(it, "head"), is_near(0, 1, 8));

    scene.stop(it, 0, 2);
    scene.advance(1);
    EXPECT_THAT(where(it, "head"), is_near(0, 1, 4));
    EXPECT_FALSE(scene.playback(it));
    scene.advance(1);
    EXPECT_THAT(where(it, "head"), is_near(0, 1, 0));
}

TEST_F(Playing, AFadeBetweenClipsThatBothShrinkAPartAwayNeverShowsIt) {
    const Track gone = track("head", Channel::scale, {{0, {0, 0, 0}}});
    const Instance it = spawn(
        with_clips(puppet(), {{.name = "a", .tracks = {gone}}, {.name = "b", .tracks = {gone}}}));
    scene.play(it, "a");
    scene.play(it, "b", {.fade = 1});
    scene.advance(0.5);
    EXPECT_THAT(scene.placement(it, "head")->axes[0], is_near(0, 0, 0));
}

TEST_F(Playing, AFadeTurnsTheShortWayRound) {
    const auto facing = [](const char* name, float degrees) {
        return Clip{
            .name = name,
            .tracks = {track("body", Channel::angles, {{0, {0, glm::radians(degrees), 0}}})}};
    };
    const Instance it = spawn(with_clips(puppet(), {facing("a", 350), facing("b", 10)}));
    scene.play(it, "a");
    scene.play(it, "b", {.fade = 1});
    scene.advance(0.5);
    EXPECT_THAT(where(it, "arm"), is_near(1, 0, 0));
}

TEST_F(Playing, LayersReplaceOrAddByWeight) {
    const ModelPtr model = with_clips(
        puppet(), {offset_clip("base", "body", {4, 0, 0}), offset_clip("top", "body", {0, 8, 0})});
    const auto layered = [&](const PlayOptions& options) {
        const Instance it = spawn(model);
        scene.play(it, "top", options);
        scene.play(it, "base");
        scene.advance(0);
        return where(it);
    };
    EXPECT_THAT(layered({.layer = 1}), is_near(0, 8, 0));
    EXPECT_THAT(layered({.layer = 1, .weight = 0.25F}), is_near(3, 2, 0));
    EXPECT_THAT(layered({.layer = 1, .weight = 0.25F, .additive = true}), is_near(4, 2, 0));
    EXPECT_THAT(layered({.layer = -1}), is_near(4, 0, 0));
}

TEST_F(Playing, AdditiveQuaternionLayersMultiply) {
    const auto turn = [](const char* name, glm::vec3 angles) {
        return Clip{.name = name, .tracks = {track("body", Channel::orientation, {{0, angles}})}};
    };
    const Instance it =
        spawn(with_clips(puppet(), {turn("yaw", {0, 1, 0}), turn("pitch", {1, 0, 0})}));
    scene.play(it, "yaw");
    scene.play(it, "pitch", {.layer = 1, .additive = true});
    scene.advance(0);
    EXPECT_THAT(scene.pose(it)->palette[0], is_near(Affine::compose({}, rotation_zyx({1, 1, 0}))));
}

TEST_F(Playing, AMaskLimitsALayerToBonesAndTheirDescendants) {
    Clip wave = offset_clip("wave", "head", {0, 0, 1});
    wave.tracks.push_back(track("hand", Channel::position, {{0, {0, 0, 2}}}));
    const Instance it = spawn(with_clips(puppet(), {wave}));
    EXPECT_EQ(why(scene.play(it, "wave", {.mask = {"leg"}})), R"(no bone is named "leg")");
    ASSERT_TRUE(scene.play(it, "wave", {.mask = {"arm"}}));
    scene.advance(0);
    EXPECT_THAT(where(it, "head"), is_near(0, 1, 0));
    EXPECT_THAT(where(it, "hand"), is_near(2, 0, 2));
}

TEST_F(Playing, AnOverrideLiesOnTopOfClipsUntilItIsTakenBack) {
    const Instance it = spawn(with_clips(puppet(), {offset_clip("reach", "arm", {1, 0, 0})}));
    const glm::quat raised = rotation_zyx({0, 0, glm::half_pi<float>()});
    scene.play(it, "reach");
    scene.override_bone(it, "arm", BoneOverride{.rotation = raised});
    scene.advance(0);
    EXPECT_THAT(where(it, "hand"), is_near(2, 1, 0));
    scene.override_bone(it, "arm", BoneOverride{.rotation = raised, .replaces = true});
    scene.advance(0);
    EXPECT_THAT(where(it, "hand"), is_near(1, 1, 0));
    scene.override_bone(it, "arm", std::nullopt);
    scene.advance(0);
    EXPECT_THAT(where(it, "hand"), is_near(3, 0, 0));
}

TEST_F(Playing, AHostsOwnClipIsValidatedAndPlaysOnAnyModel) {
    const Instance it = spawn(with_clips(puppet(), {}));
    Clip clip = ramp_clip("mine", 2);
    ASSERT_TRUE(scene.play(it, std::make_shared<const Clip>(clip)));
    clip.tracks[0].keys.clear();
    EXPECT_EQ(why(scene.play(it, std::make_shared<const Clip>(clip))),
              R"(clip "mine": a track has no keys)");
    EXPECT_EQ(why(scene.play(it, "theirs")), R"(no clip or controller is named "theirs")");
    scene.advance(0.5);
    EXPECT_THAT(where(it), is_near(0.5, 0, 0));
}

TEST_F(Playing, DelaysComeBeforeTheFirstLapAndBetweenLaps) {
    Clip clip = ramp_clip("ramp", 1);
    clip.start_delay = molang::Program(2);
    clip.loop_delay = molang::Program(3);
    const Instance it = spawn(with_clips(puppet(), {clip}));
    scene.play(it, "ramp");
    for (const auto& [step, x] : {std::pair(1.5, 0.0), {1.0, 0.5}, {2.0, 0.0}, {1.75, 0.25}}) {
        scene.advance(step);
        EXPECT_THAT(where(it), is_near(x, 0, 0));
    }
}

TEST_F(Playing, AClipCanRunOnDistanceWalked) {
    Clip clip = ramp_clip("walk", 1);
    clip.time_update = program("query.distance");
    clip.events = {{.time = 0.5F, .name = "step"}};
    const Instance it = spawn(with_clips(puppet(), {clip}));
    scene.play(it, "walk");
    const auto walk_to = [&](float distance) {
        scene.set_variable(it, "q.distance", distance);
        return run(1).size();
    };
    EXPECT_EQ(walk_to(40.75F), 1);
    EXPECT_EQ(walk_to(40.75F), 0);
    EXPECT_EQ(walk_to(41.25F), 0);
    EXPECT_THAT(where(it), is_near(0.25, 0, 0));
    EXPECT_EQ(walk_to(41.5F), 1);
}

TEST_F(Playing, ALongUpdateIntervalSkipsPosesButNotTimeOrEvents) {
    Clip clip = ramp_clip("ramp", 10);
    clip.events = {{.time = 0.4F, .name = "early"}};
    const Instance it = spawn(with_clips(puppet(), {clip}));
    scene.play(it, "ramp");
    scene.set_update_interval(it, 1);
    scene.advance(0);
    EXPECT_THAT(run(0.5), ElementsAre("early"));
    EXPECT_THAT(where(it), is_near(0, 0, 0));
    scene.advance(0.5);
    EXPECT_THAT(where(it), is_near(1, 0, 0));
}

Clip with_events(float length, LoopMode loop) {
    Clip clip = ramp_clip("clip", length, loop);
    clip.events = {{.time = 0, .name = "start"},
                   {.time = length / 2, .name = "middle"},
                   {.time = length, .name = "end"}};
    return clip;
}

using Events = SceneTest;

TEST_F(Events, ArriveInOrderAcrossLoopSeamsInOneLongFrame) {
    const Instance it = spawn(with_clips(puppet(), {with_events(1, LoopMode::loop)}));
    scene.play(it, "clip", {.speed = 2});
    EXPECT_THAT(run(1.125),
                ElementsAre("start", "middle", "end", "start", "middle", "end", "start"));
    EXPECT_FLOAT_EQ(scene.events()[1].seconds_ago, 0.875F);
    EXPECT_EQ(scene.events()[1].instance, it);
    EXPECT_EQ(scene.events()[1].source, "clip");
    EXPECT_THAT(run(0), IsEmpty());
}

TEST_F(Events, OfSeveralLayersAreMergedByTime) {
    Clip other = ramp_clip("other", 1);
    other.events = {{.time = 0.25F, .name = "between"}};
    const Instance it = spawn(with_clips(puppet(), {with_events(1, LoopMode::once), other}));
    scene.play(it, "clip");
    scene.play(it, "other", {.layer = 1});
    EXPECT_THAT(run(0.75), ElementsAre("start", "between", "middle"));
}

TEST_F(Events, AreSkippedByASeekAndEndWithAClipThatPlaysOnce) {
    const Instance it = spawn(with_clips(puppet(), {with_events(1, LoopMode::once)}));
    scene.play(it, "clip");
    scene.seek(it, 0.75);
    EXPECT_THAT(run(5), ElementsAre("end"));
    EXPECT_THAT(run(5), IsEmpty());
}

TEST_F(Events, RunTheirScriptsOnTheInstance) {
    Clip clip = ramp_clip("clip", 1);
    clip.events = {{.time = 0.5F, .script = program("v.laps = v.laps + 1;")}};
    const Instance it = spawn(with_clips(puppet(), {clip}));
    scene.play(it, "clip");
    scene.advance(3);
    EXPECT_EQ(scene.variable(it, "variable.laps"), 3);
}

RC_GTEST_FIXTURE_PROP(Events, ArriveOnceEachHoweverTimeIsCut,
                      (const std::vector<std::uint8_t>& frames)) {
    const Instance it = spawn(with_clips(puppet(), {with_events(1, LoopMode::loop)}));
    scene.play(it, "clip");
    std::vector<std::string> heard = run(0);
    int total = 0;
    for (const int sixteenths : frames) {
        std::ranges::copy(run(sixteenths / 16.0), std::back_inserter(heard));
        total += sixteenths;
    }
    std::vector<std::string> expected{"start"};
    for (int time = 8; time <= total; time += 8) {
        if (time % 16 == 8) {
            expected.emplace_back("middle");
        } else {
            expected.insert(expected.end(), {"end", "start"});
        }
    }
    RC_ASSERT(heard == expected);
}

/// The palette of one instance, alone or among others that play differently.
std::vector<Affine> palette_among(int others, std::size_t threads) {
    Clip noisy{.name = "noisy",
               .length = 1,
               .loop = LoopMode::loop,
               .tracks = {track("arm", Channel::angles, {{0, {0, 0, 0}}, {1, {0, 2, 0}}})}};
    add_script_track(noisy, "head", Channel::position,
                     "v.sum = v.sum + math.random(0, 1); return v.sum;");
    const ModelPtr model = with_clips(
        puppet(),
        {noisy, {.name = "other", .tracks = {track("arm", Channel::angles, {{0, {1, 0, 3}}})}}});
    Library library({.executor = make_thread_pool(threads)});
    Scene scene(library);
    const Instance watched = or_throw(scene.create_instance(model));
    scene.play(watched, "noisy");
    for (int index = 0; index < others; ++index) {
        const Instance other = or_throw(scene.create_instance(model));
        scene.play(other, index % 2 == 0 ? "other" : "noisy",
                   {.fade = 0.3F, .start = index * 0.01});
        scene.set_variable(other, "v.sum", 100);
    }
    for (int frame = 0; frame < 5; ++frame) {
        scene.advance(0.13);
    }
    const std::span<const Affine> palette = scene.pose(watched)->palette;
    return {palette.begin(), palette.end()};
}

TEST(Crowds, InstancesNeverAffectEachOtherWhateverTheThreadCount) {
    const std::vector<Affine> alone = palette_among(0, 1);
    EXPECT_GT(alone[1].translation().x, 0);
    EXPECT_LT(alone[1].translation().x, 6);
    for (const std::size_t threads : {1, 2, 7}) {
        EXPECT_EQ(palette_among(700, threads), alone) << threads << " threads";
    }
}

} // namespace
} // namespace cubist::test
