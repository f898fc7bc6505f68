#include "physics/stage.hpp"
#include "support/matchers.hpp"

#include <rapidcheck/gtest.h>

namespace cubist::test {
namespace {

struct Dolls : Stage {
    using Stage::Stage;

    Instance add_limp(glm::dvec3 position, glm::quat rotation = no_rotation) {
        const Instance instance = add(box_figure(), {position, rotation});
        EXPECT_TRUE(world->go_limp(scene, instance));
        return instance;
    }

    [[nodiscard]] glm::dvec3 chest(Instance instance) const {
        return point(instance, "body", {0, -0.375F, 0});
    }

    /// The lowest and the highest corner of its boxes.
    [[nodiscard]] glm::dvec2 heights(Instance instance) const {
        const ModelPtr model = scene.model_of(instance);
        glm::dvec2 range(1e9, -1e9);
        for (std::size_t i = 0; i < model->mesh.vertices.size(); ++i) {
            const std::string& bone = model->skeleton.bones[model->mesh.bones[i]].name;
            const double height = point(instance, bone, model->mesh.vertices[i].position).y;
            range = {std::min(range.x, height), std::max(range.y, height)};
        }
        return range;
    }

    [[nodiscard]] glm::dvec3 downwards(Instance instance, std::string_view bone) const {
        return point(instance, bone, {0, -1, 0}) - point(instance, bone);
    }
};

const glm::quat lying = rotation_zyx({glm::half_pi<float>(), 0, 0});

TEST(Ragdoll, ComesToRestOnTheGroundInOnePiece) {
    Dolls stage({.ground = 64});
    const Instance doll = stage.add_limp({1e7, 66, 0}, rotation_zyx({0.4F, 0.2F, 0.3F}));
    stage.run(8);
    EXPECT_EQ(stage.world->counts().bodies, 6);
    EXPECT_EQ(stage.world->counts().awake, 0);
    EXPECT_NEAR(stage.heights(doll).x, 64, 0.01);
    EXPECT_LT(stage.heights(doll).y, 65);
    EXPECT_THAT(stage.point(doll, "leg.l"),
                is_near(stage.point(doll, "body", {0.125F, -0.75F, 0}), 0.02));
}

RC_GTEST_PROP(Ragdoll, FallsAsleepHoweverItLands, (std::int8_t x, std::int8_t y, std::int8_t z)) {
    Dolls stage({.ground = 0});
    const Instance doll = stage.add_limp({0, 2.5, 0}, rotation_zyx(glm::vec3(x, y, z)));
    stage.run(10);
    RC_ASSERT(stage.world->counts().awake == 0U);
    // A resting limb may creep by 12 mm, and Bullet lets a contact overlap by 3.
    RC_ASSERT(std::abs(stage.heights(doll).x) < 0.02);
}

TEST(Ragdoll, KeepsItsJointsWithinTheirCones) {
    Dolls stage({.gravity = glm::vec3(0)});
    const Instance doll = stage.add(box_figure());
    ASSERT_TRUE(stage.world->add_ragdoll(stage.scene, doll, {.swing = 0.4F}));
    ASSERT_TRUE(stage.world->go_limp(stage.scene, doll));
    ASSERT_TRUE(stage.world->push(doll, {5, 0, 10}, {0.125, 0.1, 0}));
    double widest = 0;
    stage.run(4, [&](double) {
        const double cosine =
            glm::dot(stage.downwards(doll, "body"), stage.downwards(doll, "leg.l"));
        widest = std::max(widest, std::acos(std::min(cosine, 1.0)));
    });
    EXPECT_NEAR(widest, 0.4, 0.02);
}

TEST(Ragdoll, StartsFromItsPoseAndVelocity) {
    Dolls stage({.gravity = glm::vec3(0)});
    const Instance doll = stage.add(box_figure());
    ASSERT_TRUE(stage.world->add_ragdoll(stage.scene, doll));
    ASSERT_TRUE(stage.scene.override_bone(doll, "arm.l",
                                          BoneOverride{.rotation = rotation_zyx({-2.5F, 0, 0})}));
    stage.run(0.5, [&](double time) {
        ASSERT_TRUE(stage.scene.set_transform(doll, {{4 * time, 0, 0}}));
    });
    const glm::dvec3 arm = stage.downwards(doll, "arm.l");
    ASSERT_TRUE(stage.world->go_limp(stage.scene, doll));
    stage.run(0.5);
    EXPECT_THAT(stage.chest(doll), is_near(glm::dvec3(4, 1.125, 0), 0.1));
    EXPECT_THAT(stage.downwards(doll, "arm.l"), is_near(arm, 0.02));
}

TEST(Ragdoll, TakesAnImpulseByItsMass) {
    Dolls stage({.gravity = glm::vec3(0)});
    const Instance doll = stage.add(box_figure());
    ASSERT_TRUE(stage.world->add_ragdoll(stage.scene, doll, {.bones = {"root"}, .mass = 20}));
    EXPECT_FALSE(stage.world->push(doll, {0, 0, 40}, {0, 1, 0}));
    stage.run(1);
    ASSERT_TRUE(stage.world->go_limp(stage.scene, doll));
    ASSERT_TRUE(stage.world->push(doll, {0, 0, 40}, {0, 1, 0}));
    stage.run(0.5);
    EXPECT_THAT(stage.chest(doll), is_near(glm::dvec3(0, 1.125, 1), 0.05));
}

TEST(Ragdoll, BlendsBackToItsAnimationWithoutComingApart) {
    Dolls stage({.ground = 0});
    const Instance doll = stage.add_limp({0, 0, 0});
    ASSERT_TRUE(stage.world->push(doll, {20, 0, 60}, {0, 1.8, 0}));
    stage.run(4);
    glm::dvec3 last = stage.chest(doll);
    EXPECT_LT(last.y, 0.6);
    stage.world->recover(doll, 1);
    EXPECT_FALSE(stage.world->is_limp(doll));
    stage.run(1.1, [&](double) {
        EXPECT_THAT(stage.chest(doll), is_near(last, 0.06));
        EXPECT_THAT(stage.point(doll, "leg.l"),
                    is_near(stage.point(doll, "body", {0.125F, -0.75F, 0}), 0.02));
        last = stage.chest(doll);
    });
    EXPECT_THAT(stage.chest(doll), is_near(glm::dvec3(0, 1.125, 0)));
    EXPECT_EQ(stage.world->counts().bodies, 0);
}

TEST(Ragdoll, LiesOnAHostsBoxUntilItIsTakenAway) {
    Dolls stage({.ground = 0});
    std::vector<physics::Box> boxes{{{0, 1, 1}, {5, 2, 5}}};
    stage.world->set_boxes(boxes);
    const Instance doll = stage.add_limp({0, 2.5, 0}, lying);
    stage.run(4);
    EXPECT_NEAR(stage.heights(doll).x, 2, 0.01);

    boxes.push_back({{100, 0, 0}});
    stage.world->set_boxes(boxes);
    stage.run(0.1);
    EXPECT_EQ(stage.world->counts().awake, 0);

    stage.world->set_boxes({});
    stage.run(4);
    EXPECT_NEAR(stage.heights(doll).x, 0, 0.01);
}

TEST(Ragdoll, SharesAnIslandOnlyWithThoseThatItTouches) {
    Dolls stage({.ground = 0});
    const Instance below = stage.add_limp({0, 0.3, 0}, lying);
    const Instance above = stage.add_limp({0, 3, 0}, lying);
    stage.add_limp({10, 0.3, 0}, lying);
    stage.run(0.1);
    EXPECT_EQ(stage.world->counts().islands, 3);
    stage.run(2);
    EXPECT_EQ(stage.world->counts().islands, 2);
    EXPECT_GT(stage.chest(above).y, stage.chest(below).y + 0.2);

    stage.scene.remove_instance(below);
    stage.run(3);
    EXPECT_LT(stage.chest(above).y, 0.3);
}

TEST(Ragdoll, NeedsBonesWithGeometry) {
    Stage stage;
    const Instance bare = stage.add(string_of_bones(2, {0, 1, 0}));
    EXPECT_THAT(stage.world->go_limp(stage.scene, bare).error().message,
                testing::HasSubstr("geometry"));
    EXPECT_EQ(stage.world->add_ragdoll(stage.scene, bare, {{"wing"}}).error().message,
              "no bone is named \"wing\"");
    EXPECT_FALSE(stage.world->is_limp(bare));
}

} // namespace
} // namespace cubist::test
