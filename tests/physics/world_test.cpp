#include "base/failure.hpp"
#include "physics/stage.hpp"
#include "support/loading.hpp"
#include "support/matchers.hpp"

#include <cmath>

namespace cubist::test {
namespace {

enum class HairKind : std::uint8_t { bodies, chain };

Model strand_of_bodies() {
    Model model = string_of_bodies(2, {0, -0.25F, 0});
    for (RigidBody& body : model.bodies) {
        body.linear_damping = body.angular_damping = 1 - std::exp(-4.0F);
    }
    return model;
}

const physics::Chain strand_chain{.bones = {"link0", "link1"}, .stiffness = 0, .damping = 4};

/// A strand, 0.5 long, that hangs straight down and loses speed at the rate 4. What holds for it
/// holds whichever solver moves it.
class Hair : public testing::TestWithParam<HairKind> {
protected:
    static Instance add_strand(Stage& to) {
        if (GetParam() == HairKind::bodies) {
            return to.add(strand_of_bodies());
        }
        const Instance instance = to.add(string_of_bones(2, {0, -0.25F, 0}));
        EXPECT_TRUE(to.world->add_chain(to.scene, instance, strand_chain));
        return instance;
    }

    [[nodiscard]] glm::dvec3 tip() const {
        return stage.point(strand, "link2") - stage.point(strand, "root");
    }

    void expect_to_keep_hanging() {
        stage.run(1, [&](double) { EXPECT_THAT(tip(), is_near(glm::dvec3(0, -0.5, 0), 0.005)); });
    }

    void move_to(glm::dvec3 place) { ASSERT_TRUE(stage.scene.set_transform(strand, {place})); }

    Stage stage;
    Instance strand = add_strand(stage);
};

TEST_P(Hair, TrailsBehindAMovingInstanceAndThenSleeps) {
    stage.run(1);
    EXPECT_EQ(stage.world->counts().awake, 0);
    stage.run(12, [&](double time) { move_to({time * 9.81 / 4, 0, 0}); });
    EXPECT_THAT(tip(), is_near(glm::dvec3(-1, -1, 0) * std::sqrt(0.125), 0.02));
    EXPECT_THAT(stage.point(strand, "link0"), is_near(stage.point(strand, "root"), 0.005));
    stage.run(8);
    EXPECT_EQ(stage.world->counts().awake, 0);
    expect_to_keep_hanging();
}

TEST_P(Hair, LeansWithTheWind) {
    stage.run(1);
    stage.world->set_settings({.wind = {0, 0, 9.81F / 4}});
    stage.run(5);
    EXPECT_THAT(tip(), is_near(glm::dvec3(0, -1, 1) * std::sqrt(0.125), 0.01));
}

TEST_P(Hair, IsNotThrownByAFirstFrameOrATeleport) {
    move_to({-2e7, 300, 5});
    expect_to_keep_hanging();
    ASSERT_TRUE(stage.scene.teleport(strand, {{-2e7, 300, 5.3}}));
    expect_to_keep_hanging();
    move_to({40, 0, 0});
    expect_to_keep_hanging();
}

TEST_P(Hair, IsNotThrownWhenWhatCarriesItIsTeleported) {
    const Instance horse = stage.add(string_of_bones(1, {0, 1, 0}));
    ASSERT_TRUE(stage.scene.attach(strand, horse, "link1"));
    expect_to_keep_hanging();
    ASSERT_TRUE(stage.scene.teleport(horse, {{0.3, 0, 0}}));
    expect_to_keep_hanging();
}

TEST_P(Hair, IsNotThrownByASeekOrALoopsSeam) {
    const Track steps{
        .target = "root",
        .keys = {{.interpolation = Interpolation::step},
                 {.time = 5, .value = {{0.3F, 0, 0, 0}}, .interpolation = Interpolation::step},
                 {.time = 6.5F, .value = {{3, 0, 0, 0}}}}};
    ASSERT_TRUE(stage.scene.play(
        strand, std::make_shared<const Clip>(Clip{"steps", 7.5F, LoopMode::loop, {steps}})));
    expect_to_keep_hanging();
    ASSERT_TRUE(stage.scene.seek(strand, 5.1));
    for (int second = 0; second < 3; ++second) {
        expect_to_keep_hanging();
    }
    EXPECT_NEAR(stage.point(strand, "root").x, 0, 1e-6);
}

TEST_P(Hair, SwingsAlikeAtAnyFrameRate) {
    const auto tip_after = [](const std::vector<double>& frames) {
        Stage other;
        const Instance instance = add_strand(other);
        other.scene.advance(0);
        double time = 0;
        for (std::size_t frame = 0; time < 0.5 - 1e-9; ++frame) {
            const double seconds = std::min(frames[frame % frames.size()], 0.5 - time);
            time += seconds;
            EXPECT_TRUE(other.scene.set_transform(instance, {{time, 0, 0}}));
            other.scene.advance(seconds);
        }
        return other.point(instance, "link2");
    };
    const glm::dvec3 expected = tip_after({1.0 / 60});
    EXPECT_LT(expected.x, 0.45);
    EXPECT_THAT(tip_after({1.0 / 30}), is_near(expected, 1e-3));
    EXPECT_THAT(tip_after({1.0 / 240}), is_near(expected, 1e-3));
    EXPECT_THAT(tip_after({0.003, 0.041, 0, 0.017}), is_near(expected, 1e-3));
}

TEST_P(Hair, MovesInEveryFrameThatIsShorterThanAStep) {
    stage.world->set_settings({.wind = {3, 0, 0}, .step = 1.0 / 30});
    stage.run(0.1);
    for (int frame = 0; frame < 24; ++frame) {
        const double before = tip().x;
        stage.scene.advance(1.0 / 240);
        EXPECT_NEAR(tip().x - before, 0.005, 0.004);
    }
}

TEST_P(Hair, CatchesUpOnlySoFarAfterALongFrame) {
    stage.world->set_settings({.wind = {3, 0, 0}, .max_steps = 6});
    stage.scene.advance(0);
    move_to({0, 0, 100});
    stage.scene.advance(3600);
    // Five steps show, of a gain of 12 m/s each second.
    EXPECT_NEAR(tip().x, 12 * (5.0 * 6 / 2) / (120 * 120), 0.003);
    EXPECT_NEAR(tip().z, 0, 0.003);
}

TEST_P(Hair, StaysInReachThroughAMinuteOfShakingAndThenSettles) {
    for (const std::vector<double>& frames : std::vector<std::vector<double>>{
             {1.0 / 30}, {1.0 / 60}, {1.0 / 240}, {0.002, 0.03, 0.011, 0.25, 0, 0.017}}) {
        double reach = 0;
        double time = 0;
        for (std::size_t frame = 0; time < 60; ++frame) {
            time += frames[frame % frames.size()];
            move_to(glm::sin(glm::dvec3(7, 11, 5) * time) * 0.4);
            stage.scene.advance(frames[frame % frames.size()]);
            reach = glm::length(tip()) <= reach ? reach : glm::length(tip());
        }
        EXPECT_NEAR(reach, 0.5, 0.05);
        stage.run(8);
        EXPECT_EQ(stage.world->counts().awake, 0);
        expect_to_keep_hanging();
    }
}

INSTANTIATE_TEST_SUITE_P(Solvers, Hair, testing::Values(HairKind::bodies, HairKind::chain),
                         [](const auto& run) { return run.index == 0 ? "bodies" : "chain"; });

/// Instances in turn get bodies, a chain, or go limp.
std::vector<Instance> add_mixed_crowd(Stage& stage, int count) {
    const std::array models{frozen(strand_of_bodies()), frozen(string_of_bones(2, {0.25F, 0, 0})),
                            frozen(box_figure())};
    std::vector<Instance> crowd;
    for (int i = 0; i < count; ++i) {
        const Transform place{{(i - i % 9) * 0.7, 0.4 + i % 9 * 0.3, 0},
                              rotation_zyx({1.5F, 0.1F * static_cast<float>(i), 0})};
        crowd.push_back(or_throw(stage.scene.create_instance(models.at(i % 3), place)));
        if (i % 3 == 1) {
            or_throw(stage.world->add_chain(stage.scene, crowd.back(), strand_chain));
        } else if (i % 3 == 2) {
            or_throw(stage.world->go_limp(stage.scene, crowd.back()));
        }
    }
    return crowd;
}

TEST(World, GivesTheSamePosesWhateverTheThreadCount) {
    const auto poses = [](std::size_t threads) {
        Stage stage({.wind = {1, 0, 0}, .ground = 0}, threads);
        const std::vector<Instance> crowd = add_mixed_crowd(stage, 108);
        stage.run(1.5);
        std::vector<Affine> matrices;
        for (const Instance instance : crowd) {
            const auto palette = stage.scene.pose(instance)->palette;
            matrices.insert(matrices.end(), palette.begin(), palette.end());
        }
        return matrices;
    };
    const std::vector<Affine> alone = poses(1);
    EXPECT_TRUE(alone == poses(1));
    EXPECT_TRUE(alone == poses(4));
}

/// Under LeakSanitizer this also shows that nothing is left behind.
TEST(World, FreesTenThousandInstances) {
    Stage stage({.ground = 0});
    for (int round = 0; round < 20; ++round) {
        const std::vector<Instance> crowd = add_mixed_crowd(stage, 501);
        stage.run(0.05);
        ASSERT_EQ(stage.world->counts().bodies, 167 * (3 + 6));
        ASSERT_EQ(stage.world->counts().chains, 167);
        const std::weak_ptr<const Model> model = stage.scene.model_of(crowd[0]).weak();
        for (const Instance instance : crowd) {
            stage.scene.remove_instance(instance);
        }
        stage.scene.advance(0);
        ASSERT_EQ(stage.world->counts().bodies + stage.world->counts().chains, 0);
        ASSERT_TRUE(model.expired());
    }
}

TEST(World, GivesNothingToTheNextInstanceInASlot) {
    Stage stage;
    const Instance first = stage.add(box_figure());
    ASSERT_TRUE(stage.world->go_limp(stage.scene, first));
    stage.run(0.2);
    stage.scene.remove_instance(first);
    const Instance second = stage.add(box_figure());
    stage.run(0.2);
    EXPECT_FALSE(stage.world->is_limp(second));
    EXPECT_THAT(stage.point(second, "head"), is_near(glm::dvec3(0, 1.5, 0)));
}

TEST(World, FollowsAReload) {
    Stage stage;
    int links = 3;
    stage.library.pipelines().add({".string"}, {"string", [&links](LoadContext&) -> Result<Model> {
                                                    return string_of_bodies(links, {0, -1, 0});
                                                }});
    stage.library.add_pack(pack_of({{"demo:a.string", ""}}));
    ASSERT_TRUE(stage.library.load("demo:a.string"));
    const Instance instance = or_throw(stage.scene.create_instance("demo:a.string"));
    ASSERT_TRUE(stage.world->add_chain(stage.scene, instance, {{"link0"}}));
    ASSERT_TRUE(stage.world->add_chain(stage.scene, instance, {{"link3"}}));
    stage.run(0.1);
    EXPECT_EQ(stage.world->counts().bodies, 4);

    links = 1;
    stage.library.reload();
    stage.run(0.1);
    EXPECT_EQ(stage.world->counts().bodies, 2);
    EXPECT_EQ(stage.world->counts().chains, 1);
    EXPECT_THAT(stage.world->diagnostics().at(0).message,
                testing::HasSubstr("no bone is named \"link3\""));
}

TEST(World, ALimpBodyStaysWhereItLiesThroughAReload) {
    Stage stage({.ground = 0});
    const auto publish = [&stage] {
        stage.library.pipelines().add({".doll"},
                                      {"doll", [](LoadContext&) { return box_figure(); }});
        stage.library.reload();
    };
    stage.library.add_pack(pack_of({{"demo:a.doll", ""}}));
    publish();
    const ModelPtr first = or_throw(stage.library.load("demo:a.doll"));
    const Instance doll = or_throw(
        stage.scene.create_instance("demo:a.doll", {{0, 0.3, 0}, rotation_zyx({0.4F, 0, 0})}));
    ASSERT_TRUE(stage.world->go_limp(stage.scene, doll));
    stage.run(5);
    const glm::dvec3 head = stage.point(doll, "head");
    ASSERT_TRUE(stage.scene.teleport(doll, {{30, 0, 0}}));
    stage.run(0.1);

    publish();
    stage.run(1, [&](double) { EXPECT_THAT(stage.point(doll, "head"), is_near(head, 0.05)); });
    EXPECT_NE(stage.scene.model_of(doll), first);
}

TEST(World, GivesNothingToTheInstancesOfItsNextScene) {
    Stage stage;
    ASSERT_TRUE(stage.world->go_limp(stage.scene, stage.add(box_figure())));
    stage.run(0.5);
    stage.scene = Scene(stage.library);
    stage.scene.set_stage(stage.world);
    const Instance next = stage.add(box_figure());
    stage.run(0.1);
    EXPECT_FALSE(stage.world->is_limp(next));
    EXPECT_EQ(stage.world->counts().bodies, 0);
}

TEST(World, CanLeaveModelsBodiesAlone) {
    Stage stage;
    const Instance instance = stage.add(string_of_bodies(1, {1, 0, 0}));
    stage.run(0.3);
    EXPECT_LT(stage.point(instance, "link1").y, -0.3);
    stage.world->set_settings({.model_bodies = false});
    stage.run(0.1);
    EXPECT_THAT(stage.point(instance, "link1"), is_near(glm::dvec3(1, 0, 0)));
    EXPECT_EQ(stage.world->counts().bodies, 0);
}

TEST(World, BringsItsSettingsIntoRange) {
    const physics::World world({.gravity = glm::vec3(std::nanf("")), .step = 0, .max_steps = -1});
    EXPECT_EQ(world.settings(), (physics::Settings{.step = 1e-4, .max_steps = 1}));
}

} // namespace
} // namespace cubist::test
