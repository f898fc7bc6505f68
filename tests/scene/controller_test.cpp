#include "scene/scene_test.hpp"
#include "support/fixtures.hpp"

namespace cubist::test {
namespace {

using Controllers = SceneTest;
using Names = std::vector<std::string>;

std::shared_ptr<const Controller> shared(Controller controller) {
    return std::make_shared<const Controller>(std::move(controller));
}

/// Idle stands at y = 1 and walk at y = 2. Attack lunges along X for a second.
ModelPtr fighter() {
    Clip walk = offset_clip("walk", "body", {0, 2, 0});
    walk.events = {{0.5F, EventKind::sound, "step"}};
    Clip attack = ramp_clip("attack", 1, LoopMode::once);
    attack.events = {{0.75F, EventKind::particle, "spark", "grip"}};

    const Transition to_attack{2, program("query.is_attacking")};
    Model model = puppet();
    model.animations.controllers.push_back(
        shared({.name = "moves",
                .states = {{.name = "idle",
                            .cues = {{"idle"}},
                            .transitions = {to_attack, {1, program("query.ground_speed > 0.1")}},
                            .fade_out = 0.5F},
                           {.name = "walk",
                            .cues = {{"walk"}},
                            .transitions = {to_attack, {0, program("query.ground_speed <= 0.1")}}},
                           {.name = "attack",
                            .cues = {{"attack"}},
                            .transitions = {{0, program("query.all_animations_finished")}},
                            .on_entry = {program("v.swings = v.swings + 1;")},
                            .on_exit = {program("v.tired = 1;")},
                            .events = {{.kind = EventKind::sound, .name = "shout"}},
                            .fade_out = 1}}}));
    return with_clips(model, {offset_clip("idle", "body", {0, 1, 0}), walk, attack});
}

TEST_F(Controllers, HostQueriesDriveIdleWalkAndAttack) {
    float speed = 0;
    scene.define_query("q.ground_speed",
                       [&speed](Instance, std::span<const float>) { return speed; });
    const Instance it = spawn(fighter());
    ASSERT_TRUE(scene.play(it, "moves"));
    const auto expect_frame = [&](double seconds, std::string_view state, glm::vec3 body,
                                  const Names& events) {
        EXPECT_EQ(run(seconds), events);
        EXPECT_EQ(scene.playback(it)->state, state);
        EXPECT_THAT(where(it), is_near(body));
    };
    expect_frame(0.25, "idle", {0, 1, 0}, {});

    speed = 1;
    expect_frame(0.25, "walk", {0, 1, 0}, {});
    expect_frame(0.25, "walk", {0, 1.5F, 0}, {});
    expect_frame(0.5, "walk", {0, 2, 0}, {"step"});

    scene.set_variable(it, "q.is_attacking", 1);
    expect_frame(0.125, "attack", {0, 0, 0}, {"shout"});
    scene.set_variable(it, "q.is_attacking", 0);
    speed = 0;
    expect_frame(0.875, "attack", {0.875F, 0, 0}, {"spark"});
    EXPECT_EQ(scene.events()[0].what->locator, "grip");
    EXPECT_EQ(scene.variable(it, "v.tired"), 0);

    // The attack's last pose is faded out of, with no frame at rest in between.
    expect_frame(0.25, "idle", {1, 0, 0}, {});
    expect_frame(0.5, "idle", {0.5F, 0.5F, 0}, {});
    EXPECT_EQ(scene.variable(it, "v.swings"), 1);
    EXPECT_EQ(scene.variable(it, "v.tired"), 1);
}

TEST_F(Controllers, TakeAtMostOneTransitionAFrame) {
    const Instance it = spawn(fighter());
    const molang::Program always(1);
    scene.play(it, shared({.states = {{"a", {}, {{1, always}}}, {"b", {}, {{2, always}}}, {"c"}}}));
    scene.advance(1);
    EXPECT_EQ(scene.playback(it)->state, "b");
    scene.advance(1);
    EXPECT_EQ(scene.playback(it)->state, "c");
}

TEST_F(Controllers, NestAndAddTheirCuesByWeight) {
    const Instance it = spawn(fighter());
    scene.play(it, shared({.states = {{.cues = {{"moves", molang::Program(0.5F)},
                                                {"walk", program("v.share")},
                                                {"unknown"}}}}}));
    scene.set_variable(it, "v.share", 2);
    scene.advance(0);
    EXPECT_THAT(where(it), is_near(0, 4.5, 0));
}

TEST_F(Controllers, ThatCueThemselvesStillEnd) {
    Model model = puppet();
    model.animations.controllers.push_back(
        shared({.name = "self",
                .states = {{.cues = {{"self"}, {"self"}, {"self"}},
                            .on_entry = {program("v.n = v.n + 1;")}}}}));
    const Instance it = spawn(with_clips(model, {}));
    scene.play(it, "self");
    scene.advance(0);
    EXPECT_EQ(scene.variable(it, "v.n"), 4096);
}

TEST_F(Controllers, AQueryGetsItsInstanceAndArgumentsAndMayThrow) {
    Clip clip{.name = "clip"};
    add_script_track(clip, "body", Channel::position, "q.height(3) + q.broken");
    const ModelPtr model = with_clips(puppet(), {clip});
    const Instance first = spawn(model);
    const Instance second = spawn(model);
    scene.define_query("query.height", [second](Instance asking, std::span<const float> arguments) {
        return arguments[0] * (asking == second ? 2.0F : 1.0F);
    });
    scene.define_query("query.broken", [](Instance, std::span<const float>) -> float {
        throw std::runtime_error("no");
    });
    scene.play(first, "clip");
    scene.play(second, "clip");
    EXPECT_EQ(why(scene.advance(0)), "no");
    EXPECT_THAT(where(first), is_near(3, 0, 0));
    EXPECT_THAT(where(second), is_near(6, 0, 0));
}

TEST_F(Controllers, ABehaviourRunsUnaskedAndChoosesScalePartsAndTextures) {
    Model model = puppet();
    model.textures.push_back(Texture::from("angry", Image::filled({1, 1}, red)));
    const molang::Program size = program("v.size");
    model.behavior = {.initialize = {program("v.size = 2;")},
                      .cues = {{"idle"}},
                      .scale = {{size, size, size}},
                      .visibility = {{1, program("!q.is_angry")}},
                      .textures = {{0, program("q.is_angry")}}};
    const Instance it = spawn(with_clips(model, {offset_clip("idle", "head", {0, 1, 0})}));
    scene.advance(0);
    EXPECT_THAT(where(it, "head"), is_near(0, 4, 0));
    EXPECT_TRUE(scene.pose(it)->hidden_bones.empty());

    scene.set_variable(it, "q.is_angry", 1);
    scene.advance(0);
    EXPECT_EQ(scene.pose(it)->hidden_bones[1], 1);
    EXPECT_EQ(scene.pose(it)->materials[0].texture, 1);
}

TEST_F(Controllers, AnInstancesLoopsShareOneLimitInEachFrame) {
    Clip clip{.name = "clip"};
    for (const char* bone : {"body", "head", "arm", "hand"}) {
        add_script_track(clip, bone, Channel::position, "loop(100, {v.n = v.n + 1;}); return 0;");
    }
    const auto turns_in_a_frame = [&clip](std::size_t limit) {
        Library limited({.limits = {.molang_steps = limit}});
        Scene own(limited);
        const Instance it = or_throw(own.create_instance(with_clips(puppet(), {clip})));
        own.play(it, "clip");
        own.advance(0.1);
        const float first = or_throw(own.variable(it, "v.n"));
        own.advance(0.1);
        EXPECT_EQ(own.variable(it, "v.n"), 2 * first);
        return first;
    };
    EXPECT_EQ(turns_in_a_frame(100'000), 400);
    EXPECT_THAT(turns_in_a_frame(600), testing::AllOf(testing::Gt(100), testing::Lt(300)));
}

TEST_F(Controllers, KeysCountOnceForEachBoneThatTheyDrive) {
    Model namesakes = puppet();
    for (Bone& bone : namesakes.skeleton.bones) {
        bone.name = "body";
    }
    Library limited({.limits = {.keyframes = 7}});
    Scene own(limited);
    const Instance it =
        or_throw(own.create_instance(with_clips(namesakes, {ramp_clip("clip", 1)})));
    EXPECT_EQ(why(own.play(it, "clip")), "8 keys on bones pass the limit of 7 (Limits::keyframes)");
}

} // namespace
} // namespace cubist::test
