#include "animation/rig_solver.hpp"
#include "support/matchers.hpp"

#include <rapidcheck/gtest.h>

namespace cubist::test {
namespace {

constexpr glm::vec3 rig_x{1, 0, 0};
constexpr glm::vec3 rig_y{0, 1, 0};
constexpr glm::vec3 rig_z{0, 0, 1};

/// A model that is built bone by bone, and a pose of it.
struct Rig {
    Model model;
    std::vector<BonePose> bones;
    std::vector<Affine> matrices;
    float ik_switch = 1;

    BoneIndex add(BoneIndex parent, glm::vec3 position, glm::vec3 angles = glm::vec3(0)) {
        bones.push_back({.position = position, .angles = angles});
        model.skeleton.bones.push_back({.parent = parent, .rest = bones.back()});
        return static_cast<BoneIndex>(bones.size() - 1);
    }

    std::vector<Affine> fresh_matrices() const {
        Skeleton posed = model.skeleton;
        for (std::size_t i = 0; i < bones.size(); ++i) {
            posed.bones[i].rest = bones[i];
        }
        return posed.rest_palette();
    }

    /// Also checks that every matrix agrees with the bones afterwards.
    void solve(RigPhase phase = RigPhase::before_physics) {
        matrices = fresh_matrices();
        const std::vector switches(model.rig.size(), ik_switch);
        RigSolver(model).solve(phase, {bones, matrices, switches});
        const auto expected = fresh_matrices();
        for (std::size_t i = 0; i < bones.size(); ++i) {
            EXPECT_THAT(matrices[i], is_near(expected[i])) << "bone " << i;
        }
    }

    glm::vec3 at(BoneIndex bone) const { return matrices[bone].translation(); }
    glm::vec3 turned(BoneIndex bone, glm::vec3 axis) const { return matrices[bone].vector(axis); }
};

/// A straight leg, 2 long, that stands on the origin.
struct Leg : Rig {
    BoneIndex goal = add(no_bone, {0, 0, 0});
    BoneIndex hip = add(no_bone, {0, 2, 0});
    BoneIndex knee = add(hip, {0, -1, 0});
    BoneIndex ankle = add(knee, {0, -1, 0});
    BoneIndex toe = add(ankle, {0, 0, 0.25F});

    explicit Leg(IkSolver solver = IkSolver::ccd, AngleLimits limits = {{0, 0, 0}, {3, 0, 0}}) {
        model.rig.push_back({.bone = goal,
                             .ik = IkChain{.solver = solver,
                                           .effector = ankle,
                                           .links = {{knee, limits}, {hip, {}}},
                                           .iterations = 200}});
    }

    IkChain& chain() { return *model.rig[0].ik; }
    void reach(glm::vec3 place) {
        bones[goal].position = place;
        solve();
    }
};

TEST(Append, AddsAShareOfRotationAfterTheBonesOwn) {
    Rig rig;
    const auto source = rig.add(no_bone, rig_x);
    const auto bone = rig.add(no_bone, rig_y);
    const auto child = rig.add(bone, rig_x);
    rig.model.rig.push_back({bone, Append{.source = source, .ratio = -2, .rotation = true}});
    rig.bones[source].orientation = -glm::angleAxis(glm::radians(45.0F), rig_z);
    rig.bones[source].position.z = 5;
    rig.bones[bone].orientation = glm::angleAxis(glm::radians(90.0F), rig_x);
    rig.solve();
    EXPECT_THAT(rig.at(child), is_near(0, 1, -1));
}

TEST(Append, PassesTranslationOnInTheOrderOfTheSteps) {
    Rig rig;
    const auto last = rig.add(no_bone, {0, 0, 0});
    const auto middle = rig.add(no_bone, rig_x);
    const auto first = rig.add(no_bone, rig_z);
    rig.model.rig = {{middle, Append{.source = first, .ratio = 0.5F, .translation = true}},
                     {last, Append{.source = middle, .ratio = -1, .translation = true}}};
    rig.bones[first].position.y = 4;
    rig.solve();
    EXPECT_THAT(rig.at(middle), is_near(1, 2, 0));
    EXPECT_THAT(rig.at(last), is_near(0, -2, 0));
}

TEST(Append, InModelSpaceSeesTheSourcesParents) {
    Rig rig;
    const auto parent = rig.add(no_bone, {0, 0, 0});
    const auto source = rig.add(parent, rig_x);
    const auto bone = rig.add(no_bone, {0, 0, 0});
    rig.model.rig.push_back({bone, Append{source, 1, true, true, true}});
    rig.bones[parent].angles.z = glm::half_pi<float>();
    rig.solve();
    EXPECT_THAT(rig.at(bone), is_near(-1, 1, 0));
    EXPECT_THAT(rig.turned(bone, rig_x), is_near(rig_y));
}

TEST(Append, RunsOnlyInItsPhase) {
    Rig rig;
    const auto source = rig.add(no_bone, {0, 0, 0});
    const auto bone = rig.add(no_bone, {0, 0, 0});
    rig.model.rig.push_back({bone, Append{.source = source, .translation = true}, {}, true});
    rig.bones[source].position = rig_y;
    rig.solve(RigPhase::before_physics);
    EXPECT_THAT(rig.at(bone), is_near(0, 0, 0));
    rig.solve(RigPhase::after_physics);
    EXPECT_THAT(rig.at(bone), is_near(rig_y));
}

TEST(Ccd, BendsAStraightKneeForwards) {
    Leg leg;
    leg.reach({0, 1, 0});
    EXPECT_THAT(leg.at(leg.ankle), is_near(0, 1, 0));
    EXPECT_THAT(leg.at(leg.knee), is_near(0, 1.5, std::sqrt(0.75)));
}

TEST(Ccd, PrefersTheWideSideOfAKneeThatCanOverstretch) {
    Leg leg(IkSolver::ccd, {{-0.17F, 0, 0}, {2.9F, 0, 0}});
    leg.reach({0, 0.3F, 0.1F});
    EXPECT_THAT(leg.at(leg.ankle), is_near(0, 0.3, 0.1));
    EXPECT_GT(leg.at(leg.knee).z, 0.4F);
}

TEST(Ccd, PointsAtAGoalOutOfReach) {
    Leg leg;
    leg.reach({9, 2, 0});
    EXPECT_THAT(leg.at(leg.ankle), is_near(glm::vec3(2, 2, 0), 1e-3));
}

TEST(Ccd, TurnsNoFurtherThanItsStep) {
    Leg leg;
    leg.chain() = {.effector = leg.knee, .links = {{leg.hip}}, .iterations = 3, .max_step = 0.1F};
    leg.reach({9, 2, 0});
    EXPECT_THAT(leg.at(leg.knee), is_near(std::sin(0.3), 2 - std::cos(0.3), 0));
}

TEST(Ccd, StopsAtLimitsOnSeveralAxes) {
    for (const glm::vec3 wide : {glm::vec3(1, 1, 0), glm::vec3(2, 1, 0), glm::vec3(2, 2, 0)}) {
        Leg leg;
        const AngleLimits limits{-wide - 0.2F * rig_z, wide + 0.5F * rig_z};
        leg.chain() = {.effector = leg.knee, .links = {{leg.hip, limits}}};
        leg.reach({9, 0, 0});
        EXPECT_THAT(leg.at(leg.knee), is_near(std::sin(0.5), 2 - std::cos(0.5), 0));
    }
}

TEST(Ccd, LeavesTheLegAloneWhenSwitchedOff) {
    Leg leg;
    leg.ik_switch = 0;
    leg.reach({0, 1, 0});
    EXPECT_THAT(leg.at(leg.ankle), is_near(0, 0, 0));
}

TEST(Ccd, ResultIsSeenByALaterAppend) {
    Leg leg;
    const auto copy = leg.add(no_bone, {5, 2, 0});
    const auto copy_knee = leg.add(copy, {0, -1, 0});
    leg.model.rig.push_back({copy, Append{.source = leg.hip, .rotation = true}});
    leg.reach({0, 1, 0});
    EXPECT_THAT(leg.at(copy_knee), is_near(5, 1.5, std::sqrt(0.75)));
}

TEST(Ik, SurvivesZeroScaleAndAGoalOnAJoint) {
    for (const IkSolver solver : {IkSolver::ccd, IkSolver::fabrik}) {
        Leg flat(solver);
        flat.bones[flat.hip].scale = glm::vec3(0);
        flat.reach({1, 1, 0});
        EXPECT_THAT(flat.at(flat.toe), is_near(0, 2, 0));

        Leg folded(solver);
        folded.reach({0, 2, 0});
        EXPECT_THAT(folded.at(folded.ankle), is_near(glm::vec3(0, 2, 0), 0.15));
    }
}

TEST(Ik, LeavesOutAChainThatWouldTakeTooLong) {
    Leg leg;
    leg.chain().links.resize(20'000, {leg.hip});
    leg.reach({0, 1, 0});
    EXPECT_THAT(leg.at(leg.ankle), is_near(0, 0, 0));
}

TEST(Fabrik, ReachesThroughEulerRestRotationsAndIgnoresKeyedOnes) {
    Rig rig;
    const auto root = rig.add(no_bone, rig_y, {0.3F, 1, -0.4F});
    const auto elbow = rig.add(root, rig_x, {0, 0.2F, 0.9F});
    const auto hand = rig.add(elbow, rig_x);
    const auto goal = rig.add(no_bone, {0.5F, 1.5F, 1});
    rig.model.rig.push_back({goal, {}, IkChain{IkSolver::fabrik, hand, {{elbow}, {root}}}});
    Rig keyed = rig;
    keyed.bones[root].angles.y += 2;
    rig.solve();
    keyed.solve();
    EXPECT_THAT(rig.at(hand), is_near(0.5, 1.5, 1));
    EXPECT_THAT(keyed.at(elbow), is_near(rig.at(elbow)));
}

TEST(Fabrik, CanKeepTheEffectorsRotation) {
    Leg leg(IkSolver::fabrik);
    leg.chain().keeps_effector_rotation = true;
    leg.reach({0.5F, 1, 0.5F});
    EXPECT_THAT(leg.at(leg.toe), is_near(0.5, 1, 0.75));
}

RC_GTEST_PROP(Ik, ReachesAnyGoalInRange, (bool fabrik)) {
    const auto between = [](int low, int high) {
        return static_cast<float>(*rc::gen::inRange(low, high)) / 100;
    };
    const glm::vec3 goal{between(-70, 70), between(50, 140), between(1, 70)};
    Leg leg(fabrik ? IkSolver::fabrik : IkSolver::ccd);
    leg.reach(goal);
    RC_ASSERT(glm::distance(leg.at(leg.ankle), goal) < 1e-3F);
    if (!fabrik) {
        const glm::quat knee = leg.bones[leg.knee].orientation;
        RC_ASSERT(knee.x >= 0 && knee.y == 0 && knee.z == 0);
    }
}

} // namespace
} // namespace cubist::test
