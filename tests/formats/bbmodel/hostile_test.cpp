#include "cubist/scene/scene.hpp"
#include "project_text.hpp"
#include "support/text.hpp"

namespace cubist::test {
namespace {

using testing::HasSubstr;

/// A hundredth of the default, so that the inputs can be small.
std::string problems_with_few_steps(const ProjectText& project) {
    return problems(try_project(project, {.limits = {.load_steps = 200'000}}));
}

auto runs_out_at(const std::string& place) {
    return testing::AllOf(HasSubstr(") " + place), HasSubstr("Limits::load_steps"));
}

std::string nested_groups(int depth, const std::string& innermost) {
    return repeated(R"({"origin": [0, 1, 0], "children": [)", depth) + innermost +
           repeated("]}", depth);
}

TEST(BbmodelHostile, ADeepOutlineLoadsOrNamesTheLimit) {
    const auto model = load_project({.outliner = nested_groups(120, R"("cube")")});
    EXPECT_EQ(model->skeleton.bones.size(), 120);
    EXPECT_THAT(problems(try_project({.outliner = nested_groups(100'000, "")})),
                HasSubstr("Limits::nesting"));
}

TEST(BbmodelHostile, AGroupThatHoldsItselfIsPlacedOnce) {
    const auto model =
        load_project({.version = "5.0",
                      .outliner = repeated(R"({"uuid": "g", "children": ["g", "cube", )", 50) +
                                  R"("g")" + repeated("]}", 50),
                      .more = R"("groups": [{"uuid": "g"}])"});
    EXPECT_EQ(model->skeleton.bones.size(), 1);
    EXPECT_EQ(Surface(model).triangle_count(), 12);
}

TEST(BbmodelHostile, ListsOfNextToNothingArePaidFor) {
    const std::string many = listed("{}", 20'000);
    const auto animated = [](const std::string& animators) {
        return ProjectText{.outliner = R"({"uuid": "g"})",
                           .animations = R"({"animators": {)" + animators + "}}"};
    };
    EXPECT_THAT(problems_with_few_steps({.elements = listed("{}", 2'000)}),
                runs_out_at("/elements"));
    EXPECT_THAT(problems_with_few_steps({.outliner = listed("0", 20'000)}),
                runs_out_at("/outliner"));
    EXPECT_THAT(problems_with_few_steps({.textures = many}), runs_out_at("/textures"));
    EXPECT_THAT(problems_with_few_steps(animated(R"("g": [)" + many + "]")),
                runs_out_at("/animations/0/animators/g"));
    EXPECT_THAT(
        problems_with_few_steps(animated(R"("effects": [{"data_points": [)" + many + "]}]")),
        runs_out_at("/animations/0/animators/effects/0/data_points"));
    EXPECT_THAT(problems_with_few_steps(
                    {.more = R"("animation_controllers": [{"states": [)" + many + "]}]"}),
                runs_out_at("/animation_controllers"));
    EXPECT_THAT(problems(try_project({.animations = many}, {.limits = {.list_entries = 100}})),
                HasSubstr("/animations: 20000 entries pass"));
}

TEST(BbmodelHostile, WhatIsCopiedManyTimesIsPaidFor) {
    EXPECT_THAT(problems_with_few_steps(
                    {.outliner = R"({"uuid": "g", "name": ")" + repeated("x", 100'000) + R"("})",
                     .animations = listed(R"({"animators": {"g": [{}]}})", 100)}),
                runs_out_at("/animations/"));
    EXPECT_THAT(problems_with_few_steps(
                    {.textures = listed(embedded(Image::filled({1, 2'000}, red)), 100)}),
                runs_out_at("/textures/"));
    EXPECT_THAT(problems_with_few_steps({.elements = listed(R"({"type": "texture_mesh"})", 2'000),
                                         .textures = embedded(Image::filled({2, 2}, red))}),
                runs_out_at("/elements/"));
}

TEST(BbmodelHostile, LongScriptsArePaidFor) {
    EXPECT_THAT(problems_with_few_steps(
                    {.animations = R"({"blend_weight": "1)" + repeated("+a", 60'000) + R"("})"}),
                runs_out_at("/animations/0/blend_weight"));
    EXPECT_THAT(problems_with_few_steps(
                    {.more = R"("variable_placeholders": ")" + repeated("\\n", 300'000) + '"'}),
                runs_out_at("/variable_placeholders"));
}

TEST(BbmodelHostile, APlaceholdersNameIsOnlyAName) {
    const auto model =
        load_project({.more = R"("variable_placeholders": "v.a; v.b = 2\nv.c = 3")"});
    EXPECT_EQ(model->behavior.initialize.size(), 1);
}

TEST(BbmodelHostile, ControllersThatPlayEachOtherEnd) {
    const std::string states =
        R"("states": [{"name": "s", "transitions": [{"target": "s", "condition": "1"}], "animations": [)" +
        listed(R"({"key": "c$"})", 12) + "]}]";
    const auto model =
        load_project({.more = R"("animation_controllers": [)" +
                              listed(R"({"name": "c$", )" + states + "}", 12) + "]"});
    Library library;
    Scene scene(library);
    const Instance instance = scene.create_instance(model).value();
    ASSERT_TRUE(scene.play(instance, "c0"));
    ASSERT_TRUE(scene.advance(0.1));
    EXPECT_EQ(scene.playback(instance).value().state, "s");
}

} // namespace
} // namespace cubist::test
