#include "physics/stage.hpp"
#include "support/matchers.hpp"

#include <rapidcheck/gtest.h>

namespace cubist::test {
namespace {

/// A tail of two links, each 0.5 long.
struct Tail : Stage {
    explicit Tail(physics::Chain chain, glm::vec3 direction = {1, 0, 0},
                  const physics::Settings& settings = {})
        : Stage(settings), instance(add(string_of_bones(2, direction / 2.0F))) {
        chain.bones = {"link0", "link1"};
        EXPECT_TRUE(world->add_chain(scene, instance, chain));
    }

    [[nodiscard]] glm::dvec3 tip() const { return point(instance, "link2"); }

    Instance instance;
};

TEST(Chain, OneLimpLinkIsAPendulum) {
    Stage stage;
    const Instance instance = stage.add(string_of_bones(1, {0.1F, -1, 0}));
    ASSERT_TRUE(stage.world->add_chain(
        stage.scene, instance,
        {.bones = {"link0"}, .stiffness = 0, .damping = 0, .tip = {{0.1F, -1, 0}}}));
    EXPECT_NEAR(stage.period([&] { return stage.point(instance, "link1").x; }),
                glm::two_pi<double>() * std::sqrt(std::hypot(0.1, 1) / 9.81), 0.01);
}

TEST(Chain, SagsUntilStiffnessBalancesGravity) {
    Tail tail({.stiffness = 9.81F / 0.5F});
    tail.run(5);
    EXPECT_THAT(tail.tip(), is_near(glm::dvec3(std::sqrt(0.5), -std::sqrt(0.5), 0), 0.005));
    EXPECT_EQ(tail.world->counts().awake, 0);

    ASSERT_TRUE(tail.scene.override_bone(
        tail.instance, "root",
        BoneOverride{.rotation = rotation_zyx({0, 0, -glm::half_pi<float>()})}));
    tail.run(5);
    EXPECT_THAT(tail.tip(), is_near(glm::dvec3(0, -1, 0), 0.005));

    tail.world->remove_chains(tail.instance);
    ASSERT_TRUE(tail.scene.override_bone(tail.instance, "root", std::nullopt));
    tail.run(0.1);
    EXPECT_THAT(tail.tip(), is_near(glm::dvec3(1, 0, 0)));
}

TEST(Chain, EndsAtTheFarSideOfItsGeometry) {
    Stage stage({.gravity = {9.81F, 0, 0}});
    const Instance instance = stage.add(box_figure());
    ASSERT_TRUE(
        stage.world->add_chain(stage.scene, instance, {.bones = {"leg.l"}, .stiffness = 0}));
    stage.run(8);
    EXPECT_THAT(stage.point(instance, "leg.l", {0, -0.75F, 0}),
                is_near(glm::dvec3(0.875, 0.75, 0), 0.01));
    EXPECT_THAT(stage.world->outlines().at(0).to, is_near(glm::dvec3(0.875, 0.75, 0), 0.01));
}

TEST(Chain, RestsOnACollider) {
    Tail tail({.stiffness = 0,
               .radius = 0.05F,
               .colliders = {{"root", 0.25F, {0.4F, -0.45F, -1}, {0.4F, -0.45F, 1}}}});
    tail.run(5);
    const glm::dvec3 joint = tail.point(tail.instance, "link1");
    EXPECT_NEAR(glm::distance(joint, glm::dvec3(0.4, -0.45, 0)), 0.3, 0.01);
    EXPECT_GT(joint.y, -0.25);
}

TEST(Chain, RestsOnTheGroundAndOnBoxes) {
    Tail tail({.stiffness = 0, .radius = 0.05F}, {1, 0, 0}, {.ground = -0.3});
    tail.run(3);
    EXPECT_NEAR(tail.tip().y, -0.25, 0.01);

    const physics::Box box{{0, -1.1, 0}, {2, 4, 4}, rotation_zyx({0, 0, glm::half_pi<float>()})};
    tail.world->set_boxes({&box, 1});
    tail.run(3);
    EXPECT_NEAR(tail.tip().y, -0.05, 0.01);
}

TEST(Chain, SaysWhatIsWrongWithIt) {
    Stage stage;
    const Instance instance = stage.add(box_figure());
    const auto problem = [&](Instance of, const physics::Chain& chain) {
        return stage.world->add_chain(stage.scene, of, chain).error().message;
    };
    EXPECT_EQ(problem(instance, {}), "a chain needs at least one bone");
    EXPECT_EQ(problem(instance, {{"tail"}}), "no bone is named \"tail\"");
    EXPECT_THAT(problem(instance, {{"head", "body"}}), testing::HasSubstr("does not lie below"));
    EXPECT_THAT(problem(instance, {.bones = {"head"}, .tip = glm::vec3(std::nanf(""))}),
                testing::HasSubstr("not finite"));
    EXPECT_EQ(problem({}, {{"head"}}), "no such instance");
}

RC_GTEST_PROP(Chain, NeverStretches, ()) {
    const auto number = [] { return *rc::gen::element(0.0F, 0.3F, 7.0F, -2.0F, 500.0F, 1e30F); };
    Tail tail({.stiffness = number(), .damping = number(), .weight = number(), .radius = number()},
              {0, -1, 0}, {.wind = {number(), 0, 0}, .ground = number()});
    for (int frame = 0; frame < 20; ++frame) {
        const glm::dvec3 place(*rc::gen::inRange(-50, 50) / 100.0, 0, 0);
        RC_ASSERT(tail.scene.set_transform(tail.instance, {place}).has_value());
        tail.scene.advance(*rc::gen::element(0.0, 0.001, 0.016, 0.05, 2.0));
        const glm::dvec3 joint = tail.point(tail.instance, "link1");
        RC_ASSERT(std::abs(glm::distance(joint, place) - 0.5) < 1e-4);
        RC_ASSERT(std::abs(glm::distance(joint, tail.tip()) - 0.5) < 1e-4);
    }
}

} // namespace
} // namespace cubist::test
