#include "cubist/molang/function.hpp"
#include "geometries.hpp"

namespace cubist::test {
namespace {

using testing::HasSubstr;

LoadOutcome with_animations(const std::string& file) {
    return try_load(
        {{"a.geo.json",
          geometry_file(R"({"name": "Body", "pivot": [2, 10, 0], "rotation": [30, 0, 0]},
                                                     {"name": "tail", "parent": "Body", "pivot": [2, 12, 4]},
                                                     {"name": "probe"})")},
         {"a.png", png({1, 1}, red)},
         {"b.animation.json", file}},
        {"a.geo.json", {.animations = {"b.animation.json"}}});
}

ModelPtr sound_model(const std::string& file) {
    const LoadOutcome outcome = with_animations(file);
    EXPECT_EQ(problems(outcome), "");
    return outcome.model.value();
}

ModelPtr with_clip(const std::string& members) {
    return sound_model(R"({"animations": {"animation.a.move": {)" + members + "}}}");
}

/// The height in pixels to which a position channel lifts a bone.
float height_at(const std::string& channel, double seconds,
                const std::string& loop = R"("hold_on_last_frame")") {
    const ModelPtr model =
        with_clip(R"("loop": )" + loop + R"(, "bones": {"probe": {"position": )" + channel + "}}");
    return bone_matrix(model, "probe", "move", seconds).translation().y * 16;
}

/// Runs programs in turn, and then gives the value of an expression.
float value_after(std::span<const molang::Program> programs, std::string_view before,
                  std::string_view result) {
    molang::Symbols symbols;
    std::vector<float> slots(16, molang::unset);
    molang::Context context{.slots = slots};
    molang::Function(*molang::Program::compile(before), symbols)(context);
    for (const molang::Program& program : programs) {
        molang::Function(program, symbols)(context);
    }
    return molang::Function(*molang::Program::compile(result), symbols)(context);
}

TEST(BedrockClips, ReadEverySpellingOfAChannel) {
    for (const char* channel :
         {"3", R"("1 + 2")", "[3]", R"([0, "3", 0])", R"({"vector": [0, 3, 0]})",
          R"({"0.0": [0, 3, 0]})", R"({"0": {"post": [0, 3, 0]}})",
          R"({"0": {"pre": {"vector": [0, 3, 0]}}})", R"([0, "q.anim_time * 6", 0])",
          R"({"10": [0, 60, 0], "2": [0, 12, 0], "0": 0})", R"([{"y": 1}, {"x": 5}, {"y": 2}])"}) {
        EXPECT_NEAR(height_at(channel, 0.5), 3, 1e-4) << channel;
    }
}

TEST(BedrockClips, AScalarChangesSignAsThreeComponentsWould) {
    const ModelPtr scalar =
        with_clip(R"("bones": {"probe": {"position": 2, "rotation": 20, "scale": 3}})");
    const ModelPtr triple = with_clip(
        R"("bones": {"probe": {"position": [2, 2, 2], "rotation": [20, 20, 20], "scale": [3, 3, 3]}})");
    EXPECT_THAT(bone_matrix(scalar, "probe", "move"),
                is_near(bone_matrix(triple, "probe", "move")));
    EXPECT_THAT(bone_matrix(scalar, "probe", "move").translation(), is_near(pixels(-2, 2, 2)));
}

TEST(BedrockClips, AddToTheRestAnglesAndMatchBonesInAnyCase) {
    const ModelPtr model =
        with_clip(R"("bones": {"BODY": {"rotation": [60, 0, 0]}, "wing": {"scale": 2}})");
    EXPECT_THAT(bone_matrix(model, "Body", "move").vector({0, 1, 0}), is_near(0, 0, -1));
}

TEST(BedrockClips, ABoneThatIsListedTwiceMovesOnce) {
    const ModelPtr model =
        with_clip(R"("bones": {"probe": {"position": 1}, "probe": {"position": 2}})");
    EXPECT_THAT(bone_matrix(model, "probe", "move").translation(), is_near(pixels(-2, 2, 2)));
}

TEST(BedrockClips, SubtractingThisSetsAnAbsolutePose) {
    const ModelPtr model = with_clip(R"("bones": {
        "body": {"position": ["3 - this", "-16 - this", "1 - this"], "rotation": ["-this", 0, 0]},
        "tail": {"position": ["1 - this", "-this", "-this"]}})");
    EXPECT_THAT(bone_matrix(model, "Body", "move"), is_near(Affine::compose(pixels(-3, 8, 1))));
    EXPECT_THAT(bone_matrix(model, "tail", "move").translation(), is_near(pixels(-4, 8, 1)));
}

TEST(BedrockClips, APreValueMakesAStep) {
    const std::string keys = R"({"0": 1, "1": {"pre": 1, "post": 5}, "2": 7})";
    EXPECT_NEAR(height_at(keys, 0.99), 1, 1e-4);
    EXPECT_NEAR(height_at(keys, 1.5), 6, 1e-4);
}

TEST(BedrockClips, FollowCatmullRomAndGeckoLibsEasings) {
    EXPECT_NEAR(
        height_at(R"({"0": 0, "1": {"post": 0, "lerp_mode": "catmullrom"}, "2": 16, "3": 0})", 1.5),
        9, 1e-4);
    EXPECT_NEAR(
        height_at(R"({"0": {"vector": 0}, "1": {"vector": 8, "easing": "easeInQuad"}})", 0.5), 2,
        1e-4);
    EXPECT_NEAR(
        height_at(R"({"0": 0, "1": {"post": {"vector": 8, "easing": "step", "easingArgs": [4]}}})",
                  0.6),
        4, 1e-4);
}

TEST(BedrockClips, LoopHoldOrEndAtTheirLastKey) {
    const std::string keys = R"({"0": 2, "2": 6})";
    EXPECT_NEAR(height_at(keys, 3, "true"), 4, 1e-4);
    EXPECT_NEAR(height_at(keys, 3), 6, 1e-4);
    EXPECT_NEAR(height_at(keys, 3, "false"), 0, 1e-4);
}

TEST(BedrockClips, RelativeToTheEntityCancelsTheParentsRotation) {
    const ModelPtr model =
        with_clip(R"("bones": {"tail": {"relative_to": {"rotation": "entity"}, "rotation": 0}})");
    EXPECT_THAT(bone_matrix(model, "tail", "move").vector({0, 1, 0}), is_near(0, 1, 0));
}

TEST(BedrockClips, KeepTheirSettings) {
    const auto clip =
        with_clip(R"("animation_length": 4, "anim_time_update": "3", "blend_weight": "1 / 2",
        "start_delay": 0.25, "loop_delay": "2", "override_previous_animation": true)")
            ->find_clip("move");
    EXPECT_EQ(clip->length, 4);
    EXPECT_EQ(clip->time_update.value().constant(), 3);
    EXPECT_EQ(clip->blend_weight.constant(), 0.5F);
    EXPECT_EQ(clip->start_delay.constant(), 0.25F);
    EXPECT_EQ(clip->loop_delay.constant(), 2);
    EXPECT_TRUE(clip->overrides_earlier);
}

TEST(BedrockClips, KeepTheirEventsInOrder) {
    const auto clip = with_clip(R"("sound_effects": {"2.0": {"effect": "step"}},
        "particle_effects": {"0.5": [{"effect": "dust", "locator": "foot"}]},
        "timeline": {"1": ["v.steps = v.steps + 1;", "/say a=b", "free text!"]})")
                          ->find_clip("move");
    std::vector<std::string> names;
    for (const ClipEvent& event : clip->events) {
        names.push_back(event.name);
    }
    EXPECT_THAT(names, testing::ElementsAre("dust", "v.steps = v.steps + 1;", "/say a=b",
                                            "free text!", "step"));
    EXPECT_EQ(clip->events[0].kind, EventKind::particle);
    EXPECT_EQ(clip->events[0].locator, "foot");
    EXPECT_EQ(value_after({&clip->events[1].script, 1}, "v.steps = 4", "v.steps"), 5);
    EXPECT_EQ(clip->length, 2);
}

TEST(BedrockClips, ABadClipOrExpressionCostsNoOther) {
    const LoadOutcome outcome = with_animations(R"({"animations": {
        "broken": {"bones": {"probe": {"position": {"soon": 1}}}},
        "typo": {"bones": {"probe": {"position": ["math.sin(", 4, 0]}}}}})");
    EXPECT_THAT(problems(outcome),
                HasSubstr("/animations/broken/bones/probe/position/soon: expected a number"));
    EXPECT_THAT(problems(outcome), HasSubstr("/position/0: expected a value at column 10"));
    EXPECT_THAT(bone_matrix(outcome.model.value(), "probe", "typo").translation(),
                is_near(pixels(0, 4, 0)));
}

TEST(BedrockControllers, KeepTheirStates) {
    const auto controller =
        sound_model(
            R"({"animation_controllers": {"controller.animation.a": {"initial_state": "walk", "states": {
        "default": {"blend_transition": {"0.0": 1, "0.4": 0}},
        "walk": {"animations": ["legs", {"arms": "0.5"}], "transitions": [{"default": "1"}, {"Walk": "0"}],
                 "blend_transition": 0.2, "sound_effects": [{"effect": "start"}],
                 "on_entry": ["t.a = 2; v.go ? {", "v.x = t.a;", "};", "/say hi"], "on_exit": ["v.x = 1", "v.y = 2"]}}}}})")
            ->find_controller("controller.animation.a");
    EXPECT_EQ(controller->initial_state, 1);
    EXPECT_EQ(controller->states.at(0).fade_out, 0.4F);
    const ControllerState& walk = controller->states.at(1);
    EXPECT_EQ(walk.cues.at(0).weight.constant(), 1);
    EXPECT_EQ(walk.cues.at(1).name, "arms");
    EXPECT_EQ(walk.cues.at(1).weight.constant(), 0.5F);
    EXPECT_EQ(walk.transitions.at(0).state, 0);
    EXPECT_EQ(walk.transitions.at(1).state, 1);
    EXPECT_EQ(walk.fade_out, 0.2F);
    EXPECT_EQ(walk.events.at(0).name, "start");
    EXPECT_EQ(value_after(walk.on_entry, "v.go = 1", "v.x"), 2);
    EXPECT_EQ(value_after(walk.on_exit, "", "v.x + v.y"), 3);
}

TEST(BedrockControllers, RemapTheirVariables) {
    const ModelPtr model =
        sound_model(R"({"animation_controllers": {"c": {"states": {"default": {"variables": {
        "pace": {"input": "v.speed * 2", "remap_curve": {"4": -1, "0.0": 1, "2": 3}}}}}}}})");
    const auto& programs = model->find_controller("c")->states.at(0).on_update;
    EXPECT_EQ(value_after(programs, "v.speed = -1", "v.pace"), 1);
    EXPECT_EQ(value_after(programs, "v.speed = 0.5", "v.pace"), 2);
    EXPECT_EQ(value_after(programs, "v.speed = 1.75", "v.pace"), 0);
    EXPECT_EQ(value_after(programs, "v.speed = 9", "v.pace"), -1);
}

TEST(BedrockControllers, WarnOfAStateThatIsNotThere) {
    const LoadOutcome outcome = with_animations(
        R"({"animation_controllers": {"c": {"states": {"default": {"transitions": [{"run": "1"}]}}}}})");
    EXPECT_THAT(problems(outcome), HasSubstr(R"(/transitions/0/run: there is no state "run")"));
    EXPECT_TRUE(outcome.model.value()->find_controller("c")->states.at(0).transitions.empty());
}

} // namespace
} // namespace cubist::test
