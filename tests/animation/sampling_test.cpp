#include "cubist/animation/clip_sampler.hpp"
#include "support/loading.hpp"
#include "support/matchers.hpp"
#include "support/puppets.hpp"
#include "support/surface.hpp"

#include <rapidcheck/gtest.h>

#include <algorithm>

namespace cubist::test {
namespace {

constexpr float quarter_turn = glm::half_pi<float>();

ModelPtr playing(Track only, float length = 0, LoopMode loop = LoopMode::hold) {
    return with_clips(puppet(), {{"clip", length, loop, {std::move(only)}}});
}

Affine body_at(const ModelPtr& model, double seconds) {
    return bone_matrix(model, "body", "clip", seconds);
}

float body_x(const ModelPtr& model, double seconds) {
    return body_at(model, seconds).translation().x;
}

Track body_moves(std::initializer_list<TimedValue> keys,
                 Interpolation how = Interpolation::linear) {
    return track("body", Channel::position, keys, how);
}

TEST(Sampling, LinearKeysHoldTheirEnds) {
    const ModelPtr model = playing(body_moves({{1, {2, 0, 0}}, {3, {6, 0, 0}}}));
    EXPECT_FLOAT_EQ(body_x(model, 0), 2);
    EXPECT_FLOAT_EQ(body_x(model, 1.5), 3);
    EXPECT_FLOAT_EQ(body_x(model, 9), 6);
}

TEST(Sampling, AStepHoldsUntilTheNextKey) {
    const ModelPtr model =
        playing(body_moves({{0, {1, 0, 0}}, {1, {5, 0, 0}}}, Interpolation::step));
    EXPECT_FLOAT_EQ(body_x(model, 0.999), 1);
    EXPECT_FLOAT_EQ(body_x(model, 1), 5);
}

TEST(Sampling, ASpanArrivesAtPreAndLeavesFromPost) {
    Track jump = body_moves({{0, {0, 0, 0}}, {1, {10, 0, 0}}, {2, {20, 0, 0}}});
    jump.keys[1].pre = KeyValue{{2, 0, 0, 0}};
    const ModelPtr model = playing(jump);
    EXPECT_FLOAT_EQ(body_x(model, 0.5), 1);
    EXPECT_FLOAT_EQ(body_x(model, 1.5), 15);
}

TEST(Sampling, CatmullRomIgnoresSpacingAndWrapsOnRequest) {
    Track smooth = body_moves({{0, {0, 0, 0}}, {1, {16, 0, 0}}, {5, {32, 0, 0}}, {6, {0, 0, 0}}},
                              Interpolation::catmull_rom);
    // Halfway the weights are -1, 9, 9 and -1 sixteenths.
    EXPECT_FLOAT_EQ(body_x(playing(smooth), 3), 27);
    EXPECT_FLOAT_EQ(body_x(playing(smooth), 0.5), 7);
    smooth.wraps = true;
    EXPECT_FLOAT_EQ(body_x(playing(smooth), 0.5), 5);
    EXPECT_FLOAT_EQ(body_x(playing(smooth), 5.5), 16);
}

TEST(Sampling, ABezierIsSolvedForTime) {
    Track curved = body_moves({{0, {0, 0, 0}}, {2, {8, 0, 0}}}, Interpolation::bezier);
    curved.keys[0].start_handle = {glm::vec4(1.6F), {4, 0, 0, 0}};
    // With the parameter at a half, time is 3/8 · 1.6 + 3/8 · 2 + 1/8 · 2.
    EXPECT_NEAR(body_x(playing(curved), 1.6), 3.0 / 8 * 4 + 3.0 / 8 * 8 + 1, 1e-4);
}

TEST(Sampling, HermiteSlopesArePerSecond) {
    Track spline = body_moves({{0, {0, 0, 0}}, {4, {0, 0, 0}}}, Interpolation::hermite);
    spline.keys[0].start_handle.value = {2, 0, 0, 0};
    EXPECT_FLOAT_EQ(body_x(playing(spline), 2), 1);
}

TEST(Sampling, ATimingCurveShapesEachComponentByItself) {
    Track timed = body_moves({{0, {0, 0, 0}}, {1, {8, 8, 0}}}, Interpolation::timing_curve);
    timed.keys[0].start_handle = {glm::vec4(1.0F / 3), {0, 1.0F / 3, 0, 0}};
    timed.keys[0].end_handle = {glm::vec4(2.0F / 3), {0, 2.0F / 3, 0, 0}};
    EXPECT_THAT(body_at(playing(timed), 0.5).translation(), is_near(1, 4, 0));
}

TEST(Sampling, EulerKeysAddToTheRestAngles) {
    Model model = puppet();
    model.skeleton.bones[0].rest.angles = {0.3F, 0.5F, -0.2F};
    const ModelPtr turning = with_clips(
        model, {{.name = "clip", .tracks = {track("body", Channel::angles, {{0, {1, 2, 3}}})}}});
    EXPECT_THAT(body_at(turning, 0),
                is_near(Affine::compose({}, rotation_zyx({1.3F, 2.5F, 2.8F}))));
}

TEST(Sampling, SlerpedAnglesTakeTheShortWayButStepsStillHold) {
    Track turn = track("body", Channel::angles, {{0, {0, 0, 0}}, {1, {0, 0, 3 * quarter_turn}}});
    turn.slerps_angles = true;
    EXPECT_THAT(body_at(playing(turn), 0.5),
                is_near(Affine::compose({}, rotation_zyx({0, 0, -quarter_turn / 2}))));
    turn.keys[0].interpolation = Interpolation::step;
    EXPECT_THAT(body_at(playing(turn), 0.5), is_near(Affine{}));
}

TEST(Sampling, AbsoluteTracksReplaceTheRestPose) {
    Model model = puppet();
    model.skeleton.bones[0].rest = {{5, 5, 5}, {}, rotation_zyx({1, 0, 0}), glm::vec3(0)};
    Clip clip{.name = "clip",
              .tracks = {body_moves({{0, {1, 2, 3}}}),
                         track("body", Channel::orientation, {{0, {0, 1, 0}}}),
                         track("body", Channel::scale, {{0, {2, 2, 2}}})}};
    for (Track& each : clip.tracks) {
        each.absolute = true;
    }
    EXPECT_THAT(body_at(with_clips(model, {clip}), 0),
                is_near(Affine::compose({1, 2, 3}, rotation_zyx({0, 1, 0}), glm::vec3(2))));
}

TEST(Sampling, ABoneCanIgnoreItsParentsRotation) {
    Clip clip{.name = "clip",
              .tracks = {track("body", Channel::angles, {{0, {0, 0, quarter_turn}}}),
                         track("hand", Channel::angles, {{0, {0.5F, 0, 0}}})}};
    clip.tracks[1].ignores_parent_rotation = true;
    EXPECT_THAT(bone_matrix(with_clips(puppet(), {clip}), "hand", "clip"),
                is_near(Affine::compose({0, 2, 0}, rotation_zyx({0.5F, 0, 0}))));
}

TEST(Sampling, LoopModesDecideWhatFollowsTheEnd) {
    const Track ramp = body_moves({{0, {0, 0, 0}}, {2, {4, 0, 0}}});
    EXPECT_FLOAT_EQ(body_x(playing(ramp, 2, LoopMode::once), 2), 4);
    EXPECT_FLOAT_EQ(body_x(playing(ramp, 2, LoopMode::once), 2.5), 0);
    EXPECT_FLOAT_EQ(body_x(playing(ramp, 2, LoopMode::hold), 2.5), 4);
    EXPECT_FLOAT_EQ(body_x(playing(ramp, 2, LoopMode::loop), 2.5), 1);
}

TEST(Sampling, ExpressionsSeeTheTimeAndTheValueSoFar) {
    Clip clip{.name = "clip"};
    add_script_track(clip, "arm", Channel::position, "query.anim_time * 2 - this");
    EXPECT_THAT(bone_matrix(with_clips(puppet(), {clip}), "arm", "clip", 3).translation(),
                is_near(6, 0, 0));
}

TEST(Sampling, TracksFindBonesInAnyCaseOrByPrefixAndSkipUnknownOnes) {
    Clip clip{.name = "clip",
              .tracks = {track("HEAD", Channel::position, {{0, {1, 0, 0}}}),
                         track("ha", Channel::position, {{0, {0, 0, 1}}}),
                         track("tail", Channel::position, {{0, {9, 9, 9}}})}};
    clip.tracks[1].target_is_prefix = true;
    const ModelPtr model = with_clips(puppet(), {clip});
    EXPECT_THAT(bone_matrix(model, "head", "clip").translation(), is_near(1, 1, 0));
    EXPECT_THAT(bone_matrix(model, "hand", "clip").translation(), is_near(2, 0, 1));
    EXPECT_THAT(body_at(model, 0), is_near(Affine{}));
}

float random_float(float reach) {
    return reach * static_cast<float>(*rc::gen::resize(100, rc::gen::inRange(-1000, 1001))) / 1000;
}

glm::vec3 random_vector(float reach) {
    return {random_float(reach), random_float(reach), random_float(reach)};
}

RC_GTEST_PROP(Sampling, FindsTheSpanThatASearchFindsHoweverKeysAreSpaced, ()) {
    Track steps = body_moves({});
    float time = random_float(1);
    for (int key = 0, count = *rc::gen::inRange(1, 60); key < count; ++key) {
        time += *rc::gen::element(0.0F, 1e-4F, 0.05F, 3.0F);
        steps.keys.push_back({time, {{key, 0, 0, 0}}, std::nullopt, Interpolation::step});
    }
    ClipSampler sampler(frozen(puppet()), std::make_shared<const Clip>(Clip{.tracks = {steps}}));
    for (const Keyframe& key : steps.keys) {
        for (const float near : {std::nextafter(key.time, -9.0F), key.time, key.time + 0.01F}) {
            const float at = std::max(near, 0.0F);
            const auto passed =
                std::ranges::upper_bound(steps.keys, at, {}, &Keyframe::time) - steps.keys.begin();
            RC_ASSERT(sampler.at(at).value().palette[0].translation().x ==
                      static_cast<float>(std::max(passed - 1, {})));
        }
    }
}

RC_GTEST_PROP(Sampling, QuaternionKeysFollowTheSlerp, ()) {
    const glm::vec3 from = random_vector(3);
    const glm::vec3 to = from + random_vector(*rc::gen::element(0.01F, 1.0F, 3.0F));
    const float progress = std::abs(random_float(1));
    const Affine seen =
        body_at(playing(track("body", Channel::orientation, {{0, from}, {1, to}})), progress);
    const glm::quat expected = glm::slerp(rotation_zyx(from), rotation_zyx(to), progress);
    RC_ASSERT(difference(seen, Affine::compose({}, expected)) < 4e-4);
}

RC_GTEST_PROP(Posing, ThePaletteIsThePlainProductOfEachBonesAncestors, ()) {
    Model model;
    for (int bone = 0, count = *rc::gen::inRange(1, 12); bone < count; ++bone) {
        const auto parent = static_cast<BoneIndex>(*rc::gen::inRange(-1, bone));
        model.skeleton.bones.push_back({"",
                                        parent,
                                        {random_vector(1), random_vector(20),
                                         rotation_zyx(random_vector(3)), random_vector(1.2F)}});
        model.skeleton.joints.push_back(
            {static_cast<BoneIndex>(bone), Affine::compose(random_vector(1))});
    }
    const std::vector<Affine> expected = model.skeleton.rest_palette();
    const Pose pose = pose_of(frozen(model));
    for (std::size_t index = 0; index < expected.size(); ++index) {
        RC_ASSERT(difference(pose.palette[index], expected[index]) < 1e-4);
    }
}

} // namespace
} // namespace cubist::test
