#include "cubist/molang/function.hpp"
#include "project_text.hpp"

namespace cubist::test {
namespace {

using testing::HasSubstr;

/// A key of `channel` whose one data point has these members.
std::string key_at(double time, const std::string& point, const std::string& more = {},
                   const std::string& channel = "position") {
    return R"({"channel": ")" + channel + R"(", "time": )" + std::to_string(time) +
           R"(, "data_points": [{)" + point + "}]" + (more.empty() ? "" : ",") + more + "}";
}

/// The group `arm`, inside the turned group `body`, driven by the clip `move`.
ProjectText animated(const std::string& keys, const std::string& clip = R"("loop": "hold")",
                     const std::string& animator = R"("name": "arm")") {
    return {.version = "5.0",
            .outliner = R"({"name": "body", "rotation": [0, 90, 0], "children": [
                {"name": "arm", "uuid": "arm-id", "children": ["cube"]}]})",
            .animations = R"({"name": "move", "uuid": "move-id", "length": 4, )" + clip +
                          R"(, "animators": {"arm-id": {"keyframes": [)" + keys + "], " + animator +
                          "}}}"};
}

BonePose arm_at(const ProjectText& project, double seconds) {
    return pose_of(load_project(project), "move", seconds).bones.at(1);
}

/// In Blockbench's units.
float height_at(const ProjectText& project, double seconds) {
    return arm_at(project, seconds).position.y * 16;
}

const std::string smooth = R"("interpolation": "catmullrom")";

TEST(BbmodelClip, KeysBeforeVersion5ChangeSignAndRestRotationsDoNot) {
    const std::string point = R"("x": 16, "y": "q.anim_time > 1 ? 32 : 0", "z": "48\n")";
    ProjectText project = animated(key_at(0, point) + "," + key_at(0, point, {}, "rotation"));
    EXPECT_THAT(arm_at(project, 2).position, is_near(1, 2, 3));
    EXPECT_THAT(glm::degrees(arm_at(project, 2).angles), is_near(16, 32, 48));
    project.version = "4.10";
    EXPECT_THAT(arm_at(project, 2).position, is_near(-1, 2, 3));
    EXPECT_THAT(glm::degrees(arm_at(project, 2).angles), is_near(-16, -32, 48));
    EXPECT_THAT(bone_matrix(load_project(project), "body").vector({1, 0, 0}), is_near(0, 0, -1));
}

TEST(BbmodelClip, KeysAreSortedAndAStepHolds) {
    const auto project = animated(key_at(2, R"("y": 8)", R"("interpolation": "step")") + "," +
                                  key_at(4, R"("y": 0)", smooth) + "," + key_at(0, R"("y": "")"));
    EXPECT_NEAR(height_at(project, 1), 4, 1e-4);
    EXPECT_NEAR(height_at(project, 3.9), 8, 1e-4);
}

TEST(BbmodelClip, CatmullRomAtEitherEndWinsAndWrapsInALoop) {
    const std::string keys = key_at(0, R"("y": 0)") + "," + key_at(1, R"("y": 16)", smooth) + "," +
                             key_at(4, R"("y": 0)");
    EXPECT_NEAR(height_at(animated(keys), 0.5), 9, 1e-3);
    EXPECT_NEAR(height_at(animated(keys, R"("loop": "loop")"), 0.5), 8, 1e-3);
}

TEST(BbmodelClip, BezierUsesTheRightHandleOfOneKeyAndTheLeftOfTheNext) {
    ProjectText project = animated(
        key_at(0, R"("x": 0)", R"("interpolation": "bezier", "bezier_right_value": [8, 8, 0],
                                  "bezier_left_value": [99, 99, 99])") +
        "," + key_at(2, R"("x": 0)", R"("bezier_left_value": [0, 8, 0])"));
    EXPECT_THAT(arm_at(project, 1).position, is_near(units(3, 6, 0)));
    project.version = "4.10";
    EXPECT_THAT(arm_at(project, 1).position, is_near(units(-3, 6, 0)));
}

TEST(BbmodelClip, TwoDataPointsArePreAndPost) {
    const auto project = animated(key_at(0, R"("y": 0)") + "," + key_at(2, R"("y": 4}, {"y": 10)"));
    EXPECT_NEAR(height_at(project, 1), 2, 1e-4);
    EXPECT_NEAR(height_at(project, 3), 10, 1e-4);
}

TEST(BbmodelClip, TheEasingIsThatOfTheKeyBeingApproached) {
    const auto project =
        animated(key_at(0, R"("y": 0)", R"("easing": "easeOutBounce")") + "," +
                 key_at(4, R"("y": 16)", R"("easing": "step", "easingArgs": [2])"));
    EXPECT_NEAR(height_at(project, 3.5), 8, 1e-4);
}

TEST(BbmodelClip, EndsAsItsLoopModeSays) {
    const std::string keys = key_at(0, R"("y": 0)") + "," + key_at(4, R"("y": 4)");
    EXPECT_NEAR(height_at(animated(keys, R"("loop": "once")"), 5), 0, 1e-4);
    EXPECT_NEAR(height_at(animated(keys, R"("loop": "hold")"), 5), 4, 1e-4);
    EXPECT_NEAR(height_at(animated(keys, R"("loop": "loop")"), 5), 1, 1e-4);
}

TEST(BbmodelClip, AnAbsentScaleIsOneAndATinyNumberIsTiny) {
    EXPECT_THAT(arm_at(animated(key_at(0, R"("x": 2, "z": "7.4e-8")", {}, "scale")), 0).scale,
                is_near(2, 1, 0));
}

TEST(BbmodelClip, KeepsItsWeightDelaysAndClock) {
    const auto clip = load_project(animated({}, R"("override": true, "blend_weight": "0.5",
        "start_delay": "1", "loop_delay": 2, "anim_time_update": "q.modified_distance_moved")"))
                          ->find_clip("move");
    EXPECT_TRUE(clip->overrides_earlier);
    EXPECT_EQ(clip->blend_weight.constant(), 0.5F);
    EXPECT_EQ(clip->start_delay.constant(), 1);
    EXPECT_EQ(clip->loop_delay.constant(), 2);
    EXPECT_TRUE(clip->time_update);
}

TEST(BbmodelClip, GlobalRotationCancelsTheParentsEvenWithoutKeys) {
    const auto model =
        load_project(animated({}, R"("loop": "hold")", R"("rotation_global": true)"));
    EXPECT_THAT(bone_matrix(model, "arm", "move").vector({1, 0, 0}), is_near(1, 0, 0));
}

TEST(BbmodelClip, QuaternionInterpolationTakesTheShorterArc) {
    const auto project = animated(key_at(0, R"("z": 0)", {}, "rotation") + "," +
                                      key_at(3, R"("z": 270)", {}, "rotation"),
                                  R"("loop": "hold")", R"("quaternion_interpolation": true)");
    EXPECT_THAT(arm_at(project, 1).rotation() * glm::vec3(1, 0, 0),
                is_near(std::sqrt(0.75), -0.5, 0));
}

TEST(BbmodelClip, AStepHoldsUnderQuaternionInterpolationToo) {
    const auto project = animated(key_at(0, R"("z": 0)", R"("interpolation": "step")", "rotation") +
                                      "," + key_at(3, R"("z": 90)", {}, "rotation"),
                                  R"("loop": "hold")", R"("quaternion_interpolation": true)");
    EXPECT_THAT(arm_at(project, 2).angles, is_near(0, 0, 0));
}

TEST(BbmodelClip, AnAnimatorGoesByUuidAndOtherwiseByName) {
    const std::string keys = R"("keyframes": [)" + key_at(0, R"("y": 16)") + "]";
    const Pose pose = pose_of(
        load_project(
            {.outliner = R"({"name": "arm"}, {"name": "arm", "uuid": "b"}, {"name": "leg"})",
             .animations = R"({"name": "move", "animators": {"b": {"name": "arm", )" + keys +
                           R"(}, "lost": {"name": "LEG", )" + keys + "}}}"}),
        "move");
    EXPECT_EQ(pose.bones[0].position.y, 0);
    EXPECT_EQ(pose.bones[1].position.y, 1);
    EXPECT_EQ(pose.bones[2].position.y, 1);
}

TEST(BbmodelClip, ReadsTheBareKeysOfEarlyVersions) {
    ProjectText project = animated({});
    project.version = "3.0";
    project.animations =
        R"({"name": "move", "bones": {"Arm": [{"channel": "position", "x": "8", "y": 4}]}})";
    EXPECT_THAT(arm_at(project, 0).position, is_near(units(-8, 4, 0)));
}

TEST(BbmodelClip, ABadExpressionIsOneLocatedWarningAndZero) {
    const auto outcome = try_project(animated(key_at(0, R"("x": "math.sin(", "y": 16)")));
    ASSERT_EQ(outcome.diagnostics.size(), 1);
    EXPECT_THAT(problems(outcome),
                HasSubstr("/animations/0/animators/arm-id/keyframes/0/data_points/0/x"));
    EXPECT_THAT(pose_of(*outcome.model, "move").bones[1].position, is_near(0, 1, 0));
}

TEST(BbmodelClip, EffectsBecomeEventsInOrderOfTime) {
    const auto model = load_project(
        {.animations = R"({"name": "move", "animators": {"effects": {"keyframes": [)" +
                       key_at(2, R"("script": "/say hello")", {}, "timeline") + "," +
                       key_at(1, R"("effect": "smoke", "locator": "pipe")", {}, "particle") + "," +
                       key_at(0, R"("effect": "step"}, {"effect": "creak")", {}, "sound") +
                       "]}}}"});
    const auto& events = model->find_clip("move")->events;
    ASSERT_EQ(events.size(), 4);
    EXPECT_EQ(events[1].name, "creak");
    EXPECT_EQ(events[1].kind, EventKind::sound);
    EXPECT_EQ(events[2].locator, "pipe");
    EXPECT_EQ(events[2].kind, EventKind::particle);
    EXPECT_EQ(events[3].name, "/say hello");
    EXPECT_EQ(events[3].time, 2);
}

TEST(BbmodelIk, AChainReachesItsNullObjectOnlyInAClipThatMovesIt) {
    const auto model = load_project(
        {.version = "5.0",
         .elements = R"({"type": "locator", "name": "tip", "uuid": "tip", "position": [0, 16, 0]},
             {"type": "null_object", "uuid": "goal", "position": [8, 0, 0], "ik_target": "tip"})",
         .outliner = R"({"name": "upper", "children": [
             {"name": "lower", "origin": [0, 8, 1], "children": ["tip"]}]}, "goal")",
         .animations =
             R"({"name": "wait"}, {"name": "reach", "animators": {"goal": {"keyframes": [)" +
             key_at(0, R"("y": 8)") + "]}}}"});
    EXPECT_THAT(bone_matrix(model, "tip", "wait").translation(), is_near(0, 1, 0));
    EXPECT_THAT(bone_matrix(model, "tip", "reach").translation(), is_near(units(8, 8, 0), 0.01));
}

TEST(BbmodelIk, AChainEndsAtItsSource) {
    const auto links_from = [](const std::string& source) {
        const auto model = load_project(
            {.elements =
                 R"({"type": "locator", "uuid": "tip"}, {"type": "null_object", "ik_target": "tip", "ik_source": ")" +
                 source + R"("})",
             .outliner =
                 R"({"uuid": "body", "children": [{"uuid": "arm", "children": [{"children": ["tip"]}]}]}, {"uuid": "apart"})"});
        return model->rig.empty() ? 0 : model->rig[0].ik->links.size();
    };
    EXPECT_EQ(links_from("arm"), 2);
    EXPECT_EQ(links_from("body"), 3);
    EXPECT_EQ(links_from("apart"), 0);
    EXPECT_EQ(links_from("unknown"), 0);
}

TEST(BbmodelPlaceholders, GiveVariablesTheirPreviewValues) {
    ProjectText project = animated(key_at(0, R"("x": "v.fixed", "y": "v.moving", "z": "v.knob")"));
    project.more = R"("variable_placeholders":
        "v.fixed = 8;\r\nvariable.moving=q.life_time * 2\nv.knob = slider('knob')\nnotes")";
    EXPECT_THAT(arm_at(project, 2).position, is_near(units(8, 4, 0)));
}

TEST(BbmodelPlaceholders, GiveWayToAHostsValue) {
    const auto model = load_project({.more = R"("variable_placeholders": "v.x = v.base + 1")"});
    molang::Symbols symbols;
    const molang::Function renew(model->behavior.on_update.at(0), symbols);
    std::vector<float> slots(symbols.names().size(), molang::unset);
    molang::Context context{.slots = slots};
    float& x = slots[symbols.slot("v.x")];
    renew(context);
    slots[symbols.slot("v.base")] = 1;
    renew(context);
    EXPECT_EQ(x, 2);
    x = 7;
    renew(context);
    EXPECT_EQ(x, 7);
}

TEST(BbmodelController, ResolvesItsUuidsToClipsAndStates) {
    ProjectText project = animated({});
    project.more = R"("animation_controllers": [{"name": "gait", "initial_state": "b", "states": [
        {"uuid": "a", "name": "go", "blend_transition": 0.25, "on_entry": "v.x = 1;\n/say hi",
         "animations": [{"key": "short", "animation": "move-id", "blend_value": ""}],
         "sounds": [{"effect": "whirr"}]},
        {"uuid": "b", "name": "stand", "transitions": [{"target": "a", "condition": "1"}]}]}])";
    const auto controller = load_project(project)->find_controller("gait");
    ASSERT_EQ(controller->states.size(), 2);
    EXPECT_EQ(controller->initial_state, 1);
    const ControllerState& go = controller->states[0];
    EXPECT_EQ(go.cues.at(0).name, "move");
    EXPECT_EQ(go.cues.at(0).weight.constant(), 1);
    EXPECT_EQ(go.fade_out, 0.25F);
    EXPECT_EQ(go.on_entry.size(), 1);
    EXPECT_EQ(go.events.at(0).name, "whirr");
    EXPECT_EQ(controller->states[1].transitions.at(0).state, 0);
}

} // namespace
} // namespace cubist::test
