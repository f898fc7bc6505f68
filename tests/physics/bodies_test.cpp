#include "physics/stage.hpp"
#include "support/matchers.hpp"

#include <rapidcheck/gtest.h>

namespace cubist::test {
namespace {

/// One ball, 1 to the right of its joint, with enough drag to come to rest.
Model level_arm() {
    Model model = string_of_bodies(1, {1, 0, 0});
    model.bodies[1].linear_damping = 0.99F;
    return model;
}

glm::dvec3 resting_tip(Model model, const physics::Settings& settings = {}) {
    Stage stage(settings);
    const Instance instance = stage.add(std::move(model));
    stage.run(8);
    return stage.point(instance, "link1");
}

/// A loose body at height 1 on `link0`, above a slab that follows `root` and whose top is at 0.
Model body_over_slab(BodyShape shape, glm::vec3 size) {
    Model model = string_of_bones(1, {0, -1, 0});
    model.skeleton.bones[1].rest.position.y = 1;
    model.bodies = {{.bone = 0,
                     .shape = BodyShape::box,
                     .size = {2, 0.5F, 2},
                     .position = {0, -0.5F, 0},
                     .group = 3},
                    {.bone = 1,
                     .mode = BodyMode::drives_bone,
                     .shape = shape,
                     .size = size,
                     .position = {0, 1, 0}}};
    return model;
}

double height_after_a_second(Model model) {
    Stage stage;
    const Instance instance = stage.add(std::move(model));
    stage.run(1);
    return stage.point(instance, "link0").y;
}

TEST(Bodies, APendulumHasItsPeriod) {
    for (const float scale : {1.0F, 4.0F}) {
        Stage stage;
        const Instance instance = stage.add(string_of_bodies(1, {0.05F, -0.5F, 0}),
                                            {.position = {0, 0, 3e7}, .scale = glm::vec3(scale)});
        const double expected =
            glm::two_pi<double>() * std::sqrt(std::hypot(0.05, 0.5) * scale / 9.81);
        EXPECT_NEAR(stage.period([&] { return stage.point(instance, "link1").x; }), expected,
                    0.01 * expected);
    }
}

TEST(Bodies, ASpringHasItsPeriod) {
    Model model = string_of_bodies(1, {0, -1, 0});
    model.bodies[1].mass = 2;
    model.constraints[0].move_min.y = -1;
    model.constraints[0].move_max.y = 1;
    model.constraints[0].move_stiffness.y = 200;
    Stage stage;
    const Instance instance = stage.add(model);
    const double sag = 2 * 9.81 / 200;
    EXPECT_NEAR(stage.period([&] { return stage.point(instance, "link1").y + 1 + sag; }),
                glm::two_pi<double>() * std::sqrt(2.0 / 200), 0.01);
}

TEST(Bodies, ATurningSpringBalancesTheWeight) {
    Model model = level_arm();
    model.bodies[1].size.x = 0.5F;
    model.constraints[0].turn_stiffness.z = 9.81F * std::cos(0.3F) / 0.3F;
    EXPECT_NEAR(resting_tip(model).y, -std::sin(0.3), 0.01);
}

TEST(Bodies, AJointStopsAtItsLimit) {
    for (const auto kind : {ConstraintKind::spring, ConstraintKind::hinge, ConstraintKind::cone}) {
        Model model = level_arm();
        model.bodies[1].size.x = 0.5F;
        model.constraints[0].kind = kind;
        model.constraints[0].turn_min = {0, 0, -0.5F};
        model.constraints[0].turn_max = {0.1F, 0.1F, kind == ConstraintKind::cone ? 0.5F : 0.1F};
        EXPECT_NEAR(resting_tip(model).y, -std::sin(0.5), 0.02);
        EXPECT_NEAR(resting_tip(model, {.gravity = {0, 9.81F, 0}}).y,
                    std::sin(model.constraints[0].turn_max.z), 0.02);
    }
}

TEST(Bodies, ASliderRunsAlongItsOwnAxis) {
    Model model = level_arm();
    model.bodies[1].size.x = 0.5F;
    model.constraints[0] = {.kind = ConstraintKind::slider,
                            .body_b = 1,
                            .position = {1, 0, 0},
                            .rotation = rotation_zyx({0, 0, -glm::quarter_pi<float>()}),
                            .move_max = {std::sqrt(0.5F), 0, 0}};
    EXPECT_THAT(resting_tip(model), is_near(glm::dvec3(1.5, -0.5, 0), 0.01));
}

TEST(Bodies, OneThatDrivesOnlyRotationLeavesItsBoneInPlace) {
    Model model = level_arm();
    model.constraints[0].move_min.y = -0.5F;
    EXPECT_THAT(resting_tip(model), is_near(glm::dvec3(0, -1.5, 0), 0.01));
    model.bodies[1].mode = BodyMode::drives_rotation;
    EXPECT_THAT(resting_tip(model), is_near(glm::dvec3(0, -1, 0), 0.01));
}

TEST(Bodies, EachShapeRestsAtItsSize) {
    EXPECT_NEAR(height_after_a_second(body_over_slab(BodyShape::sphere, {0.3F, 9, 9})), 0.3, 0.01);
    EXPECT_NEAR(height_after_a_second(body_over_slab(BodyShape::box, {0.3F, 0.2F, 0.4F})), 0.2,
                0.01);
    EXPECT_NEAR(height_after_a_second(body_over_slab(BodyShape::capsule, {0.3F, 0.4F, 9})), 0.5,
                0.01);
}

TEST(Bodies, EitherMaskStopsACollision) {
    Model model = body_over_slab(BodyShape::sphere, glm::vec3(0.3F));
    model.bodies[1].collides_with = 0xFFF7;
    EXPECT_NEAR(height_after_a_second(model), 1 - 9.81 / 2, 0.1);
    model.bodies[1].collides_with = 0x0008;
    EXPECT_NEAR(height_after_a_second(model), 0.3, 0.01);
    model.bodies[0].collides_with = 0xFFFE;
    EXPECT_NEAR(height_after_a_second(model), 1 - 9.81 / 2, 0.1);
}

TEST(Bodies, AnImpulseMorphPushesOnceAndAnEmptyOneStops) {
    Model model = body_over_slab(BodyShape::sphere, glm::vec3(0.1F));
    model.bodies[1].rotation = rotation_zyx({0, glm::half_pi<float>(), 0});
    model.morphs = {{.name = "push", .impulses = {{1, true, {0, 0, 2}}}},
                    {.name = "stop", .impulses = {{1}}}};
    Stage stage({.gravity = glm::vec3(0)});
    const Instance instance = stage.add(model);
    stage.run(1);
    ASSERT_TRUE(stage.scene.set_morph(instance, "push", 0.5F));
    stage.run(1);
    EXPECT_THAT(stage.point(instance, "link0"), is_near(glm::dvec3(1, 1, 0), 0.02));
    ASSERT_TRUE(stage.scene.set_morph(instance, "stop", 1));
    stage.run(1);
    EXPECT_THAT(stage.point(instance, "link0"), is_near(glm::dvec3(1, 1, 0), 0.02));
}

TEST(Bodies, ABoneThatDeformsAfterPhysicsSeesTheResult) {
    Model model = level_arm();
    model.skeleton.bones.push_back({"copy", 0});
    model.rig = {{3, Append{.source = 1, .ratio = -1, .rotation = true}, {}, true}};
    Stage stage;
    const Instance instance = stage.add(model);
    stage.run(8);
    EXPECT_THAT(stage.point(instance, "copy", {1, 0, 0}), is_near(glm::dvec3(0, 1, 0), 0.01));
}

TEST(Bodies, CanBeDrawnAndDragged) {
    Model model = string_of_bodies(1, {0, -1, 0});
    model.bodies[1].linear_damping = 0.9F;
    Stage stage;
    const Instance instance = stage.add(model);
    stage.run(1);
    for (const physics::Line& line : stage.world->outlines()) {
        const bool follows = line.kind == physics::LineKind::follows;
        EXPECT_NEAR(glm::distance(line.from, glm::dvec3(0, follows ? 0 : -1, 0)),
                    follows ? 0.02 : 0.05, 1e-3);
    }
    EXPECT_GT(stage.world->outlines().size(), 20);

    EXPECT_FALSE(stage.world->grab({{0.2, -1, 5}, {0, 0, -1}}));
    const auto grab = stage.world->grab({{0, -1, 5}, {0, 0, -2}});
    ASSERT_TRUE(grab);
    EXPECT_EQ(grab->instance, instance);
    EXPECT_NEAR(grab->distance, 4.95, 0.01);
    stage.world->drag_to({0.8, -0.6, 0});
    stage.run(2);
    EXPECT_THAT(stage.point(instance, "link1"), is_near(glm::dvec3(0.8, -0.6, 0), 0.1));
    stage.world->release();
    stage.run(8);
    EXPECT_THAT(stage.point(instance, "link1"), is_near(glm::dvec3(0, -1, 0), 0.01));
}

TEST(Bodies, AbsurdValuesAreNamedOnce) {
    Model model = string_of_bodies(2, {0, -1, 0});
    model.bodies[1].mass = 1e30F;
    model.bodies[2].size.x = -4;
    model.constraints[0].move_min = model.constraints[0].move_max = glm::vec3(1e9F);
    Stage stage;
    stage.add(model);
    stage.add(model);
    stage.run(0.1);
    std::vector<std::string> lines;
    for (const Diagnostic& diagnostic : stage.world->diagnostics()) {
        lines.push_back(diagnostic.str());
    }
    using testing::HasSubstr;
    EXPECT_THAT(lines,
                testing::UnorderedElementsAre(HasSubstr("body \"ball\": its mass of 1e+30"),
                                              HasSubstr("body \"ball\": its size of -4"),
                                              HasSubstr("joint \"pin\": its limit of 1e+09")));
}

TEST(Bodies, AHeapOnOneSpotIsCutShort) {
    Model model = string_of_bones(1, {0, -1, 0});
    model.bodies.resize(200, {.bone = 1, .mode = BodyMode::drives_bone, .size = glm::vec3(1)});
    Stage stage;
    stage.add(model);
    stage.run(0.05);
    ASSERT_EQ(stage.world->diagnostics().size(), 1);
    EXPECT_THAT(stage.world->diagnostics()[0].message, testing::HasSubstr("overlap"));
}

RC_GTEST_PROP(Bodies, AnyNumbersGiveAFinitePose, ()) {
    const auto number = [] {
        return *rc::gen::element(0.0F, 1e-30F, 0.1F, -0.3F, 1.0F, 1.5708F, 40.0F, 1e12F, -3e38F);
    };
    const auto vector = [&] { return glm::vec3{number(), number(), number()}; };
    const auto below = [](int count) { return *rc::gen::resize(100, rc::gen::inRange(0, count)); };
    Model model = string_of_bodies(3, {0, -0.2F, 0});
    for (RigidBody& body : model.bodies) {
        body = {"",
                body.bone,
                static_cast<BodyMode>(below(3)),
                static_cast<BodyShape>(below(3)),
                vector(),
                vector(),
                {number(), vector()},
                number(),
                number(),
                number(),
                number(),
                number()};
    }
    for (Constraint& joint : model.constraints) {
        joint = {"",           static_cast<ConstraintKind>(below(6)),
                 joint.body_a, static_cast<std::uint32_t>(below(4)),
                 vector(),     {number(), vector()},
                 vector(),     vector(),
                 vector(),     vector(),
                 vector(),     vector()};
    }
    model.morphs = {{.name = "push", .impulses = {{1, false, vector(), vector()}}}};
    Stage stage({.ground = -1});
    const Instance instance = stage.add(model);
    stage.run(0.3, [&](double time) {
        RC_ASSERT(stage.scene.set_morph(instance, "push", static_cast<float>(time)).has_value());
        RC_ASSERT(glm::length(stage.point(instance, "link3")) < 1e4);
    });
}

} // namespace
} // namespace cubist::test
