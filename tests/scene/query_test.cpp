#include "cubist/animation/skinning.hpp"
#include "cubist/scene/draw_list.hpp"
#include "scene/scene_test.hpp"
#include "support/fixtures.hpp"
#include "support/loading.hpp"
#include "support/surface.hpp"

#include <rapidcheck/gtest.h>

namespace cubist::test {
namespace {

using Poses = SceneTest;

const glm::quat facing_west = rotation_zyx({0, glm::half_pi<float>(), 0});

TEST_F(Poses, BonesAndLocatorsAreExactFarFromTheOrigin) {
    const glm::dvec3 far(1e7 + 0.125, 64, -1e7);
    const Instance it = spawn(frozen(puppet()), {far, facing_west, glm::vec3(2)});
    EXPECT_THAT(scene.placement(it, "grip")->position - far, is_near(glm::dvec3(0, 1, -4)));
    EXPECT_THAT(*scene.bounds(it, far), is_near(Bounds{{-0.5F, -0.5F, -4.5F}, {0.5F, 2.5F, 0.5F}}));
    EXPECT_EQ(why(scene.placement(it, "tail")), R"(no bone or locator is named "tail")");
}

RC_GTEST_FIXTURE_PROP(Poses, BoundsHoldTheSurfaceUnderAnyClipAndMorph,
                      (std::int8_t x, std::int8_t y, std::int8_t weight)) {
    Model model = puppet();
    model.morphs = {{.name = "spike", .vertices = {{.vertex = 95, .position = {1, 2, 3}}}}};
    const glm::vec3 angles = glm::vec3(x, y, x - y) / 20.0F;
    const ModelPtr spiky = with_clips(
        model, {{.name = "clip", .tracks = {track("arm", Channel::angles, {{0, angles}})}}});
    const Instance it = spawn(spiky);
    scene.play(it, "clip");
    scene.set_morph(it, "spike", static_cast<float>(weight) / 40);
    scene.advance(0);

    const Bounds loose = *scene.bounds(it);
    Bounds both = posed_bounds(*spiky, *scene.pose(it));
    both.include(loose);
    RC_ASSERT(difference(both, loose) < 1e-4);
}

TEST_F(Poses, CullingFollowsThePoseAndNotTheRestPosition) {
    const Backend backend;
    const ModelPtr model = with_clips(puppet(), {offset_clip("away", "body", {100, 0, 0})});
    const Instance leaves = spawn(model);
    const Instance arrives = spawn(model, {.position = {-100, 0, 0}});
    const std::array both{leaves, arrives};
    scene.add_to_renderer(both, backend);
    scene.play(leaves, "away");
    scene.play(arrives, "away");
    scene.advance(0);

    DrawList list;
    list.gather(scene, backend, Camera::looking_at({0, 0, 10}, {0, 0, 0}, 1));
    ASSERT_EQ(list.batches().size(), 1);
    ASSERT_EQ(list.batches()[0].items.size(), 1);
    EXPECT_EQ(list.batches()[0].items[0].instance, arrives);
    EXPECT_THAT(list.batches()[0].items[0].placement.translation(), is_near(-100, 0, -10));
}

TEST_F(Poses, APickNamesTheNearestInstanceAndItsBone) {
    const ModelPtr model = with_clips(puppet(), {offset_clip("raise", "arm", {0, 3, 0})});
    const Instance behind = spawn(model, {.position = {0, 0, -5}});
    const Instance front = spawn(model);
    scene.play(behind, "raise");
    scene.play(front, "raise");
    scene.advance(0);

    const Ray ray{{2, 3.1, 10}, {0, 0, -2}};
    const std::optional<Hit> hit = scene.pick(ray);
    ASSERT_TRUE(hit);
    EXPECT_EQ(hit->instance, front);
    EXPECT_EQ(hit->bone, "hand");
    EXPECT_NEAR(hit->distance, 9.75, 1e-5);
    EXPECT_THAT(hit->point, is_near(glm::dvec3(2, 3.1, 0.25)));
    EXPECT_THAT(hit->normal, is_near(0, 0, 1));
    EXPECT_FALSE(scene.pick(ray, {.max_distance = 9}));
    EXPECT_EQ(scene.pick(ray, {.accepts = [front](Instance it) { return it != front; }})->instance,
              behind);
    EXPECT_FALSE(scene.pick({{2, 0, 10}})) << "inside the bounds, where the hand was at rest";

    scene.set_bone_visible(front, "arm", false);
    scene.advance(0);
    EXPECT_EQ(scene.pick(ray)->instance, behind);
}

TEST_F(Poses, TheHostCanShowABoneThatTheFileHides) {
    Model model = puppet();
    model.skeleton.bones[1].visible = false;
    const ModelPtr headless = frozen(model);
    const Instance shown = spawn(headless);
    const Instance untouched = spawn(headless);
    scene.set_bone_visible(shown, "head", true);
    scene.advance(0);
    EXPECT_EQ(Surface(*headless, *scene.pose(shown)).triangle_count(), 48);
    EXPECT_EQ(Surface(*headless, *scene.pose(untouched)).triangle_count(), 36);
}

TEST_F(Poses, ASwappedTextureIsOneInstancesAndBringsItsHoles) {
    const ModelPtr model = frozen(puppet());
    const Instance painted = spawn(model);
    const Instance plain = spawn(model);
    const auto front_of = [&](Instance it) {
        return *Surface(*model, *scene.pose(it)).probe({0.1F, 0, 0.25F}, {0, 0, 1});
    };
    ASSERT_TRUE(scene.set_texture(painted, 0, Texture::from("holed", {{2, 1}, {clear, red}})));
    scene.advance(0);
    EXPECT_EQ(front_of(painted).texel, red);
    EXPECT_EQ(front_of(painted).material.alpha_mode, AlphaMode::cutout);
    EXPECT_EQ(front_of(plain).texel, white);

    scene.set_texture(painted, 0, std::nullopt);
    scene.advance(0);
    EXPECT_EQ(front_of(painted).texel, white);
    EXPECT_EQ(front_of(painted).material.alpha_mode, AlphaMode::opaque);
    EXPECT_EQ(why(scene.set_texture(painted, 1, std::nullopt)),
              "there is no texture 1; the model has 1");
}

TEST_F(Poses, AttachmentsFollowInTheSameFrameWhateverTheirOrder) {
    const ModelPtr model = with_clips(puppet(), {ramp_clip("ramp", 10)});
    const Instance flame = spawn(model);
    const Instance torch = spawn(model);
    const Instance hero = spawn(model, {.rotation = facing_west});
    ASSERT_TRUE(scene.attach(flame, torch, "head"));
    ASSERT_TRUE(scene.attach(torch, hero, "grip", {.position = {1, 0, 0}}));
    EXPECT_EQ(why(scene.attach(hero, flame, "body")),
              "an instance cannot follow itself, or one that follows it");
    scene.play(hero, "ramp");
    scene.advance(2);
    EXPECT_THAT(where(flame), is_near(0, 1.5, -5));

    EXPECT_EQ(scene.parent_of(torch), hero);
    scene.remove_instance(hero);
    EXPECT_EQ(scene.parent_of(torch), Instance{});
    scene.advance(2);
    EXPECT_THAT(where(flame), is_near(0, 1.5, -5));
    scene.set_transform(torch, {});
    scene.advance(0);
    EXPECT_THAT(where(flame), is_near(0, 1, 0));
}

/// Lifts the head of one instance, and notes whether it jumped.
struct Lifter final : PoseStage {
    Instance wanted;
    std::vector<bool> jumps;

    [[nodiscard]] bool wants(Instance instance, const Model&) const override {
        return instance == wanted;
    }

    void run(double, std::span<const StagePose> poses, Executor&) override {
        for (const StagePose& pose : poses) {
            pose.bones[1].rows[1].w += 10;
            jumps.push_back(pose.jumped);
        }
    }
};

TEST_F(Poses, AStageChangesBonesBeforeSkinJointsBoundsAndAttachments) {
    Model model = puppet();
    model.skeleton.joints = {{1, Affine::compose({0, -1, 0})}};
    const ModelPtr skinned = frozen(model);
    const Instance hat = spawn(skinned);
    const auto stage = std::make_shared<Lifter>();
    stage->wanted = spawn(skinned);
    scene.attach(hat, stage->wanted, "head");
    scene.set_stage(stage);
    scene.advance(0.1);
    scene.advance(0.1);
    EXPECT_THAT(where(hat, "head"), is_near(0, 12, 0));
    EXPECT_THAT(scene.pose(stage->wanted)->palette[4].translation(), is_near(0, 10, 0));
    EXPECT_FLOAT_EQ(scene.bounds(stage->wanted)->max.y, 11.25F);

    scene.teleport(stage->wanted, {});
    scene.advance(0.1);
    EXPECT_THAT(stage->jumps, testing::ElementsAre(true, false, true));
    scene.set_stage(nullptr);
    scene.advance(0.1);
    EXPECT_THAT(where(stage->wanted, "head"), is_near(0, 1, 0));
}

TEST_F(Poses, AStageThatThrowsIsAnErrorAndTheFrameStillEnds) {
    struct Broken final : PoseStage {
        [[nodiscard]] bool wants(Instance, const Model&) const override { return true; }
        void run(double, std::span<const StagePose>, Executor&) override {
            throw std::runtime_error("no physics");
        }
    };
    const ModelPtr model = with_clips(puppet(), {ramp_clip("clip", 4)});
    const Instance parent = spawn(model);
    const Instance child = spawn(model);
    scene.attach(child, parent, "head");
    scene.play(parent, "clip");
    scene.set_stage(std::make_shared<Broken>());
    EXPECT_EQ(why(scene.advance(3)), "no physics");
    EXPECT_THAT(where(child), is_near(3, 1, 0));
}

} // namespace
} // namespace cubist::test
